import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest

import puzzlekit
from puzzlekit import registry
from puzzlekit.puzzle.options import options_of

DOCS = Path(__file__).parent.parent / "docs"
PAGE = (DOCS / "gallery.md").read_text(encoding="utf-8")
SCRIPT = runpy.run_path(str(DOCS / "draw_gallery.py"))
SECTIONS = {
    title.lower().replace(" ", "-"): text for title, text in re.findall(r"(?ms)^## (.*?)$(.*?)(?=^## |\Z)", PAGE)
}
BUNDLED = {each.name: each.cls for each in registry.entries() if each.source.startswith("puzzlekit_plugins.")}


def test_every_bundled_puzzle_has_a_section():
    assert list(SECTIONS) == list(BUNDLED) != []


@pytest.mark.parametrize("name", SECTIONS)
def test_a_section_has_the_options_and_formats_of_its_puzzle(name):
    kind = BUNDLED[name]
    options, formats = re.search(r"(?s)Options:(.*?)Formats:(.*?)(?:\n\n|\Z)", SECTIONS[name]).groups()
    assert f"```text {name}\n" in SECTIONS[name]
    assert set(re.findall(r"`--([\w-]+)`", options)) >= {option.replace("_", "-") for option in options_of(kind)}
    assert ("Tatham" in formats) == bool(kind.tatham)
    assert re.findall(r"puzz.link's\s`(\w+)`", formats) == list(kind.puzzlink[:1])


def test_every_text_form_is_a_puzzle_with_one_solution():
    puzzles = dict(SCRIPT["entries"]())
    assert len(puzzles) == PAGE.count("```text")
    statuses = {name: puzzlekit.check(puzzle).status for name, puzzle in puzzles.items()}
    assert statuses == dict.fromkeys(puzzles, "unique") | {"lights-out": "multiple"}


def test_the_script_draws_the_pictures_that_the_page_shows(tmp_path):
    SCRIPT["draw"](tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == set(re.findall(r"images/gallery/(.*?)\)", PAGE))
    assert max(int(ElementTree.parse(path).getroot().get("width")) for path in tmp_path.iterdir()) == SCRIPT["WIDEST"]
