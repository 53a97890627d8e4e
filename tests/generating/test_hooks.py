"""A stranger's plugins, each with one kind of hook. Uniqueness is judged by brute force."""

from dataclasses import dataclass, replace
from itertools import permutations, product

import numpy as np
import pytest

import puzzlekit
from puzzlekit import Cell, Grid, InputError, ModelError, Puzzle, Undecided, all_different

ROWS = list(permutations(range(1, 5)))
SQUARES = np.array(
    [(*top, tuple(10 - sum(col) for col in zip(*top, strict=True))) for top in product(ROWS, repeat=3)
     if all(len(set(col)) == 3 for col in zip(*top, strict=True))]
)  # fmt: skip


def fitting(puzzle):
    fits = np.ones(len(SQUARES), bool)
    for (row, col), number in puzzle.givens:
        fits &= SQUARES[:, row, col] == number
    for small, large in getattr(puzzle, "signs", ()):
        fits &= SQUARES[:, *small] < SQUARES[:, *large]
    return SQUARES[fits].tolist()


@dataclass(frozen=True)
class Latin(Puzzle):
    n: int = 4
    givens: tuple[tuple[Cell, int], ...] = ()

    def declare(self, model):
        cells = model.answer("cells", (self.n, self.n), range(1, self.n + 1), given=self.givens)
        model.rule("row {}", all_different(cells, axis=1))
        model.rule("column {}", all_different(cells, axis=0))
        self.more(model, cells)

    def more(self, model, cells):
        pass


class Peeking(Latin):
    def more(self, model, cells):
        for cell, number in self.givens:
            model.rule("a given", cells[cell] == number)


@dataclass(frozen=True)
class Untagged(Latin):
    signs: tuple[tuple[Cell, Cell], ...] = ()
    droppable = ("givens", "signs")

    def more(self, model, cells):
        for small, large in self.signs:
            model.rule("a sign", cells[small] < cells[large])

    @classmethod
    def propose(cls, chance):
        full = chance.filled(cls())
        number = dict(full.givens)
        return replace(full, signs=tuple(tuple(sorted(pair, key=number.get)) for pair in Grid(4, 4).pairs()))


class Tagged(Untagged):
    def more(self, model, cells):
        for sign in self.signs:
            model.rule("a sign", cells[sign[0]] < cells[sign[1]], each=[sign])


class HalfTagged(Untagged):
    def more(self, model, cells):
        Tagged.more(self, model, cells)
        Untagged.more(self, model, cells)


class Mended(Untagged):
    droppable = ()

    @classmethod
    def propose(cls, chance):
        return cls(), {"cells": SQUARES[100]}

    def mend(self, chance, solution, rival):
        cell = chance.pick([cell for cell in Grid(4, 4) if solution["cells"][cell] != rival["cells"][cell]])
        return replace(self, givens=(*self.givens, (cell, int(solution["cells"][cell]))))


@pytest.mark.parametrize("kind", [Latin, Peeking, Tagged, Untagged, HalfTagged, Mended])
def test_each_way_of_hooking_gives_one_solution(kind):
    made = puzzlekit.generate(kind, seed=1)
    assert fitting(made.puzzle) == [made.solution["cells"].tolist()]
    assert len(made.puzzle.givens) + len(getattr(made.puzzle, "signs", ())) < 12
    assert puzzlekit.load(kind, made.text) == made.puzzle


def test_switches_drop_what_declaring_afresh_drops():
    switched, declared = (puzzlekit.generate(kind, difficulty="easy", seed=2).puzzle for kind in (Tagged, Untagged))
    assert (switched.givens, switched.signs) == (declared.givens, declared.signs)


def test_mending_keeps_the_solution_in_mind():
    assert puzzlekit.generate(Mended, seed=5).solution["cells"].tolist() == SQUARES[100].tolist()


def test_symmetry():
    kind = type("Turned", (Latin,), {"symmetric": True})
    cells = {cell for cell, _ in puzzlekit.generate(kind, n=5, seed=1).puzzle.givens}
    assert cells == {(4 - row, 4 - col) for row, col in cells}


def test_options_are_dealt_out():
    seen = []

    @dataclass(frozen=True)
    class Sized(Latin):
        red: bool = False

        @classmethod
        def propose(cls, chance, *, rows: int = 2, cols: int = 2, difficulty: str = ""):
            seen.append((rows, cols, difficulty))
            return chance.filled(cls(rows))

    assert puzzlekit.generate(Sized, n=3, red=True, difficulty="easy", seed=1).puzzle.red
    assert seen == [(3, 3, "easy")]


def test_an_ambiguous_proposal_is_never_handed_out():
    kind = type("Open", (Latin,), {"propose": classmethod(lambda cls, chance: cls(2))})
    with pytest.raises(Undecided, match="300 attempts; the last one proposed had several solutions"):
        puzzlekit.generate(kind, seed=1)


def test_a_board_with_only_one_scramble_is_soon_given_up():
    with pytest.raises(Undecided, match="in 61 attempts"):
        puzzlekit.generate("lights-out", n=3, torus=True, pattern="square", difficulty="medium", seed=0)


@pytest.mark.slow
def test_a_level_out_of_reach_is_told_with_the_nearest_score():
    with pytest.raises(Undecided, match=r"the nearest scored 0\.\d+, short of 2"):
        puzzlekit.generate(Latin, n=2, difficulty="hard", seed=1)


def test_a_hook_without_its_decorator_is_refused_at_once():
    with pytest.raises(ModelError, match="put @classmethod above it"):
        type("Wrong", (Latin,), {"propose": lambda cls, chance: None})
    with pytest.raises(ModelError, match="put @dataclass"):
        puzzlekit.load(type("Wrong", (Puzzle,), {"__annotations__": {"n": int}}))


@pytest.mark.parametrize(
    ("hooks", "says"),
    [
        ({"propose": classmethod(lambda cls, chance: "text")}, r"propose\(\) returns a puzzle"),
        ({"droppable": ("given",)}, "did you mean givens"),
    ],
)
def test_an_authors_mistakes(hooks, says):
    with pytest.raises(ModelError, match=says):
        puzzlekit.generate(type("Wrong", (Latin,), hooks), seed=1)


def test_a_plugin_with_no_givens_needs_a_hook():
    with pytest.raises(InputError, match="propose"):
        puzzlekit.generate(type("Bare", (Puzzle,), {}))


def test_lasting_clues_are_never_dropped():
    class Cornered(type(puzzlekit.load("futoshiki"))):
        def lasting_clues(self):
            return [given for given in self.givens if given[0] == (0, 0)]

    assert all((0, 0) in dict(puzzlekit.generate(Cornered, n=4, seed=seed).puzzle.givens) for seed in range(3))
