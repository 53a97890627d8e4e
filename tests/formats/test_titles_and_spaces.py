"""Nothing that may be part of a board is dropped: rows with words beside them, spaces, sizes and long numbers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlekit import InputError, load, load_all
from puzzlekit.formats import Legend, clean_line, read_board, write_board

LIGHTS = Legend({"#": 1, ".": 0}, numbers=range(2), blanks="")
NUMBERS = Legend(numbers=range(1, 1000), blanks=".0")
WORDED = [
    "Level 3: {}",
    "{} (one move)",
    "{}  <- top row",
    "top {}",
    "{} first",
    "第1行{}",
    "Row1:{}",
    "(a) {} ok",
]


@given(st.data(), st.sampled_from(WORDED), st.sampled_from(["", " ", ",", " | "]), st.sampled_from(["01", ".#"]))
def test_a_row_with_words_beside_it_is_never_skipped(data, form, gap, cells):
    row = st.lists(st.sampled_from(cells), min_size=4, max_size=4).map(gap.join)
    rows = data.draw(st.lists(row, min_size=3, max_size=5))
    at = data.draw(st.sampled_from([0, len(rows) - 1]))
    rows[at] = form.format(rows[at])
    with pytest.raises(InputError) as caught:
        read_board("\n".join(rows), LIGHTS)
    assert caught.value.line == at + 1


def test_a_square_board_names_the_worded_row_that_it_lacks():
    with pytest.raises(InputError, match=r"line 3: .* could be a row"):
        read_board("123\n231\n312 (last)", NUMBERS, square=True)
    assert read_board("Level 3: 123\n123\n231\n312", NUMBERS, square=True).shape == (3, 3)


@pytest.mark.parametrize(
    "text",
    ["2   2\n     \n1   1", "2.2\n   \n1.1", "2 2\n\n1 1", "2  3  2\n\n3  4  3\n\n2  3  2", "2 3 2\n 1 1 1\n2 3 2"],
)
def test_spaces_that_may_be_cells_are_refused(text):
    with pytest.raises(InputError, match="spaces") as caught:
        read_board(text, NUMBERS)
    assert caught.value.line


@pytest.mark.parametrize(
    "text",
    ["1  2  3\n3  1  2", "  1 2 3\n\n  3 1 2", "1 2 3\n  3 1 2", "2 3\n1 2 3\n3 1 2", "3x2\n123\n312", "(1) 123/312"],
)
def test_plain_spacing_sizes_and_numbering(text):
    assert read_board(text, NUMBERS).rows == ((1, 2, 3), (3, 1, 2))


def test_a_first_line_as_long_as_a_row_is_a_row_and_a_wrong_size_is_refused():
    assert read_board("2 2\n1 2\n2 1", NUMBERS).shape == (3, 2)
    with pytest.raises(InputError, match="line 1"):
        read_board("3 3\n1 2 3\n3 1 2", NUMBERS)


def test_each_board_of_a_file_may_give_its_size():
    assert list(load_all("lights-out", "2 3\n110\n100\n\n2 3\n011\n001")) == [
        load("lights-out", "110/100"),
        load("lights-out", "011/001"),
    ]


def test_minus_one_is_a_blank_unless_the_board_has_another():
    assert read_board("[[1, -1], [-1, 2]]", NUMBERS).rows == ((1, None), (None, 2))
    with pytest.raises(InputError, match="line 2: -1"):
        read_board("1 0\n-1 2", NUMBERS)


def test_long_numbers_are_not_taken_for_packed_digits():
    with pytest.raises(InputError, match="at most 999"):
        load("hitori", "1000 2000\n3000 4000")
    with pytest.raises(InputError, match="groups of digits"):
        read_board("123 456\n" * 6, NUMBERS)
    assert read_board(write_board([(123, 456)] * 6, NUMBERS), NUMBERS).rows == ((123, 456),) * 6
    assert read_board("1234 5678\n" * 8, NUMBERS).shape == (8, 8)


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("a=1  # one", "a=1"),
        ("// all", ""),
        ("A title", ""),
        ("Title a=1", "Title a=1"),
        ("#REF!", "#REF!"),
        ("12", "12"),
    ],
)
def test_clean_line(line, left):
    assert clean_line(line, lambda text: "=" in text) == left


@pytest.mark.parametrize("line", ["Start 110", "Top: 110", "Zeile 110", "Row 1 1 0", "开始110", "Rating 3: 110"])
def test_a_labelled_row_is_refused_beside_a_board_that_is_already_square(line):
    for text, number in (f"{line}\n100\n010\n001", 1), (f"100\n010\n001\n{line}", 4):
        with pytest.raises(InputError) as caught:
            load("lights-out", text)
        assert caught.value.line == number


@pytest.mark.parametrize(
    "title",
    ["Rating: 4.5", "Difficulty 2.5", "Version 1.2", "Puzzle 123", "No. 123", "Sea #123", "Hashi 123", "第123题"],
)
def test_a_number_that_a_title_accounts_for_is_no_row(title, caplog):
    assert load("hashi", f"{title}\n2.2\n...\n2.2") == load("hashi", "2.2/.../2.2")
    assert title.partition(" #")[0] in caplog.text


@pytest.mark.parametrize("text", ["12\n21\n3 4", "1 2\n21\n34", "12\n21\n\n3 4", "  1 2\n  2 1\n  34"])
def test_packed_rows_may_stand_among_evenly_spaced_ones(text):
    assert read_board(text, NUMBERS).rows == ((1, 2), (2, 1), (3, 4))


@pytest.mark.parametrize(("text", "legend"), [("##\n# #\n##", LIGHTS), ("12\n21\n3  4", NUMBERS), ("12\n3 4", NUMBERS)])
def test_other_uneven_rows_may_have_empty_cells(text, legend):
    with pytest.raises(InputError, match="spaces"):
        read_board(text, legend)


@pytest.mark.parametrize("form", ["{0}\n", "{0} {1}\n", "{0}x{1}\n", "Easy one\n{1},{0}\n"])
@pytest.mark.parametrize("name", ["skyscrapers", "futoshiki", "slitherlink"])
def test_a_first_line_may_give_the_size_of_the_puzzle_and_not_of_its_text(name, form):
    puzzle = load(name)
    rows, cols = puzzle.grid.rows, puzzle.grid.cols
    text = form.format(rows, cols) + puzzle.write()
    assert list(load_all(name, text)) == [puzzle]
    assert list(load_all(name, f"{text}\n\n{text}")) == [puzzle] * 2


@pytest.mark.parametrize("name", ["skyscrapers", "futoshiki"])
def test_a_wrong_size_or_one_below_the_board_is_refused(name):
    puzzle = load(name)
    for text in f"{puzzle.n + 4}\n{puzzle.write()}", f"{puzzle.write()}\n{puzzle.n}":
        with pytest.raises(InputError):
            list(load_all(name, text))


@pytest.mark.parametrize("text", ["width 2\nheight 2\nrows\n2\n1\n1\ncolumns\n1\n1", "rows\n1\n1"])
def test_a_faulty_nonogram_is_not_mended_by_dropping_a_line(text):
    with pytest.raises(InputError):
        load("nonogram", text)
