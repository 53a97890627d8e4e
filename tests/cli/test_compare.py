import csv
import platform
from pathlib import Path

import pytest

SUMS = "TO+GO=OUT\nA++B\nA+A=B\n"
BACKENDS = ["--backend", "python-constraint", "--backend", "elimination"]


@pytest.mark.slow
def test_a_summary_is_one_record_that_lists_the_bad_lines(cli):
    ran = cli("compare", "alphametic", "-", "--summary", "--json", "--jobs", 2, *BACKENDS, "-o", "a.csv", stdin=SUMS)
    (record,) = ran.records
    assert (ran.status, record["puzzles"], [each["line"] for each in record["errors"]]) == (2, 2, [2])
    assert [(each["solved"], each["skipped"], each["wins"]) for each in record["results"]] == [(2, 0, 2), (0, 2, 0)]
    assert [row["solved"] for row in csv.DictReader(Path("a.csv").read_text().splitlines())] == ["2", "0"]


@pytest.mark.slow
@pytest.mark.parametrize("summary", [["--summary"], []])
def test_a_report_has_tables_plots_and_the_machine(cli, summary):
    assert cli("compare", "queens", "--n", "4,5", *summary, *BACKENDS, "-o", "a.html").status == 0
    page = Path("a.html").read_text()
    for part in ("<td>2 of 2</td>", "n = 5", "<polyline", f"Python {platform.python_version()}"):
        assert part in page


def test_a_puzzles_own_option_wins_over_a_later_flag(cli):
    Path("shop.py").write_text(
        "from dataclasses import dataclass\nimport puzzlekit\n\n@dataclass(frozen=True)\n"
        "class Shop(puzzlekit.Puzzle):\n    jobs: int = 1\n\n"
        "    def declare(self, model):\n        model.answer('done', self.jobs)\n"
    )
    ran = cli("compare", "shop.py", "--jobs", 3, "--task", "count", "--json", *BACKENDS[:2])
    assert ran.records[0]["results"][0]["count"] == 8
