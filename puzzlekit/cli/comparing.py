"""The two ways in which `compare` goes through its input: with a table for each puzzle, or with one for them all."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from puzzlekit.cleaning.notes import Skipped
from puzzlekit.cli import exits
from puzzlekit.cli.driver import drive
from puzzlekit.cli.output import Output, writing
from puzzlekit.cli.request import Request
from puzzlekit.cli.sources import items, noted
from puzzlekit.cli.time_limit import TimeLimit
from puzzlekit.errors import InputError, Undecided
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks import report, standings_tables, tables
from puzzlekit.tasks.comparing import Bench
from puzzlekit.tasks.comparisons import Comparison
from puzzlekit.tasks.loading import load
from puzzlekit.tasks.standings import Standings


class _Run:
    """`sweep` has the sizes to build puzzles of, or is empty if the puzzles come from the request's input."""

    def __init__(self, bench: Bench, request: Request, sweep: list[int]) -> None:
        self._bench, self._request, self._sweep = bench, request, sweep
        self._comparisons: list[Comparison] = []
        self._origins: list[dict[str, Any]] = [{"n": n} for n in sweep]

    def _built(self) -> Iterator[Puzzle]:
        return (load(self._request.kind, **{**self._request.options, "n": n}) for n in self._sweep)

    def _standings(self) -> Standings:
        return Standings(self._bench.task, self._bench.timeout, self._comparisons, self._origins)


class PuzzleByPuzzle(_Run):
    def run(self) -> int:
        self._too_slow: dict[str, str] = {}
        if not self._sweep:
            return drive(self._request, self._reply)
        with writing(self._request) as out:
            return max(self._reply(puzzle, out) for puzzle in self._built())

    def document(self, ending: str, jobs: int) -> str:
        """The text of a file with that ending, which for a picture is SVG. It is empty if nothing was compared."""
        steps = self._sweep or range(1, len(self._comparisons) + 1)
        rows, axis = list(map(tables.Row, steps, self._comparisons)), "n" if self._sweep else "number"
        if not rows:
            return ""
        if ending == "html":
            return report.page(self._standings(), jobs, rows, axis)
        return {"csv": tables.as_csv, "md": tables.as_markdown}.get(ending, tables.as_chart)(rows, axis)

    def _reply(self, puzzle: Puzzle, out: Output) -> int:
        size = self._origins[len(self._comparisons)] if self._sweep else {}
        comparison = self._bench.compare(puzzle, self._too_slow)
        self._comparisons.append(comparison)
        if size:
            slow = [each.backend for each in comparison.results if each.status == "unknown"]
            self._too_slow |= dict.fromkeys(slow, f"it did not finish at n = {size['n']}")
        if out.as_json:
            out.record(comparison.to_json() | size)
        else:
            out.title(f"n = {size['n']}" if size else "")
            for line in tables.as_text(comparison, out.style.width):
                out.say(line)
        out.outcome = "disputed" if not comparison.agree else "unknown" if comparison.status == "unknown" else "agreed"
        out.flush()
        return _status(comparison)


class CollectionRun(_Run):
    def run(self) -> int:
        self._errors: list[dict[str, Any]] = []
        self._worst = exits.YES
        with writing(self._request) as out:
            with noted(Skipped()):
                for comparison in self._bench.compare_each(self._built() if self._sweep else self._read(out)):
                    self._comparisons.append(comparison)
                    out.advance(f"{len(self._comparisons):,} puzzles", None)
            if not self._comparisons:
                raise (Undecided if self._worst == exits.UNDECIDED else InputError)("no puzzle could be read")
            if out.as_json:
                out.record(self._standings().to_json() | {"errors": self._errors})
            else:
                for line in standings_tables.as_text(self._standings(), out.style.width):
                    out.say(line)
        return max(self._worst, *map(_status, self._comparisons))

    def document(self, ending: str, jobs: int) -> str:
        if ending == "html":
            return report.page(self._standings(), jobs)
        writers = {"csv": standings_tables.as_csv, "md": standings_tables.as_markdown}
        return writers.get(ending, standings_tables.as_cactus)(self._standings())

    def _read(self, out: Output) -> Iterator[Puzzle]:
        """A bad record is reported, and left out of every figure."""
        request = self._request
        for item in items(request.kind, request.source):
            try:
                puzzle = TimeLimit(request.timeout).read(partial(load, request.kind, item.text, **request.options))
            except (InputError, Undecided) as error:
                fault = error if isinstance(error, InputError) else InputError(str(error))
                self._errors.append({"file": item.file, "line": item.line_of(fault), "error": fault.reason})
                self._worst = max(self._worst, exits.BAD_INPUT if fault is error else exits.UNDECIDED)
                out.note(f"puzzlekit: {item.located(fault)}")
            else:
                self._origins.append({"file": item.file, "line": item.line})
                yield puzzle


def _status(comparison: Comparison) -> int:
    return exits.NO if not comparison.agree else exits.UNDECIDED if comparison.status == "unknown" else exits.YES
