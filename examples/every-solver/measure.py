"""Prove three unlike collections unique on every backend and solver, and rewrite the page's tables and chart."""

import sys

import puzzlekit
from examples.page import Page
from puzzlekit.render import chart
from puzzlekit.tasks import standings_tables
from puzzlekit.tasks.comparing import variants
from puzzlekit.tasks.report import libraries

COLLECTIONS = {
    "hard sudoku": ("sudoku", {"difficulty": "hard"}),
    "Lights Out, 8×8": ("lights-out", {"n": 8}),
    "long division": ("fill-in", {"layout": "long-division", "difficulty": "hard"}),
}
OWN = ["backtracking", "sat", "elimination", "cpsat", "python-constraint"]
PUZZLES, TIMEOUT = 5, 1


def main() -> None:
    page = Page(__file__, __doc__)
    outside = [str(each) for each in variants() if str(each).startswith("cpmpy:")]
    backends = ["sat", *outside[:1]] if page.quick else OWN + outside
    timeout = 10 if page.quick else TIMEOUT
    tables, plots = [], []
    for title, (kind, options) in COLLECTIONS.items():
        made = (puzzlekit.generate(kind, seed=seed, **options) for seed in range(1 if page.quick else PUZZLES))
        standings = puzzlekit.compare_all([each.puzzle for each in made], backends, timeout, task="check")
        if not standings.agree:
            sys.exit("\n".join(standings_tables.conclusions(standings)))
        rows = [row if row[2:] else [row[0], row[1].partition(":")[0]] for row in standings_tables.cells_of(standings)]
        headings = [title, *standings_tables.HEADINGS[1:]]
        tables.append([headings, *([*row, *[""] * (len(headings) - len(row))] for row in rows)])
        plots.append(standings_tables.as_cactus(standings, f"{title}: time to prove each puzzle unique"))
    method = f"Each time is one run of `compare --summary`, with a limit of {timeout} s.\nVersions: {libraries()}."
    page.write(chart.stacked("Cactus plots of three collections", plots), *tables, method=method)


if __name__ == "__main__":
    main()
