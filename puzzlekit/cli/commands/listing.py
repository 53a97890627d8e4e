"""The `list` command."""

import json
import sys

import click

from puzzlekit.cli import arguments
from puzzlekit.tasks.inventory import installed


@click.command("list", short_help="List the puzzles and backends.")
@arguments.as_json
def command(as_json: bool) -> None:
    """List the installed puzzles and backends, where each came from, and why any is unavailable.

    \b
    Example:
      puzzlekit list
    """
    found = installed()
    if as_json:
        click.echo(json.dumps(found))
        return
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console(width=None if sys.stdout.isatty() else 160)
    for title, plugins in found.items():
        table = Table(box=None, pad_edge=False)
        table.add_column(title.capitalize(), no_wrap=True)
        table.add_column("")
        table.add_column("From", style="dim", overflow="fold")
        for plugin in plugins:
            about = f"Unavailable: {plugin['reason']}" if plugin["reason"] else plugin["summary"]
            table.add_row(Text(plugin["name"]), Text(about), Text(plugin["package"]))
        if plugins:
            console.print(table, "")
