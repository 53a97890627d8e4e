from pathlib import Path

import pytest

from puzzlekit import limits
from puzzlekit.kernels import pinned

SMALL = ("generate", "futoshiki", "--n", 4, "--difficulty", "easy")


@pytest.fixture(autouse=True)
def compiled():
    with pinned("compiled"):
        yield


def test_each_of_a_pack_is_made_again_by_its_seed(cli):
    pack = cli(*SMALL, "--seed", 7, "--count", 3, "--json").records
    assert [each["seed"] for each in pack] == [7, 1_000_000_007, 2_000_000_007]
    assert cli(*SMALL, "--seed", pack[2]["seed"], "--json").records == pack[2:]
    (unseeded,) = cli(*SMALL, "--json").records
    assert cli(*SMALL, "--seed", unseeded["seed"], "--json").records == [unseeded]


@pytest.mark.parametrize("kind", ["sudoku", "futoshiki", "skyscrapers", "kenken", "kakuro", "queens", "lights-out"])
@pytest.mark.parametrize("count", [1, 2])
def test_text_reads_back(cli, kind, count):
    asked = ("generate", kind, "--difficulty", "easy", "--seed", 1, "--count", count)
    assert cli(*asked, "-o", "pack.txt").status == cli(*asked, "-o", "pack.jsonl").status == 0
    texts = [each["text"] for each in cli(*asked, "--json").records]
    for file in ("pack.txt", "pack.jsonl"):
        assert [each["text"] for each in cli("convert", kind, file, "--json").records] == texts
    assert f"of the kind '{kind}', not akari" in cli("run", "akari", "pack.jsonl").err


def test_a_pack_repeats_only_when_it_must(cli):
    ran = cli("generate", "lights-out", "--n", 2, "--difficulty", "medium", "--seed", 1, "--count", 6, "--json")
    assert (ran.status, len(ran.records)) == (0, 6)
    assert len({each["text"] for each in ran.records[:4]}) == 4  # one for each single press
    assert "2 of the 6 puzzles are repeats" in ran.err


def test_sheets_and_pictures(cli):
    assert cli(*SMALL, "--count", 3, "-o", "sheets.html").status == 0
    puzzles, answers = Path("sheets.html").read_text(encoding="utf-8").split("Answers")
    assert puzzles.count("<svg") == answers.count("<svg") == 3
    assert cli(*SMALL, "-o", "one.png").status == 0
    assert Path("one.png").read_bytes().startswith(b"\x89PNG")
    assert "one picture" in cli(*SMALL, "--count", 2, "-o", "two.svg").err
    assert "limit" in cli(*SMALL, "--count", limits.PRINTED_PUZZLES + 1, "-o", "many.html").err


def test_a_level_out_of_reach_stops_the_pack_and_spares_the_file(cli):
    Path("pack.txt").write_text("older")
    ran = cli("generate", "futoshiki", "--n", 1, "--difficulty", "hard", "--count", 1000, "-o", "pack.txt")
    assert (ran.status, ran.err.count("no hard futoshiki"), Path("pack.txt").read_text()) == (3, 1, "older")


def test_time_running_out(cli):
    ran = cli(*SMALL, "--timeout", 0, "--count", 2, "--json")
    assert (ran.status, [each["status"] for each in ran.records]) == (3, ["unknown"] * 2)


def test_only_generating_has_the_hooks_options(cli):
    assert "--killer" in cli("generate", "sudoku", "--help").out
    assert "--killer" not in cli("run", "sudoku", "--help").out


@pytest.mark.slow
def test_an_editors_controls(cli):
    asked = "--technique", "naked-pair", "--clues", "26-30", "--symmetry", "flip", "--seed", 1
    assert cli("generate", *asked, "sudoku", "-o", "one.json").status == 0
    assert cli("grade", "one.json", "--json").records[0]["technique"] == "naked-pair"
    refused = cli("generate", "sudoku", "--clues", 16, "--count", 1000)
    assert (refused.status, refused.err.count("fewer than 17 clues"), refused.out) == (2, 1, "")


@pytest.mark.slow
def test_a_picture_says_what_changed_and_is_never_overwritten(cli):
    Path("own.txt").write_text("#.\n.#\n")
    ran = cli("generate", "nonogram", "--picture", "own.txt")
    assert "Changed 1 cell of the picture" in ran.err
    assert cli("check", "nonogram", "-", stdin=ran.out).status == 0
    assert "it is the picture" in cli("generate", "nonogram", "--picture", "own.txt", "-o", "own.txt").err
    assert Path("own.txt").read_text() == "#.\n.#\n"


@pytest.mark.slow
def test_a_plugins_own_options_keep_their_names(cli):
    Path("echo.py").write_text(
        "from dataclasses import dataclass\nimport puzzlekit\n\n@dataclass(frozen=True)\n"
        "class Echo(puzzlekit.Puzzle):\n    total: int = 0\n\n"
        "    def declare(self, model):\n"
        "        model.rule('it is the total', model.answer('value', 1, range(99)) == self.total)\n\n"
        "    @classmethod\n"
        "    def propose(cls, chance, *, clues: int = 0, symmetry: bool = False, technique: str = ''):\n"
        "        return cls(clues + 10 * symmetry + len(technique))\n"
    )
    ran = cli("generate", "--symmetry", "echo.py", "--clues", 3, "--technique", "own", "--json")
    assert ran.records[0]["solutions"] == [{"value": [16]}]
