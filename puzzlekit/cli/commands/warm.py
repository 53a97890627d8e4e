"""The `warm` command."""

import click

from puzzlekit.cli.help_format import Command
from puzzlekit.cli.progress import showing_progress
from puzzlekit.kernels import warm

EXAMPLES = [
    "puzzlekit warm",
]


@click.command("warm", cls=Command, examples=EXAMPLES, short_help="Compile the kernels now.")
def command() -> None:
    """Compile the solvers' kernels for this machine now, instead of when a large job first needs them."""
    with showing_progress():
        names = warm()
    off = "Nothing was compiled: NUMBA_DISABLE_JIT is set, so the kernels run as plain Python."
    click.echo(f"{len(names)} kernels are compiled and cached." if names else off)
