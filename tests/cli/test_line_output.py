"""The path for one-line puzzles must write what the usual path writes."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from puzzlekit.backends.backtracking import Backtracking
from puzzlekit.tasks import loading
from puzzlekit_plugins.numbers.sudoku import Sudoku

UNIQUE = ".792....586.4.........85..79..7...2.7.8...9.4.2...9..65..19.........7.191....287."
PLUGIN = '''
from dataclasses import dataclass
from puzzlekit import InputError, Puzzle
from puzzlekit.formats import split_lines

SYMBOLS = {".": None, "a": 1, "b": 5, "é": 12, "z": 99}

@dataclass(frozen=True)
class Rising(Puzzle):
    """Three numbers rise, and the top is above them."""
    givens: tuple = ()
    rules_ignore_givens = True
    line_symbols = {3: SYMBOLS}
    split = classmethod(lambda cls, lines: split_lines(lines, lambda line: True))

    @classmethod
    def read(cls, text):
        if set(text) - set(SYMBOLS):
            raise InputError("a strange symbol")
        return cls(tuple((at, SYMBOLS[each]) for at, each in enumerate(text) if each != "."))

    def declare(self, model):
        top = model.answer("top %d", (), range(14))
        row = model.answer("row", 3, (1, 2, 5, 12), given=self.givens)
        model.rule("it rises", row[:-1] < row[1:])
        model.rule("the top is next", top == row[2] + 1)
'''


def timeless(ran):
    return ran.status, re.sub(r'"seconds": [^,]*', "", ran.out), re.sub(r" in [\d.]+ \w+:", "", ran.err)


@pytest.fixture
def sudokus(cli):
    shifted = [UNIQUE.translate(str.maketrans("123456789", "123456789"[k:] + "123456789"[:k])) for k in range(5)]
    others = [UNIQUE[:-2] + "..", "7" + UNIQUE[1:], UNIQUE[:-1] + "!", UNIQUE[:-1], "123.341221434321"]
    Path("a.txt").write_text("\n".join([*shifted, *others, "# more", UNIQUE.replace(".", "0"), *others]))


@pytest.mark.parametrize(
    "command", ["check", "check --json", "count", "count --json", "run --json", "check --diagonal"]
)
def test_sudokus_get_the_usual_output(cli, sudokus, monkeypatch, command):
    verb, *flags = command.split()
    fast = cli(verb, "sudoku", "a.txt", *flags)
    monkeypatch.setattr(Sudoku, "line_symbols", {})
    assert timeless(fast) == timeless(cli(verb, "sudoku", "a.txt", *flags))
    assert "16 puzzles" in fast.err


@pytest.mark.parametrize("verb", ["check", "count", "run"])
def test_a_plugin_with_wide_numbers_and_two_arrays_gets_the_usual_output(cli, verb):
    Path("fast.py").write_text(PLUGIN, encoding="utf-8")
    Path("usual.py").write_text(PLUGIN.replace("line_symbols", "unused"), encoding="utf-8")
    Path("a.txt").write_text("a.b\nab.\n..é\n.b.\n...\né..\n..z\n..!\n..b\na.é\n", encoding="utf-8")
    fast, usual = (cli(verb, name, "a.txt", "--json") for name in ("fast.py", "usual.py"))
    assert timeless(fast) == timeless(usual)
    assert [record["status"] for record in fast.records].count("error") == 2


def test_named_values_are_written_by_name(cli):
    named = PLUGIN.replace(
        "        row =",
        '        model.rule("it is red", model.answer("hue", (), ("red", "blue")) == "red")\n        row =',
    )
    Path("named.py").write_text(named, encoding="utf-8")
    ran = cli("check", "named.py", "-", "--json", stdin="a.b\n" * 4)
    assert [record["solutions"][0]["hue"] for record in ran.records] == ["red"] * 4


def test_no_puzzle_is_made_for_each_line(cli, monkeypatch):
    made, make = [], loading.make
    monkeypatch.setattr(loading, "make", lambda *args: made.append(args) or make(*args))
    assert len(cli("check", "sudoku", "-", "--json", stdin=f"{UNIQUE}\n" * 20).records) == 20
    assert len(made) <= 4


def test_every_answer_is_still_verified(cli, monkeypatch):
    honest = Backtracking.solve_batch

    def damaged(*args, **kwargs):
        found = honest(*args, **kwargs)
        solutions = found.solutions.copy()
        solutions[-1, 0] = solutions[-1, 1]
        return replace(found, solutions=solutions)

    monkeypatch.setattr(Backtracking, "solve_batch", damaged)
    ran = cli("check", "sudoku", "-", stdin=f"{UNIQUE}\n" * 5)
    assert (ran.status, ran.out, "breaks a rule" in ran.err) == (4, "", True)


def test_symbols_that_disagree_with_the_reader_are_a_mistake_in_the_plugin(cli):
    Path("wrong.py").write_text(PLUGIN.replace("{3: SYMBOLS}", '{3: SYMBOLS | {"a": 2}}'), encoding="utf-8")
    ran = cli("check", "wrong.py", "-", stdin="a..\n" * 3)
    assert (ran.status, "line_symbols and read()" in ran.err) == (2, True)
