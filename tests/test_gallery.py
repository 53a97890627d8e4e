import re
import runpy
from xml.etree import ElementTree

import pytest

import puzzlekit
from puzzlekit.pencil.typing_guide import typing_guide
from tests.gallery import BUNDLED, DOCS, FURTHER

SCRIPT = runpy.run_path(str(DOCS / "draw_gallery.py"))


def test_the_pages_are_what_the_plugins_say():
    stale = [path.name for path, text in SCRIPT["pages"]().items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "run python docs/draw_gallery.py"


def test_every_bundled_puzzle_is_on_the_page_of_its_family():
    shown = re.findall(r"```text (\S+)", "".join(path.read_text("utf-8") for path in (DOCS / "gallery").iterdir()))
    assert sorted(shown) == sorted(BUNDLED)


@pytest.mark.parametrize(("name", "text"), FURTHER)
def test_every_further_text_form_is_a_puzzle_with_one_solution(name, text):
    assert puzzlekit.check(puzzlekit.load(name, text)).status == "unique"


def test_a_picture_fits_beside_its_solution():
    drawn = SCRIPT["pictures"](BUNDLED["nonogram"]).values()
    assert [int(ElementTree.fromstring(svg).get("width")) for svg in drawn] == [SCRIPT["WIDEST"]] * 2


def test_the_fields_say_how_a_puzzle_is_typed():
    assert typing_guide(BUNDLED["akari"])[1:] == [("0 to 4", "clues"), (".", "nothing")]
    assert typing_guide(BUNDLED["lits"])[0] == ("the board", "a letter for each cell's room")
    assert typing_guide(BUNDLED["sudoku"]) == []
