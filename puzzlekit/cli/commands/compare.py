"""The `compare` command."""

import re
from collections.abc import Mapping

import click

from puzzlekit.cli import exits, flags
from puzzlekit.cli.driver import drive
from puzzlekit.cli.files import ending, is_text_file, replacing
from puzzlekit.cli.output import Output, writing
from puzzlekit.cli.request import PuzzleCommand, Request
from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.options import Option, checked, options_of
from puzzlekit.tasks import tables
from puzzlekit.tasks.comparing import DEFAULT_SECONDS, Bench, bench
from puzzlekit.tasks.loading import load
from puzzlekit.tasks.timed_run import TASKS, Task

EXAMPLES = [
    "puzzlekit compare lights-out --n 3 --backend elimination --backend python-constraint",
    "puzzlekit compare queens --n 4,6 --task count --backend python-constraint -o queens.svg",
]


class _CompareCommand(PuzzleCommand):
    def options_for(self, kind: type[Puzzle]) -> Mapping[str, Option]:
        found = dict(options_of(kind))
        return found | {"n": Option(str, "The size, or several to sweep: 5,10,20.")} if "n" in found else found


@click.command("compare", cls=_CompareCommand, examples=EXAMPLES, short_help="Time the backends side by side.")
@flags.puzzle()
@flags.source
@click.option("--task", type=flags.one_of(*TASKS), default="solve", help="What each backend does. By default, solve.")
@flags.backend(several=True)
@flags.timeout(f"Stop a run after this long. By default, {DEFAULT_SECONDS:g}.")
@flags.as_json()
@flags.output("csv", "md", "svg", "png")
def command(request: Request, task: Task, backend: tuple[str, ...]) -> int:
    """Run PUZZLE on every backend and variant, and show the times, nodes and memory, and whether the answers agree.

    INPUT is as for `run`. Times are medians of up to seven runs, after one to warm up.
    """
    kind, options, path = request.kind, dict(request.options), request.output
    sizes = [options | {"n": n} for n in _sizes(options.pop("n"))] if "n" in options else [options]
    for each in sizes:
        checked(kind, each, options_of(kind))
    if sizes[1:] and request.source is not None:
        raise InputError("a sweep builds its own puzzles from the sizes, so it takes no INPUT")
    printed = request._replace(options=sizes[0], output=path if is_text_file(path) else None)
    with bench(backend, task, request.timeout) as prepared:
        session = _Session(prepared, [each["n"] for each in sizes] if sizes[1:] else [])
        if sizes[1:]:
            with writing(printed) as out:
                status = max(session(load(kind, **each), out) for each in sizes)
        else:
            status = drive(printed, session)
    if path and not is_text_file(path) and session.rows:
        with replacing(path) as file:
            file.write(session.written(ending(path)))
    return status


def _sizes(text: str) -> list[int]:
    if not re.fullmatch(r"\s*[0-9]{1,18}(\s*,\s*[0-9]{1,18})*\s*", text):
        raise InputError(f"--n takes a size, or sizes with commas between them such as 5,10,20, not {text!r}")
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
            out.record(comparison.to_json() | ({"n": step} if self._sweep else {}))
        else:
            out.title(f"n = {step}" if self._sweep else "")
            for line in tables.as_text(comparison, out.style.width):
                out.say(line)
        out.outcome = "disputed" if not comparison.agree else "unknown" if comparison.status == "unknown" else "agreed"
        out.flush()
        return {"agreed": exits.YES, "disputed": exits.NO, "unknown": exits.UNDECIDED}[out.outcome]

    def written(self, kind: str) -> bytes:
        text = {"csv": tables.as_csv, "md": tables.as_markdown}.get(kind, tables.as_chart)(self.rows, self._axis)
        if kind != "png":
            return text.encode()
        from puzzlekit.render.raster import from_svg

        return from_svg(text, 2)
