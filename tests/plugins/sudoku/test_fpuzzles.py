import json
import logging

import pytest

import puzzlekit as pk
from puzzlekit import render
from puzzlekit_plugins.numbers.sudoku.variants import addresses, lz_string

GRID = [[{} for _ in range(4)] for _ in range(4)]
THERMO = {"size": 4, "grid": GRID, "thermometer": [{"lines": [["R1C1", "R1C2", "R2C3"]]}]}
PACKED = lz_string.packed(json.dumps(THERMO | {"title": "?>~ÿ" * 9}))
DRAWINGS = {
    "line": [{"lines": [["R1C1", "R2.5C2.5"]], "outlineC": "#FF0000", "width": 0.2}],
    "circle": [{"cells": ["R1C1", "R1C2"], "baseC": "#000000", "width": 0.3, "height": 0.3, "value": "7"}],
    "rectangle": [{"cells": ["R3C3"], "width": 0.9, "height": 0.3, "angle": 45}],
    "text": [{"cells": ["R0C2"], "value": "<b>&"}],
    "cage": [{"cells": ["R4C1", "R4C2"], "value": "A"}, {"value": "note: https://example.org/p?a/3/3"}],
}


def written(puzzle):
    return addresses.document_in(pk.convert(puzzle, "fpuzzles"))


@pytest.mark.parametrize(
    ("text", "packed"),  # as lz-string 1.5.0 packs them
    [
        ("a", "IZA="),
        ("aaaaaaaaaaab", "IY14EZA="),
        ('{"size":4,"title":"数独 ✓ 😀"}', "N4IgzglgXgpiBcAWANCALhNAbO8SAdTQG6cACQZHJjBeDcAA9kAXyA=="),
    ],
)
def test_packing_is_that_of_lz_string(text, packed):
    assert lz_string.packed(text) == packed
    assert lz_string.unpacked(packed.rstrip("="), 100) == text


@pytest.mark.parametrize(
    "link",
    [
        f"https://www.f-puzzles.com/?load={PACKED}",
        f"<f-puzzles.com/?load={PACKED.replace('+', '%2B')}&solve=1>",
        f"https://f-puzzles.com/?load={PACKED.replace('+', ' ')}",
        f"https://sudokupad.app/fpuzzles{PACKED}?setting-nogrid=1",
        f"https://sudokupad.app/fpuz{PACKED.replace('/', '%2F')}",
        f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{PACKED}",
    ],
    ids=range(6),
)
def test_each_form_of_link_names_its_kind(link):
    assert [mark.rule for mark in pk.load(link).variants] == ["heading", "thermo"]
    assert list(pk.load_all("sudoku", link)) == [pk.load("sudoku", link)]


def test_links_in_a_file_may_be_wrapped_or_stand_among_words_and_boards():
    link = f"https://www.f-puzzles.com/?load={PACKED}"
    wrapped = "\n".join(link[at : at + 72] for at in range(0, len(link), 72))
    text = f"name,link\nFirst one,{link}\nTry [this]({link}).\n\n{wrapped}\n\n"
    text += f"1.../..../..../....\n{json.dumps(THERMO, indent=1)}"
    assert [len(each.variants) for each in pk.load_all("sudoku", text)] == [2, 2, 2, 0, 1]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("https://sudokupad.app/sclN4IgzglgXgpiBcBOANCALhNAbO8QGE", "scl links describe a drawing"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRNb", "Penpa"),
        ("https://sudokupad.app/3q8xk1", "short ID"),
        ("https://f-puzzles.com/?id=yy3b7abc", "short ID"),
        (f"https://f-puzzles.com/?load={PACKED[:60]}", "cut short"),
        ("https://f-puzzles.com/?load=N4Ig*", "damaged"),
        (f"https://f-puzzles.com/?load={lz_string.packed('[1]')}", "square grid"),
        (f"https://f-puzzles.com/?load={lz_string.packed('[' * 9000)}", "nested"),
        (THERMO | {"lockout": [{"lines": []}]}, "'lockout'"),
        (THERMO | {"negative": ["arrow"]}, "'negative arrow'"),
        (THERMO | {"size": 9}, "size 9"),
        (THERMO | {"odd": [{"cell": "R5C1"}]}, "r5c1, which is off the board"),
        (THERMO | {"odd": ["R1C1"]}, "odd"),
        (THERMO | {"antiknight": "no"}, "true or false"),
        (THERMO | {"sandwichsum": [{"cell": "R0C1", "value": "<5"}]}, "not a whole number"),
        (THERMO | {"xv": [{"cells": ["R1C1", "R1C2"], "value": "XV"}]}, "neither X nor V"),
        (THERMO | {"text": [{"cells": ["R99C1"]}]}, "near the board"),
    ],
    ids=lambda each: str(each)[-20:],
)
def test_what_cannot_be_read_is_refused_with_the_reason(source, words):
    with pytest.raises(pk.InputError, match=words):
        pk.load("sudoku", source)


def test_a_small_link_that_unpacks_to_gigabytes_is_refused():
    # After the first letter, each code is the newest word, which is one letter longer than the last.
    codes = "".join(f"{code:0{code.bit_length()}b}"[::-1] for code in range(4, 60_000))
    bits = "00" + f"{ord('a'):08b}"[::-1] + codes
    packed = "".join(lz_string._ALPHABET[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6))
    with pytest.raises(pk.InputError, match="unpacks to more than the limit"):
        pk.load(f"https://f-puzzles.com/?load={packed}")


def test_drawings_and_words_are_kept_and_noted_but_not_applied(caplog):
    words = {
        "title": '<i>"A\x1b[2J"</i> \ud83d',
        "author": "é; odd: r1c1",
        "ruleset": "See https://puzz.link/p?a/3/3\n#2",
    }
    document = {"size": 4, "grid": [[{"c": "#A8A8A8"}, {}, {}, {}], *GRID[1:]], **DRAWINGS, **words}
    with caplog.at_level(logging.WARNING):
        puzzle = pk.load("sudoku", document)
    assert "were not applied" in caplog.text
    assert pk.count(puzzle).count == 288
    assert written(puzzle) == document | {"title": words["title"].replace("\ud83d", "\ufffd")}
    assert list(pk.load_all("sudoku", f"{pk.convert(puzzle)}\n\n{pk.convert(puzzle, 'json')}")) == [puzzle] * 2
    svg = render.svg(scene := pk.scene_of(puzzle))
    assert "&lt;b&gt;&amp;" in svg
    assert "pk-red-line" in svg
    assert "<i>" not in svg
    assert "\x1b" not in render.text(scene)


def test_a_rule_that_f_puzzles_lacks_is_written_with_a_drawing_that_is_not_read_back():
    puzzle = pk.load("sudoku", "..../..../..../....; renban: r1c1 r1c2")
    document = written(puzzle)
    assert document["line"][0]["lines"] == document["renban"][0]["lines"] == [["R1C1", "R1C2"]]
    assert pk.load("sudoku", document) == puzzle
    del document["renban"]
    assert [mark.rule for mark in pk.load("sudoku", document).variants] == ["drawn-line"]


def test_only_givens_are_read_from_a_game_in_progress(caplog):
    grid = [[{"value": 1, "given": True}, {"value": 2}, {"centerPencilMarks": [3]}, {}], *GRID[1:]]
    assert pk.load("sudoku", {"grid": grid}) == pk.load("sudoku", "1.../..../..../....")
    assert "player entered" in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "1.../..../..../...2; diagonal: yes",
        "....../....../....../....../....../.....1; boxes: 3x2",
        "regions: AAAB/ABBB/CCDD/CCDD",
        "cages: AABB/CCDD/EEFF/GGHH; sums: A=3 B=7 C=7 D=3 E=3 F=7 G=7 H=3",
    ],
)
def test_the_classic_forms_go_there_and_back(text):
    puzzle = pk.load("sudoku", text)
    assert pk.load(pk.convert(puzzle, "fpuzzles")) == puzzle


@pytest.mark.parametrize("form", ["tatham", "puzzlink"])
def test_a_format_that_would_lose_a_rule_is_refused(form):
    with pytest.raises(pk.InputError, match="cannot hold the rule thermo"):
        pk.convert(pk.load("sudoku", THERMO), form)


def test_published_puzzles_have_their_published_solutions(corpus):
    for record in map(json.loads, (corpus / "sudoku" / "variants.jsonl").read_text("utf-8").splitlines()):
        result = pk.check(pk.load(record["link"]))
        assert (result.status, "".join(map(str, result.solution["cells"].ravel()))) == ("unique", record["solution"])


def test_older_links_give_a_parity_in_the_cell():
    puzzle = pk.load("sudoku", {"grid": [[{"parity": "Odd"}, {"parity": "Even"}, {}, {}], *GRID[1:]]})
    assert puzzle == pk.load("sudoku", "..../..../..../....; odd: r1c1; even: r1c2")
