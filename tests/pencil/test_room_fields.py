"""Rooms on a board with holes, and borders that end inside a room."""

import pickle

import pytest

from puzzlekit import InputError, PencilPuzzle, all_different, answers, check, codes, convert, count, fields, load


class Holed(PencilPuzzle):
    """Fill each room of k cells with 1 to k."""

    holes = fields.Cells("#", "hole")
    rooms = fields.Rooms(outside=holes)
    loose = fields.LooseBorders(rooms)
    answer = answers.Numbers(rooms)
    puzzlink = codes.PuzzLink("holed", codes.Borders(rooms, loose=loose), codes.Bits(holes, optional=True))

    def rules(self, model, cells):
        model.rule("a room has no number twice", all_different(cells[self.rooms.cells], axis=1))


@pytest.mark.parametrize(
    "text",
    [
        "rooms: A#B/A#B",
        ".#./.#.; rooms: AZB/AYB",
        ".#./.#.; rooms: AAB/AAB",
        "https://puzz.link/p?holed/3/2/0090",  # no border is drawn, and the holes part the rooms
    ],
)
def test_holes_are_in_no_room_however_they_are_given(text):
    puzzle = load(Holed, text)
    assert (puzzle.holes, puzzle.rooms) == (((0, 1), (1, 1)), ((0, -1, 1), (0, -1, 1)))
    assert (puzzle.rooms.sizes, len(puzzle.rooms.borders), len(puzzle.rooms.joins)) == ([2, 2], 0, 2)
    assert all(load(Holed, convert(puzzle, form)) == puzzle for form in ("text", "json", "puzzlink"))
    assert count(puzzle).count == 4


@pytest.mark.parametrize("row", ["#ABC", "#abc", "# A B C", ".ABC"])
def test_a_row_that_starts_with_a_hole_is_no_comment(row):
    assert load(Holed, f"rooms:\n#Tuesday\n{row}\nDDDD").rooms == ((-1, 0, 1, 2), (3, 3, 3, 3))


def test_a_board_whose_rows_all_start_with_a_hole_is_no_comment():
    assert load(Holed, "#..\n#..\nrooms: AAB/AAB").holes == ((0, 0), (1, 0))


class Sparse(PencilPuzzle):
    """Each room has a 2 in its first cell, and nothing else."""

    rooms = fields.Rooms()
    answer = answers.Numbers(rooms, empty=True)

    def rules(self, model, cells):
        model.rule("{} is right", cells == 2 * self.grid.mask(self.rooms.firsts))


@pytest.mark.parametrize(
    ("answer", "status"),
    [("2./2.", "correct"), ("20/20", "correct"), ("2 x/2 -", "correct"), ("2-/2.", "incomplete"), ("2./.2", "wrong")],
)
def test_an_empty_cell_may_be_typed_in_several_ways(answer, status):
    assert check(load(Sparse, "AA/BB"), answer=answer).status == status


def test_a_hole_does_not_hold_a_room_together():
    with pytest.raises(InputError, match="more than one piece"):
        load(Holed, ".#.; rooms: AAA")


def test_a_board_of_nothing_but_holes_has_one_solution():
    puzzle = load(Holed, "rooms: ##")
    assert load(Holed, convert(puzzle, "puzzlink")) == puzzle
    assert (count(puzzle).count, puzzle.rooms.firsts) == (1, [])


def test_a_loose_border_is_one_of_the_borders():
    puzzle = load(Holed, "rooms: AAB/AA#; loose: r1c1 r1c2 r1c2 r1c3")
    assert puzzle.loose == (((0, 0), (0, 1)),)
    assert load(Holed, convert(puzzle, "puzzlink")) == puzzle
    rooms = pickle.loads(pickle.dumps(puzzle)).rooms
    assert list(rooms.borders) == [((0, 0), (0, 1)), ((0, 1), (0, 2))]
    assert (len(rooms.joins), rooms.neighbours.tolist()) == (3, [[0, 1]])
