"""Help that fits the terminal, however narrow."""

from collections.abc import Iterable
from typing import Any

import click

from puzzlekit.cli import terminal

WIDEST = 110


class Formatter(click.HelpFormatter):
    def __init__(self, *_: Any, **__: Any) -> None:
        super().__init__(width=max(16, min(terminal.columns(), WIDEST) - 2))

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        self.write(click.wrap_text(f"Usage: {prog} {args}", self.width, subsequent_indent="  ") + "\n")

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        """A term that is wider than its column has a line to itself, so in a narrow terminal every term has."""
        super().write_dl(list(rows), min(col_max, 20) if self.width >= 56 else 0, col_spacing)

    def write_block(self, title: str, lines: Iterable[str]) -> None:
        """Lines that are to be copied, and so are never wrapped."""
        with self.section(title):
            for line in lines:
                self.write(f"{' ' * self.current_indent}{line}".rstrip() + "\n")


class _Context(click.Context):
    formatter_class = Formatter


class Command(click.Command):
    """Its `examples` close its help."""

    context_class = _Context

    def __init__(self, *args: Any, examples: Iterable[str], **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.examples = list(examples)

    def format_epilog(self, ctx: click.Context, formatter: Any) -> None:
        formatter.write_block("Examples" if self.examples[1:] else "Example", self.examples)
