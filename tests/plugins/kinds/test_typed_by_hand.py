"""Puzzles and answers as people type them are read as they were meant, or refused with the cause."""

import pytest

from puzzlekit import InputError, check, convert, load

SHIPS = ". 1 1\n2 . .\n0 . .\n"


@pytest.mark.parametrize(
    "typed",
    [
        ". 1,3 .\n2 . ?,1",
        ".,1 3,.\n2,.,1 ?",
        '.,"1,3",.\n2,.,"1, ?"',
        ".\t1,3\t.\n2\t.\t1,?",
        "# Tapa 1,2\n., 13, .\n2, ., 1?",
    ],
)
def test_the_digits_of_one_clue_may_be_set_apart(typed):
    assert load("tapa", typed).clues == (((0, 1), (1, 3)), ((1, 0), (2,)), ((1, 2), (1, "?")))


@pytest.mark.parametrize(
    ("name", "typed", "line", "words"),
    [
        ("minesweeper", "#2#\n.2.\n1..", 1, "'#' is not a cell"),
        ("nurikabe", ". 2 . .\n. . . .\n# # 1 #", 3, "'#' is not a cell"),
        ("numberlink", "1 . 1\n0 . 0", 2, "other blanks too"),
        ("shikaku", "....\n.10.\n..2.", 2, "other blanks too"),
        ("battleship", SHIPS + "ships: 2 1", 4, "ships is not a part"),
        ("battleship", SHIPS + "fleet:", 4, "lists no ships"),
        ("heyawake", "rooms:\nAB\nAB\nclues: A=1 B=1", 4, "clues is not a part"),
        ("heyawake", "1.\n..\n\nAB\nAB", None, "the line `rooms:`"),
    ],
)
def test_what_could_be_misread_is_refused(name, typed, line, words):
    with pytest.raises(InputError, match=words) as refusal:
        load(name, typed)
    assert refusal.value.line == line


@pytest.mark.parametrize("typed", ["10 0 0\n0 0 2", "## 1\n10 . .\n. . 2\n###", "# 1\n10,,\n,,2"])
def test_zeros_alone_are_blanks_and_headings_are_comments(typed):
    assert load("nurikabe", typed).clues == (((0, 0), 10), ((1, 2), 2))


@pytest.mark.parametrize(
    ("name", "text", "right", "wrong"),
    [
        ("tents", ". 1 0\n0 T .\n1 . .", "T.\n*.", "T*\n.."),
        ("tents", ". 1 0\n0 T .\n1 . .", "  1 0\n0 T .\n1 * .", ". 1 0\n0 T *\n1 . ."),
        ("battleship", SHIPS + "fleet: 2", ". 1 1\n2 # #\n0 . .\nfleet: 2", ". 1 1\n2 . .\n0 # #\nfleet: 2"),
        ("chocona", "2.\n..\nrooms:\nAA\nAA", "2.\n##\nrooms:\nAA\nAA", "2#\n##"),
    ],
)
def test_an_answer_may_be_written_over_the_puzzle(name, text, right, wrong):
    assert [check(load(name, text), answer=each).status for each in (right, wrong)] == ["correct", "wrong"]


@pytest.mark.parametrize("name", ["shikaku", "kurodoko"])
def test_a_game_id_cannot_hold_a_question_mark(name):
    with pytest.raises(InputError, match="cannot hold the clue"):
        convert(load(name, "?..\n...\n..3"), "tatham")


def test_a_long_text_in_the_place_of_a_name_is_cut_short():
    with pytest.raises(InputError, match=r"^there is no puzzle called .{,200}$"):
        load("x" * 5000)
