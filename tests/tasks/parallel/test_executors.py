import os
from itertools import count, islice

import pytest

from puzzlekit.errors import InternalFault
from puzzlekit.tasks.parallel.executors import executor


def test_a_pool_maps_an_endless_stream_in_order_and_leaves_no_process():
    with executor(2) as pool:
        results = list(islice(pool.map(lambda number: (number**2, os.getpid()), count()), 50))
    assert [square for square, _ in results] == [number**2 for number in range(50)]
    for pid in {pid for _, pid in results}:
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_a_call_that_kills_every_worker_is_a_fault():
    with executor(2) as pool, pytest.raises(InternalFault, match="died with status 7"):
        list(pool.map(os._exit, [7]))
