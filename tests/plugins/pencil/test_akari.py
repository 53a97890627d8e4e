import pytest

import puzzlekit
from puzzlekit import InputError
from puzzlekit_plugins.objects.akari import Akari

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


@pytest.mark.parametrize("text", [".../...", ".#./.../1..", "..../.2#./....", ".../.4./...", "#", "1", "0.", ".#./#.#"])
def test_solutions_are_those_of_a_brute_force(text, solved, shadings):
    board = {(r, c): token for r, row in enumerate(text.split("/")) for c, token in enumerate(row)}

    def seen(r, c, down, right):
        cell = r + down, c + right
        return [cell, *seen(*cell, down, right)] if board.get(cell) == "." else []

    def passes(grid):
        bulbs = {(r, c) for r, c in board if grid[r][c]}
        for (r, c), token in board.items():
            shone_on = any(cell in bulbs for step in STEPS for cell in seen(r, c, *step))
            if ((r, c) in bulbs) != (token == "." and not shone_on):
                return False
            if token.isdigit() and sum((r + down, c + right) in bulbs for down, right in STEPS) != int(token):
                return False
        return True

    puzzle = Akari.read(text)
    assert solved(puzzle) == shadings(puzzle.rows, puzzle.cols, passes)


def test_a_number_stands_on_a_wall_whether_or_not_that_is_listed():
    assert Akari(1, 3, ((0, 2),), (((0, 0), 1),)) == Akari.read("1.#")


def test_broken_rules_are_named():
    broken = puzzlekit.check(Akari.read("..0/##./###"), answer="110/000/000").broken
    assert [sentence.partition(":")[0] for sentence in broken] == [
        "the wall at r1c3 has no bulbs beside it",
        "the run from r1c1 to r1c2 has at most one bulb",
        "r2c3 is lit",
    ]


def test_a_huge_open_board_is_refused():
    with pytest.raises(InputError, match="too open"):
        puzzlekit.solve(Akari(500, 500, (), ()))
