from puzzlekit import registry
from puzzlekit.web import playing
from puzzlekit.web.requests import RequestBody


def test_buttons_that_were_left_alone_are_never_hinted_as_presses():
    kind = registry.puzzle_class("lights-out")
    assert playing.hint(kind, RequestBody({"text": "010/111/010", "entries": []}))["moves"] == [(4, 1)]
    assert playing.hint(kind, RequestBody({"text": "010/111/010", "entries": [[4, 1]]}))["moves"] == []


def test_each_step_of_a_hint_has_its_own_marks():
    text = "001060802020000006000204300697000400150093068083006009008657000700000050509012687"
    reply = playing.hint(registry.puzzle_class("sudoku"), RequestBody({"text": text, "entries": []}))
    assert len(reply["pictures"]) == len(reply["titles"]) > 1
    assert all("pk-strike" in marks and "pk-numbering" in marks for marks in (reply["marks"], reply["pictures"][0]))
    assert reply["pictures"][-1] != reply["pictures"][0]
