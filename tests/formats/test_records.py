from dataclasses import dataclass
from itertools import count, islice

import pytest

from puzzlekit import Puzzle
from puzzlekit.formats import Record, split_boards, split_lines
from puzzlekit.formats.records import records

LINK = "https://puzz.link/p?akari/2/2/j"
BANDED = "1234\n3412\n\n2143\n4321"


def found(text, split=split_boards):
    return list(records(text.splitlines(keepends=True), split))


def test_objects_links_and_ids_stand_alone():
    pretty = '{\n "a": [\n{"b": "}"}\n ]\n}'
    text = f'\ufeff# A pack\nLevel one\n{LINK}  # nice\r\n\n2x2:1/1/1/1\n{{"a": 1}}\nThe last one\n{pretty}\n---\n'
    assert found(text) == [(3, LINK), (5, "2x2:1/1/1/1"), (6, '{"a": 1}'), (8, pretty)]


@pytest.mark.parametrize("damaged", ['{"a": [1,', "puzz.lnk/p?akari/2/2/jBad", "7x7e2aBfgi", "7x7#123", "10/01"])
def test_a_damaged_line_is_a_record_and_the_rest_go_on(damaged):
    assert found(f"{LINK}\n{damaged}\n{{}}\n{LINK}") == [(1, LINK), (2, damaged), (3, "{}"), (4, LINK)]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Only words",
        "A title\n\n101\n010\n111\nSource: a toy",
        "10\n\n01\n\n11\n\n00",
        BANDED,
        "12 34\n34 12\n\n21 43\n43 21",
        "# top band\n1234\n3412\n\n2143\n4321",
        "101\n010\n\n111\n000",
        "101\n010\n111\n\n111\n000",
        "10\n01\n\nregions:\nAA\nBB\n\nmod: 3",
        "10/01\nmod: 3",
        "buttons:\n1:2,3\n2:1",
        "AABC\nAABC\nDDBC\nDDBC",
    ],
)
def test_what_could_be_one_puzzle_stays_whole(text):
    assert found(text) == [(1, text)]


@pytest.mark.parametrize(
    "boards",
    [
        ["10/01", "101/01/111", "1 1/0 0"],
        ["10\n01", "\n11\n00", "\n1\n00", "\n01\n01"],
        ["1,,\n,2,\n,,", "\n,,\n,2,\n,,1"],
        ["101\n010", "\n1111\n0000"],
        ["Grid 01\n101\n010", "Grid 02\n111\n000"],
        ["# puzzle 1\n101\n010", "\n# puzzle 2\n111\n000"],
        [BANDED, "\n" + BANDED, "\n" + BANDED],
        ["+--+\n|10|\n|01|\n+--+", "\n+--+\n|10|\n|01|\n+--+"],
        ["10/01; regions: AA/BB", "11/00; regions: aa/bb", "mod: 3; 11/00"],
        ["mod: 3\n10\n01", "\nmod: 4\n11\n00"],
        ["10\n01\nregions:\nAA\nBB", "\n10\n01\nregions:\nAB\nAB"],
    ],
)
def test_what_is_plainly_several_is_split(boards):
    assert [text for _, text in found("\n".join(boards))] == boards


def test_a_puzzle_a_line():
    text = "# Sums\nSend + More = Money\n\nSome harder ones\nA+B\n..1x.Abc..\n"
    assert found(text, split_lines) == [(2, "Send + More = Money"), (5, "A+B"), (6, "..1x.Abc..")]


def test_a_puzzle_a_line_only_if_one_is_seen():
    def split(lines):
        return split_lines(lines, lambda line: len(line.partition(" ")[0]) == 4)

    assert found("10\n1001 Hidden single\n0110", split) == [(1, "10"), (2, "1001 Hidden single"), (3, "0110")]
    assert found("10\n01", split) == [(1, "10\n01")]


def test_the_whole_text():
    assert found("width 2\n\nrows\n1\n\n1", lambda lines: [Record.of(lines)]) == [(1, "width 2\n\nrows\n1\n\n1")]


@pytest.mark.parametrize(
    ("unit", "split"),
    [([LINK], split_boards), (["10/01"], split_boards), (["10", "01", ""], split_boards), (["1001"], split_lines)],
)
def test_a_file_is_not_read_far_ahead(unit, split):
    taken = count()
    lines = (line for _ in islice(taken, 10_000) for line in unit)
    assert len(list(islice(records(lines, split), 50))) == 50
    assert next(taken) < 55


SQUARES, OBLONGS = "12\n21\n\nAA\nBB", "123\n321\n\nAAA\nBBB"


@pytest.mark.parametrize(
    ("example", "texts"),
    [
        (SQUARES, [SQUARES]),
        (OBLONGS, [SQUARES]),
        (SQUARES, [SQUARES, "\n" + OBLONGS, "\n" + OBLONGS]),
        (SQUARES, ["# puzzle 1\n" + SQUARES, "\n# puzzle 2\n" + SQUARES]),
        ("12/21\nAA/BB", ["12/21\nAA/BB", "21/12\nAB/AB"]),
        ("12\n21\n\n3 4", ["12\n21\n\n3 4", "\n12\n21\n\n5"]),
        (BANDED, ["12\n21", "\n21\n12"]),
        ("12\n21\n\nregions:\nAA\nBB", ["12\n21", "\n21\n12"]),
    ],
)
def test_the_default_split_keeps_together_as_many_boards_as_the_example_has(example, texts):
    @dataclass(frozen=True)
    class Written(Puzzle):
        def write(self):
            return example

    assert [text for _, text in found("\n".join(texts), Written.split)] == texts
