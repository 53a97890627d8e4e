"""The page on drawing must show what the code draws."""

import re
import runpy
from pathlib import Path

from puzzlekit.puzzle.looks import LOOKS

DOCS = Path(__file__).parents[2] / "docs"


def test_the_table_of_looks_has_every_figure_in_order_with_its_character():
    section = (DOCS / "drawing.md").read_text(encoding="utf-8").partition("## Looks")[2].partition("## ")[0]
    rows = re.findall(r"(?m)^\| (`.*?) \| (.*?) \|", section)
    listed = [pair for names, shown in rows for pair in zip(names.split(), shown.split(), strict=True)]
    assert listed == [(f"`{name}`", look.character) for name, look in LOOKS.items() if look.figure]


def test_the_script_draws_the_pictures_that_the_page_shows(tmp_path):
    runpy.run_path(str(DOCS / "draw_scenes.py"))["draw"](tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in (DOCS / "images/drawing").iterdir()}
