import re
from pathlib import Path

import pytest

from puzzlekit.testing.plugin_lint import FLAGS
from tests.public.surface import LISTS, extended, flags, python

DOCS = " ".join(page.read_text(encoding="utf-8") for page in (Path(__file__).parents[2] / "docs").rglob("*.md"))


@pytest.mark.parametrize("path", LISTS, ids=lambda path: path.name)
def test_what_is_public_is_what_is_listed(path):
    listed, found = set(path.read_text(encoding="utf-8").splitlines()), set(LISTS[path]())
    gone = listed - found
    assert gone == extended(gone, found), "these were released, so each must keep working"
    assert not found - listed, "these would be public for ever; if that is meant, run python -m tests.public.surface"


def test_the_puzzle_kit_knows_every_flag_that_would_hide_an_option():
    lines = [
        line
        for line in flags()
        if not line.startswith(("puzzlekit linsolve", "puzzlekit publish", "puzzlekit --version"))
    ]
    # A later flag gives way to a puzzle's own option.
    later = {"needless", "stats", "summary", "technique", "clues", "symmetry", "picture"}
    assert set(FLAGS.split()) | later == {
        flag.replace("-", "_") for line in lines for flag in re.findall(r"--([\w-]+)", line)
    }


def test_every_public_name_and_flag_is_documented():
    names = {line.partition("(")[0].rpartition(".")[2] for line in python()}
    names |= {flag for line in flags() for flag in re.findall(r"--[\w-]+", line)}
    words = set(re.findall(r"--[\w-]+|\w+", DOCS))
    assert sorted(names - words - {"results[0]"}) == []
