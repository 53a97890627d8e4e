import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlekit.errors import InputError
from puzzlekit.formats import (
    Legend,
    read_board,
    read_cells,
    read_lines,
    read_number,
    read_numbers,
    read_parts,
    read_regions,
    read_switch,
    write_parts,
    write_regions,
)

BITS = Legend(numbers=range(2))
NAMES = {"sections": ["regions", "cages"], "settings": ["mod", "torus"]}


@pytest.mark.parametrize(
    "text",
    [
        "mod: 3\ntorus: yes\n10\n01\nregions:\nAA\nAB\ncages:\n3 r1c1 r1c2",
        "Title: Two by two\r\n10/01\r\nMOD = 3\r\nTorus\r\n\r\nRegions\r\naa\r\nAb\r\n# the sums\r\nCages: 3 r1c1 r1c2",
        "regions:,\n7,7\n7,12\ncages:,\n3 r1c1 r1c2\nmod:,3\ntorus：on\nboard:,\n1,0\n0,1",
    ],
)
def test_parts_in_any_order_and_spelling(text):
    parts = read_parts(text, **NAMES)
    assert read_board(parts["board"], BITS).rows == ((1, 0), (0, 1))
    assert read_regions(parts["regions"]) == ((0, 0), (0, 1))
    assert (read_number(parts["mod"]), read_switch(parts["torus"])) == (3, True)
    assert [line for _, line in read_lines(parts["cages"])] == ["3 r1c1 r1c2"]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("10\nmood: 3", "line 2: mood is not a part of this puzzle; did you mean mod"),
        ("regions:\nAA\ncage:\nAB", "line 3: cage is not a setting"),
        ("mod: 3\nmod: 4", "line 2: mod is given twice"),
        ("10\n01\nregions:\nAA\nA\nBB", "line 5: row 2 has 1 cell"),
        ("regions:\nAB\nBA", "line 3: r2c1: region B is in more than one piece"),
    ],
)
def test_errors_name_a_line_of_the_whole_text(text, says):
    with pytest.raises(InputError, match=says):
        read_regions(read_parts(text, **NAMES)["regions"])


def test_written_parts_read_back():
    text = write_parts({"regions": "AA\nAB", "mod": 3, "torus": False, "board": "10\n01", "cages": None})
    parts = {key: part.strip() for key, part in read_parts(text, **NAMES).items()}
    assert parts == {"regions": "AA\nAB", "mod": "3", "board": "10\n01"}


def test_numbers_and_cells():
    assert read_numbers("[1, ２; 30]\n# more of them\n4") == (1, 2, 30, 4)
    assert read_cells("r1c2, R2C1r2c3", (2, 3)) == ((0, 1), (1, 0), (1, 2))


@pytest.mark.parametrize(
    ("read", "says"),
    [
        (lambda: read_numbers("1\n2.5"), "line 2: '2.5' is not a whole number"),
        (lambda: read_number("1", range(2, 9), line=7), "line 7: 1 is out of range"),
        (lambda: read_number("1 2"), "one number"),
        (lambda: read_switch("maybe"), "yes or no"),
        (lambda: read_cells("r0c1", (2, 2)), "off the board"),
        (lambda: read_cells("r1c1x", (2, 2)), "not a cell"),
    ],
)
def test_refusals(read, says):
    with pytest.raises(InputError, match=says):
        read()


@pytest.mark.parametrize("text", ["Star puzzle\nbbc\nabc\naac", "Stars\nB B C\nA B C\nA A C", "bbcabcaac"])
def test_regions_under_a_title(text):
    assert read_regions(text, square=True) == ((0, 0, 1), (2, 0, 1), (2, 2, 1))


def test_case_matters_once_the_alphabet_runs_out():
    assert read_regions("abcdefghijklmn\nopqrstuvwxyzAB")[1][-2:] == (26, 27)


@given(st.integers(1, 8), st.integers(1, 8), st.integers(0, 9999))
def test_written_regions_read_back(random_regions, rows, cols, seed):
    labels = random_regions((rows, cols), seed)
    assert read_regions(write_regions(labels)) == labels


@pytest.mark.parametrize(
    "line",
    [
        "10/01; regions: AA/AB; mod: 3",
        "10/01 regions: aa/ab mod: 3",
        "mod: 3; 10/01; Regions: AA/AB",
        "1;0/0;1;mod:3;regions:A;A/A;B",
        "regions: AA/AB; mod: 3; board: 10/01",
        "# not mod: 4\nOnce with mod: 5\nTitle: not mod: 6\n  mod: 3\n10/01; regions: AA/AB",
    ],
)
def test_parts_may_share_a_line(line):
    parts = read_parts(line, **NAMES)
    assert read_board(parts["board"], BITS).rows == ((1, 0), (0, 1))
    assert (read_regions(parts["regions"]), read_number(parts["mod"])) == (((0, 0), (0, 1)), 3)


def test_a_missing_part_is_named():
    parts = read_parts("10/01", **NAMES)
    assert parts.get("regions") is None
    with pytest.raises(InputError, match="the part regions is missing"):
        parts["regions"]
