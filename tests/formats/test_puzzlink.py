import json
import random
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlekit.errors import InputError
from puzzlekit.formats import Link, puzzlink
from puzzlekit.formats.addresses import is_link
from puzzlekit.formats.regions import canonical
from puzzlekit.model.places import Cell

SHAPES = st.tuples(st.integers(1, 9), st.integers(1, 9))
SEEDS = st.integers(0, 9999)
CODECS = [
    (puzzlink.read_numbers, puzzlink.write_numbers, [-1, 0, 15, 16, 255, 256, 4095, 4096, 8192, 12240, 77776]),
    (puzzlink.read_small_numbers, puzzlink.write_small_numbers, [-1, 0, 1, 2, 3, 4]),
    (puzzlink.read_base36, puzzlink.write_base36, [-1, 1, 16, 35, 36, 255]),
]


@given(SHAPES, SEEDS, st.sampled_from(CODECS))
def test_cells_read_back_but_not_when_cut_or_extended(random_rows, shape, seed, codec):
    read, write, values = codec
    rows = random_rows(shape, seed, values)
    body = write(rows, unknown=-1)
    assert read(body, shape, unknown=-1).rows == rows
    for damaged in filter(None, [body[:-1], body + "1"]):
        with pytest.raises(InputError):
            read(damaged, shape, unknown=-1)


@given(SHAPES, SEEDS)
def test_regions_read_back(random_regions, shape, seed):
    labels = random_regions(shape, seed)
    assert puzzlink.take_regions(puzzlink.write_regions(labels) + "rest", shape) == (labels, "rest")


@given(SHAPES, SEEDS)
def test_run_clues_read_back(random_rows, shape, seed):
    def runs(lines):
        return tuple(tuple(len(list(run)) for value, run in groupby(line) if value) for line in lines)

    picture = random_rows(shape, seed, [1])
    rows, cols = runs(picture), runs(zip(*picture, strict=True))
    assert puzzlink.read_run_clues(puzzlink.write_run_clues(rows, cols), shape) == (rows, cols)


@given(SHAPES, SEEDS)
def test_signs_read_back(random_rows, shape, seed):
    marks = random_rows(shape, seed, [0, 1, 2, 3])
    signs = [
        (Cell(row, col), Cell(row + mark % 2, col + 1 - mark % 2))[:: 1 if mark < 2 else -1]
        for row in range(shape[0] - 1)
        for col in range(shape[1] - 1)
        if (mark := marks[row][col]) is not None
    ]
    assert puzzlink.read_signs(puzzlink.write_signs(signs, shape), shape) == tuple(sorted(signs))


@given(SHAPES, SEEDS)
def test_sums_read_back(random_rows, shape, seed):
    sums = random.Random(seed)
    inner = [
        [cell and (sums.randrange(46), sums.randrange(46)) for cell in row] for row in random_rows(shape, seed, [1])
    ]
    top = ((0, 0), *((0 if cell else sums.randrange(46), 0) for cell in inner[0]))
    rows = (top, *(((0, 0 if row[0] else sums.randrange(46)), *row) for row in inner))
    assert puzzlink.read_sums(puzzlink.write_sums(rows), shape).rows == rows


def test_known_bodies():
    assert puzzlink.read_small_numbers("6.ga", (2, 3), unknown=9).rows == ((1, None, 9), (None, 0, None))
    assert puzzlink.read_numbers("", (1, 2)).rows == ((None, None),)
    assert puzzlink.read_regions("8g", (2, 2)) == ((0, 0), (1, 0))
    assert puzzlink.read_signs("gjh", (2, 2)) == (((0, 0), (0, 1)), ((1, 1), (0, 1)))


@pytest.mark.parametrize(
    ("read", "says"),
    [
        (lambda: puzzlink.read_numbers("1.", (1, 2)), r"\? clue"),
        (lambda: puzzlink.read_numbers("1h", (1, 2)), "too long"),
        (lambda: puzzlink.read_signs("2k", (2, 2)), "difference clues"),
        (lambda: puzzlink.read_regions("8", (2, 2)), "cut short"),
        (lambda: puzzlink.read_sums("k3", (1, 1)), "cut short"),
        (lambda: puzzlink.write_small_numbers([[5]]), "clue 5"),
        (lambda: puzzlink.write_signs([(Cell(0, 0), Cell(1, 1))], (2, 2)), "neighbouring"),
    ],
)
def test_refusals(read, says):
    with pytest.raises(InputError, match=says):
        read()


def test_published_links_are_written_as_the_site_writes_them(corpus):
    codecs = {"sudoku": CODECS[0], "slither": CODECS[1], "akari": CODECS[1], "hitori": CODECS[2]}
    for entry in map(json.loads, (corpus / "puzzlink/published.jsonl").read_text().splitlines()):
        link = Link.parse(next(value for value in entry.values() if is_link(str(value))))
        read, write, _ = codecs[link.kind]
        board = read(link.body, link.shape, unknown=-1)
        body = write(board, unknown=-1)
        assert body[:-1] == link.body[:-1]  # a last clue may be written with blanks past the end, or without
        assert read(body, link.shape, unknown=-1).rows == board.rows


def test_links_agree_with_the_saved_boards_of_the_site(corpus):
    kinds = {entry["pid"]: entry for entry in json.loads((corpus / "puzzlink/labelled-boards.json").read_text())}

    def example(kind, skip):
        rows = kinds[kind]["boards"][-1]["pzprv3"].split("/")[skip:]
        return Link.parse(kinds[kind]["url"]), [row.split() for row in rows]

    link, saved = example("starbattle", 6)
    assert puzzlink.read_regions(link.body.partition("/")[2], link.shape) == canonical(saved[:6])
    link, saved = example("skyscrapers", 4)
    margins = [saved[0][1:-1], saved[5][1:-1], [row[0] for row in saved[1:5]], [row[5] for row in saved[1:5]]]
    assert [[str(clue or ".") for clue in side] for side in puzzlink.read_numbers(link.body, (4, 4))] == margins
    link, saved = example("nonogram", 4)
    rows = tuple(tuple(int(run) for run in row[:3] if run != ".") for row in saved[3:9])
    assert puzzlink.read_run_clues(link.body, link.shape)[0] == rows
    link, saved = example("kakuro", 4)
    inner = [row[1:] for row in puzzlink.read_sums(link.body, link.shape).rows[1:]]
    assert [[f"{cell[1]},{cell[0]}" if cell else "." for cell in row] for row in inner] == [r[1:] for r in saved[1:6]]
