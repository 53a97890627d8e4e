"""Follow the tutorial as a reader does: save its code, type its commands, and expect what it shows."""

import re
from pathlib import Path

import pytest

from puzzlekit import Puzzle
from tests.terminal import Terminal, commands

DOCS = Path(__file__).parent.parent / "docs"
PAGE = (DOCS / "writing-a-puzzle.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_tutorial_leads_to_an_installed_plugin(tmp_path):
    terminal = Terminal(tmp_path)
    for language, block in re.findall(r"^```(python|console)\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE):
        if language == "console":
            for command, shown in commands(language, block):
                terminal.type(command, shown)
        elif named := re.match(r"# (\S+\.py)\n", block):
            (terminal.folder / named[1]).write_text(block, encoding="utf-8")
        else:
            with (tmp_path / "mosaic.py").open("a", encoding="utf-8") as file:
                file.write(block + "\n")
    assert len((tmp_path / "mosaic.py").read_text(encoding="utf-8").strip().splitlines()) <= 25
    assert (tmp_path / "mosaic.svg").read_text(encoding="utf-8").startswith("<svg")
    assert terminal.env["PYTHONPATH"].endswith(".whl")


def test_the_table_has_every_member_of_a_puzzle():
    table = (
        (DOCS / "puzzle-class.md")
        .read_text(encoding="utf-8")
        .partition("## Every member")[2]
        .partition("## Options")[0]
    )
    listed = {name for row in re.findall(r"^\| (`.*?) \|", table, re.MULTILINE) for name in re.findall(r"`(\w+)", row)}
    assert listed == {name for name in (*vars(Puzzle), *Puzzle.__annotations__) if not name.startswith("_")}
