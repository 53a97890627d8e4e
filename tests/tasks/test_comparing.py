import csv
import io
import os
import time
from xml.etree import ElementTree

import numpy as np
import pytest

from puzzlekit import InputError, compare, load
from puzzlekit.backends import Backend
from puzzlekit.tasks import tables
from puzzlekit.tasks.comparing import variants
from puzzlekit.tasks.comparisons import Comparison, Entry, in_agreement


def backend(label, search):
    """Defined in a function, so that it reaches the worker by value, as a class from a notebook would."""

    class Fake(Backend):
        name = label

        def solutions(self, job):
            return iter(search())

    return Fake


def test_every_variant_is_tried():
    assert set(variants()) >= {
        *(f"backtracking:prune={prune}" for prune in ("none", "prefix", "propagate")),
        *(f"elimination:method={method}" for method in ("polynomial", "sparse", "dense")),
        *("sat", "cpsat", "python-constraint"),
    }


@pytest.mark.slow
def test_one_that_hangs_crashes_or_cannot_does_not_spoil_the_table():
    troubled = [
        backend("hangs", lambda: time.sleep(600)),
        backend("dies", lambda: os._exit(9)),
        backend("raises", lambda: 1 / 0),
    ]
    found = compare(load("queens", n=4), [*troubled, "elimination", "python-constraint"], timeout=1, task="count")
    hangs, dies, raises, cannot, works = found.results
    assert (found.agree, found.status) == (True, "solved")
    assert [each.status for each in found.results] == ["unknown"] * 3 + ["skipped", "solved"]
    assert ("did not stop" in hangs.reason, "status 9" in dies.reason, "ZeroDivision" in raises.reason) == (True,) * 3
    assert "linear" in cannot.reason
    assert (works.count, works.stats["ratio"]) == (2, 1)
    assert works.stats.keys() >= {"setup_seconds", "solve_seconds", "spread", "nodes", "peak_bytes"}


def test_a_lost_or_wrong_solution_is_a_disagreement():
    puzzle, loses = load("queens", n=4), backend("loses", lambda: [np.array([1, 3, 0, 2])])
    assert not compare(puzzle, [loses, "python-constraint"], task="count").agree
    wrong = compare(puzzle, [backend("wrong", lambda: [np.arange(4)])])
    assert (wrong.agree, wrong.results[0].status) == (False, "error")


@pytest.mark.parametrize(
    ("claims", "agree"),
    [
        ([(3, True), (5, False)], True),
        ([(3, True), (2, False)], False),
        ([(3, True), (4, True)], False),
        ([(3, False), (4, False)], True),
    ],
)
def test_only_a_proven_optimum_can_be_contradicted(claims, agree):
    entries = [Entry("b", "solved", objective=value, optimal=proven) for value, proven in claims]
    assert in_agreement(entries, maximise=False) == agree


def test_a_bad_request_is_refused_before_any_work():
    for request in ({"task": "best"}, {"task": "cuont"}, {"backends": ["nope"]}):
        with pytest.raises(InputError):
            compare(load("queens"), **request)


def test_text_stays_text_in_every_table():
    stats = {
        "setup_seconds": 0.001,
        "solve_seconds": 0.5,
        "seconds": 0.501,
        "spread": 0,
        "runs": 1,
        "peak_bytes": 0,
        "ratio": 1,
    }
    entries = [Entry("=<b>|", "solved", count=2**64, stats=stats), Entry("other", "skipped", "@why")]
    rows = [tables.Row(n, Comparison(load("queens"), "count", True, entries)) for n in (4, 8)]
    first, second, *_ = csv.DictReader(io.StringIO(tables.as_csv(rows, "n")))
    assert (first["n"], first["backend"], first["count"], second["reason"]) == ("4", "'=<b>|", str(2**64), "'@why")
    assert r"| =\<b\>\| |" in tables.as_markdown(rows, "n")
    for some in (rows, rows[:1]):
        assert "=<b>|" in ElementTree.fromstring(tables.as_chart(some, "n")).itertext()
