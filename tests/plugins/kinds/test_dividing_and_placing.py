"""The kinds that divide a board or place objects on it, against brute force on tiny boards with random clues."""

import random
from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest

import puzzlekit
from puzzlekit import Grid, InputError, check, convert, load
from puzzlekit.blocks import zone_pieces
from puzzlekit.fields import Arrow, Dot
from puzzlekit_plugins.dividing import double_choco

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def beside(cell):
    return [(cell[0] + down, cell[1] + right) for down, right in STEPS.values()]


def parts(cells):
    left, found = set(cells), []
    while left:
        found.append(part := [left.pop()])
        for cell in part:
            part += (near := left.intersection(beside(cell)))
            left -= near
    return list(map(frozenset, found))


@cache
def divisions(cells):
    """Every way to divide a set of cells into connected pieces."""
    if not cells:
        return [()]
    level, pieces = {frozenset([min(cells)])}, []
    while level:
        pieces += level
        level = {piece | {to} for piece in level for at in piece for to in beside(at) if to in cells - piece}
    return [(piece, *rest) for piece in pieces for rest in divisions(cells - piece)]


def form(cells):
    """The same for shapes that match when they are turned or mirrored."""
    ways = product((1, -1), (1, -1), (1, -1))
    images = (np.array(list(cells))[:, ::swap] * (down, right) for swap, down, right in ways)
    return min(sorted((image - image.min(axis=0)).tolist()) for image in images)


def box(piece):
    return tuple(max(steps) - min(steps) + 1 for steps in zip(*piece, strict=True))


def held(clues, piece):
    return [value for cell, value in clues if cell in piece]


def is_galaxy(puzzle, piece):
    dots = [dot for dot in puzzle.dots if not piece.isdisjoint(dot.cells)]
    turned = [{(dot.down - row, dot.across - col) for row, col in piece} for dot in dots]
    return turned == [piece]


def is_four_cells(puzzle, piece):
    sides = [(sum(to not in piece for to in beside(at)), clue) for at, clue in puzzle.clues if at in piece]
    return len(piece) == 4 + puzzle.five and all(clue in ("?", count) for count, clue in sides)


def is_araf(puzzle, piece):
    clues = held(puzzle.clues, piece)
    return len(clues) == 2 and (len(piece) not in clues if "?" in clues else min(clues) < len(piece) < max(clues))


def is_tatami(puzzle, piece):
    height, width = box(piece)
    sign = "plus" if height == width else "upright" if height > width else "minus"
    return height * width == len(piece) and held(puzzle.signs, piece) in ([sign], ["?"])


def is_sashigane(puzzle, piece):
    near = {cell: [to for to in beside(cell) if to in piece] for cell in piece}
    corners = [cell for cell in piece if len(near[cell]) == 2 and box(near[cell]) == (2, 2)]
    if len(corners) != 1 or max(map(len, near.values())) > 2:
        return False
    circles = all(at in corners and size in ("?", len(piece)) for at, size in puzzle.circles if at in piece)
    ends = [(at, tuple(np.add(at, STEPS[arrow.direction]))) for at, arrow in puzzle.arrows if at in piece]
    return circles and all(near[at] == [ahead] for at, ahead in ends)


def is_choco(puzzle, piece):
    grey, white = parts(piece & set(puzzle.greys)), parts(piece - set(puzzle.greys))
    sized = all(clue in ("?", len(piece) / 2) for clue in held(puzzle.clues, piece))
    return sized and len(grey) == len(white) == 1 and form(grey[0]) == form(white[0])


def scattered(rng, cells, count, values):
    return [(cell, rng.choice(values)) for cell in rng.sample(cells, min(count, len(cells)))]


def random_fields(kind, rng, grid):
    cells, count = list(grid), rng.randint(0, 3)
    holes = [cells.pop(rng.randrange(len(cells))) for _ in range(rng.randint(0, 1))]
    if kind == "galaxies":
        places = list(product(range(2 * grid.rows - 1), range(2 * grid.cols - 1)))
        dots = [Dot(*at, colour) for at, colour in scattered(rng, places, count + 1, ["white", "black"])]
        return {"holes": holes, "dots": [dot for dot in dots if set(holes).isdisjoint(dot.cells)]}
    if kind == "four-cells":
        return {"holes": holes, "five": len(cells) % 4 > 0, "clues": scattered(rng, cells, count, [1, 2, 2, 3, 3, "?"])}
    if kind == "araf":
        return {"clues": scattered(rng, list(grid), 2 + count // 2 * 2, [0, 1, 2, 3, 5, 6, 8, 99, "?"])}
    if kind == "tatamibari":
        return {"signs": scattered(rng, cells, count + 2, ["plus", "upright", "minus", "?", "?"])}
    if kind == "sashigane":
        clues = scattered(rng, cells, count, [3, 4, 5, "?", *map(Arrow, STEPS)])
        arrows = [clue for clue in clues if isinstance(clue[1], Arrow)]
        return {"arrows": arrows, "circles": [clue for clue in clues if clue not in arrows]}
    if kind == "double-choco":
        greys = rng.sample(list(grid), grid.rows * grid.cols // 2)
        return {"greys": greys, "clues": scattered(rng, cells, count, [1, 2, 2, 3, 4, "?"])}
    if kind == "shakashaka":
        return {"walls": holes, "clues": scattered(rng, cells, count // 2, [0, 1, 2])}
    looks = [*set(type(load(kind))._typed_fields["parts"]._symbols.values())]
    fleet = rng.sample([1, 1, 2, 3, "##/#.", "###/.#.", "##/##"], rng.randint(0, 3))
    counts = [("left", row, rng.randint(0, 3)) for row in range(count // 2)]
    return {"fleet": fleet, "water": holes, "counts": counts, "parts": scattered(rng, cells, count % 2, sorted(looks))}


def random_puzzles(kind, shapes, seed=1):
    rng, cls = random.Random(seed), type(load(kind))
    while True:
        yield cls(*(shape := rng.choice(shapes)), **random_fields(kind, rng, Grid(*shape)))


def all_divisions(puzzle, is_piece):
    found, fits = set(), cache(lambda piece: is_piece(puzzle, piece))
    for pieces in divisions(frozenset(puzzle.grid).difference(getattr(puzzle, "holes", ()))):
        if all(map(fits, pieces)):
            labels = np.array(puzzle.grid.labels(pieces))
            if is_piece is not is_tatami or all(len({*labels.flat[at]}) < 4 for at in puzzle.grid.blocks(2, 2).index):
                found.add((*(labels[:, 1:] != labels[:, :-1]).flat, *(labels[1:] != labels[:-1]).flat))
    return found


def all_fleets(puzzle):
    wanted = Counter(str(form(np.argwhere(_picture(ship)))) for ship in puzzle.fleet)
    return {
        flags
        for flags in product((0, 1), repeat=puzzle.rows * puzzle.cols)
        if sum(flags) == "".join(puzzle.fleet).count("#")
        and _is_fleet(puzzle, np.reshape(flags, puzzle.grid.shape), wanted)
    }


def _picture(ship):
    return [[mark == "#" for mark in row] for row in ship.split("/")]


def _is_fleet(puzzle, board, wanted):
    ships = parts(cells := {cell for cell in puzzle.grid if board[cell]})
    number = {cell: at for at, ship in enumerate(ships) for cell in ship}
    if any(number.get((row + 1, col + step), at) != at for (row, col), at in number.items() for step in (1, -1)):
        return False
    for cell, shown in puzzle.parts:
        up, down, left, right = (to in cells for to in beside(cell))
        ends = "-top" * down + "-bottom" * up + "-left" * right + "-right" * left
        if cell not in cells or shown not in (
            "?",
            "ship" + ("-middle" if (up and down) or (left and right) else ends or "-single"),
        ):
            return False
    counted = all(board[row].sum() == count for _, row, count in puzzle.counts)
    return counted and cells.isdisjoint(puzzle.water) and Counter(str(form(ship)) for ship in ships) == wanted


def all_quilts(puzzle):
    """The white of a cell is some of its four quarters, and an area must fill a box round them, upright or tilted."""
    free = [cell for cell in puzzle.grid if cell not in puzzle.walls]
    # A triangle's slope needs white beyond it on the board, which leaves few values to try.
    sides = {1: ("down", "right"), 2: ("down", "left"), 3: ("up", "left"), 4: ("up", "right"), 0: tuple(STEPS)}
    choices = [
        [0] + [k for k in range(1, 5) if all(tuple(np.add(at, STEPS[way])) in free for way in sides[k])] for at in free
    ]
    found = set()
    for values in product(*choices):
        board = dict(zip(free, values, strict=True))
        counted = all(sum(board.get(to, 0) > 0 for to in beside(at)) == count for at, count in puzzle.clues)
        if (
            counted
            and any(values)
            and _are_rectangles({at: [STEPS[way] for way in sides[k]] for at, k in board.items()})
        ):
            found.add(tuple(board.get(cell, 0) for cell in puzzle.grid))
    return found


def _are_rectangles(quarters):
    left = set(quarters)
    while left:
        area, points = [left.pop()], []
        for row, col in area:
            for y, x in quarters[row, col]:
                points += [(2 * row + y + x, 2 * col + x + y), (2 * row + y - x, 2 * col + x - y)]
                if (to := (row + y, col + x)) in left and (-y, -x) in quarters[to]:
                    left.remove(to)
                    area.append(to)
        (high, wide), (one, other) = box(points), box([(y + x, y - x) for y, x in points])
        if sum(len(quarters[at]) for at in area) not in ((high - 1) * (wide - 1), (one - 1) * (other - 1) / 2):
            return False
    return True


PIECES = {"galaxies": is_galaxy, "four-cells": is_four_cells, "araf": is_araf, "tatamibari": is_tatami}
PIECES |= {"sashigane": is_sashigane, "double-choco": is_choco}
SHAPES = [(1, 4), (2, 3), (3, 2), (3, 3), (2, 4), (5, 2)]


def compare(kind, backends, wanted):
    """Go on until so many puzzles have had a solution, trying only a few of those that have none."""
    solvable = tried = 0
    for puzzle in random_puzzles(kind, SHAPES[1:5] if kind == "shakashaka" else SHAPES):
        listed = (
            all_divisions(puzzle, PIECES[kind])
            if kind in PIECES
            else {"battleship": all_fleets}.get(kind, all_quilts)(puzzle)
        )
        solvable, tried = solvable + bool(listed), tried + 1
        for backend in backends if listed or tried <= wanted else ():
            found = [
                tuple(np.concatenate([*map(np.ravel, each.values())])) for each in puzzlekit.solutions(puzzle, backend)
            ]
            assert sorted(found) == sorted(listed), (puzzle, backend)
        if listed:
            assert load(kind, convert(puzzle, "puzzlink")) == load(kind, convert(puzzle, "text")) == puzzle
        if solvable == wanted:
            return


@pytest.mark.slow
@pytest.mark.parametrize("name", [*PIECES, "battleship", "shakashaka"])
def test_the_solutions_are_those_of_brute_force(name):
    compare(name, ["sat", "backtracking"], 10)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["galaxies", "araf", "double-choco"])
def test_so_are_they_when_pieces_are_grown_and_not_listed(name, monkeypatch):
    monkeypatch.setattr(zone_pieces, "FEW", -1)
    monkeypatch.setattr(zone_pieces, "ROOMY", 0)
    monkeypatch.setattr(zone_pieces, "_widest", lambda small, has_twins, size: 99 * (size <= small))
    monkeypatch.setattr(double_choco, "HALVES", [1])
    compare(name, ["sat", "backtracking"], 10)


def test_a_loose_border_in_a_galaxy_is_wrong_only_at_a_dot():
    puzzle = load("galaxies", "...../..o../.....")
    assert check(puzzle, answer={"right": [[1, 0], [0, 0]], "below": [[0, 0, 0]]}).status == "correct"
    assert check(puzzle, answer={"right": [[0, 0], [0, 0]], "below": [[0, 1, 0]]}).status == "wrong"


@pytest.mark.parametrize(
    "answer", ["#AA/AA#", {"right": [[0, 0], [0, 0]], "below": [[0, 0, 0]]}], ids=["typed", "json"]
)
def test_the_borders_of_holes_need_not_be_entered(answer):
    puzzle = load("four-cells", "#../..#")
    assert check(puzzle, answer=answer).status == "correct"
    assert check(puzzle).to_json()["solutions"] == [{"right": [[1, 0], [0, 1]], "below": [[1, 0, 1]]}]


def test_five_cells_has_links_of_its_own():
    assert convert(load("four-cells", "3....", five=True), "puzzlink") == "https://puzz.link/p?fivecells/5/1/3d"
    assert check(load("https://puzz.link/p?fivecells/5/1/3d")).status == "unique"


def test_a_game_id_of_palisade_gives_the_size_of_the_pieces():
    for game_id, link in ("4x2n4:a2", "fourcells/4/2/a2f"), ("5x1n5:3", "fivecells/5/1/3d"):
        puzzle = load(f"https://puzz.link/p?{link}")
        assert load("four-cells", game_id) == puzzle
        assert convert(puzzle, "tatham") == game_id


@pytest.mark.parametrize(
    ("fleet", "ships"),
    [("//c", ("###", "##", "##", "#", "#", "#")), ("//z", ()), ("/2/12o/22s", ("##/#.", "##"))],
)
def test_a_link_gives_the_fleet(fleet, ships):
    puzzle = load(f"https://puzz.link/p?battleship/4/4/nv{fleet}")
    assert puzzle.fleet == ships
    assert load("battleship", convert(puzzle, "text")) == load(convert(puzzle, "puzzlink")) == puzzle


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("battleship", "https://puzz.link/p?battleship/4/4/nv", "does not give the fleet"),
        ("battleship", "https://puzz.link/p?battleship/4/4/nv/3/11g", "cut short"),
        ("battleship", ". 1 0/1 . .; fleet: o.o", "more than one piece"),
        ("battleship", ". 1 0/1 . .; fleet: 2x3", "not a ship"),
        ("galaxies", "o./..", "must be odd"),
        ("four-cells", "6x2n6:a2", "pieces of 6 cells"),
        ("four-cells", "5x2:a2", "lacks the parameter n"),
        ("four-cells", "4x1n4:d2", "too long"),
    ],
)
def test_what_cannot_be_read_is_refused_by_its_cause(name, text, cause):
    with pytest.raises(InputError, match=cause):
        load(name, text)


def test_rows_of_signs_are_not_taken_for_a_frame():
    puzzle = load("tatamibari", "+-+/|.|/+-+")
    assert (puzzle.rows, puzzle.cols, len(puzzle.signs)) == (3, 3, 8)
    assert load("tatamibari", convert(puzzle, "text")) == puzzle
