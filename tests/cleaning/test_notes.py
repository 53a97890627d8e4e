import subprocess
import sys

import pytest

import puzzlekit as pk
from puzzlekit.cleaning.notes import Reading, Skipped, note_title

BOARD = "123.\n3412\n2143\n4321\n"
MANY = "".join(f"{'Renban sudoku' if at == 40 else f'Grid {at}'}\n{BOARD}" for at in range(1, 61))


def test_python_logs_one_note_for_a_text_and_none_for_a_comment(caplog):
    pk.load("sudoku", f"# A comment\n{BOARD}")
    assert caplog.messages == []
    pk.load("sudoku", f"Renban sudoku\n{BOARD}By A. Setter")
    assert caplog.messages == ["Skipped as titles: 'Renban sudoku', 'By A. Setter'. No rule is taken from a title."]


def test_the_titles_of_a_refused_text_are_not_noted(caplog):
    with pytest.raises(pk.InputError):
        pk.load("sudoku", f"A title\n{BOARD}1")
    assert caplog.messages == []


def test_a_collection_has_one_note_in_which_an_unusual_title_stands_out(caplog):
    assert len(list(pk.load_all("sudoku", MANY))) == 60
    (note,) = caplog.messages
    assert "'Grid 1', 'Grid 2', 'Grid 3', 'Renban sudoku' and more" in note


def test_a_note_is_short_and_cannot_steer_a_terminal():
    with Skipped() as skipped, Reading():
        for length in range(1, 5000):
            note_title("\x1b[2J" + "x" * length)
    note = skipped.note
    assert len(note) < 2500
    assert note.isprintable()


@pytest.mark.parametrize("flags", [[], pytest.param(["--jobs", "2"], marks=pytest.mark.slow)])
def test_the_command_writes_one_note_to_standard_error(flags):
    command = [sys.executable, "-m", "puzzlekit", "check", "sudoku", "-", "--json", *flags]
    done = subprocess.run(command, input=MANY, capture_output=True, text=True, check=True)
    assert len(done.stdout.splitlines()) == 60
    (note,) = [line for line in done.stderr.splitlines() if "Skipped" in line]
    assert "'Renban sudoku'" in note
