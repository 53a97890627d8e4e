from itertools import combinations, product

import numpy as np
import pytest

import puzzlekit
from puzzlekit import InputError, render
from puzzlekit.tasks.viewing import scene_of
from puzzlekit_plugins.lines.hashi import Hashi

RING = Hashi.read("3.2/.../3.2")


@pytest.mark.parametrize("most", [1, 2, 3])
@pytest.mark.parametrize("text", ["3.3/.../3.3", "??./?.?/.??", "1.1/1.1", "?", "1", "?./.?", "12?/.?2", "2?.3/?.??"])
def test_solutions_are_those_of_a_brute_force(text, most, solved, one_piece):
    board = {(r, c): token for r, row in enumerate(text.split("/")) for c, token in enumerate(row) if token != "."}
    puzzle, water, expected = puzzlekit.load("hashi", text, bridges=most), {}, []
    for a, b in combinations(board, 2):
        between = set(product(range(a[0], b[0] + 1), range(a[1], b[1] + 1))) - {a, b}
        if (a[0] == b[0] or a[1] == b[1]) and not between & set(board):
            water[a, b] = between
    for counts in product(range(most + 1), repeat=len(water)):
        built = {span: count for span, count in zip(water, counts, strict=True) if count}
        if (
            all(token in ("?", str(sum(built[span] for span in built if at in span))) for at, token in board.items())
            and not any(water[one] & water[other] for one, other in combinations(built, 2))
            and one_piece(board, lambda a, b, built=built: (a, b) in built or (b, a) in built)
        ):
            arrays = np.zeros((2, puzzle.rows, puzzle.cols), int)
            for (a, b), count in built.items():
                arrays[int(a[0] != b[0]), *a] = count
            expected.append(tuple(arrays.ravel().tolist()))
    assert solved(puzzle) == sorted(expected)


@pytest.mark.parametrize(
    "drawing", ["3-2/H.|/3-2", "My try\r\n 3 - 2\r\n ‖   |\r\n ‖   |\r\n 3---2\r\n", '3─2\n"x│\n3─2']
)
def test_drawn_bridges_are_read(drawing):
    assert RING.read_answer(drawing) == {
        "right": [[1, 0, 0], [0, 0, 0], [1, 0, 0]],
        "down": [[2, 0, 1], [0, 0, 0], [0, 0, 0]],
    }


def test_blanks_are_undecided_while_an_island_lacks_bridges():
    arrays = RING.read_answer("3=2/..x/3.2")
    assert (arrays["right"][0][0], arrays["right"][2][0], arrays["down"][0]) == (2, None, [None, 0, 0])


@pytest.mark.parametrize("puzzle", [Hashi.example(), Hashi.read("bridges: 4\n. 3 .\n4 11 2\n. 2 .")])
def test_the_terminal_drawing_is_read_back(puzzle):
    drawing = render.text(scene_of(puzzle, puzzlekit.solve(puzzle).solution))
    assert puzzlekit.check(puzzle, answer=drawing).status == "correct"


@pytest.mark.parametrize(
    ("drawing", "message"),
    [
        ("3-2\n.|.\n3-2", "line 2: '.' is no part of a bridge"),
        ("3-2\nH |\n3--2", "not lined up"),
        ("3-=2\n\n3  2", "one sign all the way"),
        ("3-2\nH |\n3-1", "line 3: expected the 2 of the island at r3c3"),
        ("3-2\nH |\n3-2 1", "more numbers"),
    ],
)
def test_a_doubtful_drawing_is_refused(drawing, message):
    with pytest.raises(InputError, match=message):
        RING.read_answer(drawing)


def test_a_crossing_is_named():
    broken = puzzlekit.check(Hashi.read(".1./1.1/.1."), answer=".1./1+1/.1.").broken
    assert broken[0].startswith("no bridge from r2c1 to r2c3 crosses one from r1c2 to r3c2")
