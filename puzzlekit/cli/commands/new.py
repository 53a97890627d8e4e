"""The `new` command."""

import click

from puzzlekit.cli.help_format import Command
from puzzlekit.scaffold import new

EXAMPLES = [
    "puzzlekit new my-puzzle",
]


@click.command("new", cls=Command, examples=EXAMPLES, short_help="Start a plugin package.")
@click.argument("name")
def command(name: str) -> None:
    """Write a plugin package in ./NAME, with a small working puzzle, its entry point and its tests."""
    folder = new(name)
    slug = name.lower().replace("_", "-")
    click.echo(f'Wrote {folder}. Next:\n  cd {folder}\n  pip install -e ".[test]"\n  puzzlekit run {slug}\n  pytest')
