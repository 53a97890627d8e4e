import threading

import pytest

from puzzlekit import Undecided
from puzzlekit.deadline import Deadline, listening, report


def test_waiting_for_work_passes_on_its_result_its_error_and_its_progress():
    heard = []
    with listening(heard.append):
        assert Deadline(60).wait_for(lambda: report("halfway") or 7) == 7
    assert heard == ["halfway"]
    with pytest.raises(ZeroDivisionError):
        Deadline(60).wait_for(lambda: 1 / 0)


def test_work_that_never_checks_is_left_behind():
    release = threading.Event()
    with pytest.raises(Undecided):
        Deadline(0).wait_for(release.wait)
    release.set()
