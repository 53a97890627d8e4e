import errno

import pytest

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
