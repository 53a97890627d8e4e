import os
import time
from contextlib import closing

import pytest

from puzzlekit.tasks.parallel.pool import Pool
from puzzlekit.worker import WorkerLost


def test_a_call_that_is_killed_overruns_or_crashes_harms_no_other():
    with closing(Pool(2)) as pool:
        stuck, pid = pool.submit(time.sleep, 600), pool.submit(os.getpid).result()
        stuck.kill()
        with pytest.raises(WorkerLost, match="cancelled"):
            stuck.result()
        with pytest.raises(WorkerLost, match="time was up"):
            pool.submit(time.sleep, 600, seconds=0.05).result()
        with pytest.raises(WorkerLost, match="status 7"):
            pool.submit(os._exit, 7).result()
        assert pool.submit(abs, -3).result() == 3
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
