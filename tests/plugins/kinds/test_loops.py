"""The loop puzzles: every solution of small boards, against walking along each loop that the board can hold."""

from itertools import groupby

import numpy as np
import pytest

import puzzlekit
from puzzlekit import Chance, InputError, Tour, check, convert, load
from puzzlekit.fields import Arrow, Tile
from tests.plugins.lines.test_rules import GRID, LOOPS, WAYS, flat, solved


def steps(loop):
    return list(zip(loop, [*loop[1:], loop[0]], strict=True))


def arms(loop, cell):
    """The lengths of the two arms at a cell of the loop, and whether it turns there."""
    at = loop.index(cell)
    onward = [tuple(np.subtract(to, start)) for start, to in steps(loop[at:] + loop[:at])]
    lengths = [len(list(run)) for _, run in groupby(onward)]
    return lengths[0], lengths[-1], onward[0] != onward[-1]


def encloses(loop, cell):
    return sum(a.col == b.col < cell.col and min(a.row, b.row) == cell.row for a, b in steps(loop)) % 2 == 1


def visits(puzzle, loop):
    """The rooms in the order in which the loop enters them."""
    return [
        puzzle.rooms[b.row][b.col] for a, b in steps(loop) if puzzle.rooms[a.row][a.col] != puzzle.rooms[b.row][b.col]
    ]


def room_at(puzzle, cell):
    return [other for other in GRID if puzzle.rooms[other.row][other.col] == puzzle.rooms[cell.row][cell.col]]


def simple_loop(puzzle, loop):
    return set(loop) == set(GRID) - set(puzzle.walls)


def geradeweg(puzzle, loop):
    def fits(cell, number):
        one, other, turns = arms(loop, cell)
        lengths = {one, other} if turns else {one + other}
        return len(lengths) == 1 if number == "?" else lengths == {number}

    return all(cell in loop and fits(cell, number) for cell, number in puzzle.clues)


def balance_loop(puzzle, loop):
    def fits(cell, circle):
        one, other, _ = arms(loop, cell)
        return (one == other) == (circle.colour == "white") and circle.label in (None, one + other)

    return all(cell in loop and fits(cell, circle) for cell, circle in puzzle.circles)


def castle_wall(puzzle, loop):
    def fits(cell, colour, arrow):
        ray = arrow and {tuple(cell + far * np.array(WAYS[arrow.direction])) for far in range(4)}
        counted = not arrow or sum(ray >= set(step) for step in steps(loop)) == arrow.number
        return counted and colour in ("grey", "white" if encloses(loop, cell) else "black")

    return all(cell not in loop and fits(cell, *block) for cell, block in puzzle.blocks)


def koburin(puzzle, loop):
    shaded = set(GRID) - {*loop, *puzzle.clues.cells}
    counted = all(number in ("?", len(shaded & {*GRID.beside(cell)})) for cell, number in puzzle.clues)
    apart = not any(shaded >= set(pair) for pair in GRID.pairs())
    return counted and apart and set(loop).isdisjoint(puzzle.clues.cells)


def detour(puzzle, loop):
    return len(loop) == 16 and all(
        sum(arms(loop, at)[2] for at in room_at(puzzle, cell)) == n for cell, n in puzzle.clues
    )


def double_back(puzzle, loop):
    return simple_loop(puzzle, loop) and sorted(visits(puzzle, loop)) == sorted(2 * [*range(np.max(puzzle.rooms) + 1)])


def country_road(puzzle, loop):
    counted = all(len(set(loop) & {*room_at(puzzle, cell)}) == number for cell, number in puzzle.clues)
    no_gap = all(one in loop or other in loop or other in room_at(puzzle, one) for one, other in GRID.pairs())
    return counted and no_gap and sorted(visits(puzzle, loop)) == [*range(np.max(puzzle.rooms) + 1)]


def moon_or_sun(puzzle, loop):
    order, sorts = visits(puzzle, loop), []
    for room in order:
        marks = [(cell, sort) for cell, sort in puzzle.marks if puzzle.rooms[cell.row][cell.col] == room]
        passed = {sort for cell, sort in marks if cell in loop}
        if len(passed) != 1 or any(sort in passed and cell not in loop for cell, sort in marks):
            return False
        sorts += passed
    return sorted(order) == [*range(np.max(puzzle.rooms) + 1)] and all(one != other for one, other in steps(sorts))


BOARDS = [
    (simple_loop, "#..#/..../..../...."),
    (geradeweg, "..../.?../...3/...."),
    (geradeweg, "2.../..../..1./...."),
    (balance_loop, "w . . ./. . b3 ./. . . ./. . . ."),
    (balance_loop, ". . . ./. b . ./. . . ./. . . w4"),
    (castle_wall, ". . . ./. w . ./. . . ./b1> . . ."),
    (castle_wall, ". . . g2v/. . . ./. b . ./. . . ."),
    (koburin, "..../.1../..../...?"),
    (detour, "2.../..../..../....; rooms: AABB/AABB/CCCC/CCCC"),
    (double_back, "rooms: AAAA/AAAA/BBAA/BBAA"),
    (double_back, "rooms: #AAA/AAAB/A#AB/AAAB"),
    (country_road, "3.../..../..../....; rooms: AABB/AABB/CCCC/CCCC"),
    (moon_or_sun, "s..m/.m../m..s/.sm.; rooms: AABB/AABB/CCDD/CCDD"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("holds", "text"), BOARDS)
def test_the_solutions_are_the_loops_that_meet_the_rules(holds, text):
    puzzle = load(holds.__name__.replace("_", "-"), text)
    right = sorted(flat(loop) for loop in LOOPS if holds(puzzle, loop))
    assert 0 < len(right) < len(LOOPS)
    assert [solution[:24] for solution in solved(puzzle)] == right


@pytest.mark.parametrize(
    ("link", "count"),
    [
        ("simpleloop/2/2/u", 1),  # every cell is black, and no line is needed
        ("geradeweg/2/2/j", 2),  # with no clue, no line at all is right too
        ("geradeweg/f/3/2/l", 1),
        ("geradeweg/2/2/0i", 1),  # a 0 is an empty circle
        ("balance/2/2/2i", 0),
        ("balance/f/3/2/l", 1),
        ("castle/3/2/b201c", 0),  # a number with no arrow
        ("castle/3/2/b24.c", 1),
        ("koburin/m/3/3/j2j", 0),
        ("koburin/o/3/3/o", 4),
        ("country/2/2/000", 1),  # a 0 says nothing, and the loop may stay in the only room
        ("country/e/2/2/00g", 2),
        ("moonsun/2/2/g090", 1),  # the loop crosses a loose border in the only room
        ("doubleback/2/2/00u", 1),  # there is no room at all
        ("doubleback/3/2/g0", 0),  # the one line across a loose border makes two crossings, not four
    ],
)
def test_unusual_boards_are_counted_as_puzz_link_judges_them(link, count):
    puzzle = load(f"https://puzz.link/p?{link}")
    assert puzzlekit.count(puzzle).count == count
    assert load(convert(puzzle, "puzzlink")) == load(convert(puzzle, "json")) == puzzle


def test_the_answer_of_a_single_row_reads_back():
    answer = check(puzzle := load("geradeweg", "...")).to_json()["solutions"][0]
    assert answer["vertical"] == []
    assert check(puzzle, answer=answer).status == "correct"


def test_tiles_are_typed_with_their_colour_first_or_last():
    assert load("balance-loop", "W 12b/. w4").circles.values == [Tile("white"), Tile("black", 12), Tile("white", 4)]
    assert load("castle-wall", "g 2vw/. b>0").blocks.labels == [None, Arrow("down", 2), Arrow("right", 0)]


@pytest.mark.parametrize(
    ("text", "message"), [("g4 ./. .", "w \\(white\\)"), ("4 ./. .", "as in b4"), ("w0 ./. .", "r1c1")]
)
def test_a_wrong_tile_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        load("balance-loop", text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "flag"), [("country-road", "skipping"), ("koburin", "diagonal"), ("geradeweg", "everywhere")]
)
def test_a_generated_puzzle_keeps_its_rule_flag(name, flag):
    assert getattr(puzzlekit.generate(name, n=6, seed=1, **{flag: True}).puzzle, flag)


def test_a_board_that_no_loop_can_fill_is_refused_at_once():
    with pytest.raises(InputError, match="make one side even"):
        puzzlekit.generate("detour", n=7)


@pytest.mark.parametrize("seed", range(4))
def test_random_tours_are_loops_and_their_rooms_fit_them(seed):
    chance, known = Chance(seed), {flat(loop) for loop in LOOPS}
    full, part = Tour.random(GRID, chance), Tour.random(GRID, chance, 0.75)
    bent = part.bent(chance, full.solution)
    assert {flat(tour.cells) for tour in (full, part, bent)} <= known
    assert (len(full.cells), full.missed) == (16, [])
    assert bent.cells != part.cells
    for kind, holds, tour, times in ("country-road", country_road, part, 1), ("double-back", double_back, full, 2):
        rooms = next(filter(None, (tour.random_rooms(chance, range(1, 4), times) for _ in range(20))))
        for layout in rooms, tour.mended_rooms(chance, rooms, bent.solution):
            assert holds(type(load(kind))(4, 4, rooms=layout), tour.cells)
