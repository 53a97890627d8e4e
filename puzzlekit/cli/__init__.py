"""The `puzzlekit` command. Each subcommand is a module of `commands`, imported only when it is used."""

import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import click

from puzzlekit.cli import exits
from puzzlekit.cli.help_format import Command
from puzzlekit.errors import InputError, nearest

COMMANDS = {
    "list": "listing",
    "run": "run",
    "count": "count",
    "check": "check",
    "candidates": "candidates",
    "compare": "compare",
    "generate": "generate",
    "hint": "hint",
    "explain": "explain",
    "grade": "grade",
    "convert": "convert",
    "play": "play",
    "publish": "publish",
    "new": "new",
    "linsolve": "linsolve",
    "warm": "warm",
}
EXAMPLES = "puzzlekit list", "puzzlekit run lights-out --n 5", "puzzlekit run sudoku --help"
_MEANT = {"solve": "run", "help": "--help", "version": "--version"}


class _Commands(Command, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            hint = f"did you mean {_MEANT[cmd_name]}?" if cmd_name in _MEANT else nearest(cmd_name, COMMANDS)
            raise InputError(f"there is no command {cmd_name!r}; {hint}")
        command: click.Command = import_module(f"{__name__}.commands.{COMMANDS[cmd_name]}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _own_statuses():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _own_statuses():
            return super().invoke(ctx)


@contextmanager
def _own_statuses() -> Iterator[None]:
    """Take Ctrl-C and a closed pipe before click gives them status 1."""
    try:
        yield
    except (KeyboardInterrupt, BrokenPipeError) as error:
        raise click.exceptions.Exit(exits.failed(error)) from None


@click.group(cls=_Commands, examples=EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="puzzlekit-framework", prog_name="puzzlekit")
def puzzlekit() -> None:
    """Solve, count, check, generate, explain and play constraint puzzles.

    The exit status is 0 for yes, 1 for no, 2 for bad input, 3 for undecided and 4 for an internal fault.
    """


def main(args: list[str] | None = None) -> int:
    """Run a command and return its exit status. Whatever goes wrong is said in one line."""
    # No command gains from BLAS threads as much as every command loses in starting them.
    if "linsolve" not in (sys.argv[1:2] if args is None else args[:1]):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _prepare_streams()
    try:
        # On Windows click would expand *, ? and %NAME% in the arguments, which puzzles and links contain.
        status = puzzlekit.main(args, prog_name="puzzlekit", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
    except (Exception, KeyboardInterrupt) as error:
        return exits.failed(error)
    return int(status or 0)


def _prepare_streams() -> None:
    """What is written is UTF-8, so that it reads back anywhere. A closed stream is an empty one."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        if mode == "w" and isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def script() -> int:
    """`main`, for a process that does nothing else."""
    # Searching Numba's many lasting objects for garbage, as it loads and again at exit, takes as long as loading it.
    gc.set_threshold(100_000)
    status = main()
    if (threads := sys.modules.get("puzzlekit.interruptible")) and threads.any_left_running():
        sys.stderr.flush()
        os._exit(status)  # a thread that leaves native code while Python shuts down can abort the process
    gc.freeze()
    return status
