"""Whole solution sets of the number puzzles, against brute force and against published answers."""

import json
import random
from itertools import accumulate, permutations, product
from math import prod

import pytest

import puzzlekit
from puzzlekit import Grid, Model, distinct_sum
from puzzlekit.formats.records import records
from puzzlekit_plugins.numbers.futoshiki import Futoshiki
from puzzlekit_plugins.numbers.kakuro import Kakuro
from puzzlekit_plugins.numbers.kenken import KenKen, cages
from puzzlekit_plugins.numbers.skyscrapers import Skyscrapers
from puzzlekit_plugins.numbers.sudoku import Sudoku

SQUARES = [()]
for _ in range(4):
    SQUARES = [
        (*rows, row)
        for rows in SQUARES
        for row in permutations(range(1, 5))
        if all(row[col] != above[col] for above in rows for col in range(4))
    ]
BOXES = ((0, 0, 1, 1), (0, 0, 1, 1), (2, 2, 3, 3), (2, 2, 3, 3))
JIGSAW = ((0, 0, 0, 1), (0, 2, 1, 1), (2, 2, 3, 1), (2, 3, 3, 3))
AREAS = [((0, 0), (0, 1)), ((1, 1), (1, 2), (2, 2)), ((2, 0), (3, 0)), ((0, 3),)]
seeds = pytest.mark.parametrize("seed", range(6))


def solved(subject):
    return sorted(tuple(map(tuple, each["cells"].tolist())) for each in puzzlekit.solutions(subject, backend="sat"))


def at(square, cells):
    return [square[row][col] for row, col in cells]


@pytest.mark.parametrize(("regions", "diagonal", "total"), list(product([(), JIGSAW], [False, True], [0, 6])))
def test_sudoku(regions, diagonal, total):
    labels = regions or BOXES
    groups = [[cell for cell in Grid(4, 4) if labels[cell.row][cell.col] == label] for label in range(4)]
    groups += [[(k, k) for k in range(4)], [(k, 3 - k) for k in range(4)]] * diagonal + [AREAS[1]] * bool(total)
    wanted = [
        square
        for square in SQUARES
        if all(len(set(at(square, group))) == len(group) for group in groups)
        and total in (0, sum(at(square, AREAS[1])))
    ]
    assert solved(Sudoku(4, regions=regions, diagonal=diagonal, cages=((AREAS[1], total),) * bool(total))) == wanted


def results(numbers):
    found = {"+": sum(numbers), "*": prod(numbers)}
    if len(numbers) == 2:
        found |= {"-": max(numbers) - min(numbers), "/": max(numbers) / min(numbers)}
    return found


@seeds
@pytest.mark.parametrize("tabulated", [True, False])
def test_kenken(seed, tabulated, monkeypatch):
    if not tabulated:
        original = cages.Cage._fillings
        monkeypatch.setattr(cages.Cage, "_fillings", lambda cage, n: None if cage.cells[2:] else original(cage, n))
    chance = random.Random(seed)
    planted, clues = chance.choice(SQUARES), []
    for area in AREAS:
        sign, target = chance.choice([item for item in results(at(planted, area)).items() if item[1] % 1 == 0])
        clues.append((area, int(target), sign if seed % 2 else ""))
    wanted = [
        square
        for square in SQUARES
        if all(
            any(made == target and sign in ("", used) for used, made in results(at(square, area)).items())
            for area, target, sign in clues
        )
    ]
    assert solved(KenKen(4, tuple(clues))) == wanted


@seeds
def test_futoshiki(seed):
    chance, pairs = random.Random(seed), list(Grid(4, 4).pairs())
    signs = tuple(pair[:: chance.choice([1, -1])] for pair in chance.sample(pairs, 4))
    wanted = [square for square in SQUARES if all(int.__lt__(*at(square, sign)) for sign in signs)]
    assert solved(Futoshiki(4, signs=signs)) == wanted

    def bars(square):
        return tuple(pair for pair in pairs if abs(int.__sub__(*at(square, pair))) == 1)

    planted = bars(chance.choice(SQUARES))
    assert solved(Futoshiki(4, adjacent=True, bars=planted)) == [each for each in SQUARES if bars(each) == planted]


@seeds
def test_skyscrapers(seed):
    def seen(square, side, line):
        heights = square[line] if side in ("left", "right") else [row[line] for row in square]
        return len(set(accumulate(heights[:: -1 if side in ("right", "bottom") else 1], max)))

    chance = random.Random(seed)
    planted = chance.choice(SQUARES)
    places = [(side, chance.randrange(4)) for side in ("top", "bottom", "left", "right")]
    clues = tuple((*place, seen(planted, *place)) for place in places)
    wanted = [square for square in SQUARES if all(seen(square, *clue[:2]) == clue[2] for clue in clues)]
    assert solved(Skyscrapers(4, clues)) == wanted


def test_kakuro_with_a_run_that_has_no_sum():
    wanted = [
        ((0, 0, 0), (0, a, b), (0, c, d))
        for a, b, c, d in product(range(1, 10), repeat=4)
        if a != b != d != c != a and a + b == 8 and a + c == 12
    ]
    assert solved(Kakuro.read(r"# 12\ # / \8 . . / # . .")) == wanted


@pytest.mark.parametrize(("top", "length", "total"), [(9, 1, 4), (9, 3, 14), (9, 2, 2), (4, 5, 10), (50, 2, 60)])
def test_distinct_sum(top, length, total):
    model = Model()
    model.rule("the sum", distinct_sum(model.answer("cells", (1, length), range(1, top + 1)), total))
    assert solved(model) == [(row,) for row in permutations(range(1, top + 1), length) if sum(row) == total]


@pytest.mark.parametrize("name", ["sudoku", "kenken", "futoshiki", "skyscrapers"])
def test_tatham_corpus(corpus, name):
    for entry in map(json.loads, (corpus / "tatham" / f"{name}.jsonl").read_text().splitlines()):
        puzzle = puzzlekit.load(name, entry["id"])
        assert solved(puzzle) == [tuple(map(tuple, entry["solution"]["cells"]))]
        assert puzzlekit.load(name, puzzlekit.convert(puzzle, "tatham")) == puzzle


def test_sudoku_corpus(corpus):
    for path in (path for path in (corpus / "sudoku").rglob("*.*") if path.suffix in (".txt", ".sdk", ".ss")):
        lines = path.read_text(encoding="utf-8").splitlines()
        found = list(records(lines, Sudoku.split))
        assert len(found) == (len(lines) if path.suffix == ".txt" else 1)
        backend = "auto" if "killer" in path.stem else "sat"  # SAT takes minutes over the hard killers
        for record in found[:: 1 + len(found) // 100]:
            wanted = int(record.text.split(":")[1]) if path.stem == "counts" else 1
            assert puzzlekit.count(Sudoku.read(record.text), backend=backend).count == wanted
    for entry in map(json.loads, (corpus / "puzzlink" / "published.jsonl").read_text().splitlines()):
        if entry["puzzle"] == "sudoku":
            assert len(solved(puzzlekit.load(Sudoku, entry["url"]))) == 1


@pytest.mark.parametrize("name", ["sudoku", "kakuro", "skyscrapers"])
def test_labelled_boards(corpus, name):
    kinds = json.loads((corpus / "puzzlink" / "labelled-boards.json").read_text(encoding="utf-8"))
    (entry,) = [kind for kind in kinds if kind["pid"] == name]
    puzzle = puzzlekit.load(name, entry["url"])
    for board in entry["boards"]:
        rows = [row.replace("q", "").split() for row in board["pzprv3"].split("/")[:-1]]
        rows = {
            "sudoku": rows[-4:],
            "kakuro": [["."] * 6, *([".", *row] for row in rows[-5:])],
            "skyscrapers": [row[1:-1] for row in rows[-5:-1]],
        }[name]
        cells = [[None if token == "." else int(token) for token in row] for row in rows]
        status = puzzlekit.check(puzzle, answer={"cells": cells}).status
        # The site faults a view that is only half built, where we say that the answer is not finished.
        unfinished = board["error"] in ("ceNoNum", "nmSightNe")
        assert status == ("incomplete" if unfinished else "wrong" if board["error"] else "correct")
