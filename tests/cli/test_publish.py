"""What `publish` takes, what it keeps of it, and the book that it writes."""

import json
from pathlib import Path

import pytest
from pypdf import PdfReader

from puzzlekit import convert, load
from puzzlekit.cli.publishing import gathered

LOOP = "https://puzz.link/p?slither/4/4/878d667c"
SUDOKU = "123.\n3412\n2143\n4321\n"
SAVED = json.loads(convert(load("queens"), "json"))


def pages(name):
    return [page.extract_text() for page in PdfReader(name).pages]


@pytest.mark.parametrize(
    ("kind", "text", "credits"),
    [
        (None, f"A list\n\n{LOOP}\n", [("", "", "")]),
        (None, f"1. [Moon rise]({LOOP})\n{LOOP} # Second try\n", [("Moon rise", "", ""), ("Second try", "", "")]),
        (
            None,
            f"# Title: Dawn\n# By: A. N. Other\nlevel: fiendish\n{LOOP}\n{LOOP}",
            [("Dawn", "A. N. Other", "fiendish"), ("", "", "")],
        ),
        (
            None,
            json.dumps(SAVED | {"title": "Eight", "author": "Anon", "difficulty": "hard"}),
            [("Eight", "Anon", "hard")],
        ),
        ("sudoku", f"Monday\n{SUDOKU}\n# Tuesday\n{SUDOKU}", [("Monday", "", ""), ("Tuesday", "", "")]),
        ("sudoku", f"#AAnon\n#DA small one\n#CNo comment\n#LEasy\n{SUDOKU}", [("A small one", "Anon", "Easy")]),
        (
            "nonogram",
            'title "Cat &amp; mouse"\nby "Anon"\nwidth 1\nheight 1\nrows\n1\ncolumns\n1\n',
            [("Cat & mouse", "Anon", "")],
        ),
    ],
)
def test_titles_authors_and_levels_are_kept(tmp_path, kind, text, credits):
    (path := tmp_path / "puzzles.txt").write_text(text, encoding="utf-8")
    assert [found.credits for found in gathered([*filter(None, [kind]), str(path)], 0, None)] == credits


@pytest.mark.parametrize("kind", ["sudoku", "akari", "lights-out", "kenken"])
@pytest.mark.parametrize("name", ["pack.txt", "pack.jsonl"])
def test_a_pack_needs_no_kind(cli, kind, name):
    cli("generate", kind, "--n", 4, "--difficulty", "easy", "--count", 2, "--seed", 1, "-o", name)
    assert [(each.puzzle.name, *each.credits) for each in gathered([name], 0, None)] == [(kind, "", "", "easy")] * 2


def test_a_book_has_its_parts_in_order_and_its_contents_are_right(cli):
    Path("links.txt").write_text(f"<b>Ωmega</b> & (co) {LOOP}\n", encoding="utf-8")
    new = "sudoku:n=4,count=5,difficulty=easy"
    assert (
        cli("publish", new, "links.txt", "--title", "Week", "--per-page", 2, "--paper", "6x9", "-o", "b.pdf").status
        == 0
    )
    cover, contents, *rest = found = pages("b.pdf")
    assert cover.startswith("Week\n6 puzzles: Sudoku, Slitherlink")
    for line in contents.splitlines()[2:]:
        heading, _, page = line.rpartition(" ")
        assert heading in found[int(page) - 1], line
    assert "6. <b>Ωmega</b> & (co)" in contents
    assert [page.count("easy") for page in rest[:2]] == [2, 2]
    assert "".join(found).count("outlined box") == 1
    assert all(page.startswith(str(number)) for number, page in enumerate(rest, 3))
    reader = PdfReader("b.pdf")
    assert [float(side) for side in reader.pages[0].mediabox[2:]] == [432, 648]
    assert not any(page.images for page in reader.pages)
    assert b"/FontFile2" in Path("b.pdf").read_bytes()


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["sudoku", "puzzles.txt"], "puzzles.txt, line 6: this sudoku has more than one solution"),
        (["puzzles.txt"], "puzzles.txt, line 1: this does not say which kind"),
        (["missing.txt"], "there is no file or kind of puzzle called 'missing.txt'"),
        (["sudoku:count=many"], "count takes a whole number"),
        (["sudoku:colour=red"], "colour"),
    ],
)
def test_bad_input_stops_the_job_and_nothing_is_written(cli, args, said):
    Path("puzzles.txt").write_text(f"{SUDOKU}\n12..\n....\n....\n....\n")
    for name in "book.pdf", "site":
        ran = cli("publish", *args, "-o", name)
        assert (ran.status, said in ran.err, Path(name).exists()) == (2, True, False), ran.err


@pytest.mark.parametrize(("name", "theirs"), [("b.pdf", "b.pdf"), ("p.html", "p.html"), ("site", "site/index.html")])
def test_only_its_own_files_are_replaced(cli, name, theirs):
    assert [cli("publish", LOOP, "-o", name).status for _ in range(2)] == [0, 0]
    Path(theirs).write_text("mine")
    assert (cli("publish", LOOP, "-o", name).status, Path(theirs).read_text()) == (2, "mine")


def test_a_new_edition_drops_its_old_puzzles_and_keeps_the_users_files(cli):
    cli("publish", LOOP, "-o", "site")
    (old,) = Path("site/puzzles").iterdir()
    Path("site/puzzles/notes.js").write_text("mine")
    assert cli("publish", "akari", "-o", "site").status == 0
    assert (old.exists(), Path("site/puzzles/notes.js").read_text()) == (False, "mine")


def test_a_title_that_is_not_utf_8_does_not_stop_the_book(cli):
    assert cli("publish", LOOP, "--title", "Caf\udce9", "-o", "book.pdf").status == 0
    assert PdfReader("book.pdf").metadata.title == "Caf\ufffd"
