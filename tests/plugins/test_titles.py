import re

import pytest

import puzzlekit as pk
from puzzlekit.formats import plain_text

PENCIL = ["akari", "binairo", "futoshiki", "hashi", "hitori", "kakuro", "kenken", "nonogram", "skyscrapers", "sudoku"]
SUDOKU = pk.load("sudoku").write()
CELLS = SUDOKU.replace("\n", "")


def titled(name, title, **options):
    board = pk.load(name).write().removeprefix("stars: 1\n")
    return list(pk.load_all(name, f"{title}\n{board}", **options))


@pytest.mark.parametrize(
    ("name", "title", "fix"),
    [
        ("hashi", "Bridges 1", "write bridges: 1"),
        ("hashi", "BRIDGES 3,,", "write bridges: 3"),
        ("hashi", "Bridges: easy", "if 'Bridges: easy' is a title"),
        ("star-battle", "Stars 2", "write stars: 2"),
        ("lights-out", "Pattern 3", "write pattern: 3"),
        ("lights-out", "Torus puzzle", "write torus: yes"),
        ("lights-out", "Torus 1", "write torus: yes"),
        ("binairo", "Distinct 1", "write distinct: yes"),
        ("futoshiki", "Adjacent 4", "write adjacent: yes"),
        ("sudoku", "Diagonal sudoku", "write diagonal: yes"),
        ("sudoku", "Title: Sudoku X", "write diagonal: yes"),
        ("sudoku", "Killer", "add the part cages:"),
        ("sudoku", "Jigsaw 7", "add the part regions:"),
        ("nonogram", "Height of summer", "if 'Height of summer' is a title"),
        ("alphametic", "Base 1", "base: 16"),
        ("fill-in", "Digits 1", "digits: 1-6"),
    ],
)
def test_a_title_that_may_be_a_rule_is_refused_with_both_fixes(name, title, fix):
    with pytest.raises(pk.InputError, match=rf"{fix}.*start (a title|it) with #"):
        titled(name, title)
    assert titled(name, f"# {title}") == [pk.load(name)]


@pytest.mark.parametrize(
    ("name", "title"),
    [
        *(("hashi", title) for title in ("Bridges", "Bridges 12", "Bridges 7x7", "Bridges 1\nbridges: 2")),
        *(("sudoku", title) for title in ("Sudoku X-Wing", "Difficulty: Killer", "Diagonal 1\ndiagonal: no")),
        ("star-battle", "Stars"),
        ("lights-out", "Target 5"),
    ],
)
def test_a_plain_title_is_skipped(name, title):
    assert titled(name, title) == [pk.load(name)]


def test_a_title_that_starts_as_a_setting_does_hides_no_fault_and_may_come_last():
    assert pk.load("hashi", "2.2\n...\n2.2\nBridges") == pk.load("hashi", "2.2/.../2.2")
    with pytest.raises(pk.InputError, match="line 3: row 2 has 2 cells"):
        pk.load("hashi", "Bridges\n2.2\n..\n2.2")


@pytest.mark.parametrize(
    ("name", "lines", "flags", "meant"),
    [
        *(("star-battle", line, {}, {"stars": 2}) for line in ("stars 2", "stars,2", "Stars,2", "Stars = 2")),
        *(("sudoku", line, {}, {"diagonal": True}) for line in ("Diagonal", "diagonal 1", "Diagonal\ndiagonal: yes")),
        ("sudoku", "Sudoku X\ndiagonal: yes", {}, {"diagonal": True}),
        ("sudoku", "Diagonal sudoku", {"diagonal": True}, {"diagonal": True}),
        ("binairo", "Distinct 7", {"distinct": True}, {"distinct": True}),
        ("lights-out", "Torus puzzle", {"torus": True}, {"torus": True}),
        ("hashi", "Up to 3 bridges", {"bridges": 3}, {"bridges": 3}),
    ],
)
def test_a_setting_or_a_flag_gives_the_rule(name, lines, flags, meant):
    assert titled(name, lines, **flags) == [pk.load(name, **meant)]


@pytest.mark.parametrize(
    "title",
    [
        "Renban",
        "Puzzle 101",
        "Spring 2024",
        "第1题",
        "难度：简单",
        "Задача 5",
        "(1)",
        "（1）",
        "①",
        "Source: a book",
    ],
)
@pytest.mark.parametrize("name", [*PENCIL, "lights-out", "alphametic", "fill-in"])
def test_any_title_is_skipped_and_quoted(name, title, caplog):
    assert titled(name, title) == [pk.load(name)]
    (note,) = caplog.messages
    assert plain_text(title) in plain_text(note)


@pytest.mark.parametrize(
    "text",
    [
        f"Renban\n{CELLS}\n{CELLS}",
        f"{CELLS}\nRenban\n{CELLS}",
        f"{CELLS} Renban",
        f"Renban,{CELLS},3.5",
        f"https://example.org/Renban?bd={CELLS}",
        f"Renban\n{pk.convert(pk.load('sudoku'), 'puzzlink')}",
        f"{pk.convert(pk.load('sudoku'), 'tatham')} Renban",
        f"{pk.convert(pk.load('sudoku'), 'json')}\nRenban",
    ],
)
def test_words_beside_a_puzzle_on_one_line_are_quoted(text, caplog):
    assert set(pk.load_all("sudoku", text)) == {pk.load("sudoku")}
    (note,) = caplog.messages
    assert "Renban" in note


@pytest.mark.parametrize("name", [*PENCIL, "lights-out", "alphametic", "fill-in"])
def test_comments_need_no_note(name, caplog):
    commented = "".join(f"{line}  // a remark\n" if line else "\n" for line in pk.load(name).write().split("\n"))
    assert list(pk.load_all(name, f"# Puzzle 1\n{commented}")) == [pk.load(name)]
    assert caplog.messages == []


@pytest.mark.parametrize("name", ["akari", "fill-in", "futoshiki", "kakuro", "kenken", "nonogram", "star-battle"])
@pytest.mark.parametrize("mark", ["> ", ">> "])
def test_a_puzzle_quoted_in_mail(name, mark):
    quoted = "\n".join((mark + line).rstrip() for line in pk.load(name).write().split("\n"))
    assert list(pk.load_all(name, f"You wrote this:\n{quoted}")) == [pk.load(name)]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(CELLS),
        f"9\n{CELLS}",
        f"9\n{SUDOKU}",
        SUDOKU.replace("\n", "\\"),
        SUDOKU.replace("\n", "\\n"),
        "\n".join(f"Row {number}: {row}" for number, row in enumerate(SUDOKU.split(), 1)),
        f"https://example.org/sudoku.htm?bd={CELLS.replace('.', '0')}",
        f"A title\nhttps://example.org/play/{CELLS}/",
        f"https://example.org/?bd={'0' * 81}\n{SUDOKU}",
    ],
)
def test_a_pasted_sudoku(text):
    assert list(pk.load_all("sudoku", text)) == [pk.load("sudoku")]


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("sudoku", f"https://example.org/sudokux.htm?bd={CELLS}", "names a variant"),
        ("sudoku", f"https://example.org/?bd={CELLS}1", "paste the board"),
        ("sudoku", SUDOKU.replace("\n", "\\")[:-1], "column 10: .* is not a cell"),
        ("sudoku", "\n".join(CELLS[1:]), "80 rows of 1 cell"),
        ("sudoku", "https://puzz.link/p?sudoku/26/26/z", "limit of 25"),
        ("sudoku", '{"a":' * 33 + "1" + "}" * 33, "limit of 32"),
        ("hitori", "1 1000\n2 3", "at most 999"),
        ("nonogram", "Row 1: 1\nRow 2: 1\nColumn 1: 2", "line"),
        ("alphametic", "SEND + MORE = MONEY?", "delete it, or write _"),
        ("alphametic", "SEND + MORE = MONEY?; base: 12", "delete it, or write _"),
    ],
)
def test_a_refusal_names_its_cause(name, text, says):
    with pytest.raises(pk.InputError, match=says):
        list(pk.load_all(name, text))


@pytest.mark.parametrize("text", ["A + B = ?", "?A + B = C?", "12 + 3 = 1?"])
def test_a_closing_question_mark_that_is_plainly_a_blank(text):
    assert pk.load("alphametic", text) == pk.load("alphametic", re.sub(r"\?", "_", text))
