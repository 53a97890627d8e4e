from dataclasses import replace

import puzzlekit as pk

SUDOKU = pk.load("sudoku", "1.3./3..2/.14./4..1")


def count_without(*indexes):
    return pk.count(replace(SUDOKU, givens=tuple(g for at, g in enumerate(SUDOKU.givens) if at not in indexes))).count


def test_a_clue_is_needless_just_if_one_solution_is_left_without_it():
    found = pk.needless(SUDOKU)
    assert [clue.index for clue in found.clues] == [at for at in range(8) if count_without(at) == 1]
    assert found.clues[0].text == "given 1 at r1c1"


def test_those_that_go_together_leave_no_needless_clue():
    gone = [clue.index for clue in pk.needless(SUDOKU).clues if clue.together]
    assert count_without(*gone) == 1
    assert all(count_without(*gone, at) > 1 for at in range(8) if at not in gone)


def test_a_puzzle_that_is_not_unique_has_none():
    found = pk.needless(pk.load("sudoku", n=4))
    assert (found.result.status, found.clues, found.tried) == ("multiple", (), 0)
