import errno
import io
import os
from contextlib import redirect_stdout
from pathlib import Path
from types import SimpleNamespace

import pytest

from puzzlekit.cli import main
from puzzlekit.cli.exits import BAD_INPUT, UNDECIDED, explained

NO_ROOM = "libsolver.so: failed to map segment from shared object"


def raised_during(cause, error):
    error.__context__ = cause
    return error


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        OSError(errno.ENOMEM, "Cannot allocate memory"),
        ImportError(NO_ROOM),
        raised_during(OSError(NO_ROOM), OSError("Could not find/load shared object file")),
    ],
)
def test_a_lack_of_memory_is_called_that_however_it_shows(error):
    status, message = explained(error)
    assert (status, message.partition(";")[0]) == (UNDECIDED, "memory ran out")


def test_a_missing_library_is_not():
    assert explained(raised_during(OSError("no such file"), OSError("cannot load"))) == (BAD_INPUT, "cannot load")


@pytest.mark.parametrize(
    ("windows", "name", "closed"), [(True, None, True), (True, "a?.txt", False), (False, None, False)]
)
def test_windows_reports_a_closed_pipe_as_an_invalid_argument(cli, monkeypatch, windows, name, closed):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument", name)

    monkeypatch.setattr("puzzlekit.cli.exits.ON_WINDOWS", windows)
    monkeypatch.setattr("puzzlekit.cli.exits.abandon", lambda _: None)
    with redirect_stdout(Closed()):
        ran = cli("count", "queens", "--n", 4)
    assert (ran.status, bool(ran.err)) == ((0, False) if closed else (2, True))


def test_windows_does_not_expand_a_puzzle_as_a_pattern_of_file_names(cli, monkeypatch, capsys):
    Path("A+B=C").touch()
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr("sys.argv", ["puzzlekit", "convert", "alphametic", "A*B=C"])
    assert main() == 0
    assert "+" not in capsys.readouterr().out
