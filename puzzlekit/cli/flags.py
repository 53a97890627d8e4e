"""The arguments and flags that several commands have, each defined once."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from puzzlekit import limits, registry
from puzzlekit.cli.files import TEXTS
from puzzlekit.errors import InputError

Decorator = Callable[[Any], Any]


class Whole(click.ParamType):  # type: ignore[type-arg]
    name = "integer"

    def __init__(self, least: int | None = None, most: int | None = None) -> None:
        self.least, self.most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            number = int(value)
        except ValueError:
            self.fail(f"takes a whole number, not {value!r:.40}")
        if self.least is not None and number < self.least:
            self.fail(f"must be at least {self.least}, not {value:.40}")
        if self.most is not None and number > self.most:
            self.fail(f"must be at most {self.most:,}, not {value:.40}")
        return number


class _Seconds(click.ParamType):  # type: ignore[type-arg]
    name = "seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        try:
            if float(value) >= 0:
                return float(value)
        except ValueError:
            pass
        self.fail(f"takes a number of seconds from 0 up, such as 2.5, not {value!r:.40}")


class TextOrFile(click.Path):
    """The text itself, or the name of a file that holds it. The context's `read` lists the files."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        from puzzlekit.cli.sources import is_file, is_folder, opened

        if ctx is None or ctx.resilient_parsing:  # completing a word must not wait for standard input
            return str(value)
        if is_file(value):
            ctx.meta.setdefault("read", []).append(value)
            with opened(value) as file:
                return file.read()
        if is_folder(value) or re.search(r"\.(txt|jsonl?|[ct]sv)$", value, re.IGNORECASE):
            raise InputError(f"there is no file {value!r}")
        return str(value)


def one_of(*choices: Any) -> click.Choice[Any]:
    return click.Choice(choices, case_sensitive=False)


def _names(role: str) -> Callable[[click.Context, click.Parameter, str], list[CompletionItem]]:
    def completions(_ctx: click.Context, _param: click.Parameter, typed: str) -> list[CompletionItem]:
        names = [entry.name for entry in registry.entries() if entry.role == role and entry.name.startswith(typed)]
        return list(map(CompletionItem, names)) or [CompletionItem(typed, "file")] * (role == "puzzle")

    return completions


def puzzle(required: bool = True) -> Decorator:
    metavar = "PUZZLE" if required else "[PUZZLE]"
    return click.argument("kind", metavar=metavar, required=required, shell_complete=_names("puzzle"))


def output(*others: str) -> Decorator:
    """`-o FILE`, for text, JSON or one of the other kinds."""
    endings = [f".{kind}" for kind in (*TEXTS, *others)]
    listed = f"{', '.join(endings[:-1])} or {endings[-1]}"

    def checked(ctx: click.Context, _param: click.Parameter, path: Path | None) -> Path | None:
        if path is None or ctx.resilient_parsing:
            return path
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder; name a file")
        if path.suffix.lower() not in endings:
            raise InputError(f"cannot write {path}; end its name with {listed}")
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {path.parent}")
        if not os.access(path.parent, os.W_OK):
            raise InputError(f"cannot write {path}: its folder is read-only")
        return path

    kind = click.Path(readable=False, path_type=Path)
    return click.option("-o", "--output", type=kind, metavar="FILE", callback=checked, help=f"Write a {listed} file.")


def backend(several: bool = False) -> Decorator:
    def checked(ctx: click.Context, _param: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...] | str:
        from puzzlekit.tasks.attempt import parse_backend

        if names[1:] and not several:
            raise InputError("give --backend once; `puzzlekit compare` runs several")
        for name in names:
            if "," in name.partition(":")[0]:
                raise InputError("--backend takes one name; to compare several, give it once for each")
            parse_backend(name)
        return names if several else names[0] if names else "auto"

    does = "Run only this backend; give it again for more. By default, all."
    does = does if several else "Use this backend, such as sat or backtracking:prune=prefix. By default, auto."
    form, names = "NAME[:KEY=VALUE,...]", _names("backend")
    return click.option("--backend", multiple=True, callback=checked, metavar=form, shell_complete=names, help=does)


def timeout(does: str = "Give up on a puzzle after this long.") -> Decorator:
    return click.option("--timeout", type=_Seconds(), metavar="SECONDS", help=does)


def as_json(does: str = "Print one line of JSON for each puzzle.") -> Decorator:
    return click.option("--json", "as_json", is_flag=True, help=does)


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


source = click.argument("source", metavar="[INPUT]", required=False, type=click.Path(readable=False, allow_dash=True))
answer = click.option(
    "--answer",
    metavar="ANSWER",
    type=TextOrFile(),
    help="A player's answer, or its file: a board as text, or JSON shaped like a solution with null for undecided.",
)
stats = click.option("--stats", is_flag=True, help="Also say which backend answered, why, and how long it took.")
batches = together(
    click.option(
        "--jobs", type=Whole(1, limits.JOBS), default=1, metavar="N", help="Share the work among N processes."
    ),
    click.option("--cluster", metavar="ADDRESS", help="Share it among the workers of this Dask scheduler."),
    click.option("--resume", is_flag=True, help="Finish the file that an interrupted job was writing."),
)


def per_puzzle(*pictures: str) -> Decorator:
    """All that a command takes to answer each puzzle of an input."""
    return together(puzzle(), source, timeout(), as_json(), output(*pictures), batches)
