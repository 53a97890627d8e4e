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
