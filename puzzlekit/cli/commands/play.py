"""The `play` command."""

import threading
import webbrowser
from collections.abc import Mapping
from itertools import islice
from typing import Any
from urllib.parse import quote, urlencode

import click

from puzzlekit import registry
from puzzlekit.cleaning.notes import Skipped
from puzzlekit.cli import exits, flags
from puzzlekit.cli.request import PuzzleCommand, Request
from puzzlekit.cli.sources import items, noted, read
from puzzlekit.errors import InputError
from puzzlekit.generating.proposals import generating_options
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.options import Option, options_of
from puzzlekit.tasks.recognising import AnyKind

PORT = 8631
EXAMPLES = [
    "puzzlekit play",
    "puzzlekit play lights-out --n 4",
    'puzzlekit play sudoku "123./3412/2143/4321"',
]


class _PlayCommand(PuzzleCommand):
    def options_for(self, kind: type[Puzzle]) -> Mapping[str, Option]:
        return options_of(kind) | generating_options(kind)


@click.command("play", cls=_PlayCommand, examples=EXAMPLES, short_help="Play in the browser.")
@flags.puzzle(required=False)
@flags.source
@click.option(
    "--port", type=flags.Whole(0, 65535), default=PORT, metavar="P", help=f"0 takes a free one. By default, {PORT}."
)
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Where to listen. By default, only this machine.")
@click.option("--no-open", is_flag=True, help="Print the address without opening a browser.")
def command(request: Request | None, port: int, host: str, no_open: bool) -> None:
    """Serve every installed puzzle as a game, until Ctrl-C. With PUZZLE, start on that one.

    INPUT is as for `run`, and holds one puzzle.
    """
    from puzzlekit.web.server import Server, listen

    kinds = registry.puzzles()
    fragment = ""
    if request is not None:
        cls, query = _start(request.kind, request.source, request.options)
        kinds[cls.name] = cls
        fragment = f"#/{quote(cls.name)}?{urlencode(query)}".rstrip("?")
    with listen(host, port) as listener:
        shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        address = f"http://{shown}:{listener.getsockname()[1]}/{fragment}"

        def ready() -> None:
            click.echo(address)
            exits.note("Serving the puzzles at that address. Ctrl-C stops the server.")
            if not no_open:  # on a thread, since a browser in the terminal returns only when it is closed
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

        Server(kinds, host, ready).run([listener])


def _start(cls: type[Puzzle], source: str | None, options: Mapping[str, Any]) -> tuple[type[Puzzle], dict[str, str]]:
    """The first game's kind and query. Without INPUT, options describe a new game if the puzzle can make one."""
    from puzzlekit.generating.proposals import Proposer
    from puzzlekit.tasks.generating import generate
    from puzzlekit.web import catalogue
    from puzzlekit.web.board import Board

    if source is None and not options:
        return cls, {}
    makes = source is None and options.keys() <= generating_options(cls).keys()
    offered = catalogue.offered(cls) if makes else {}
    if makes and catalogue.generates(cls) and options.keys() <= offered.keys():
        Proposer(cls, options)  # so that a bad option is refused here
        if all(value in offered[name].choices for name, value in options.items() if isinstance(value, str)):
            return cls, {name: str(each).lower() if type(each) is bool else str(each) for name, each in options.items()}
    if makes and (catalogue.generates(cls) or not options.keys() <= options_of(cls).keys()):
        puzzle = generate(cls, **options).puzzle
    else:
        with noted(Skipped()):
            first, *others = islice(items(cls, source), 2)
            if others:
                raise InputError(f"the input has a second puzzle at line {others[0].line}; play takes one at a time")
            puzzle = read(cls, first, options)
    return type(puzzle) if cls is AnyKind else cls, {"puzzle": Board(puzzle).to_json()["text"]}
