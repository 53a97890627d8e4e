"""What is particular to Heyawake, Kurodoko, LITS, Shikaku, Tapa and Tents."""

from itertools import product

import numpy as np
import pytest

import puzzlekit
from puzzlekit import Grid, InputError, check, convert, load
from puzzlekit_plugins.objects.tents import Tents
from puzzlekit_plugins.shading.lits import Lits
from puzzlekit_plugins.shading.tapa import Tapa


def shadings(puzzle, backend):
    return sorted(each["cells"].ravel().tolist() for each in puzzlekit.solutions(puzzle, backend))


def brute_force(grid, judge):
    boards = product((0, 1), repeat=grid.rows * grid.cols)
    return [list(flags) for flags in boards if judge({cell for cell, flag in zip(grid, flags, strict=True) if flag})]


def is_scattered(grid, shaded):
    return 0 < len(shaded) == len(grid.pieces(shaded)) and len(grid.pieces(set(grid) - shaded)) <= 1


@pytest.mark.parametrize("backend", ["sat", "backtracking"])
def test_heyawake_counts_borders_even_into_the_same_room(backend):
    puzzle = load("heyawake", "..../..../...1; rooms: ABAC/AAAC/DDDC")

    def judge(shaded):
        crossings = [{(0, 0), (0, 1), (0, 2)}, {(0, 1), (0, 2), (0, 3)}, {(0, 1), (1, 1), (2, 1)}]
        return (
            is_scattered(puzzle.grid, shaded)
            and all(map(shaded.intersection, crossings))
            and sum(col == 3 for _, col in shaded) == 1
        )

    assert shadings(puzzle, backend) == brute_force(puzzle.grid, judge) != []


def test_heyawake_counts_borders_with_loose_ends():
    puzzle = load("heyawake", "rooms: AAA/AAA; loose: r1c1 r1c2 r1c2 r1c3")
    assert load("heyawake", convert(puzzle, "puzzlink")) == load("heyawake", convert(puzzle, "text")) == puzzle
    wanted = brute_force(puzzle.grid, lambda shaded: is_scattered(puzzle.grid, shaded) and min(shaded).row == 0)
    assert shadings(puzzle, "sat") == wanted


def test_no_tetromino_crosses_a_border_with_a_loose_end():
    puzzle = Lits(2, 3, [[0, 0, 0]] * 2, [((0, 0), (1, 0))])
    assert shadings(puzzle, "sat") == [
        each for each in shadings(Lits(2, 3, puzzle.rooms), "sat") if each[0] + each[3] < 2
    ]
    with pytest.raises(InputError, match="cut a room in two"):
        convert(Lits(1, 5, [[0] * 5], [((0, 0), (0, 1))]), "puzzlink")


def test_a_link_may_keep_the_quote_that_closed_it():
    link = convert(load("shikaku"), "puzzlink")
    assert load("shikaku", link + "%22") == load("shikaku")


@pytest.mark.parametrize("backend", ["sat", "backtracking"])
def test_kurodoko_agrees_with_brute_force(backend):
    puzzle = load("kurodoko", "?.../..4./....")

    def judge(shaded):
        return (
            is_scattered(puzzle.grid, shaded)
            and (0, 0) not in shaded
            and len(puzzle.grid.seen_from((1, 2), shaded)) == 4
        )

    assert shadings(puzzle, backend) == brute_force(puzzle.grid, judge) != []


@pytest.mark.parametrize("backend", ["sat", "backtracking"])
def test_lits_agrees_with_brute_force(backend):
    grid = Grid(3, 4)
    puzzle = Lits(3, 4, [[0, 0, 1, 1]] * 3)

    def shape(cells):
        """The distances between its cells tell a tetromino's shape."""
        return sorted((a.row - b.row) ** 2 + (a.col - b.col) ** 2 for a in cells for b in cells)

    def judge(shaded):
        halves = [shaded.intersection(room) for room in puzzle.rooms.cells]
        if any(list(map(len, grid.pieces(half))) != [4] for half in halves) or shape(halves[0]) == shape(halves[1]):
            return False
        return len(grid.pieces(shaded)) == 1 and not any(map(shaded.issuperset, grid.blocks(2, 2)))

    assert shadings(puzzle, backend) == brute_force(grid, judge) != []


@pytest.mark.parametrize("clue", [(0,), (8,), ("?",), (5, 1), ("?", 2), (3, "?", 1), (1, 1, 1, 1), ("?", 1, "?", 1)])
def test_a_tapa_clue_goes_through_every_format(clue):
    puzzle = Tapa(2, 3, [((0, 1), clue), ((1, 2), 1)])
    assert [load("tapa", convert(puzzle, form)) for form in ("text", "puzzlink", "json")] == [puzzle] * 3


def test_tapa_reads_the_digits_of_a_clue_in_any_order():
    assert load("tapa", ". 31 .\n?1 . 0").clues == (((0, 1), (1, 3)), ((1, 0), (1, "?")), ((1, 2), (0,)))
    with pytest.raises(InputError, match="cannot hold the clue 67"):
        convert(Tapa(1, 1, [((0, 0), (6, 7))]), "puzzlink")


@pytest.mark.parametrize("gap", [0, 1, 17, 18, 24, 25, 26, 50, 51, 62])
def test_trees_far_apart_go_through_links_and_game_ids(gap):
    puzzle = Tents(8, 8, [divmod(gap, 8), (7, 7)], [(side, line, 0) for side in ("top", "left") for line in range(8)])
    assert load("tents", convert(puzzle, "puzzlink")) == load("tents", convert(puzzle, "tatham")) == puzzle


def test_a_game_id_cannot_leave_out_a_count_of_tents():
    with pytest.raises(InputError, match="leave out a number"):
        convert(Tents(4, 4, [(0, 0)]), "tatham")


def test_a_line_with_no_count_takes_any_number_of_tents():
    found = shadings(Tents(2, 3, [(0, 1)], [("left", 0, 1)]), "sat")
    assert np.nonzero(found)[1].tolist() == [2, 0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("shikaku", "7./.."),
        ("kurodoko", "9./.."),
        ("lits", "AAB/ABB"),
        ("tapa", "44 . .\n. . ."),
        ("tents", ". 2\n. T"),
    ],
)
def test_clues_that_cannot_be_met_mean_no_solution(name, text):
    assert check(load(name, text)).status == "unsolvable"
    assert puzzlekit.hint(load(name, text)).conflict


def test_a_link_with_no_body_is_an_empty_board():
    assert load("tents", "https://puzz.link/p?tents/3/2/") == Tents(2, 3)
    assert load("tapa", "https://puzz.link/p?tapa/3/2/") == Tapa(2, 3)
