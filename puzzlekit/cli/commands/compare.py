"""The `compare` command."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from puzzlekit import registry
from puzzlekit.cli import arguments, exits, tables
from puzzlekit.cli.driver import drive
from puzzlekit.cli.output import Output, replacing
from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.options import Option, checked, options_of
from puzzlekit.tasks.comparing import DEFAULT_SECONDS, Bench, bench
from puzzlekit.tasks.trial import TASKS, Task


class _Sweeping(arguments.PuzzleCommand):
    def options_for(self, kind: type[Puzzle]) -> Mapping[str, Option]:
        found = dict(options_of(kind))
        return found | {"n": Option(str, "The size, or several to sweep: 5,10,20.")} if "n" in found else found


@click.command("compare", cls=_Sweeping, short_help="Time the backends side by side.")
@arguments.puzzle()
@arguments.source
@click.option(
    "--task", type=click.Choice(list(TASKS)), default="solve", help="What each backend does; by default, solve."
)
@click.option("--backend", "backends", multiple=True, metavar="NAME[:KEY=VALUE,...]", help="Only this one; repeatable.")
@click.option(
    "--timeout", type=click.FloatRange(min=0), metavar="SECONDS", help=f"For each run; by default {DEFAULT_SECONDS:g}."
)
@arguments.output("csv json md svg png")
@arguments.as_json
def command(
    kind: str,
    source: str | None,
    options: dict[str, Any],
    task: Task,
    backends: tuple[str, ...],
    timeout: float | None,
    output: Path | None,
    as_json: bool,
) -> int:
    """Run PUZZLE on every backend and variant, and show the times, nodes and memory, and whether the answers agree.

    INPUT is as for `run`. Times are medians of up to seven runs after a warm-up.

    \b
    Examples:
      puzzlekit compare fill-in --task count
      puzzlekit compare queens --n 4,6,8 --task count --backend backtracking --backend sat -o queens.svg
    """
    sizes, cls = _sizes(options.pop("n", None)), registry.puzzle_class(kind)
    for size in sizes:
        checked(cls, options | {"n": size}, options_of(cls))
    if sizes[1:] and source is not None:
        raise InputError("a sweep builds its own puzzles from the sizes, so it takes no INPUT")
    with bench(backends, task, timeout) as prepared:
        session = _Session(prepared, sizes if sizes[1:] else [])
        status = max(
            drive(session, kind, source, options | size, as_json) for size in [{"n": n} for n in sizes] or [{}]
        )
    if output is not None and session.rows:
        with replacing(output) as file:
            file.write(session.written(output.suffix.lower()))
    return status


def _sizes(text: str | None) -> list[int]:
    if text is None:
        return []
    if not re.fullmatch(r"\s*[0-9]{1,18}(\s*,\s*[0-9]{1,18})*\s*", text):
        raise InputError(f"n is a size, or sizes with commas between them such as 5,10,20, not {text!r}")
    return sorted({int(each) for each in text.split(",")})


class _Session:
    """Compares each puzzle that it is called with, and keeps the results for a file."""

    def __init__(self, prepared: Bench, sweep: list[int]) -> None:
        self._bench, self._sweep = prepared, sweep
        self._axis = "n" if sweep else "number"
        self._too_slow: dict[str, str] = {}
        self.rows: list[tables.Row] = []

    def __call__(self, puzzle: Puzzle, out: Output) -> int:
        step = self._sweep[len(self.rows)] if self._sweep else len(self.rows) + 1
        comparison = self._bench.compare(puzzle, self._too_slow)
        self.rows.append(tables.Row(step, comparison))
        if self._sweep:
            slow = [each.backend for each in comparison.results if each.status == "unknown"]
            self._too_slow |= dict.fromkeys(slow, f"it did not finish at n = {step}")
        if out.as_json:
            out.record(self._record(self.rows[-1]))
        else:
            out.title(f"n = {step}" if self._sweep else "")
            for line in tables.as_text(comparison):
                out.say(line)
        out.flush()
        return exits.NO if not comparison.agree else exits.UNDECIDED if comparison.status == "unknown" else exits.YES

    def written(self, suffix: str) -> bytes:
        if suffix == ".json":
            return "".join(json.dumps(self._record(row)) + "\n" for row in self.rows).encode()
        form = {".csv": tables.as_csv, ".md": tables.as_markdown}.get(suffix, tables.as_chart)
        text = form(self.rows, self._axis)
        if suffix != ".png":
            return text.encode()
        from puzzlekit.render.raster import from_svg

        return from_svg(text, 2)

    def _record(self, row: tables.Row) -> dict[str, Any]:
        return row.comparison.to_json() | ({"n": row.step} if self._sweep else {})
