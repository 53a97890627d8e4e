"""Comparisons as a table for the terminal, a spreadsheet or a page, or as a chart."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from puzzlekit.numerals import digits, spoken_count, spoken_seconds
from puzzlekit.puzzle.base import name_of
from puzzlekit.render.characters import harmless
from puzzlekit.tasks.comparisons import Comparison, Entry

HEADINGS = ("backend", "answer", "set-up", "solve", "spread", "nodes", "memory", "ratio")
STATS = ("setup_seconds", "solve_seconds", "seconds", "spread", "runs", "nodes", "peak_bytes", "ratio")


class Row(NamedTuple):
    """One comparison, and the size in a sweep or the number in a file of its puzzle."""

    step: int
    comparison: Comparison


def as_text(comparison: Comparison, width: int) -> list[str]:
    return [*aligned(HEADINGS, cells_of(comparison), width), verdict(comparison)]


def aligned(headings: Sequence[str], cells: list[list[str]], width: int) -> list[str]:
    """A table. Where that is too wide each backend's name has a line of its own, and at last its figures run on."""
    rows = [list(headings), *cells]
    full = [row for row in rows if len(row) == len(headings)]
    widths = [max(len(row[column]) for row in (full if column else rows)) for column in range(len(headings))]
    table = [
        [(str.ljust if column < 2 else str.rjust)(cell, widths[column]) for column, cell in enumerate(row)]
        for row in rows
    ]
    needed = sum(widths) + 2 * (len(widths) - 1)
    if needed <= width:
        lines = ["  ".join(row) for row in table]
    elif needed - widths[0] <= width:
        lines = [line for name, *rest in table for line in (name, "  ".join(["", *rest]))][1:]
    else:
        lines = [line for row in rows[1:] for line in (row[0], f"  {_run_on(headings, row)}")]
    return list(map(str.rstrip, lines))


def _run_on(headings: Sequence[str], row: list[str]) -> str:
    return "; ".join([row[1], *(f"{name} {cell}" for name, cell in zip(headings[2:], row[2:], strict=False) if cell)])


def as_markdown(rows: Sequence[Row], axis: str) -> str:
    lines = []
    for step, comparison in rows:
        lines += [f"### {axis} = {step}", ""] if rows[1:] else []
        lines += [*markdown_table(HEADINGS, cells_of(comparison)), "", verdict(comparison), ""]
    return "\n".join(lines)


def markdown_table(headings: Sequence[str], rows: list[list[str]]) -> list[str]:
    table = [headings, ["---"] * 2 + ["---:"] * (len(headings) - 2)]
    table += [[*map(markdown_text, cells), *[""] * (len(headings) - len(cells))] for cells in rows]
    return [f"| {' | '.join(cells)} |" for cells in table]


def markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_<>\[\]|&])", r"\\\1", harmless(text))


def html_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The last cell of a short row runs on to the table's edge."""
    from puzzlekit.render.vector import escaped

    lines = ["".join(f"<th>{escaped(heading)}</th>" for heading in headings)]
    for *cells, last in rows:
        span = len(headings) - len(cells)
        ending = f'<td colspan="{span}" style="text-align:left">' if span > 1 else "<td>"
        lines.append("".join(f"<td>{escaped(cell)}</td>" for cell in cells) + f"{ending}{escaped(last)}</td>")
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def as_csv(rows: Sequence[Row], axis: str) -> str:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow([axis, "task", "backend", "status", "count", "objective", "optimal", *STATS, "agree", "reason"])
    for step, comparison in rows:
        for each in comparison.results:
            answer = [each.status, None if each.count is None else digits(each.count), each.objective, each.optimal]
            figures = [each.stats.get(name) for name in STATS]
            words = [step, comparison.task, inert(each.backend)]
            writer.writerow([*words, *answer, *figures, comparison.agree, inert(each.reason or "")])
    return file.getvalue()


def as_chart(rows: Sequence[Row], axis: str) -> str:
    from puzzlekit.render import chart

    first = rows[0].comparison
    title = chart_title(name_of(first.puzzle), first.task)
    if len(rows) == 1:
        ran = [each for each in _by_speed(first) if each.status != "skipped"]
        return chart.dots(title, {each.backend: each.reason or each.stats["seconds"] for each in ran})
    times: dict[str, dict[int, float]] = {}
    for step, comparison in rows:
        for each in comparison.results:
            if not each.reason:
                times.setdefault(each.backend, {})[step] = each.stats["seconds"]
    return chart.lines(title, axis, [row.step for row in rows], times)


def chart_title(kind: str | None, task: str) -> str:
    return f"{kind or 'puzzles'}: time to {'find the best' if task == 'best' else task}, with set-up"


def verdict(comparison: Comparison) -> str:
    if not comparison.agree:
        return "The answers DISAGREE."
    decided = sum(not each.reason for each in comparison.results)
    return ("No backend finished.", "Only one backend finished.", "The answers agree.")[min(decided, 2)]


def cells_of(comparison: Comparison) -> list[list[str]]:
    """What stands under the headings, fastest first. A backend with no figures has its reason in their place."""
    return [_cells(entry) for entry in _by_speed(comparison)]


def _by_speed(comparison: Comparison) -> list[Entry]:
    return sorted(
        comparison.results, key=lambda each: (each.status == "skipped", each.stats.get("ratio", float("inf")))
    )


def answer_of(entry: Entry) -> str:
    if entry.objective is not None:
        return f"{'best' if entry.optimal else 'found'} {entry.objective}"
    return (
        f"count {spoken_count(entry.count)}" if entry.status == "solved" and entry.count is not None else entry.status
    )


def _cells(entry: Entry) -> list[str]:
    if entry.reason:
        return [entry.backend, f"{entry.status}: {entry.reason}"]
    stats = entry.stats
    return [
        entry.backend,
        answer_of(entry),
        spoken_seconds(stats["setup_seconds"]),
        spoken_seconds(stats["solve_seconds"]),
        f"±{stats['spread'] / stats['seconds'] / 2:.0%}" if stats["runs"] > 1 else "one run",
        f"{stats['nodes']:,}" if "nodes" in stats else "",
        _memory(stats["peak_bytes"]),
        f"{stats['ratio']:,.1f}×",
    ]


def _memory(size: int) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB" if size else ""


def inert(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
