import math
import threading

import pytest

from puzzlekit import Undecided
from puzzlekit.deadline import Deadline, listening, report, wait_for


def test_waiting_for_work_passes_on_its_result_its_error_and_its_progress():
    heard = []
    with listening(heard.append):
        assert wait_for(lambda: report("halfway") or 7, Deadline(60)) == 7
    assert heard == ["halfway"]
    with pytest.raises(ZeroDivisionError):
        wait_for(lambda: 1 / 0, Deadline(60))


def test_work_that_never_checks_is_left_behind():
    release = threading.Event()
    with pytest.raises(Undecided):
        wait_for(release.wait, Deadline(0))
    release.set()


def test_a_timeout_too_large_for_a_float_is_no_limit():
    assert Deadline(10**400).remaining == Deadline(math.inf).remaining == math.inf
