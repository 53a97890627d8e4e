"""The `compare` command."""

import re
from collections.abc import Mapping

import click

from puzzlekit import limits
from puzzlekit.cli import flags
from puzzlekit.cli.comparing import CollectionRun, PuzzleByPuzzle
from puzzlekit.cli.files import ending, is_text_file, replacing
from puzzlekit.cli.request import PuzzleCommand, Request
from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.options import Option, checked, options_of
from puzzlekit.tasks.comparing import DEFAULT_SECONDS, Bench
from puzzlekit.tasks.timed_run import TASKS, Task

EXAMPLES = [
    "puzzlekit compare lights-out --n 3 --backend elimination --backend python-constraint",
    "puzzlekit compare queens --n 4,6 --task count --backend python-constraint -o queens.svg",
    "puzzlekit compare queens --n 4,5,6 --backend sat --backend python-constraint --summary -o report.html",
]


class _CompareCommand(PuzzleCommand):
    later_flags = ("--summary", "--jobs")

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
@flags.output("csv", "md", "svg", "png", "html")
@click.option("--summary", is_flag=True, help="Run each puzzle once, and give one table for the whole collection.")
@click.option("--jobs", type=flags.Whole(1, limits.JOBS), default=1, metavar="N", help="Time N runs at once.")
def command(request: Request, task: Task, backend: tuple[str, ...], summary: bool = False) -> int:
    """Run PUZZLE on every backend and variant, and show the times, nodes and memory, and whether the answers agree.

    INPUT is as for `run`. Times are medians of up to seven runs, after one to warm up. With --summary, the picture is
    a cactus plot. An .html file is a report with the tables, the plots and the machine.
    """
    kind, options, path = request.kind, dict(request.options), request.output
    sizes = [options | {"n": n} for n in _sizes(options.pop("n"))] if "n" in options else [options]
    for each in sizes:
        checked(kind, each, options_of(kind))
    if sizes[1:] and request.source is not None:
        raise InputError("a sweep builds its own puzzles from the sizes, so it takes no INPUT")
    printed = request._replace(options=sizes[0], output=path if is_text_file(path) else None, jobs=1)
    sweep = [each["n"] for each in sizes] if sizes[1:] else []
    with Bench(backend, task, request.timeout, request.jobs, once=summary) as bench:
        session = (CollectionRun if summary else PuzzleByPuzzle)(bench, printed, sweep)
        status = session.run()
    if path and not is_text_file(path) and (text := session.document(ending(path), request.jobs)):
        with replacing(path) as file:
            file.write(_rasterised(text) if ending(path) == "png" else text.encode())
    return status


def _sizes(text: str) -> list[int]:
    if not re.fullmatch(r"\s*[0-9]{1,18}(\s*,\s*[0-9]{1,18})*\s*", text):
        raise InputError(f"--n takes a size, or sizes with commas between them such as 5,10,20, not {text!r}")
    return sorted({int(each) for each in text.split(",")})


def _rasterised(svg: str) -> bytes:
    from puzzlekit.render.raster import from_svg

    return from_svg(svg, 2)
