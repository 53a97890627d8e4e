"""What `Lines` measures and requires, against walking along the lines of every drawing on a small board."""

from itertools import product

import numpy as np
import pytest

import puzzlekit
from puzzlekit import Cell, Grid, Model, PencilPuzzle, answers

BACKENDS = ["sat", "cpsat", "backtracking"]
STEPS = [(0, -1), (0, 1), (-1, 0), (1, 0)]


def board(rows, cols, state):
    class Board(PencilPuzzle):
        answer = answers.Paths()

        def rules(self, model, lines):
            state(model, lines)

    return Board(rows, cols)


def drawing(solution):
    across = [((r, c), (r, c + 1)) for r, c in np.argwhere(solution["horizontal"]).tolist()]
    return frozenset(across + [((r, c), (r + 1, c)) for r, c in np.argwhere(solution["vertical"]).tolist()])


def every_drawing(rows, cols):
    pairs = [tuple(map(tuple, pair)) for pair in Grid(rows, cols).pairs()]
    for links in product((0, 1), repeat=len(pairs)):
        yield frozenset(pair for pair, link in zip(pairs, links, strict=True) if link)


def pieces(lines):
    """Each piece, as its number of lines at each of its cells."""
    found = []
    for line in lines:
        met = [piece for piece in found if set(line) & set(piece)]
        found = [piece for piece in found if piece not in met] + [[*line, *(cell for piece in met for cell in piece)]]
    return [{cell: piece.count(cell) for cell in piece} for piece in found]


def is_loop(lines):
    return [set(piece.values()) for piece in pieces(lines)] == [{2}]


def joins(ends):
    def passes(lines):
        tips = [[cell for cell, count in piece.items() if count != 2] for piece in pieces(lines)]
        paired = all(len(pair) == 2 and len({ends.get(cell) for cell in pair}) == 1 for pair in tips)
        unbranched = all(max(piece.values()) <= 2 for piece in pieces(lines))
        return paired and unbranched and sorted(cell for pair in tips for cell in pair) == sorted(ends)

    return lambda model, lines: lines.join_pairs(model, ends.items()), passes


RULES = {
    "one loop": (lambda model, lines: lines.form_one_loop(model), is_loop),
    "one loop or none": (lambda model, lines: lines.form_one_loop(model, or_none=True), lambda x: not x or is_loop(x)),
    "no loop": (
        lambda model, lines: lines.form_no_loop(model),
        lambda lines: all(sum(piece.values()) == 2 * len(piece) - 2 for piece in pieces(lines)),
    ),
    "one pair": joins({(0, 0): "a", (1, 0): "a"}),
    "two pairs": joins({(0, 0): 1, (0, 2): 1, (1, 0): 2, (1, 2): 2}),
    "four alike": joins({(0, 0): 1, (0, 2): 1, (1, 0): 1, (1, 2): 1}),
    "an odd one": joins({(0, 0): 1, (0, 2): 1, (1, 0): 2}),
}


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("shape", [(2, 3), *(pytest.param(each, marks=pytest.mark.slow) for each in [(3, 3), (2, 5)])])
def test_all_solutions_are_those_of_brute_force(rule, shape):
    state, passes = RULES[rule]
    expected = set(filter(passes, every_drawing(*shape)))
    for backend in BACKENDS if len(expected) < 200 else ["backtracking"]:
        found = list(map(drawing, puzzlekit.solutions(board(*shape, state), backend)))
        assert (set(found), len(found)) == (expected, len(expected))


def arm(lines, cell, step):
    to = (cell[0] + step[0], cell[1] + step[1])
    return 1 + arm(lines, to, step) if tuple(sorted([cell, to])) in lines else 0


def flooded(lines, rows, cols):
    """The squares between dots that water from outside reaches. Square (r, c) has dot (r, c) at its top left."""
    wet = [(-1, -1)]
    for r, c in wet:
        dams = [((r, c), (r + 1, c)), ((r, c + 1), (r + 1, c + 1)), ((r, c), (r, c + 1)), ((r + 1, c), (r + 1, c + 1))]
        for (down, right), dam in zip(STEPS, dams, strict=True):
            to = (r + down, c + right)
            if -1 <= to[0] < rows and -1 <= to[1] < cols and dam not in lines and to not in wet:
                wet.append(to)
    return wet


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["sat", "backtracking"])
def test_the_measures_of_every_loop(backend):
    grid, rooms = Grid(3, 5), [[0, 0, 1, 1, 1], [0, 2, 2, 1, -1], [0, 0, 2, 1, 1]]
    cells = [tuple(cell) for cell in grid]
    model = Model()
    lines = answers.Lines(model.answer("horizontal", (3, 4)), model.answer("vertical", (2, 5)), Cell)
    lines.form_one_loop(model)
    measures = {"visited": lines.visited, "straight": lines.straight(), "turns": lines.turns(cells)}
    measures |= {"arms": lines.arms(cells), "short": lines.arms(cells, most=2), "crossings": lines.crossings(rooms)}
    for name, measure in (measures | {"inside": lines.inside, "enclosed": lines.enclosed}).items():
        model.rule(name, model.answer(name, measure.shape, range(9)) == measure)
    solutions = list(puzzlekit.solutions(model, backend))
    assert len(solutions) == 108
    for solution in solutions:
        drawn = drawing(solution)
        arms, wet = np.array([[arm(drawn, cell, step) for step in STEPS] for cell in cells]), flooded(drawn, 3, 5)
        visited, straight = arms.any(axis=1), arms[:, :2].all(axis=1) | arms[:, 2:].all(axis=1)
        parted = [{rooms[r][c] for r, c in line} for line in drawn]
        expected = {"visited": visited, "straight": straight, "turns": visited & ~straight, "arms": arms}
        expected["short"] = arms.clip(max=2)
        expected["crossings"] = [sum(len(pair) == 2 and room in pair for pair in parted) for room in range(3)]
        expected["inside"] = [square not in wet for square in product(range(2), range(4))]
        expected["enclosed"] = ~visited & [cell not in wet for cell in cells]
        for name, values in expected.items():
            assert solution[name].ravel().tolist() == np.ravel(values).tolist(), name


@pytest.mark.parametrize(
    ("rule", "text", "sentence", "blamed"),
    [
        ("one loop", "o-o-o o-o\n|   | | |\no-o-o o-o", "one loop", "r1c4–r1c5, r2c4–r2c5, r1c4–r2c4, r1c5–r2c5"),
        ("one loop", "o-o-oxoxo\n| x x x x\no-o-o-oxo", "one loop", "r1c2–r1c3, r2c3–r2c4"),
        ("one loop", "o-o o-o o\n| |\no-o o o o", "one loop", "r1c1–r1c2, r2c1–r2c2, r1c1–r2c1, r1c2–r2c2"),
        ("no loop", "o-o-o-o o\n| |\no-o o o o", "closes a loop", "r1c1–r1c2, r2c1–r2c2, r1c1–r2c1, r1c2–r2c2"),
        ("two pairs", "o o o-o o\n|\no o o o o", "matching pair", "r1c1–r2c1"),
    ],
)
def test_only_the_lines_at_fault_are_blamed(rule, text, sentence, blamed):
    verdict = puzzlekit.check(board(2, 5, RULES[rule][0]), answer=text)
    assert [each.partition(": see ")[2] for each in verdict.broken if sentence in each] == [blamed]
