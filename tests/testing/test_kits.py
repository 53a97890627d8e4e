from dataclasses import dataclass
from itertools import count

import numpy as np
import pytest

from puzzlekit import Puzzle, Scene, installed
from puzzlekit.backends.python_constraint import PythonConstraint
from puzzlekit.testing import check_backend, check_puzzle

BUNDLED = [each["name"] for each in installed()["puzzles"] if each["package"] == "puzzlekit-framework"]
TICKS = count()


@pytest.mark.parametrize("name", BUNDLED)
def test_every_bundled_puzzle_passes(name):
    check_puzzle(name, timeout=0.3)


def test_all_sixteen_are_installed():
    assert len(BUNDLED) == 16


@dataclass(frozen=True)
class Sound(Puzzle):
    """Pick a number above the floor."""

    floor: int = 1

    def declare(self, model):
        model.rule("it is above the floor", model.answer("x", (), range(3)) > self.floor)


def variant(**methods):
    return dataclass(frozen=True)(type("Variant", (Sound,), {"__doc__": "Rules.", **methods}))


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
