from dataclasses import dataclass
from importlib import metadata
from itertools import count

import numpy as np
import pytest

from puzzlekit import Explanation, Fact, InputError, Puzzle, Scene, Step, installed
from puzzlekit.backends.python_constraint import PythonConstraint
from puzzlekit.formats import GameId
from puzzlekit.registry import REPLACEABLE
from puzzlekit.testing import check_backend, check_puzzle

BUNDLED = [each["name"] for each in installed()["puzzles"] if each["package"] == "puzzlekit-framework"]
TICKS = count()


@pytest.mark.slow
@pytest.mark.parametrize("name", BUNDLED)
def test_every_bundled_puzzle_passes(name):
    check_puzzle(name, timeout=0.3)


def test_the_sixteen_of_the_first_release_are_installed():
    assert len(set(BUNDLED) - metadata.entry_points(group=REPLACEABLE).names) == 16


@dataclass(frozen=True)
class Sound(Puzzle):
    """Pick a number above the floor."""

    floor: int = 1

    def declare(self, model):
        model.rule("it is above the floor", model.answer("x", (), range(3)) > self.floor)


def variant(**methods):
    return dataclass(frozen=True)(type("Variant", (Sound,), {"__doc__": "Rules.", **methods}))


def refuse(self):
    raise InputError("not yet")


def refuse_by_name(self):
    raise InputError(f"not floor {self.floor}")


def linked(holds, **methods):
    """A plugin whose game IDs hold only some floors."""

    def to_tatham(self):
        if not holds(self.floor):
            raise InputError("not that floor")
        return GameId("1", str(self.floor))

    from_tatham = classmethod(lambda cls, game: cls(int(game.description)))
    return variant(tatham="floor", to_tatham=to_tatham, from_tatham=from_tatham, **methods)


def proposing(share):
    return classmethod(lambda cls, chance: cls(0) if chance.fraction() < share else None)


def hinting(status, value):
    return lambda self, answer, timeout: Explanation(status, (Step("Try it.", (Fact("x", (), "=", value),)),))


@pytest.mark.slow
@pytest.mark.parametrize(
    "kind",
    [
        linked(lambda floor: floor == 1),
        linked(lambda floor: floor == 0),
        linked(lambda floor: floor == 0, propose=proposing(1)),
        variant(puzzlink=("floor",)),  # it only reads links
        type("MoreRules", (linked(bool),), {"__doc__": "Rules.", "declare": Sound.declare, "to_tatham": refuse}),
        variant(propose=proposing(0.001)),
        variant(propose=classmethod(lambda cls, chance, *, difficulty: cls(0) if difficulty == "hard" else None)),
        variant(hint=hinting("solved", 2)),
    ],
)
def test_the_puzzle_kit_passes_a_sound_plugin_that_sometimes_declines(kind):
    assert check_puzzle(kind) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "words"),
    [
        (variant(example=classmethod(lambda cls: cls(2))), "no solution"),
        (variant(write=lambda self: "1"), "does not read back"),
        (
            variant(write=lambda self: "1", read=classmethod(lambda cls, text: cls(0))),
            "reads back with floor = 0, not 1",
        ),
        (variant(__annotations__={"unique": bool}, unique=False), "hides Puzzle.unique"),
        (variant(draw=lambda self, answer: Scene(1, 1)), "same picture"),
        (variant(__doc__=None), "docstring"),
        (variant(drow=lambda self, answer: Scene(1, 1)), "nothing calls its method drow; did you mean draw"),
        (variant(__annotations__={"seed": int}, seed=1), "hidden by a command's own --seed"),
        (variant(menu={"flor": (0, 1)}), "menu has 'flor', which is no option of generate; did you mean floor"),
        (variant(propose=classmethod(lambda cls, chance: cls(-next(TICKS)))), "different puzzles"),
        (variant(__annotations__={"givens": tuple[int, ...]}, givens=(1,)), "never uses its givens"),
        (variant(puzzlink=("floor",), to_puzzlink=refuse), r"to_puzzlink\(\) always raises \(not yet\)"),
        (variant(to_tatham=refuse), "always raises"),
        (variant(tatham="floor", to_tatham=lambda self: self.refuse(), refuse=refuse), "always raises"),
        (variant(tatham="floor", to_tatham=refuse_by_name), "always raises"),
        (variant(tatham="floor", to_tatham=lambda self: {}[self.floor]), "raises KeyError"),
        (variant(propose=proposing(0)), "nothing can be generated"),
        (variant(hint=hinting("solved", 1)), "hint 'Try it.' is not true"),
        (variant(hint=hinting("unsolvable", 2)), "hint says that it has no solution"),
        (variant(phrase=lambda self, array, index, values, negated: {}[array]), "hint raises KeyError"),
    ],
)
def test_the_puzzle_kit_finds_faults(kind, words):
    check_puzzle(Sound)
    with pytest.raises(AssertionError, match=words):
        check_puzzle(kind)


class LosesOne(PythonConstraint):
    def solutions(self, job):
        return (each for number, each in enumerate(super().solutions(job)) if number != 40)


class Repeats(PythonConstraint):
    def solutions(self, job):
        return (np.array([each, each]) for each in super().solutions(job))


@pytest.mark.parametrize("backend", [LosesOne, Repeats])
def test_the_backend_kit_finds_faults(backend):
    with pytest.raises(AssertionError, match="expected"):
        check_backend(backend)
