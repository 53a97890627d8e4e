import re

import pytest

import puzzlekit as pk
from puzzlekit import registry, render
from puzzlekit.puzzle.scene import sketch_of
from puzzlekit.tasks.viewing import scene_of

KILLER = "cages: AABB/CCDD/EEFF/GGHH; sums: A=3 B=7 C=7 D=3 E=3 F=7 G=7 H=3"


def captions(puzzle):
    return " ".join(sketch_of(scene_of(puzzle)).captions)


@pytest.mark.parametrize(
    ("name", "text", "options", "says"),
    [
        ("sudoku", None, {"n": 4, "diagonal": True}, "marked diagonal"),
        ("sudoku", KILLER, {}, "dashed cage"),
        ("binairo", None, {"n": 4, "distinct": True}, "No two rows"),
        ("futoshiki", ". | .\n-   -\n. | .", {"adjacent": True}, "differ by 1"),
        ("hashi", "3.3", {"bridges": 3}, "at most 3"),
        ("lights-out", None, {"n": 3, "mod": 3}, "2 goes back to 0"),
        ("lights-out", None, {"n": 3, "torus": True}, "edges are joined"),
        ("lights-out", None, {"n": 3, "pattern": "square"}, "all eight"),
        ("lights-out", None, {"n": 3, "pattern": "000/011/000"}, "000/011/000"),
        ("lights-out", None, {"n": 3, "target": "010/111/010"}, "the target"),
        ("lights-out", "11", {"buttons": "r1c1: 1; r1c2: 1 2"}, "r1c2: r1c1 r1c2"),
        ("fill-in", "??*?=???", {"digits": "1-6"}, "digits are 1-6"),
        ("fill-in", "?+?=?", {"repeats": True}, "more than once"),
        ("alphametic", "AB+C=DE", {"leading_zeros": True, "base": 12}, "start with a zero"),
        ("alphametic", "A?+B=CD", {}, "A blank is any digit"),
    ],
)
def test_a_variant_states_its_rule_and_its_picture_is_still_an_answer(name, text, options, says):
    puzzle = pk.load(name, text, **options)
    assert says in captions(puzzle)
    assert not captions(pk.load(name))
    assert pk.check(puzzle, answer=render.text(scene_of(puzzle, pk.solve(puzzle).solution))).status == "correct"


def test_the_printed_rules_name_no_size_flag_or_variant():
    bundled = [each.cls for each in registry.entries() if each.source.startswith("puzzlekit_plugins.")]
    assert bundled
    assert [kind.name for kind in bundled if re.search(r"\bn\b|--|jigsaw|adjacent|Some ", kind.__doc__)] == []
