import json

import numpy as np
import pytest

from puzzlekit import InputError, convert, generate, load, load_all

TEXT = "..34/3412/2143/432."
ROWS = [[0, 0, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 0]]


@pytest.mark.parametrize(
    "board",
    [
        ROWS,
        np.array(ROWS),
        np.array(ROWS, float),
        np.ma.masked_equal(ROWS, 0),
        np.ravel(ROWS),
        [[cell or None for cell in row] for row in ROWS],
        TEXT.split("/"),
        [list(row) for row in TEXT.split("/")],
    ],
)
def test_a_board_may_be_rows_of_cells(board):
    assert load("sudoku", board) == load("sudoku", TEXT)


def test_an_array_is_read_as_its_text_would_be():
    assert load("lights-out", np.eye(2, dtype=bool)) == load("lights-out", "10/01")
    assert load("lights-out", [[10], [11]], mod=12).lights.tolist() == [[10], [11]]
    assert load("slitherlink", [[0, None], [3, 3]]) == load("slitherlink", "0./33")


@pytest.mark.parametrize("board", [[[1.5, 0], [0, 1]], np.zeros((2, 2, 2), int), [], 7, np.array(7), b"10/01", {}])
def test_what_is_no_board_is_refused(board):
    with pytest.raises(InputError):
        load("lights-out", board)


def test_a_file_gives_each_of_its_puzzles_in_any_format(tmp_path):
    first, second = load("sudoku", TEXT), load("sudoku")
    text = f"Monday\r\n{convert(first, 'tatham')}\r\n\r\n{convert(second, 'json')}\r\n{TEXT}\r\n"
    path = tmp_path / "pack.txt"
    path.write_bytes(text.encode("utf-8-sig"))
    for source in (text, path, text.splitlines(keepends=True)):
        assert list(load_all("sudoku", source)) == [first, second, first]
    with pytest.raises(InputError, match="several puzzles; load_all"):
        load("sudoku", path)
    path.write_text(f"Monday\n{convert(first, 'tatham')}\n")
    assert load("sudoku", path) == first


def test_a_bad_puzzle_is_reported_with_its_line_after_those_before_it():
    puzzles = load_all("sudoku", f"{TEXT}\n\n# next\n..34/3412/2143/43x9\n")
    assert next(puzzles) == load("sudoku", TEXT)
    with pytest.raises(InputError) as raised:
        next(puzzles)
    assert raised.value.line == 4


def test_an_instance_is_no_kind():
    with pytest.raises(InputError, match="a kind of puzzle is"):
        load(load("queens"))


def test_a_record_opens_again_without_being_written_out():
    made = generate("futoshiki", n=4, seed=1)
    assert (
        load("futoshiki", made.to_json()) == load("futoshiki", json.loads(convert(made.puzzle, "json"))) == made.puzzle
    )
