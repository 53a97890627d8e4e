"""The `warm` command."""

import click

from puzzlekit.cli.progress import showing_progress
from puzzlekit.kernels import warm


@click.command("warm", short_help="Compile the kernels now.")
def command() -> None:
    """Compile the solvers' kernels for this machine now, instead of when a large job first needs them.

    \b
    Example:
      puzzlekit warm
    """
    with showing_progress():
        names = warm()
    click.echo(f"{len(names)} kernels are compiled and cached.")
