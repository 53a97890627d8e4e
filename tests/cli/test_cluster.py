import json
import os
import pickle
import platform
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from puzzlekit.cli.batches.checkpoint import Checkpoint
from puzzlekit.errors import InputError
from puzzlekit.tasks.parallel import cluster
from puzzlekit.tasks.parallel.executors import executor

pytest.importorskip("distributed")

PLUGIN = '''
import os, signal
from dataclasses import dataclass
from puzzlekit import Puzzle
from puzzlekit.formats import split_lines

@dataclass(frozen=True)
class Double(Puzzle):
    """The first worker to meet 40 is killed."""
    number: int = 1

    def declare(self, model):
        if self.number == 40 and "DEATH_NOTE" in os.environ and not os.path.exists(os.environ["DEATH_NOTE"]):
            open(os.environ["DEATH_NOTE"], "w").close()
            os.kill(os.getpid(), signal.SIGKILL)
        model.rule("twice", model.answer("twice", (), range(150)) == 2 * self.number)

    read = classmethod(lambda cls, text: cls(int(text)))
    split = classmethod(lambda cls, lines: split_lines(lines))
'''
LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


@pytest.fixture
def dask(tmp_path):
    """Starts one of Dask's commands, which lasts as long as the test."""
    processes = []

    def start(*args):
        env = os.environ | {"DEATH_NOTE": str(tmp_path / "died"), "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
        command = [sys.executable, "-m", f"distributed.cli.dask_{args[0]}", *args[1:], *LOOPBACK]
        processes.append(subprocess.Popen(command, env=env, cwd=tmp_path, stderr=subprocess.DEVNULL))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


def until(condition):
    end = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.05)


def without_stats(ran):
    return ran.status, re.sub(r', "stats": \{.*?\}', "", ran.out)


@pytest.mark.slow
def test_a_cluster_gives_the_serial_output_though_a_worker_and_then_the_scheduler_die(cli, dask, monkeypatch, tmp_path):
    from distributed import Client

    scheduler = dask("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
    found = Path("scheduler.json")
    until(lambda: found.exists() and found.read_text().rstrip().endswith("}"))
    address = json.loads(found.read_text())["address"]
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "WORKERLESS_SECONDS", 0)
        assert "has no workers" in cli("count", "queens", "--cluster", address).err
    workers = [dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=60)

    Path("double.py").write_text(PLUGIN)
    Path("numbers.txt").write_text("\n".join(map(str, range(100))))
    command = "check", "double.py", "numbers.txt", "--json"
    spread = cli(*command, "--cluster", address)
    assert [worker.poll() for worker in workers].count(None) == 1
    assert len(spread.records) == 100
    assert without_stats(spread) == without_stats(cli(*command))

    monkeypatch.setattr("puzzlekit.tasks.parallel.split_count.UNSPLIT_STEPS", 0)
    monkeypatch.setattr("puzzlekit.tasks.parallel.split_count.LOCAL_STEPS", 0)
    (counted,) = cli("count", "queens", "--n", 7, "--json", "--cluster", address).records
    assert (counted["count"], counted["stats"]["parts"] > 1) == (40, True)

    (tmp_path / "private").mkdir()
    (tmp_path / "private" / "only_here.py").write_text(PLUGIN)
    monkeypatch.syspath_prepend(tmp_path / "private")
    with pytest.raises(InputError, match=r"worker at tcp://127.0.0.1:\d+ cannot load .* 'only_here'; install"):
        executor(cluster=address, needs=__import__("only_here").Double)

    def save_and_kill(checkpoint, state, save=Checkpoint.save):
        save(checkpoint, state)
        scheduler.kill()

    monkeypatch.setattr("puzzlekit.tasks.parallel.chunks.MOST_ITEMS", 2)
    with monkeypatch.context() as patch:
        patch.setattr(Checkpoint, "save", save_and_kill)
        lost = cli(*command, "--cluster", address, "-o", "out.jsonl")
    assert (lost.status, lost.err.count("\n")) == (2, 2)
    assert re.search("with --resume.*scheduler at .* was lost", lost.err, re.DOTALL)
    assert "Resuming after" in cli(*command, "-o", "out.jsonl", "--resume").err
    assert without_stats(spread._replace(out=Path("out.jsonl").read_text())) == without_stats(spread)


def test_an_unreachable_scheduler(cli, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        ran = cli("count", "queens", "--cluster", address)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert f"cannot reach a Dask scheduler at {address}" in ran.err


@pytest.mark.parametrize("address", ["", "tcp://127.0.0.1:port", "127.0.0.1", "odd://127.0.0.1:1", "127.0.0.1:99999"])
def test_a_malformed_address(cli, address):
    ran = cli("count", "queens", "--cluster", address)
    assert ran.status == 2
    assert "is not a scheduler's address" in ran.err


def test_a_worker_on_another_python_refuses_before_it_unpacks_the_call():
    request = pickle.dumps(cluster._Request("3.99.1", "0", b"not a pickle"))
    with pytest.raises(
        InputError, match=rf"a worker runs Python {platform.python_version()}, but this is Python 3.99.1"
    ):
        cluster._opened(pickle.loads(request), "a worker")
