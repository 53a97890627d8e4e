"""What the commands that take a puzzle share: PUZZLE, INPUT, the puzzle's own options and the common flags."""

import inspect
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click

from puzzlekit import limits, registry
from puzzlekit.errors import InputError, PuzzlekitError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.options import Option, options_of

PREFIX = "puzzle_"


class PuzzleCommand(click.Command):
    """Its callback gets `kind`, the PUZZLE argument, and `options`, those of the puzzle's own that were given."""

    def options_for(self, kind: type[Puzzle]) -> Mapping[str, Option]:
        return options_of(kind)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            ctx.meta["kind"] = self._named(ctx, args)
        except PuzzlekitError:
            if not ctx.resilient_parsing:
                raise
        return super().parse_args(ctx, args)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        common = super().get_params(ctx)
        if (kind := ctx.meta.get("kind")) and "own" not in ctx.meta:
            taken = {flag for param in common for flag in param.opts}
            own = [_as_flag(name, option) for name, option in self.options_for(kind).items()]
            ctx.meta["own"] = [param for param in own if not taken.intersection(param.opts)]
        return [*ctx.meta.get("own", ()), *common]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if kind := ctx.meta.get("kind"):
            with formatter.section(kind.name):
                formatter.write_text(inspect.cleandoc(kind.__doc__ or ""))
        for title, own in ((f"Options of {kind and kind.name}", True), ("Options", False)):
            flags = [param for param in self.get_params(ctx) if isinstance(param, click.Option)]
            params = [param for param in flags if (param in ctx.meta.get("own", ())) == own]
            if rows := list(filter(None, (param.get_help_record(ctx) for param in params))):
                with formatter.section(title):
                    formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> Any:
        own = {param.name.removeprefix(PREFIX): ctx.params.pop(param.name) for param in ctx.meta.get("own", ())}
        ctx.params["options"] = {name: value for name, value in own.items() if value is not None}
        return super().invoke(ctx)

    def _named(self, ctx: click.Context, args: list[str]) -> type[Puzzle] | None:
        """Find PUZZLE before the parse, since which options there are depends on it."""
        flags = [param for param in super().get_params(ctx) if isinstance(param, click.Option)]
        has_value = {flag: not param.is_flag for param in flags for flag in param.opts}
        failure = None
        for before, word in zip(["", *args], args, strict=False):
            if word.startswith("-") or has_value.get(before):
                continue
            try:
                return registry.puzzle_class(word)
            except InputError as error:
                failure = error
                if not before.startswith("--") or before in has_value or "=" in before:
                    raise  # otherwise the word may be the value of one of the puzzle's own options
        if failure:
            raise failure
        return None


def _as_flag(name: str, option: Option) -> click.Option:
    flag = f"--{name.replace('_', '-')}"
    if option.type is bool:
        return click.Option([f"{flag}/--no-{flag[2:]}", PREFIX + name], default=None, help=option.help)
    kind = click.Choice(option.choices, case_sensitive=False) if option.choices else option.type
    return click.Option(
        [flag, PREFIX + name], type=kind, callback=_text_or_file if option.from_file else None, help=option.help
    )


def _names(role: str) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    return lambda _ctx, _param, typed: [
        entry.name for entry in registry.entries() if entry.role == role and entry.name.startswith(typed)
    ]


def _text_or_file(_ctx: click.Context, _param: click.Parameter, value: str | None) -> str | None:
    from puzzlekit.cli.sources import is_file, opened

    if value is None or not is_file(value):
        return value
    with opened(value) as file:
        return file.read()


def puzzle(required: bool = True) -> Callable[[Any], Any]:
    metavar = "PUZZLE" if required else "[PUZZLE]"
    return click.argument("kind", metavar=metavar, required=required, shell_complete=_names("puzzle"))


def output(formats: str) -> Callable[[Any], Any]:
    """`-o FILE`, for a file with one of the space-separated endings."""

    def checked(_ctx: click.Context, _param: click.Parameter, path: Path | None) -> Path | None:
        if path is not None and path.suffix.lower()[1:] not in formats.split():
            raise InputError(f"cannot write {path.name}; end its name with one of .{', .'.join(formats.split())}")
        if path is not None and not path.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {path.parent}")
        return path

    kind, text = click.Path(dir_okay=False, path_type=Path), f"Write to a file: {', '.join(formats.split())}."
    return click.option("-o", "--output", type=kind, metavar="FILE", callback=checked, help=text)


def spreading(command: Any) -> Any:
    """The flags for many puzzles."""
    jobs = click.IntRange(1, limits.JOBS)
    for flag in (
        click.option("--resume", is_flag=True, help="Go on with the file that an interrupted job was writing."),
        click.option("--cluster", metavar="ADDRESS", help="Use the workers of this Dask scheduler."),
        click.option("-j", "--jobs", type=jobs, default=1, metavar="N", help="Use N processes; by default 1."),
    ):
        command = flag(command)
    return command


source = click.argument("source", metavar="[INPUT]", required=False, type=click.Path(readable=False, allow_dash=True))
backend = click.option(
    "--backend",
    default="auto",
    metavar="NAME[:KEY=VALUE,...]",
    shell_complete=_names("backend"),
    help="The backend to use, such as backtracking:prune=prefix. By default one is chosen.",
)
timeout = click.option("--timeout", type=click.FloatRange(min=0), metavar="SECONDS", help="The limit for each puzzle.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each puzzle.")
answer = click.option(
    "--answer",
    metavar="ANSWER",
    callback=_text_or_file,
    help="A player's answer, or its file: a board as text, or JSON shaped like a solution with null for undecided.",
)
