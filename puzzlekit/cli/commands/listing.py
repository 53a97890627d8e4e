"""The `list` command."""

import json
from contextlib import nullcontext
from typing import Any

import click

from puzzlekit.cli import flags
from puzzlekit.cli.help_format import Command, Formatter
from puzzlekit.render.characters import harmless
from puzzlekit.tasks.inventory import installed

EXAMPLES = [
    "puzzlekit list",
]


@click.command("list", cls=Command, examples=EXAMPLES, short_help="List the puzzles and backends.")
@flags.as_json("Print one line of JSON.")
def command(as_json: bool) -> None:
    """List the installed puzzles by family, and the backends, where each came from, and why any is unavailable."""
    found = installed()
    if as_json:
        click.echo(json.dumps(found))
        return
    formatter = Formatter()
    for role, plugins in found.items():
        for package in dict.fromkeys(plugin["package"] for plugin in plugins):
            title = "Broken plugins" if role == "broken" else role.capitalize()
            with formatter.section(harmless(f"{title} from {package}")):
                _write_families(formatter, [plugin for plugin in plugins if plugin["package"] == package])
    click.echo(formatter.getvalue(), nl=False)


def _write_families(formatter: Formatter, plugins: list[dict[str, Any]]) -> None:
    for family in sorted({plugin.get("family", "") for plugin in plugins}):
        rows = [_row(plugin) for plugin in plugins if plugin.get("family", "") == family]
        with formatter.section(harmless(family.capitalize())) if family else nullcontext():
            formatter.write_dl(rows)


def _row(plugin: dict[str, Any]) -> tuple[str, str]:
    choices = [f"{key}: {', '.join(spec)}" for key, spec in plugin.get("options", {}).items() if isinstance(spec, list)]
    about = plugin["summary"] + "".join(f" ({each})" for each in choices)
    about += f" (also {', '.join(names)})" if (names := plugin.get("known_as")) else ""
    about = f"Unavailable: {plugin['reason']}" if plugin["reason"] else about
    return harmless(plugin["name"]), harmless(about)
