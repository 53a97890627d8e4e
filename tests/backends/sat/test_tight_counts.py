"""The implied bound for a count that disjoint clauses have nearly used up."""

from itertools import product

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit.backends.sat import tight_counts

FLAGS = 10


@pytest.mark.parametrize(("most", "exact", "sign"), [(2, True, 1), (3, False, 1), (4, True, 0), (4, False, 0)])
def test_all_solutions_are_those_of_brute_force(most, exact, sign, monkeypatch):
    calls, bound = [], tight_counts._at_most
    monkeypatch.setattr(tight_counts, "LONG", FLAGS)
    monkeypatch.setattr(tight_counts, "_at_most", lambda *parts: calls.append(bound(*parts)))

    def conditions(flags):
        counted = flags if sign else 1 - flags
        yield from (counted[start : start + 3].sum() >= 1 for start in range(FLAGS - 2))
        yield counted.sum() == most if exact else counted.sum() <= most

    model = pk.Model()
    for condition in conditions(model.answer("x", FLAGS)):
        model.rule("it holds", condition)
    found = sorted(tuple(each["x"].tolist()) for each in pk.solutions(model, "sat"))
    assert found == [flags for flags in product((0, 1), repeat=FLAGS) if all(conditions(np.array(flags)))]
    assert calls


def test_too_few_cells_to_break_every_run_take_no_search():
    grid, model = pk.Grid(12, 12), pk.Model()
    cells = model.answer("cells", grid.shape)
    for axis in 0, 1:
        model.rule("a run is broken", cells[grid.windows(4, axis)].any(axis=1))
    model.rule("there are 35", cells.sum() == 35)
    result = pk.check(model, "sat", timeout=10)
    assert (result.status, result.stats["conflicts"]) == ("unsolvable", 0)
