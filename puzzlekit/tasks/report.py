"""The page that `compare` writes: its tables, its plots, and the machine that the times were taken on."""

import os
import platform
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from puzzlekit.numerals import spoken_seconds
from puzzlekit.render import chart
from puzzlekit.render.vector import escaped
from puzzlekit.tasks import standings_tables, tables
from puzzlekit.tasks.standings import Standings, seconds_of

_LIBRARIES = "puzzlekit-framework numpy numba python-sat python-constraint2 ortools cpmpy"
_STYLE = """
body { margin: 0 auto; padding: 1em; max-width: 60em; color: #1a1c20; background: #fff;
  font: 16px/1.4 "Source Sans Pro", "Source Sans 3", "Helvetica Neue", Arial, sans-serif }
h2 { margin-top: 1.6em; border-bottom: 1px solid #d5d8dd }
svg { display: block; max-width: 100%; height: auto; margin: 1em 0 }
div { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0.2em 0.6em; text-align: right; border-bottom: 1px solid #eceef1 }
th:first-child, td:first-child { text-align: left; white-space: nowrap }
td:not([colspan]) { white-space: nowrap }
"""


def page(standings: Standings, jobs: int, rows: Sequence[tables.Row] = (), axis: str = "") -> str:
    """With `rows`, each puzzle has a table of its own figures. Otherwise it has one line of times."""
    count = len(standings.comparisons)
    title = f"Backends compared on {standings._kind or 'mixed puzzles'}"
    runs = "the median of up to seven runs" if rows else "one run"
    method = (
        f"Task: {standings.task}. Puzzles: {count:,}. Time limit: {standings.timeout:g} s. Runs at once: {jobs}. "
        f"Each time is {runs} after a warm-up, and includes building the model and verifying the answer."
    )
    body = [f"<h1>{escaped(title)}</h1>", _paragraphs([method])]
    if count > 1 or not rows:
        body += _overview(standings)
    body.append("<h2>Each puzzle</h2>")
    body += _figures(standings, rows, axis) if rows else [_times(standings)]
    body += ["<h2>Machine</h2>", _paragraphs([f"{hardware()}.", f"{libraries()}."])]
    head = (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escaped(title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>"
    )
    return "\n".join([head, *body, "</body>\n</html>\n"])


def hardware() -> str:
    listing = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", listing.read_text()) if listing.exists() else None
    processor = named[1] if named else platform.processor() or platform.machine()
    return f"{processor} with {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"


def libraries() -> str:
    """The versions of those that are installed, of the packages that a time depends on."""
    from puzzlekit.backends.cpmpy.solvers import SOLVERS

    found = []
    for name in dict.fromkeys([*_LIBRARIES.split(), *(solver.package for solver in SOLVERS.values())]):
        with suppress(metadata.PackageNotFoundError):
            found.append(f"{name} {metadata.version(name)}")
    return ", ".join(found)


def _overview(standings: Standings) -> Iterator[str]:
    yield "<h2>Summary</h2>"
    yield _table(standings_tables.HEADINGS, standings_tables.cells_of(standings))
    yield _paragraphs(standings_tables.conclusions(standings))
    yield standings_tables.as_cactus(standings)
    yield _paragraphs(["Each line has a backend's times from least to greatest, so the lower and longer, the better."])
    if scores := {each.backend: each.par2_seconds for each in standings._ranked if each.solved}:
        yield chart.dots("PAR-2: total time, with a penalty for each puzzle not solved", scores)


def _figures(standings: Standings, rows: Sequence[tables.Row], axis: str) -> Iterator[str]:
    yield tables.as_chart(rows, axis)
    for index, (_, comparison) in enumerate(rows):
        yield f"<h3>{escaped(standings._label(index))}</h3>" if rows[1:] else ""
        yield _table(tables.HEADINGS, tables.cells_of(comparison)) + _paragraphs([tables.verdict(comparison)])


def _times(standings: Standings) -> str:
    shown = [at for at, each in enumerate(standings.results) if each.skipped < len(standings.comparisons)]
    rows = []
    for index, comparison in enumerate(standings.comparisons):
        entries = [comparison.results[at] for at in shown]
        cells = [each.status if (seconds := seconds_of(each)) is None else spoken_seconds(seconds) for each in entries]
        rows.append([standings._label(index), comparison.status if comparison.agree else "DISAGREE", *cells])
    return _table(["puzzle", "answer", *(standings.results[at].backend for at in shown)], rows)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return f"<div>{tables.html_table(headings, rows)}</div>"


def _paragraphs(sentences: Iterable[str]) -> str:
    return "".join(f"<p>{escaped(sentence)}</p>" for sentence in sentences)
