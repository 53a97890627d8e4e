"""Terminals, pipes and closed streams, on a real process."""

import os
import pty
import subprocess
import sys
import termios
from contextlib import suppress

import pytest

from puzzlekit import load
from puzzlekit.tasks import tables
from puzzlekit.tasks.comparisons import Comparison, Entry

COMMAND = [sys.executable, "-m", "puzzlekit"]
USUAL = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "COLUMNS", "PUZZLEKIT_DEBUG")}


def on_terminal(args, columns=80, **env):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, columns))
    shown, env = b"", USUAL | {"TERM": "xterm"} | env
    with subprocess.Popen([*COMMAND, *args.split()], stdout=theirs, stderr=subprocess.DEVNULL, env=env):
        os.close(theirs)
        with suppress(OSError):
            while block := os.read(ours, 4096):
                shown += block
    os.close(ours)
    return shown.decode()


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)])
def test_colour(env, coloured):
    assert ("\x1b[" in on_terminal("run lights-out", **env)) == coloured


def test_a_board_and_its_sentence_fit_twenty_columns():
    lines = on_terminal("run sudoku", 20, NO_COLOR="1").splitlines()
    assert max(map(len, lines)) <= 20
    assert sum(each.isdigit() for line in lines[:13] for each in line) == 81


@pytest.mark.parametrize("width", [120, 80, 40])
def test_a_comparison_keeps_its_figures_at_any_width(width):
    stats = {"setup_seconds": 1, "solve_seconds": 2, "seconds": 3, "spread": 0, "runs": 2, "peak_bytes": 7e6}
    entry = Entry("backtracking:prune=propagate", "solved", count=92, stats=stats | {"nodes": 1_234_567, "ratio": 1})
    lines = tables.as_text(Comparison(load("queens"), "count", True, [entry]), width)
    assert all(figure in " ".join(lines) for figure in (entry.backend, "count 92", "1,234,567", "7.0 MB"))
    assert all(len(line) <= width or "; " in line for line in lines)  # a sentence can be wrapped, as a row cannot


def test_output_is_utf8_whatever_the_locale():
    env = USUAL | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"}
    done = subprocess.run([*COMMAND, "run", "lights-out", "--n", "2"], env=env, capture_output=True, check=True)
    assert "┃ ●  ● ┃" in done.stdout.decode()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("args", "stream", "status"), [("list", "stdout", 0), ("--help", "stdout", 0), ("run nothing", "stderr", 2)]
)
def test_a_pipe_that_nobody_reads(args, stream, status):
    unread, pipe = os.pipe()
    os.close(unread)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: pipe}
    done = subprocess.run([*COMMAND, *args.split()], env=USUAL, check=False, **pipes)
    os.close(pipe)
    assert (done.returncode, done.stdout or done.stderr or b"") == (status, b"")


def test_closed_streams_leave_the_exit_status():
    args = [*COMMAND, "run", "queens", "--n", "3"]
    assert subprocess.run(["sh", "-c", '"$@" <&- >&- 2>&-', "sh", *args], check=False).returncode == 1


@pytest.mark.parametrize("args", ["generate sudoku --n 4 --count 3 --seed 1", "run queens --n 6 --all"])
def test_pages_are_written_though_nobody_reads_the_text(args, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, *args.split(), "-o", "a.html"], stdout=writing, cwd=tmp_path, env=USUAL)
    os.close(writing)
    assert done.returncode == 0
    assert [path.name for path in tmp_path.iterdir()] == ["a.html"]
    assert (tmp_path / "a.html").read_text(encoding="utf-8").count("<svg") >= 5
