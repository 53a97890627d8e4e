import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlekit import InputError, load
from puzzlekit.formats import Link, puzzlink
from puzzlekit.formats.addresses import is_link
from puzzlekit.formats.regions import canonical

SHAPES = st.tuples(st.integers(1, 9), st.integers(1, 9))
SEEDS = st.integers(0, 9999)
CODECS = [
    (puzzlink.read_numbers, puzzlink.write_numbers, [-1, 0, 15, 16, 255, 256, 4095, 4096, 8192, 12240, 77776]),
    (puzzlink.read_small_numbers, puzzlink.write_small_numbers, [-1, 0, 1, 2, 3, 4]),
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
def test_tokens_read_back(random_rows, shape, seed):
    tokens = [number and f"{number:02}" for row in random_rows(shape, seed, [1, 20]) for number in row]
    body = puzzlink.write_tokens(tokens, skip="k")
    assert puzzlink.take_tokens(body + "rest", len(tokens), "[0-9]{2}", skip="k") == (tokens, "rest")


def test_known_bodies():
    assert puzzlink.read_small_numbers("6.ga", (2, 3), unknown=9).rows == ((1, None, 9), (None, 0, None))
    assert puzzlink.read_numbers("", (1, 2)).rows == ((None, None),)
    assert puzzlink.read_regions("8g", (2, 2)) == ((0, 0), (1, 0))
    assert puzzlink.read_tokens("gjh", 4, "[gh]", skip="i") == ["g", None, None, "h"]
    assert puzzlink.read_tokens("z-", 2, ".") == ["z", "-"]


@pytest.mark.parametrize(
    ("read", "says"),
    [
        (lambda: puzzlink.read_numbers("1.", (1, 2)), r"\? clue"),
        (lambda: puzzlink.read_numbers("1h", (1, 2)), "too long"),
        (lambda: puzzlink.read_tokens("12", 1, "[0-9]"), "too long"),
        (lambda: puzzlink.read_tokens("1k", 2, "[0-9]"), "'k' has no meaning"),
        (lambda: puzzlink.read_regions("8", (2, 2)), "cut short"),
        (lambda: puzzlink.write_small_numbers([[5]]), "clue 5"),
    ],
)
def test_refusals(read, says):
    with pytest.raises(InputError, match=says):
        read()


def test_published_links_are_written_as_the_site_writes_them(corpus):
    codecs = {"sudoku": CODECS[0], "slither": CODECS[1], "akari": CODECS[1]}
    for entry in map(json.loads, (corpus / "puzzlink/published.jsonl").read_text().splitlines()):
        link = Link.parse(next(value for value in entry.values() if is_link(str(value))))
        if link.kind == "hitori":
            assert load("hitori", str(link)).to_puzzlink() == link
            continue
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
    assert load("nonogram", str(link)).row_clues == rows
    link, saved = example("kakuro", 4)
    kakuro = load("kakuro", str(link))
    sums = {(wall, way): total for wall, way, total in kakuro.clues}
    shown = {wall: f"{sums.get((wall, 'across'), 0)},{sums.get((wall, 'down'), 0)}" for wall in kakuro.walls}
    assert [[shown.get((row, col), ".") for col in range(1, 6)] for row in range(1, 6)] == [r[1:] for r in saved[1:6]]
