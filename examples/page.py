"""Put measured figures on an example's page."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

from puzzlekit.tasks.report import hardware

MARKED = re.compile(r"(?<=<!-- measured -->\n).*(?=<!-- end of measured -->)", re.DOTALL)
MEDIANS = "Times are medians of up to seven runs of `compare`, after a warm-up."


class Page:
    """The README.md and chart.svg beside a script, and that script's command line."""

    def __init__(self, script: str, description: str | None) -> None:
        self._home = Path(script).parent
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("folder", nargs="?", type=Path, default=self._home, help="where to write; by default, here")
        parser.add_argument("--quick", action="store_true", help="measure only small cases")
        arguments = parser.parse_args()
        self._folder: Path = arguments.folder
        self.quick: bool = arguments.quick

    def write(self, chart: str, *tables: Sequence[Sequence[str]], method: str = MEDIANS) -> None:
        """Each table is its headings and then its rows."""
        method = f"{method}\nMeasured on {hardware()}.\n"
        figures = "\n".join([*map(_markdown, tables), method])
        text = (self._home / "README.md").read_text(encoding="utf-8")
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / "README.md").write_text(MARKED.sub(lambda _: f"\n{figures}\n", text), encoding="utf-8")
        (self._folder / "chart.svg").write_text(chart, encoding="utf-8")
        print(figures, end="")


def _markdown(table: Sequence[Sequence[str]]) -> str:
    headings, *rows = table
    rule = ["---"] + ["---:"] * (len(headings) - 1)
    return "".join(f"| {' | '.join(cells)} |\n" for cells in (headings, rule, *rows))
