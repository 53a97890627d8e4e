"""Ctrl-C and a closed pipe, on a real process."""

import json
import signal
import subprocess
import sys

import pytest


def start(*args):
    command = [sys.executable, "-m", "puzzlekit", *args]
    # A test runner in the background ignores SIGINT, and its children would inherit that.
    return subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["auto", "backtracking", "python-constraint", "sat", "cpsat"])
def test_ctrl_c_ends_a_listing_with_whole_json_and_no_traceback(backend):
    if backend == "cpsat":
        pytest.importorskip("ortools")
    with start("run", "queens", "--n", "16", "--all", "--json", "--backend", backend) as process:
        first = process.stdout.read(40)
        process.send_signal(signal.SIGINT)
        rest, err = process.communicate(timeout=60)
    record = json.loads(first + rest)
    assert (process.returncode, err) == (130, b"puzzlekit: interrupted\n")
    assert (record["status"], record["complete"], record["count"]) == ("solved", False, None)


def test_a_closed_pipe_ends_the_command_quietly():
    with start("run", "lights-out", "--n", "79", "--all") as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.stderr.read(), process.wait(timeout=60)) == (b"", 0)
