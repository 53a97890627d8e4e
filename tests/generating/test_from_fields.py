"""Plugins with only fields and rules generate. Each is the rules of a known puzzle, with no generator of its own."""

import numpy as np
import pytest

import puzzlekit
from puzzlekit import Chance, InputError, PencilPuzzle, all_different, answers, distinct_sum, fields
from puzzlekit_plugins.lines.slitherlink import Slitherlink
from puzzlekit_plugins.numbers.sudoku import Sudoku
from puzzlekit_plugins.objects.akari import Akari


class Mines(PencilPuzzle):
    clues = fields.Numbers(range(9))
    answer = answers.Symbols("mine", outside=clues)

    def rules(self, model, mines):
        seen = mines[self.grid.neighbours(self.clues.cells, diagonal=True)].sum(axis=1)
        model.rule("{} touches {} mines", seen == self.clues.values, each=self.clues)


class Untagged(Mines):
    def rules(self, model, mines):
        seen = mines[self.grid.neighbours(self.clues.cells, diagonal=True)].sum(axis=1)
        model.rule("every number is right", seen == self.clues.values)


class Loop(PencilPuzzle):
    clues = fields.Numbers(range(4))
    answer = answers.Edges()
    rules = Slitherlink.rules


class Lamps(PencilPuzzle):
    walls = fields.Cells()
    clues = fields.Numbers(range(5), on=walls)
    answer = answers.Symbols("bulb", outside=walls)
    rules = Akari.rules


class Dominoes(PencilPuzzle):
    """Norinori."""

    rooms = fields.Rooms()
    answer = answers.Shading()

    def rules(self, model, shaded):
        model.rule("room {} has two shaded", shaded[self.grid.regions(self.rooms)].sum(axis=1) == 2)
        beside = shaded[self.grid.neighbours()].sum(axis=1).reshape(self.grid.shape)
        model.rule("{} is unshaded or in a domino", (shaded == 0) | (beside == 1))


class Latin(PencilPuzzle):
    n: int
    answer = answers.Numbers()

    def rules(self, model, cells):
        model.rule("row {} differs", all_different(cells, axis=1))
        model.rule("column {} differs", all_different(cells, axis=0))


class Killer(Latin):
    cages = fields.Cages()

    def rules(self, model, cells):
        super().rules(model, cells)
        for cage in self.cages:
            model.rule("a cage adds up", distinct_sum(cells[list(cage.cells)], cage.total), each=[cage])


class Signs(Latin):
    givens = fields.Givens()
    signs = fields.Pairs("<")

    def rules(self, model, cells):
        super().rules(model, cells)
        for sign in self.signs:
            model.rule("{} is less than {}", cells[sign[0]] < cells[sign[1]], each=[sign])


class Counts(PencilPuzzle):
    """No two stars touch, and the margin counts those of each line."""

    counts = fields.Margins(range(10), sides=["top", "left"])
    answer = answers.Symbols("star")

    def rules(self, model, stars):
        model.rule("stars are apart", stars[self.grid.pairs(diagonal=True)].sum(axis=1) <= 1)
        for clue in self.counts:
            line = stars[clue.line] if clue.side == "left" else stars[:, clue.line]
            model.rule(f"{clue.about} has {clue.number}", line.sum() == clue.number, each=[clue])


class Beams(PencilPuzzle):
    """Every other cell is beside exactly one clue, whose number counts the shaded ones. Those come in pairs."""

    clues = fields.Numbers(range(5), unknown=True)
    answer = answers.Shading(outside=clues)

    def rules(self, model, shaded):
        near = self.grid.mask([to for cell in self.clues.cells for to in self.grid.beside(cell)])
        model.rule("only cells beside a clue are shaded", ~shaded[~near])
        model.rule("something is shaded", shaded.any())
        known = self.clues.known
        model.rule("{} has {}", shaded[self.grid.neighbours(known.cells)].sum(axis=1) == known.values, each=known)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "n"),
    [
        (Mines, 6),
        (Untagged, 4),
        (Loop, 4),
        (Lamps, 5),
        (Dominoes, 5),
        (Killer, 4),
        (Signs, 4),
        (Counts, 5),
        (Beams, 4),
    ],
)
def test_fields_and_rules_alone_give_a_unique_puzzle(kind, n):
    made = puzzlekit.generate(kind, n=n, seed=1)
    assert made.puzzle.grid.shape == (n, n)
    found = puzzlekit.check(puzzlekit.load(kind, made.text), "cpsat")
    assert found.status == "unique"
    assert all(np.array_equal(found.solution[name], array) for name, array in made.solution.items())
    assert puzzlekit.generate(kind, n=n, seed=1).puzzle == made.puzzle


def test_every_clue_is_read_off_a_solution():
    mines = np.array([[1, 0, 0], [0, 0, 1]])
    puzzle, _ = Chance(0).clued(Mines(2, 3), {"cells": mines})
    assert puzzle.write() == ".21\n12."


def test_only_question_marks_are_filled_in_if_there_are_any():
    puzzle, _ = Chance(0).clued(Beams.read("?../..."), {"cells": [[0, 1, 0], [1, 0, 0]]})
    assert puzzle.write() == "2..\n..."


class Kropki(Latin):
    givens = fields.Givens()
    white = fields.Pairs("white")
    black = fields.Pairs("black")

    def rules(self, model, cells):
        super().rules(model, cells)
        white, black = cells[self.white], cells[self.black]
        model.rule("{} and {} differ by 1", abs(white[:, 0] - white[:, 1]) == 1, each=self.white)
        doubles = (black[:, 0] == 2 * black[:, 1]) | (black[:, 1] == 2 * black[:, 0])
        model.rule("one of {} and {} is twice the other", doubles, each=self.black)


def test_an_edge_that_two_marks_would_suit_gets_one():
    puzzle, _ = Chance(0).clued(Kropki(2), {"cells": [[1, 2], [2, 1]]})
    assert (len(puzzle.white), puzzle.black) == (4, ())


def test_a_subclass_gets_clues_in_the_fields_that_it_adds():
    class Thermo(Sudoku):
        evens = fields.Cells("e", "tint")
        thermos = fields.Lines()

        def rules(self, model, cells):
            super().rules(model, cells)
            model.rule("{} is even", cells[self.evens] % 2 == 0, each=self.evens)
            for line in self.thermos:
                model.rule("numbers rise from {}", (cells[line][:-1] < cells[line][1:]).all(), each=[line])

    made = puzzlekit.generate(Thermo, n=4, seed=1)
    cells = made.solution["cells"]
    assert list(made.puzzle.evens) == [cell for cell in made.puzzle.grid if cells[cell] % 2 == 0]
    assert made.puzzle.thermos
    assert all(np.all(np.diff([cells[cell] for cell in line]) > 0) for line in made.puzzle.thermos)
    assert puzzlekit.check(made.puzzle, "sat").status == "unique"


def test_a_field_that_cannot_be_filled_in_is_named():
    class Lined(Latin):
        runs = fields.MarginLists("left")

    with pytest.raises(InputError, match="its field runs cannot be filled in"):
        puzzlekit.generate(Lined, n=4)


def test_a_level_that_a_kind_cannot_reach_is_refused_and_never_aimed_at():
    class Gentle(Slitherlink):
        generated_levels = ("easy",)

    with pytest.raises(puzzlekit.Undecided, match="gentle cannot be generated at hard; ask for easy"):
        puzzlekit.generate(Gentle, difficulty="hard")
    assert puzzlekit.generate(Gentle, n=4, seed=1).difficulty == "easy"
