"""The `puzzlekit` command. Each subcommand is a module here, imported only when it is used."""

import gc
import io
import os
import sys
from importlib import import_module

import click

from puzzlekit.cli import exits
from puzzlekit.errors import InputError, nearest

COMMANDS = {
    "list": "listing",
    "run": "run",
    "count": "count",
    "check": "check",
    "compare": "compare",
    "generate": "generate",
    "hint": "hint",
    "explain": "explain",
    "grade": "grade",
    "convert": "convert",
    "play": "play",
    "new": "new",
    "linsolve": "linsolve",
    "warm": "warm",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            hint = "did you mean run?" if cmd_name == "solve" else nearest(cmd_name, COMMANDS)
            raise InputError(f"there is no command {cmd_name!r}; {hint}")
        command: click.Command = import_module(f"{__name__}.commands.{COMMANDS[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (KeyboardInterrupt, BrokenPipeError) as error:  # before click gives them its own status
            return exits.failed(error)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="puzzlekit-framework", prog_name="puzzlekit")
def puzzlekit() -> None:
    """Solve, count, check, generate, explain and play constraint puzzles.

    \b
    Examples:
      puzzlekit list
      puzzlekit run lights-out --n 5
      puzzlekit run sudoku --help
    """


def main(args: list[str] | None = None) -> int:
    """Run a command and return its exit status. Whatever goes wrong is said in one line."""
    # No command gains from BLAS threads as much as every command loses in starting them.
    if "linsolve" not in (sys.argv[1:2] if args is None else args[:1]):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = puzzlekit.main(args, prog_name="puzzlekit", standalone_mode=False)
        sys.stdout.flush()
    except (Exception, KeyboardInterrupt) as error:
        return exits.failed(error)
    return int(status or 0)


def script() -> int:
    """`main`, for a process that does nothing else."""
    # Searching Numba's many lasting objects for garbage, as it loads and again at exit, takes as long as loading it.
    gc.set_threshold(100_000)
    status = main()
    gc.freeze()
    return status
