"""The standings of a collection as a table for the terminal, a spreadsheet or a page, or as a cactus plot."""

import csv
import io
from dataclasses import asdict, fields

from puzzlekit.numerals import spoken_seconds
from puzzlekit.tasks import tables
from puzzlekit.tasks.comparisons import Entry
from puzzlekit.tasks.standings import PENALTY, Standing, Standings, seconds_of

HEADINGS = ("backend", "solved", "total", "median", "PAR-2", "wins")


def cells_of(standings: Standings) -> list[list[str]]:
    """What stands under the headings, best first. A backend that solved nothing has its reason in their place."""
    count = len(standings.comparisons)
    return [
        [each.backend, f"{each.solved:,} of {count:,}", *map(spoken_seconds, times), f"{each.wins:,}"]
        if each.median_seconds is not None and (times := (each.seconds, each.median_seconds, each.par2_seconds))
        else [each.backend, f"{'skipped' if each.skipped == count else 'none solved'}: {each.reason}"]
        for each in standings._ranked
    ]


def conclusions(standings: Standings) -> list[str]:
    """The lines under the table: what its figures mean, and each disagreement."""
    limit = f"{PENALTY} × {standings.timeout:g} s"
    lines = [f"Total and median are over the puzzles solved. PAR-2 adds {limit} to the total for each other one."]
    for index in standings.disagreements:
        claims = "; ".join(_claim(each) for each in standings.comparisons[index].results if _has_claim(each))
        lines.append(f"The answers DISAGREE on {standings._label(index)}: {claims}.")
    if undecided := sum(each.status == "unknown" for each in standings.comparisons):
        lines.append(f"No backend finished {undecided:,} of the puzzles.")
    checked = any(sum(not entry.reason for entry in each.results) > 1 for each in standings.comparisons)
    return [*lines, "The answers agree."] if standings.agree and checked else lines


def as_text(standings: Standings, width: int) -> list[str]:
    return [*tables.aligned(HEADINGS, cells_of(standings), width), *conclusions(standings)]


def as_markdown(standings: Standings) -> str:
    sentences = [f"{tables.markdown_text(line)}\n" for line in conclusions(standings)]
    return "\n".join([*tables.markdown_table(HEADINGS, cells_of(standings)), "", *sentences])


def as_csv(standings: Standings) -> str:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["task", "puzzles", *(each.name for each in fields(Standing)), "agree"])
    for each in standings.results:
        values = [tables.inert(value) if isinstance(value, str) else value for value in asdict(each).values()]
        writer.writerow([standings.task, len(standings.comparisons), *values, standings.agree])
    return file.getvalue()


def as_cactus(standings: Standings, title: str = "") -> str:
    from puzzlekit.render import chart

    times: dict[str, list[float]] = {}
    for comparison in standings.comparisons:
        for backend, seconds in {each.backend: seconds_of(each) for each in comparison.results}.items():
            times.setdefault(backend, []).extend([] if seconds is None else [seconds])
    title = title or tables.chart_title(standings._kind, standings.task)
    return chart.cactus(title, len(standings.comparisons), times)


def _has_claim(entry: Entry) -> bool:
    return entry.status not in ("skipped", "unknown") or entry.objective is not None


def _claim(entry: Entry) -> str:
    if entry.status == "error":
        return f"{entry.backend} gave a wrong answer"
    solution = f" with solution {entry._digest[:6]}" if entry._digest else ""
    return f"{entry.backend} says {tables.answer_of(entry)}{solution}"
