"""Published puzzles with their answers, and answers that the checker of puzz.link has labelled right or wrong."""

import json

import pytest

from puzzlekit import check, convert, load
from tests.gallery import BUNDLED

SMALLEST = 6
"""How many puzzles of each kind are solved. Of the rest, every fourth is read and has its answer judged."""


def listed(path, **wanted):
    entries = map(json.loads, path.read_text("utf-8").splitlines()) if path.exists() else []
    return [entry for entry in entries if wanted.items() <= entry.items()]


def test_every_labelled_kind_is_bundled(corpus):
    assert {entry["puzzle"] for entry in listed(corpus / "puzzlink" / "labelled-kinds.jsonl")} <= BUNDLED.keys()


def test_labelled_answers_are_judged_as_labelled(corpus, kind):
    entries = listed(corpus / "puzzlink" / "labelled-kinds.jsonl", puzzle=kind)
    if not entries:
        pytest.skip("the boards of this kind are in another file, or there are none")
    for entry in entries:
        status = check(load(kind, entry["link"]), answer=entry["answer"]).status
        assert status == ("correct" if entry["right"] else "wrong"), entry


def test_published_puzzles_read_back_and_have_their_answers(corpus, kind):
    entries = listed(corpus / "kinds" / f"{kind}.jsonl")
    for entry in entries[::4]:
        puzzle = load(kind, entry["link"])
        assert load(kind, convert(puzzle, "puzzlink")) == load(kind, convert(puzzle, "text")) == puzzle
        assert check(puzzle, answer=entry["answer"]).status == "correct", entry["id"]
    for entry in entries[:SMALLEST]:
        result = check(load(kind, entry["link"]), timeout=30)
        assert result.status == "multiple" or result.to_json()["solutions"] == [entry["answer"]], entry["id"]


def test_the_links_of_setters_are_unique(corpus, kind):
    for entry in listed(corpus / "puzzlink" / "published-kinds.jsonl", puzzle=kind):
        assert check(load(kind, entry["url"]), timeout=30).status == "unique", entry["url"]
