from collections import Counter
from itertools import product

import pytest

import puzzlekit
from puzzlekit import InputError, render
from puzzlekit.tasks.viewing import scene_of
from puzzlekit_plugins.lines.slitherlink import Slitherlink

CORNER = Slitherlink.read("3./..")


@pytest.mark.parametrize("text", ["../..", "3./..", "4./..", "0./.0", "22/22", "33", ".2.", "4", "0", "1/./3"])
def test_solutions_are_those_of_a_brute_force(text, solved, one_piece):
    puzzle = Slitherlink.read(text)
    edges = [((r, c), (r, c + 1)) for r in range(puzzle.rows + 1) for c in range(puzzle.cols)]
    edges += [((r, c), (r + 1, c)) for r in range(puzzle.rows) for c in range(puzzle.cols + 1)]

    def passes(flat):
        lines = [set(edge) for edge, on in zip(edges, flat, strict=True) if on]
        degrees = Counter(dot for line in lines for dot in line)
        if set(degrees.values()) != {2} or not one_piece(degrees, lambda *dots: set(dots) in lines):
            return False
        squares = [(set(product((r, r + 1), (c, c + 1))), number) for (r, c), number in puzzle.clues]
        return all(sum(line < square for line in lines) == number for square, number in squares)

    assert solved(puzzle) == list(filter(passes, product((0, 1), repeat=len(edges))))


def test_three_by_three_has_213_loops():
    assert puzzlekit.count(puzzlekit.load("slitherlink", n=3)).count == 213


@pytest.mark.parametrize(
    "drawing",
    [
        "+-+-+\n|3  |\n+-+-+\n\n+ + +",
        "+-+-+/|   |/+-+-+//+ + +",
        "\ufeffMy try\r\n\r\n  +---+---+\r\n  | 3 x   |\r\n  +---+---+\r\n  x\r\n  + x +   +\r\n",
        ".-.-.\n|3  |\n.-.-.\n\n. . .",
        "##/..",
    ],
)
def test_a_drawn_loop_is_read(drawing):
    arrays = CORNER.read_answer(drawing)
    assert [list(row) for row in arrays["horizontal"]] == [[1, 1], [1, 1], [0, 0]]
    assert [list(row) for row in arrays["vertical"]] == [[1, 0, 1], [0, 0, 0]]


def test_blanks_are_undecided_while_a_line_has_a_loose_end():
    assert CORNER.read_answer("+-+x+\n|\n+ + +\n  x\n+ + +") == {
        "horizontal": [[1, 0], [None, None], [None, None]],
        "vertical": [[1, None, None], [None, 0, None]],
    }


def test_the_terminal_drawing_is_read_back():
    puzzle = Slitherlink.example()
    drawing = render.text(scene_of(puzzle, puzzlekit.solve(puzzle).solution))
    assert puzzlekit.check(puzzle, answer=drawing).status == "correct"


@pytest.mark.parametrize(
    ("drawing", "message"),
    [
        ("+-+-+\n|   |\n+-+-+", "has 5 lines"),
        ("+-+-+\n|  |\n+-+-+\n\n+ + +", "line 2: a . does not stand under a dot"),
        ("+-+-+\n|   |\n+--+-+\n\n+ + +", "line 3: expected 3 evenly spaced dots"),
        ("+-+~+\n|   |\n+-+-+\n\n+ + +", "line 1: '~' is not an edge"),
    ],
)
def test_a_doubtful_drawing_is_refused(drawing, message):
    with pytest.raises(InputError, match=message):
        CORNER.read_answer(drawing)


def test_a_fault_is_named_by_its_dot_and_edges():
    broken = puzzlekit.check(Slitherlink.read("../.."), answer="+ + +\n\n+ +-+\n    |\n+ +x+").broken
    assert broken[0].startswith("the loop does not stop at the bottom right corner of r2c2: see the ")
    assert "the right of r2c2" in broken[0]
