"""A command that takes a puzzle: the puzzle's own options join its flags, and what they share becomes a `Request`."""

import inspect
import keyword
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import click

from puzzlekit import registry
from puzzlekit.cli import flags
from puzzlekit.cli.help_format import Command
from puzzlekit.cli.sources import files_of, is_among
from puzzlekit.errors import InputError, PuzzlekitError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.options import Option, options_of
from puzzlekit.tasks.recognising import SELF_DESCRIBING, AnyKind, kind_of

PREFIX = "puzzle_"
SHOWN_LINES = 40
"""An example of INPUT that is longer is left out of the help."""


class Request(NamedTuple):
    """Which puzzles to work on, who does the work, and where the results go."""

    kind: type[Puzzle]
    options: Mapping[str, Any]
    """Those of the puzzle's own that were given."""
    source: str | None = None
    timeout: float | None = None
    as_json: bool = False
    output: Path | None = None
    jobs: int = 1
    cluster: str | None = None
    resume: bool | None = None
    """None if the command cannot."""


class PuzzleCommand(Command):
    """Its callback gets a `Request`, or None if PUZZLE may be left out and was, and then the command's other flags."""

    later_flags: tuple[str, ...] = ("--needless", "--stats")
    """Those that came after the first release. Each gives way to a puzzle's own option of the same name."""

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
        if ctx.meta.get("left out"):
            common = [param for param in common if param.name != "kind"]
        if (kind := ctx.meta.get("kind")) and "own" not in ctx.meta:
            taken = {flag for param in common for flag in param.opts}.difference(self.later_flags)
            own = [flag for name, option in self.options_for(kind).items() for flag in _as_flags(name, option)]
            ctx.meta["own"] = [param for param in own if not taken.intersection(param.opts)]
        own_flags = {flag for param in ctx.meta.get("own", ()) for flag in param.opts}
        return [*ctx.meta.get("own", ()), *(param for param in common if own_flags.isdisjoint(param.opts))]

    def invoke(self, ctx: click.Context) -> Any:
        rest = dict(ctx.params)
        named = rest.pop("kind", None)
        kind: Any = registry.puzzle_class(named) if named else ctx.meta.get("left out")
        own = {param.name.removeprefix(PREFIX): rest.pop(param.name) for param in ctx.meta.get("own", ())}
        shared = {name: rest.pop(name) for name in Request._fields if name in rest}
        options = {re.sub("__$", "_", name): value for name, value in own.items() if value is not None}
        request = Request(kind, options, **shared)
        _check(request, ctx.meta.get("read", []))
        assert self.callback
        return ctx.invoke(self.callback, request if kind else None, **rest)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if kind := ctx.meta.get("kind"):
            with formatter.section(f"Rules of {kind.name}"):
                formatter.write_text(inspect.cleandoc(kind.__doc__ or ""))
        for title, own in ((f"Options of {kind and kind.name}", True), ("Options", False)):
            options = [param for param in self.get_params(ctx) if isinstance(param, click.Option)]
            params = [param for param in options if (param in ctx.meta.get("own", ())) == own]
            if rows := list(filter(None, (param.get_help_record(ctx) for param in params))):
                with formatter.section(title):
                    formatter.write_dl(rows)

    def format_epilog(self, ctx: click.Context, formatter: Any) -> None:
        if (kind := ctx.meta.get("kind")) and any(param.name == "source" for param in self.params):
            from puzzlekit.pencil.typing_guide import typing_guide
            from puzzlekit.render.characters import harmless
            from puzzlekit.tasks.loading import convert, load

            if guide := typing_guide(kind):
                with formatter.section(f"How {kind.name} is typed"):
                    formatter.write_dl((harmless(typed), harmless(meaning)) for typed, meaning in guide)
            with suppress(PuzzlekitError):  # a plugin that is still being written has help all the same
                if len(lines := convert(load(kind)).splitlines()) <= SHOWN_LINES:
                    formatter.write_block(f"An INPUT for {kind.name}", map(harmless, lines))
        super().format_epilog(ctx, formatter)

    def _named(self, ctx: click.Context, args: list[str]) -> type[Puzzle] | None:
        """Find PUZZLE before the parse, since which options there are depends on it."""
        options = [param for param in super().get_params(ctx) if isinstance(param, click.Option)]
        has_value = {flag: not param.is_flag for param in options for flag in param.opts}
        failure, takes_input = None, any(param.name == "source" for param in self.params)
        for before, word in zip(["", *args], args, strict=False):
            if (word.startswith("-") and word != "-") or (has_value.get(before) and not self._is_switch(before, word)):
                continue
            try:
                return _kind_or_input(ctx, word) if takes_input else registry.puzzle_class(word)
            except InputError as error:
                failure = error
                if not before.startswith("--") or before in has_value or "=" in before:
                    raise  # otherwise the word may be the value of one of the puzzle's own options
        if failure:
            raise failure
        return None

    def _is_switch(self, flag: str, word: str) -> bool:
        """Whether the word after a later flag is a kind with a switch of that name, and so is not the flag's value."""
        with suppress(InputError):
            if flag in self.later_flags:
                return self.options_for(registry.puzzle_class(word)).get(flag[2:], Option(str)).type is bool
        return False


def _kind_or_input(ctx: click.Context, word: str) -> type[Puzzle] | None:
    """If PUZZLE is left out, one link settles the kind, so that its options apply, but a file may hold any kinds."""
    if re.search(r"\.py(?::[\w-]*)?$", word):
        return registry.puzzle_class(word)
    if not SELF_DESCRIBING.search(word):
        try:
            return registry.puzzle_class(word)
        except InputError:
            if not files_of(word):
                if not re.search("[./=]", word):
                    raise
                fix = "a typed puzzle needs its kind before it, as `puzzlekit list` names it"
                raise InputError(f"there is no puzzle or file called {word[:120]!r}; {fix}") from None
    kind = ctx.meta["left out"] = AnyKind if files_of(word) or "\n" in word.strip() else kind_of(word)
    return None if kind is AnyKind else kind


def _as_flags(name: str, option: Option) -> list[click.Option]:
    """The parameter `with_` is --with, since Python cannot spell it so. The literal --with- works too, unlisted."""
    literal = _as_flag(f"--{name.replace('_', '-')}", name, option)
    if not (name.endswith("_") and keyword.iskeyword(name[:-1])):
        return [literal]
    literal.hidden, literal.name = True, f"{PREFIX}{name}_"
    return [_as_flag(f"--{name[:-1]}", name, option), literal]


def _as_flag(flag: str, name: str, option: Option) -> click.Option:
    if option.type is bool:
        return click.Option([f"{flag}/--no-{flag[2:]}", PREFIX + name], default=None, help=option.help)
    kind: Any = flags.Whole() if option.type is int else flags.TextOrFile() if option.from_file else str
    metavar = None if option.choices else "N" if option.type is int else "TEXT"
    kind = flags.one_of(*option.choices) if option.choices else kind
    return click.Option([flag, PREFIX + name], type=kind, metavar=metavar, help=option.help)


def _check(request: Request, read: list[str]) -> None:
    """`read` has the files that the values of flags came from."""
    if request.jobs > 1 and request.cluster is not None:
        raise InputError("give only one of --jobs and --cluster; a cluster uses all the workers that it has")
    if request.resume and request.output is None:
        raise InputError("--resume finishes a file; name it with -o")
    if [*read, request.source].count("-") > 1:
        raise InputError("standard input can be read only once; give - in one place")
    if request.output and is_among(request.output, [*read, *files_of(request.source)]):
        raise InputError(f"cannot write {request.output}: it is an input of this command; choose another name")
