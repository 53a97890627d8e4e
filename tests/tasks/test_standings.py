import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest

from puzzlekit import InputError, Standings, compare_all, load
from puzzlekit.backends import Backend
from puzzlekit.tasks import report, standings_tables
from puzzlekit.tasks.comparisons import Comparison, Entry


def standings(times):
    """From each backend's seconds on each puzzle, with None for a timeout, under a limit of 10 s."""
    rows = zip(*times.values(), strict=True)
    entries = [
        [
            Entry(name, "solved", stats={"seconds": seconds}) if seconds else Entry(name, "unknown", "@late")
            for name, seconds in zip(times, row, strict=True)
        ]
        for row in rows
    ]
    return Standings("solve", 10, [Comparison(load("queens"), "solve", True, each) for each in entries])


def test_the_figures_of_each_backend():
    found = standings({"quick": [1, 2, None, 6], "steady": [3, 2, 4, 5], "never": [None] * 4})
    figures = [(each.solved, each.seconds, each.median_seconds, each.par2_seconds, each.wins) for each in found.results]
    assert figures == [(3, 9, 2, 29, 2), (4, 14, 3.5, 14, 3), (0, 0, None, 80, 0)]
    assert [row[0] for row in standings_tables.cells_of(found)] == ["steady", "quick", "never"]
    assert (found.status, standings({"one": [1, None]}).status) == ("solved", "unknown")


def test_a_cactus_plot_has_the_times_in_rising_order():
    drawn = ElementTree.fromstring(
        standings_tables.as_cactus(standings({"one": [5, None, 0.1, 2], "none": [None] * 4}))
    )
    (line,) = drawn.findall("{*}polyline")
    across, down = np.array([point.split(",") for point in line.get("points").split()], float).T
    assert np.diff(across) == pytest.approx([across[1] - across[0]] * 2, abs=0.2)
    assert np.diff(down) / np.diff(np.log([0.1, 2, 5])) == pytest.approx([(down[2] - down[0]) / np.log(50)] * 2, 0.01)


def test_text_stays_text():
    found = standings({"=<b>|": [1, None]})
    (row,) = csv.DictReader(io.StringIO(standings_tables.as_csv(found)))
    assert (row["backend"], row["reason"], row["solved"]) == ("'=<b>|", "'@late", "1")
    assert r"| =\<b\>\| |" in standings_tables.as_markdown(found)
    for page in (report.page(found, 1), found._repr_html_()):
        assert "<b>" not in page
        assert "=&lt;b&gt;|" in page


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_disagreement_is_named_by_its_puzzle(jobs):
    class Pessimist(Backend):
        name = "pessimist"

        def solutions(self, job):
            return iter(())

    found = compare_all((load("queens", n=n) for n in (2, 4, 3, 5)), [Pessimist, "python-constraint"], jobs=jobs)
    assert [each.puzzle.n for each in found.comparisons] == [2, 4, 3, 5]
    assert (found.agree, found.disagreements) == (False, [1, 3])
    assert "DISAGREE on puzzle 2: pessimist says unsolvable" in "\n".join(standings_tables.as_text(found, 100))


@pytest.mark.parametrize(("puzzles", "jobs"), [([], 1), ("queens", 1), (load("queens"), 1), ([load("queens")], 0)])
def test_a_bad_request_is_refused(puzzles, jobs):
    with pytest.raises(InputError):
        compare_all(puzzles, "sat", jobs=jobs)
