import json
import random

import pytest

from puzzlekit import InputError, Model, convert, load
from puzzlekit.formats.records import records
from puzzlekit_plugins import limits
from puzzlekit_plugins.classics.lights_out import LightsOut

WIRED = "110\nbuttons:\nA: r1c1 r1c2\nB: r1c3\n"
FORMS = [
    ("[1 0 1; 0 1 0]", "101/010"),
    ("A = [1, 0;\n     0, 1];", "10/01"),
    ("mod: 3  # three states\n10\n02", "mod: 3\n10\n02"),
    ("On a torus\ntorus: yes\n10\n01", "torus: yes\n10\n01"),
    ("1,0,\n0,1,", "10/01"),
    ("1,1,\n1,1,", "11/11"),
    ("1;0;1;\n0;1;1;\n;;;", "101/011"),
    ("TRUE,FALSE\nFALSE,TRUE", "10/01"),
    ("on,on\non,off", "11/10"),
    ("1 0 1 1", "1011"),
    ("Level 1 (mod 3)\nmod: 3\n12\n0~", "mod: 3\n12/0~"),
    ("10\n01\nTarget\n11\n11", "10/01\ntarget: 11/11"),
    ("torus\npattern: neighbors\n10\n01", "torus: yes\npattern: 0,1,0/1,0,1/0,1,0\n10/01"),
    ('110\nbuttons:,,\n"A: 2,1",,\nB:,3,', WIRED),
    ("110\nbuttons:\nA → [1, 2]  # both\nB -> {r1c3}", WIRED),
    ("3x3c:d074191345d1644c17058,798", "011/110/011"),
]


def read(text):
    return [load(LightsOut, record.text) for record in records(text.splitlines(), LightsOut.split)]


@pytest.mark.parametrize(("text", "meant"), FORMS)
def test_what_a_text_means(text, meant):
    assert read(text) == [load(LightsOut, meant)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,0,\n0,1,\n1,1,", "empty row or column"),
        ("\t1\t0\n\t0\t1\n\t1\t1", "empty row or column"),
        ("1,1,1\n1,1,1\n,,", "empty row or column"),
        ("1,1,\n1,1,\n,,", "empty row or column"),
        ("101 010 101", "one row or several"),
        ("1 0 1; 0 1 0", "one row or several"),
        ("#1\n10\n01", "line 1.*a title or a row"),
        ("https://example.org/lights?level=3", "only links of puzz.link"),
        ("1101\nRed button: 1 2\nBlue button: 2 3", "line 2.*write buttons:"),
        ("Start\n10\n01\nGoal\n11\n11", "goal is not a part"),
        *((f"1101\nbuttons:\nA: {word}", "line 3.*is not a light") for word in ("r1c1r1c2", "()", "0001", "(1,2)")),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def stored(**data):
    return load(LightsOut, json.dumps({"format": "puzzlekit", "version": 1, "puzzle": "lights-out", "data": data}))


def test_json_has_one_meaning_whatever_its_order():
    buttons = [["R1C1", [[0, 1], [0, 0]]]]
    puzzle = stored(lights=[[1, 1, 0, 0]], holes=[[0, 3], [0, 2], [0, 3]], buttons=buttons)
    assert puzzle == load(LightsOut, "11~~", buttons="r1c1: 1 2")


@pytest.mark.parametrize("name", ["", "a:b", "mod", "b board", "a\nb", " a", "\x1b[2J"])
def test_a_name_that_text_cannot_hold_is_refused(name):
    with pytest.raises(InputError, match="cannot be called"):
        stored(lights=[[1]], buttons=[[name, [[0, 0]]]])


@pytest.mark.parametrize(("limit", "text"), [("HOLES", "~~1"), ("FLIP_CELLS", "2x1:f,c")])
def test_just_past_a_limit(monkeypatch, limit, text):
    monkeypatch.setattr(limits, limit, 2)
    assert read(text)
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match="limit of 1"):
        read(text)


PIECES = [*'0123#.~ \t\n,;:/|"[]-Ax→', "", "", "r1c2", "\nmod: 3\n", "\ntarget:\n", "\nbuttons:\n", "\npattern: "]


def mutated(chance, text):
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(text))
        text = text[:at] + chance.choice(PIECES) + text[at + chance.randint(0, 2) :]
    return text


@pytest.mark.slow
def test_damaged_text_is_refused_or_gives_a_puzzle_that_reads_back():
    chance, accepted = random.Random(1), 0
    seeds = [*(text for text, _ in FORMS), convert(load(LightsOut, WIRED), "json")]
    for _ in range(1500):
        try:
            puzzles = read(mutated(chance, chance.choice(seeds)))
        except InputError:
            continue
        accepted += 1
        for puzzle in puzzles:
            assert read(convert(puzzle, "text")) == read(convert(puzzle, "json")) == [puzzle]
            puzzle.declare(Model())
    assert accepted > 100
