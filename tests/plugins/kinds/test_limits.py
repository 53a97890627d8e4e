"""The size limit of each kind is the same in every form, and those of the first release have not fallen."""

import json

import pytest

from puzzlekit import InputError, convert, load
from tests.gallery import BUNDLED

FIRST = dict.fromkeys(["akari", "binairo", "hashi", "hitori", "nonogram", "slitherlink", "star-battle"], 500)
FIRST |= {"kakuro": 200, "sudoku": 25, "futoshiki": 25, "kenken": 16, "skyscrapers": 16}


def test_no_limit_of_the_first_release_has_fallen():
    assert [name for name, side in FIRST.items() if BUNDLED[name].largest < side] == []


def test_a_board_just_past_the_limit_is_refused_by_that_limit(kind):
    side, record = BUNDLED[kind].largest, json.loads(convert(load(kind), "json"))
    record["data"] |= {name: side + 1 for name in ("n", "rows", "cols") if name in record["data"]}
    texts = [json.dumps(record)]
    if kind not in FIRST:
        texts.append(f"https://puzz.link/p?{BUNDLED[kind].puzzlink[0]}/{side + 1}/{side + 1}/")
    for text in texts:
        with pytest.raises(InputError, match=rf"\b{side}\b"):
            load(kind, text)


@pytest.mark.parametrize("name", ["creek", "slant"])
def test_clues_on_corners_reach_the_limit_too(name):
    side = BUNDLED[name].largest
    assert load(name, "\n".join(["." * (side + 1)] * (side + 1))).grid.shape == (side, side)
