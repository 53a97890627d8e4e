import pytest

import puzzlekit as pk
from puzzlekit.render import svg

# Two cages that cross at a corner, one that is an L, and one on the last two cells. The 0s are in no cage.
ARROWS = "3H0A<0000" + "'`0^00000" + "0" * 54 + "0000000>C"
CAGES = [([(0, 0), (1, 1)], 3), ([(0, 1), (1, 0)], 17), ([(0, 3), (0, 4), (1, 3)], 10), ([(8, 7), (8, 8)], 12)]
NUMBERS = {cell: 256 * total + cage for cage, (cells, total) in enumerate(CAGES) for cell in cells}
JSUDOKU = "3x3::k:" + "".join(f"{NUMBERS.get(divmod(at, 9), 0)}:" for at in range(81))
KILLER = type(pk.load("sudoku"))(cages=CAGES)


@pytest.mark.parametrize("code", [ARROWS, JSUDOKU, JSUDOKU[:-1], f'"{ARROWS}"', f"{ARROWS}  a killer"])
def test_a_code_alone_and_in_a_collection(code):
    assert pk.load("sudoku", code) == KILLER
    assert list(pk.load_all("sudoku", f"# Killers\n{code}\n\n{ARROWS}\n{code}\n")) == [KILLER] * 3


def test_jsudoku_names_the_diagonals():
    (puzzle,) = pk.load_all("sudoku", JSUDOKU.replace("::", ":d:"))
    assert puzzle.diagonal
    assert puzzle.cages == KILLER.cages


@pytest.mark.parametrize(
    ("code", "says"),
    [
        (ARROWS[:-1], "has 80"),
        ("<" + ARROWS[1:], "from r1c1 lead off the board"),
        (ARROWS[:-1] + "<", "from r9c8 lead in a circle"),
        (ARROWS[:-1] + "z", "'z' at r9c9"),
        (JSUDOKU + "0:", "has 82"),
        (JSUDOKU[:-5] + "768:", "r9c9 is cut off"),
    ],
)
def test_a_faulty_code(code, says):
    with pytest.raises(pk.InputError, match=says):
        list(pk.load_all("sudoku", code))


def test_a_cage_joined_at_a_corner_in_each_format():
    for form in ("text", "json"):
        assert pk.load("sudoku", pk.convert(KILLER, form)) == KILLER
    picture = svg(pk.scene_of(KILLER))
    assert picture.count("↖") == picture.count("↗") == 1
    crossed = pk.load("sudoku", "cages:\nABCC\nBADD\nEEFF\nGGHH\nsums: A=5 B=5 C=7 D=3 E=3 F=7 G=7 H=3")
    with pytest.raises(pk.InputError, match="joined only at a corner"):
        pk.convert(crossed, "tatham")
