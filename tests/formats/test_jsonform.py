import json
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.typing import NDArray

from puzzlekit.errors import InputError, ModelError
from puzzlekit.formats.jsonform import from_json, to_json
from puzzlekit.model.places import Cell


@dataclass(frozen=True)
class Cage:
    cells: frozenset[Cell]
    op: Literal["+", "*"] | None
    inner: "Cage | None" = None


@dataclass(frozen=True)
class Toy:
    n: int
    givens: tuple[tuple[Cell, int | None], ...] = ()
    cages: tuple[Cage, ...] = ()
    title: str = ""
    torus: bool = False


@dataclass(frozen=True)
class Lights:
    cells: NDArray[np.uint8]
    digits: range = range(1, 10)
    cached: int = field(default=0, init=False)


def saved(data, **changes):
    return {"format": "puzzlekit", "version": 1, "puzzle": "toy", "data": data} | changes


@given(
    st.builds(Cell, st.integers(), st.integers()),
    st.integers(),
    st.text('a"é\n'),
    st.booleans(),
    st.sampled_from(["+", "*", None]),
)
def test_instances_read_back(cell, n, title, torus, op):
    cage = Cage(frozenset({cell, Cell(0, 0)}), op, Cage(frozenset(), None))
    toy = Toy(n, ((cell, n), (cell, None)), (cage,), title, torus)
    loaded = from_json(Toy, "toy", json.dumps(to_json(toy, "toy")))
    assert (loaded, type(loaded.givens[0][0])) == (toy, Cell)


def test_the_stored_form_of_version_1():
    toy = Toy(np.int64(2), ((Cell(0, 1), 2),), (Cage(frozenset({Cell(10, 0), Cell(2, 0)}), "+"),))
    cages = [{"cells": [[2, 0], [10, 0]], "op": "+", "inner": None}]
    stored = saved({"n": 2, "givens": [[[0, 1], 2]], "cages": cages, "title": "", "torus": False})
    assert json.loads(json.dumps(to_json(toy, "toy"))) == stored
    assert from_json(Toy, "toy", saved({"n": 2})) == Toy(2)


def test_arrays_keep_their_type_and_are_read_only():
    loaded = from_json(Lights, "toy", to_json(Lights(np.eye(2, dtype=np.uint8), range(3)), "toy"))
    assert (loaded.cells.tolist(), loaded.cells.dtype, loaded.digits) == ([[1, 0], [0, 1]], np.uint8, range(3))
    assert not loaded.cells.flags.writeable


@pytest.mark.parametrize("cells", [[[1], [1, 2]], [256], [-1], [0.5], ["1"], [None], [2**70], 3])
def test_arrays_never_wrap_or_round(cells):
    with pytest.raises(InputError, match=r"data\.cells"):
        from_json(Lights, "toy", saved({"cells": cells}))


def nested(depth):
    return {"cells": [], "op": None, "inner": nested(depth - 1)} if depth else None


@pytest.mark.parametrize(
    ("document", "says"),
    [
        (saved({"n": True}), "data.n must be a whole number, not true or false"),
        (saved({"n": 1, "givens": [[[0, "1"], 2]]}), r"data.givens\[0\]\[0\]\[1\] must be a whole number, not '1'"),
        (saved({"n": 1, "givens": [[[0], 2]]}), "must have 2 items, not 1"),
        (saved({"n": 1, "cages": [{"cells": [], "op": "-"}]}), r"op must be '\+' or '\*'"),
        (saved({}), "lacks the field n"),
        (saved({"n": 1, "given": []}), "did you mean givens"),
        (saved({"n": 1}, puzzle="other"), "of the kind 'other', not toy"),
        (saved({"n": 1}, version=2), "upgrade"),
        (saved({"n": 1, "cages": [nested(40)]}), "nested past the limit"),
        ({"n": 1}, "not a saved puzzle"),
        ("[" * 100_000, "nested past the limit"),
        ('{"n":\n}', "line 2: this is not valid JSON"),
        ('{"n": 1, "n": 2}', "given twice"),
        ("9" * 5000, "too many digits"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals(document, says):
    with pytest.raises(InputError, match=says):
        from_json(Toy, "toy", document)


def test_a_field_with_no_form_is_the_authors_mistake():
    with pytest.raises(ModelError, match="no JSON form"):
        to_json(Toy({1: 2}), "toy")
