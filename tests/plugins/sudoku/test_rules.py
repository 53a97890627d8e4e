"""Each variant rule against brute force. The puzzles are f-puzzles' JSON, and the checks are written afresh."""

import random
from itertools import combinations, groupby, pairwise, permutations, product

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit_plugins.numbers.sudoku.variants import catalogue, marked

CELLS = list(product(range(4), repeat=2))
EDGES = [(a, b) for a, b in combinations(CELLS, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
BOXES = [[cell for cell in CELLS if (cell[0] // 2, cell[1] // 2) == box] for box in product(range(2), repeat=2)]
JIGSAW = [[(0, 0), (0, 1), (0, 2), (1, 0)], [(0, 3), (1, 1), (1, 2), (1, 3)], *BOXES[2:]]


def latin_squares(rows=()):
    if len(rows) == 4:
        yield {cell: rows[cell[0]][cell[1]] for cell in CELLS}
    for row in permutations(range(1, 5)) if len(rows) < 4 else ():
        if all(a != b for above in rows for a, b in zip(above, row, strict=True)):
            yield from latin_squares((*rows, row))


SQUARES = list(latin_squares())


def at(names):
    """ "11 12" is the first two cells of the top row."""
    return [(int(name[0]) - 1, int(name[1]) - 1) for name in names.split()]


def spelt(names):
    return [f"R{name[0]}C{name[1]}" for name in names.split()]


def read(g, names):
    return [g[cell] for cell in at(names)]


def differ(values):
    return len(set(values)) == len(values)


def line(key, names, test, **more):
    return {key: [{"lines": [spelt(names)], **more}]}, lambda g, boxes: test(read(g, names))


def area(key, names, test, **more):
    return {key: [{"cells": spelt(names), **more}]}, lambda g, boxes: test(read(g, names))


def outside(key, place, names, value, measure, **more):
    item = {"cell": spelt(place)[0], "value": str(value), **more}
    return {key: [item]}, lambda g, boxes: measure(read(g, names)) == value


def apart(key, distances):
    pairs = [(a, b) for a, b in combinations(CELLS, 2) if sorted(map(abs, np.subtract(a, b))) == distances]
    return {key: True}, lambda g, boxes: all(g[a] != g[b] for a, b in pairs)


def extreme(key, names, sign):
    marked_cells = at(names)
    edges = [(a, b) for edge in EDGES for a, b in (edge, edge[::-1]) if a in marked_cells and b not in marked_cells]
    items = [{"cell": name} for name in spelt(names)]
    return {key: items}, lambda g, boxes: all(sign * g[a] > sign * g[b] for a, b in edges)


def signs(document, tests, bare):
    """`tests` has a test for each signed edge, and `bare` is for the others."""
    edges = {tuple(at(names)): test for names, test in tests.items()}
    return document, lambda g, boxes: all(edges.get(edge, bare)(*sorted(g[cell] for cell in edge)) for edge in EDGES)


def dots(key, *names, **more):
    return {key: [{"cells": spelt(each), **more} for each in names]}


def region_sums(names):
    def test(g, boxes):
        parts = groupby(at(names), lambda cell: next(k for k, box in enumerate(boxes) if cell in box))
        return len({sum(g[cell] for cell in part) for _, part in parts}) == 1

    return {"regionsumline": [{"lines": [spelt(names)]}]}, test


def box_index(g, boxes):
    box = next(box for box in boxes if (1, 0) in box)
    return g[box[g[1, 0] - 1]] == box.index((1, 0)) + 1


def in_turn(group):
    return lambda v: all(differ([group[each] for each in v[k : k + 3]]) for k in range(len(v)))


def filling(v):
    first, last = sorted((v.index(1), v.index(4)))
    return sum(v[first + 1 : last])


def seen(v):
    return sum(each == max(v[: k + 1]) for k, each in enumerate(v))


def arrow(bulb, *lines):
    def test(g, boxes):
        total = int("".join(map(str, read(g, bulb))))
        return all(sum(read(g, each)[1:]) == total for each in lines)

    return {"arrow": [{"cells": spelt(bulb), "lines": list(map(spelt, lines))}]}, test


CASES = {
    "diagonal+": ({"diagonal+": True}, lambda g, _: differ(read(g, "41 32 23 14"))),
    "diagonal-": ({"diagonal-": True}, lambda g, _: differ(read(g, "11 22 33 44"))),
    "antiknight": apart("antiknight", [1, 2]),
    "antiking": apart("antiking", [1, 1]),
    "disjoint": (
        {"disjointgroups": True},
        lambda g, boxes: all(differ([g[box[k]] for box in boxes]) for k in range(4)),
    ),
    "thermo": line("thermometer", "11 22 23", lambda v: v[0] < v[1] < v[2]),
    "slow thermo": line("slowthermometer", "21 12 23 34", lambda v: v == sorted(v)),
    "palindrome": line("palindrome", "12 22 32 33 43", lambda v: v == v[::-1]),
    "even palindrome": line("palindrome", "11 22 33 44", lambda v: v == v[::-1]),
    "renban": line("renban", "12 23 34", lambda v: differ(v) and max(v) - min(v) == 2),
    "renban loop": line("renban", "22 23 33 22", lambda v: differ(v[1:]) and max(v) - min(v) == 2),
    "whole renban": line("renban", "11 22 33 43", differ),
    "nabner": line("nabner", "22 33", lambda v: abs(v[0] - v[1]) > 1),
    "whisper": line("whispers", "11 22 23 34", lambda v: all(abs(a - b) >= 2 for a, b in pairwise(v))),
    "whisper of 3": line("whispers", "22 33 34", lambda v: all(abs(a - b) >= 3 for a, b in pairwise(v)), value="3"),
    "between": line("betweenline", "11 22 33 34", lambda v: all(min(v[::3]) < x < max(v[::3]) for x in v[1:3])),
    "entropic": line("entropicline", "11 22 23 34", in_turn({1: 0, 2: 1, 3: 1, 4: 2})),
    "short entropic": line("entropicline", "22 33", in_turn({1: 0, 2: 1, 3: 1, 4: 2})),
    "modular": line("modularline", "11 22 23 34", in_turn({1: 1, 2: 2, 3: 0, 4: 1})),
    "arrow": arrow("22", "22 23 34"),
    "two arrows": arrow("22", "22 23 34", "22 33"),
    "pill": arrow("11 12", "12 22 23 33 44"),
    "double arrow": line("doublearrow", "11 22 23 34 44", lambda v: v[0] + v[4] == sum(v[1:4])),
    "region sum": region_sums("21 22 23 32 41"),
    "region sum that comes back": region_sums("11 12 23 24 33 22"),
    "zipper": line("zipperline", "11 12 13 14 23", lambda v: v[0] + v[4] == v[1] + v[3] == v[2]),
    "even zipper": line("zipperline", "11 22 23 34", lambda v: v[0] + v[3] == v[1] + v[2]),
    "cage": area("killercage", "22 23 33", lambda v: differ(v) and sum(v) == 7, value="7"),
    "cage with no sum": area("killercage", "22 23 33", differ),
    "extra region": area("extraregion", "22 23 32 33", differ),
    "clone": (dots("clone", "11 12", cloneCells=spelt("33 34")), lambda g, _: read(g, "11 12") == read(g, "33 34")),
    "quadruple": area("quadruple", "22 23 32 33", lambda v: v.count(1) == 2 and 3 in v, values=[1, 3, 1]),
    "odd": ({"odd": [{"cell": "R1C2"}]}, lambda g, _: g[0, 1] % 2 == 1),
    "even": ({"even": [{"cell": "R1C2"}, {"cell": "R3C3"}]}, lambda g, _: g[0, 1] % 2 == g[2, 2] % 2 == 0),
    "maximum": extreme("maximum", "11 12 43", 1),
    "minimum": extreme("minimum", "11 12 43", -1),
    "row indexer": (dots("rowindexer", "23"), lambda g, _: g[g[1, 2] - 1, 2] == 2),
    "column indexer": (dots("columnindexer", "23 41"), lambda g, _: (g[1, g[1, 2] - 1], g[3, g[3, 0] - 1]) == (3, 1)),
    "box indexer": (dots("boxindexer", "21"), box_index),
    "white dot": area("difference", "22 23", lambda v: abs(v[0] - v[1]) == 1),
    "white dot of 2": area("difference", "32 22", lambda v: abs(v[0] - v[1]) == 2, value="2"),
    "black dot": area("ratio", "22 23", lambda v: max(v) == 2 * min(v)),
    "black dot of 3": area("ratio", "22 23", lambda v: max(v) == 3 * min(v), value="3"),
    "v": area("xv", "22 23", lambda v: sum(v) == 5, value="V"),
    "x": area("xv", "22 23", lambda v: sum(v) == 10, value="X"),
    "sandwich": outside("sandwichsum", "02", "12 22 32 42", 3, filling),
    "empty sandwich": outside("sandwichsum", "20", "21 22 23 24", 0, filling),
    "x-sum": outside("xsum", "25", "24 23 22 21", 6, lambda v: sum(v[: v[0]])),
    "skyscraper": outside("skyscraper", "53", "43 33 23 13", 3, seen),
    "little killer": outside("littlekillersum", "04", "13 22 31", 6, sum, direction="DL"),
}


def negative_case(key, relation, more, excused=None):
    """Every sign of one solution, so that the negative rule leaves some."""
    g = next(g for g in SQUARES if all(differ([g[c] for c in box]) for box in BOXES + JIGSAW))
    named = {f"{a[0] + 1}{a[1] + 1} {b[0] + 1}{b[1] + 1}": sorted((g[a], g[b])) for a, b in EDGES}
    tests = {names: relation for names, pair in named.items() if relation(*pair)}
    document = dots(key, *tests, **more)
    if excused:  # a 1 and a 2 get the other dot
        ones = [names for names, pair in named.items() if pair == [1, 2]]
        document = dots(key, *(names for names in tests if names not in ones)) | dots(excused[0], *ones)
        tests |= dict.fromkeys(ones, excused[1])
    return document, tests, lambda a, b: not relation(a, b)


for name, switch, (document, *tests) in [
    ("nonconsecutive", {"nonconsecutive": True}, negative_case("difference", lambda a, b: b == a + 1, {})),
    (
        "nonconsecutive with black dots",
        {"nonconsecutive": True},
        negative_case("difference", lambda a, b: b == a + 1, {}, ("ratio", lambda a, b: b == 2 * a)),
    ),
    (
        "negative ratio",
        {"negative": ["ratio"]},
        negative_case("ratio", lambda a, b: b == 2 * a, {}, ("difference", lambda a, b: b == a + 1)),
    ),
    ("negative ratio of 3", {"negative": ["ratio"]}, negative_case("ratio", lambda a, b: b == 3 * a, {"value": "3"})),
    ("negative xv", {"negative": ["xv"]}, negative_case("xv", lambda a, b: a + b == 5, {"value": "V"})),
]:
    CASES[name] = signs(document | switch, *tests)


def puzzle_of(document, boxes):
    labels = {cell: label for label, box in enumerate(boxes) for cell in box}
    grid = [[{"region": labels.get((row, col))} for col in range(4)] for row in range(4)]
    return pk.load("sudoku", {"size": 4, "grid": grid, **document})


def agrees(document, test, boxes, backend="auto"):
    puzzle = puzzle_of(document, boxes)
    boards = [g for g in SQUARES if all(differ([g[cell] for cell in box]) for box in boxes)]
    expected = {tuple(g.values()) for g in boards if test(g, boxes)}
    assert {tuple(each["cells"].ravel().tolist()) for each in pk.solutions(puzzle, backend)} == expected
    return puzzle, boards, expected


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_a_rule_has_the_solutions_that_brute_force_finds(name):
    document, test = CASES[name]
    puzzle, boards, expected = agrees(document, test, BOXES)
    assert 0 < len(expected) < len(boards) or name in ("x", "antiking")  # which no 4×4 board can keep
    agrees(document, test, JIGSAW, "sat")
    for form in "text", "json", "fpuzzles", "sudokupad":
        assert pk.load("sudoku", pk.convert(puzzle, form)) == puzzle
    rules = [rule for rule in marked.placed(puzzle) if rule.cells]
    if len(rules) == len(puzzle.variants):  # the generator's own test of a full board
        assert {tuple(g.values()) for g in boards if all(rule.fits(g) for rule in rules)} == expected


def test_every_rule_of_f_puzzles_has_a_case():
    keys = {key for document, _ in CASES.values() for key in document}
    assert keys - {"negative"} == {rule.key for rule in catalogue.rules().values() if rule.is_binding and rule.key}


def test_rules_combine():
    chosen = [CASES[name] for name in ("thermo", "v", "skyscraper")]
    document = {key: value for each, _ in chosen for key, value in each.items()}
    assert agrees(document, lambda g, boxes: all(test(g, boxes) for _, test in chosen), BOXES)[2]


@pytest.mark.parametrize("boxes", [[], BOXES[:1], [at("11 22 33 44"), at("12 21 34 43")]])
def test_regions_may_be_missing_or_in_pieces(boxes):
    puzzle, _, expected = agrees({}, lambda *_: True, boxes)
    assert expected
    assert pk.load("sudoku", pk.convert(puzzle, "fpuzzles")) == pk.load("sudoku", pk.convert(puzzle)) == puzzle


def test_given_pencil_marks_are_a_rule():
    grid = [
        [{"givenPencilMarks": [3, 1]} if cell == (0, 1) else {} for cell in CELLS[k : k + 4]] for k in (0, 4, 8, 12)
    ]
    assert {each["cells"][0, 1] for each in pk.solutions(pk.load("sudoku", {"grid": grid}))} == {1, 3}


LARGER = {
    "x: r1c1 r1c2": lambda v, n: v[0] + v[1] == 10,
    "whisper: r1c1 r1c2 r1c3": lambda v, n: min(abs(v[0] - v[1]), abs(v[1] - v[2])) >= n / 2,
    "entropic: r1c1 r1c2": lambda v, n: len({RANKS[n][each - 1] for each in v[:2]}) == 2,
    "renban: r1c1 r1c2 r1c3": lambda v, n: max(v) - min(v) == 2,
    "pill-arrow: r1c1 r1c2 r1c3 = 2": lambda v, n: int(f"{v[0]}{v[1]}") == v[2],
}
RANKS = {7: "llmmmhh", 8: "lllmmhhh", 12: "llllmmmmhhhh"}


@pytest.mark.slow
@pytest.mark.parametrize("n", RANKS)
@pytest.mark.parametrize("mark", LARGER)
def test_rules_that_depend_on_the_size(mark, n):
    puzzle = pk.load("sudoku", "\n".join([" ".join("." * n)] * n + ["no-boxes: yes", mark]))
    starts = list(permutations(range(1, n + 1), 3))
    good = [v for v in starts if LARGER[mark](v, n)]
    for v in random.Random(n).sample(starts, 10) + good[:: len(good) // 4 + 1]:
        row = [*v, *(each for each in range(1, n + 1) if each not in v)]
        square = [row[k:] + row[:k] for k in range(n)]
        assert (pk.check(puzzle, answer={"cells": square}).status == "correct") == (v in good)


def test_anti_king_on_a_board_that_can_keep_it():
    found = pk.solve(pk.load("sudoku", "/".join(["......"] * 6) + "; anti-king: yes")).solution["cells"]
    assert (found[1:, 1:] != found[:-1, :-1]).all()
    assert (found[1:, :-1] != found[:-1, 1:]).all()
