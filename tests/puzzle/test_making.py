from dataclasses import dataclass
from typing import Annotated, Literal

import pytest

from puzzlekit import Cell, InputError, Puzzle, convert, load
from puzzlekit.puzzle.options import Option, options_of


@dataclass(frozen=True)
class TwoWords(Puzzle):
    rows: int
    cols: int
    givens: tuple[tuple[Cell, int], ...]
    strict: Annotated[bool, "Be strict."] = False
    style: "Literal['plain', 'fancy']" = "plain"

    @classmethod
    def example(cls):
        return cls(2, 3, ((Cell(0, 1), 1),))


def test_name_and_options_come_from_the_class():
    assert TwoWords.name == "two-words"
    assert list(options_of(TwoWords)) == ["n", "rows", "cols", "strict", "style"]
    assert options_of(TwoWords)["strict"] == Option(bool, "Be strict.")


def test_a_size_gives_an_empty_board_and_other_options_change_the_example():
    assert load(TwoWords) == TwoWords.example()
    assert load(TwoWords, n=4, strict=True) == TwoWords(4, 4, (), strict=True)
    assert load(TwoWords, rows=1, cols=5) == TwoWords(1, 5, ())
    assert load(TwoWords, style="fancy") == TwoWords(2, 3, ((Cell(0, 1), 1),), style="fancy")


def test_without_a_text_form_the_json_form_is_the_text():
    text = convert(TwoWords.example())
    assert load(TwoWords, text, rows=2) == TwoWords.example()
    with pytest.raises(InputError, match="has rows = 2, not 3"):
        load(TwoWords, text, rows=3)
    with pytest.raises(InputError, match="limit"):
        load(TwoWords, text.replace('"rows": 2', '"rows": 2000000'))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"n": 0}, "at least 1"),
        ({"cols": 501}, "at most 500"),
        ({"n": 3, "rows": 4}, "not both"),
        ({"n": "3"}, "whole number"),
        ({"stirct": True}, "did you mean strict"),
        ({"style": "fancey"}, "did you mean fancy"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(InputError, match=words):
        load(TwoWords, **options)


def test_a_link_for_another_puzzle_says_which():
    with pytest.raises(InputError, match="for slitherlink, not sudoku"):
        load("sudoku", "https://puzz.link/p?slither/2/2/gd")
    with pytest.raises(InputError, match="for nurikabe"):
        load("sudoku", "https://puzz.link/p?nurikabe/2/2/j")
