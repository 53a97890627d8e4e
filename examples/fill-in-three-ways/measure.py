"""Count the fill-in's solutions at each level of pruning, and rewrite the page's table and chart."""

import sys

import puzzlekit
from examples.page import Page
from puzzlekit.numerals import spoken_seconds
from puzzlekit.render import chart

WAYS = {
    "every permutation": "backtracking:prune=none",
    "prefix pruning": "backtracking:prune=prefix",
    "propagation": "backtracking:prune=propagate",
}


def main() -> None:
    page = Page(__file__, __doc__)
    puzzle = puzzlekit.load("fill-in", "??*?=??", digits="1-5") if page.quick else puzzlekit.load("fill-in")
    comparison = puzzlekit.compare(puzzle, WAYS.values(), task="count")
    if not comparison.agree or any(each.reason for each in comparison.results):
        sys.exit(f"the three ways did not reach one answer: {comparison}")

    table, search = [["way", "solutions", "nodes", "set-up", "search", "in all"]], {}
    for way, result in zip(WAYS, comparison.results, strict=True):
        times = [spoken_seconds(result.stats[key]) for key in ("setup_seconds", "solve_seconds", "seconds")]
        table.append([way, str(result.count), f"{result.stats['nodes']:,}", *times])
        search[f"{way}, {result.stats['nodes']:,} nodes"] = result.stats["solve_seconds"]
    page.write(chart.dots("The fill-in: time to search for every solution, without set-up", search), table)


if __name__ == "__main__":
    main()
