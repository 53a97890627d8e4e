"""Public puzzles with known answers, and pzprjs's boards labelled with the rule that they break."""

import json
import re

import numpy as np
import pytest

from puzzlekit import InputError, check, convert, load
from puzzlekit.tasks.results import solution_json

KINDS = {
    "slitherlink": "slither",
    "nonogram": "nonogram",
    "akari": "lightup",
    "star-battle": "starbattle",
    "hitori": "hitori",
    "hashi": "hashikake",
}
SENTENCES = {
    "lnBranch|lnCross": "does not branch",
    "lnDeadEnd": "does not stop",
    "nmLineNe": "of the sides",
    "lnPlLoop": "one loop",
    "nmAkariNe": "beside it",
    "akariDup": "at most one bulb",
    "ceDark": "is lit",
    "starAround": "touch",
    "bkStar..": "the region",
    "lnStarNe": "row",
    "csAdjacent": "not both shaded",
    "cuDivideRB": "one piece",
    "nmDupRow": "shows at most one",
    "nmLine[GL]t": "the island at",
    "lcDivided": "all joined",
    "brNo.*": "",
}


def listed(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("name", ["slitherlink", "nonogram", "hitori", "akari", "binairo", "hashi"])
def test_game_ids_have_their_known_solutions(corpus, name):
    for entry in listed(corpus / "tatham" / f"{name}.jsonl"):
        puzzle = load(name, entry["id"])
        result = check(puzzle, timeout=30)
        assert result.status == "unique"
        assert entry["solution"] in (solution_json(result.solution), {})
        assert puzzle.to_tatham().description == entry["id"].partition(":")[2]


@pytest.mark.parametrize("name", ["slitherlink", "hitori", "akari"])
def test_published_links_are_unique(corpus, name):
    links = [entry["url"] for entry in listed(corpus / "puzzlink" / "published.jsonl") if entry["puzzle"] == name]
    assert {check(load(name, link), timeout=30).status for link in links} == {"unique"}


def test_non_files_give_their_goals(corpus):
    texts = [path.read_text("utf-8") for path in (corpus / "nonogram").glob("*.non")]
    assert texts
    for text in texts:
        result = check(load("nonogram", text), timeout=30)
        assert result.status == "unique"
        assert "".join(map(str, result.solution["cells"].ravel())) == re.search('goal "?([01]+)', text)[1]


def position(name, linked, saved):
    """The puzzle and the answer in a pzprv3 file, which ends with the player's marks and may alter the clues."""
    rows, cols = (linked.n, linked.n) if name == "star-battle" else (linked.rows, linked.cols)
    lines = [line.split() for line in saved.removesuffix("/").split("/")[4:]]

    def marked(part, shape):
        return np.array(part or np.zeros(shape), dtype=float).clip(0).astype(int)

    if name in ("slitherlink", "hashi"):
        puzzle = load(name, "\n".join(map(" ".join, lines[:rows]))) if lines else linked
        first, second = lines[rows : 2 * rows], lines[2 * rows :]
        if name == "slitherlink":
            return puzzle, {"vertical": marked(first, (rows, cols + 1)), "horizontal": marked(second, (rows + 1, cols))}
        land = np.array([[(r, c) in puzzle.islands for c in range(cols)] for r in range(rows)])
        right, down = marked(first, (rows, cols - 1)), marked(second, (rows - 1, cols))
        return puzzle, {"right": np.pad(right, ((0, 0), (0, 1))) * land, "down": np.pad(down, ((0, 1), (0, 0))) * land}
    cells = [[int(mark == "#") for mark in line[-cols:]] for line in lines[-rows:]]
    return linked, {"cells": marked(cells, (rows, cols))}


@pytest.mark.parametrize("name", KINDS)
def test_labelled_boards_are_judged_as_labelled(corpus, name):
    entries = json.loads((corpus / "puzzlink" / "labelled-boards.json").read_text("utf-8"))
    (entry,) = (entry for entry in entries if entry["pid"] == KINDS[name])
    linked = load(name, entry["url"])
    assert convert(linked, "puzzlink").split("/")[4:] == entry["url"].split("/")[4:]
    for board in entry["boards"]:
        _, kind, rows, cols, *rest = board["pzprv3"].split("/")
        if rest[:1] == ["f"]:
            with pytest.raises(InputError, match="variant"):
                load(name, f"https://puzz.link/p?{kind}/f/{cols}/{rows}/")
            continue
        puzzle, answer = position(name, linked, board["pzprv3"])
        verdict = check(puzzle, answer=answer)
        assert verdict.status == ("wrong" if board["error"] else "correct")
        if board["error"]:
            (words,) = (words for label, words in SENTENCES.items() if re.fullmatch(label, board["error"]))
            assert any(words in sentence for sentence in verdict.broken)
