from itertools import count, islice
from types import SimpleNamespace

from puzzlekit.tasks.parallel.chunks import MOST_ITEMS, in_chunks
from puzzlekit.tasks.parallel.executors import Serial
from puzzlekit.worker import WorkerLost


class Wide(Serial):
    window = 8


def test_chunks_that_stop_early_or_kill_their_worker_lose_nothing():
    def work(chunk):
        if 777 in chunk:
            raise WorkerLost
        done = next((place for place, item in enumerate(chunk, 1) if item % 97 == 0), len(chunk))
        return SimpleNamespace(count=done, seconds=done / 300, items=chunk[:done])

    runs = list(in_chunks(Wide(), work, iter(range(3000)), lambda _: 1))
    assert [item for items, _ in runs for item in items] == list(range(3000))
    assert [items for items, done in runs if isinstance(done, WorkerLost)] == [[777]]
    assert all(done.items == items for items, done in runs if items != [777])


def test_an_endless_stream_is_read_only_a_window_ahead():
    stream = count()
    runs = in_chunks(Wide(), lambda chunk: SimpleNamespace(count=len(chunk), seconds=0), stream, lambda _: 1)
    answered = sum(len(items) for items, _ in islice(runs, 100))
    assert answered > 50 * MOST_ITEMS
    assert next(stream) - answered <= Wide.window * MOST_ITEMS
