import pytest

from puzzlekit import Cell, InputError
from puzzlekit.formats import checked_areas, checked_cells, checked_clues, checked_number, checked_regions

SHAPE = (2, 3)


def test_what_is_checked_comes_back_in_one_order():
    cells = checked_cells([(1, 0), (0, 2), (1, 0)], SHAPE)
    clues = checked_clues([((1, 0), "b"), ((0, 2), None), ((1, 0), "b")], SHAPE)
    areas = checked_areas([[(1, 1), (1, 0)], [(0, 0)]], SHAPE)
    assert cells == ((0, 2), (1, 0))
    assert clues == (((0, 2), None), ((1, 0), "b"))
    assert areas == (((1, 0), (1, 1)), ((0, 0),))
    assert {type(cell) for cell in (*cells, *dict(clues), *areas[0])} == {Cell}
    assert checked_regions(["zza", "bba"], SHAPE) == ((0, 0, 1), (2, 2, 1))
    assert checked_number(3, range(4), "the size") == 3


@pytest.mark.parametrize(
    ("check", "arguments", "says"),
    [
        (checked_number, (4, range(1, 4), "the size"), "the size is 4, but must be from 1 to 3"),
        (checked_cells, ([(2, 0)], SHAPE, "wall"), "the wall at r3c1 is off the board of 2×3"),
        (checked_cells, ([], (501, 1)), "size limit"),
        (checked_clues, ([], (0, 1)), "at least one row"),
        (checked_clues, ([(Cell(0, -1), 1)], SHAPE), "off the board"),
        (checked_clues, ([((0, 0), 5)], SHAPE, range(5)), "the clue at r1c1 is 5, but must be from 0 to 4"),
        (checked_clues, ([((0, 0), 1), ((0, 1), 1), ((0, 0), 2)], SHAPE), "r1c1 is both 1 and 2"),
        (checked_areas, ([[]], SHAPE, "cage"), "every cage needs at least one cell"),
        (checked_areas, ([[(0, 0)], [(0, 0)]], SHAPE), "r1c1 is listed twice"),
        (checked_areas, ([[(0, 0), (1, 1)]], SHAPE), "r2c2 is cut off"),
        (checked_regions, (["aab", "aa"], SHAPE), "regions on 2×3 cells"),
        (checked_regions, (["aba", "bbb"], SHAPE), "r1c3 is in more than one piece"),
    ],
)
def test_refusals(check, arguments, says):
    with pytest.raises(InputError, match=says):
        check(*arguments)
