from puzzlekit import registry
from puzzlekit.web import playing
from puzzlekit.web.requests import RequestBody


def test_buttons_that_were_left_alone_are_never_hinted_as_presses():
    kind = registry.puzzle_class("lights-out")
    assert playing.hint(kind, RequestBody({"text": "010/111/010", "entries": []}))["moves"] == [(4, 1)]
    assert playing.hint(kind, RequestBody({"text": "010/111/010", "entries": [[4, 1]]}))["moves"] == []
