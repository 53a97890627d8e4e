import pytest

import puzzlekit
from puzzlekit_plugins.shading.hitori import Hitori


@pytest.mark.parametrize(
    "text", ["112/231/322", "12/21", "111/111", "1.1/.../1.1", "1213/2231/3142", "1", "11", "1/1/1"]
)
def test_solutions_are_those_of_a_brute_force(text, solved, shadings, one_piece):
    board = {(r, c): token for r, row in enumerate(text.split("/")) for c, token in enumerate(row)}

    def touch(one, other):
        return abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1

    def passes(grid):
        shaded, shown = ([(r, c) for r, c in board if grid[r][c] == value] for value in (1, 0))
        seen = [(axis, cell[axis], board[cell]) for cell in shown for axis in (0, 1) if board[cell] != "."]
        apart = not any(touch(one, other) for one in shaded for other in shaded)
        return apart and len(seen) == len(set(seen)) and one_piece(shown, touch)

    puzzle = Hitori.read(text)
    assert solved(puzzle) == shadings(puzzle.rows, puzzle.cols, passes)


def test_a_repeat_is_named_by_its_line_and_number():
    broken = puzzlekit.check(Hitori.read("1 2 12\n7 7 12"), answer="000/000").broken
    assert broken == ["row 2 shows at most one 7: see r2c1, r2c2", "column 3 shows at most one 12: see r1c3, r2c3"]
