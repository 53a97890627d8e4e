import fcntl
import json
import os
import pty
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from puzzlekit.cli.batches import checkpoint, chunk_runner

BOARDS = ["1234341221434...", "12..............", "11..............", "123.34122143432", "....1..2.3..4..1"] * 8
PLUGIN = '''
import os, time
from dataclasses import dataclass
from puzzlekit import Puzzle
from puzzlekit.formats import split_lines

@dataclass(frozen=True)
class Double(Puzzle):
    """Some numbers are traps."""
    number: int = 1

    def declare(self, model):
        if self.number == 13:
            os._exit(9)
        if self.number == 14 and not os.path.exists("died"):
            open("died", "w").close()
            os._exit(9)
        if self.number == 15:
            raise KeyError("a slip")
        while self.number == 16 and os.path.exists("stall"):
            open(f"pid-{os.getpid()}", "w").close()
            time.sleep(0.05)
        time.sleep(0.4 * (self.number == 17))
        model.rule("twice", model.answer("twice", (), range(100)) == 2 * self.number)

    read = classmethod(lambda cls, text: cls(int(text)))
    split = classmethod(lambda cls, lines: split_lines(lines))
'''


@pytest.fixture
def files(cli):
    Path("boards.txt").write_text("\n".join(BOARDS))
    Path("double.py").write_text(PLUGIN)


def numbers(*listed):
    Path("numbers.txt").write_text("\n".join(map(str, listed)))
    return "run", "double.py", "numbers.txt"


def started(*args, **pipes):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | pipes
    return subprocess.Popen([sys.executable, "-m", "puzzlekit", *args], text=True, **pipes)


def until(condition):
    end = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < end
        time.sleep(0.02)
    return found


def timeless(text):
    return re.sub(r', "stats": \{.*?\}| in [\d.]+ \w+:', "", text)


def doubles(text):
    return [json.loads(line).get("solutions", [{}])[0].get("twice") for line in text.splitlines()]


@pytest.mark.parametrize(
    "command", ["run --all", "count --json", "check", "grade", "convert -o pages.html", "explain -o pages.html"]
)
@pytest.mark.slow
def test_jobs_change_nothing(cli, files, command, monkeypatch):
    monkeypatch.setenv("PUZZLEKIT_TIER", "plain")  # so that the workers do not each load Numba
    verb, *flags = command.split()
    outputs = []
    for jobs in 1, 2:
        ran = cli(verb, "sudoku", "boards.txt", *flags, "--jobs", jobs)
        pages = [path.read_text() for path in Path().glob("*.html")]
        outputs.append((ran.status, timeless(ran.out), timeless(ran.err), pages))
    assert outputs[0] == outputs[1]
    assert ran.status == 2
    assert re.search("40 puzzles in .* 8 in error", ran.err)
    assert "boards.txt, line 39" in ran.err or ran.records[38]["line"] == 39


def test_a_batch_says_what_each_puzzle_says_alone(cli, files):
    ran = cli("check", "sudoku", "boards.txt", "--json")
    for line, board in zip(ran.out.splitlines(), BOARDS[:3], strict=False):
        assert timeless(line) == timeless(cli("check", "sudoku", board, "--json").out.strip())


@pytest.mark.slow
def test_output_too_long_for_a_worker_is_streamed_by_the_command(cli, files, monkeypatch):
    whole = cli("run", "sudoku", "boards.txt", "--all").out
    monkeypatch.setattr("puzzlekit.cli.batches.buffered_output.ROOM", 2000)
    monkeypatch.setattr(chunk_runner, "ROOM", 2000)
    monkeypatch.setattr("puzzlekit.cli.batches.streaming.Serial", type(None))
    assert cli("run", "sudoku", "boards.txt", "--all").out == whole


@pytest.mark.slow
def test_a_worker_that_dies_loses_at_most_the_puzzle_that_kills_it(cli, files):
    ran = cli(*numbers(1, 14, 13, 2), "--jobs", 2, "--json")
    assert (ran.status, doubles(ran.out)) == (3, [2, 28, None, 4])
    assert ran.records[2]["line"] == 3
    assert "died with status 9" in ran.records[2]["error"]


def test_a_fault_in_a_plugin_is_told_as_it_is_without_jobs(cli, files):
    alone, pooled = (cli(*numbers(1, 15, 2), "--jobs", jobs) for jobs in (1, 2))
    assert pooled == alone
    assert "double.py, line 19: KeyError" in pooled.err


def test_ctrl_c_ends_the_workers(files):
    Path("stall").touch()
    with started(*numbers(1, 16, 2), "--jobs", "2") as process:
        (marker,) = until(lambda: list(Path().glob("pid-*")))
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=30)[1], process.returncode) == ("puzzlekit: interrupted\n", 130)
    with pytest.raises(ProcessLookupError):
        os.kill(int(marker.name[4:]), 0)


@pytest.mark.slow
def test_a_closed_pipe_is_quiet(files):
    with started(*numbers(*[1] * 5000), "--jobs", "2", "--json") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(30)) == ("", 0)


@pytest.mark.slow
def test_a_terminal_gets_a_bar(files):
    ours, theirs = pty.openpty()
    shown = b""
    with started(*numbers(17, 17, 17, 17), stderr=theirs, env=os.environ | {"TERM": "xterm"}), suppress(OSError):
        os.close(theirs)
        while block := os.read(ours, 4096):
            shown += block
    os.close(ours)
    assert re.search(r"━+─+ +\d+% +\d puzzles.*4 solved", shown.decode(), re.DOTALL)


@pytest.mark.slow
def test_a_killed_job_resumes(cli, files):
    command = *numbers(17, 17, 3, 16, 4), "-o", "out.jsonl"
    Path("out.jsonl").write_text("older")
    Path("stall").touch()
    with started(*command) as process:
        try:
            until(lambda: list(Path().glob("pid-*")))
            assert "another job is writing" in cli(*command, "--resume").err
        finally:
            process.kill()
    Path("stall").unlink()
    with open(".out.jsonl.partial", "a") as partial:
        partial.write('{"half a rec')
    assert "--backend differs" in cli(*command, "--resume", "--backend", "sat").err
    numbers(17, 17, 3, 16, 5)
    assert "the input differs" in cli(*command, "--resume").err
    assert Path("out.jsonl").read_text() == "older"
    numbers(17, 17, 3, 16, 4)
    ran = cli(*command, "--resume", "--jobs", 2)
    assert re.search("Resuming after [123] puzzles.\n5 puzzles in .*: 5 solved", ran.err)
    assert doubles(Path("out.jsonl").read_text()) == [34, 34, 6, 32, 8]
    assert not list(Path().glob(".out*"))


@pytest.fixture
def interrupting(monkeypatch):
    """Ctrl-C comes just after the first progress is saved, once."""
    save = checkpoint.Checkpoint.save

    def last(self, state):
        save(self, state)
        monkeypatch.setattr(checkpoint.Checkpoint, "save", save)
        raise KeyboardInterrupt

    monkeypatch.setattr("puzzlekit.tasks.parallel.chunks.MOST_ITEMS", 7)
    monkeypatch.setattr(checkpoint.Checkpoint, "save", last)


def test_standard_input_resumes_only_if_it_starts_the_same(cli, interrupting):
    command, text = ("check", "sudoku", "-", "-o", "out.txt"), "\n".join(BOARDS)
    assert "same command with --resume" in cli(*command, stdin=text).err
    assert "the input differs" in cli(*command, "--resume", stdin="4" + text[1:]).err
    progress = Path(".out.txt.progress")
    saved = progress.read_text()
    for damaged, message in (saved[:20], "is damaged"), (saved.replace('"version": 1', '"version": 2'), "upgrade"):
        progress.write_text(damaged)
        assert message in cli(*command, "--resume", stdin=text).err
    progress.write_text(saved)
    assert cli(*command, "--resume", stdin=text).status == 2
    resumed = Path("out.txt").read_text()
    assert "starts from the beginning" in cli(*command, "--resume", stdin=text).err
    assert resumed == Path("out.txt").read_text()


@pytest.mark.parametrize("name", ["pack.txt", "pack.html"])
@pytest.mark.slow
def test_a_pack_resumes_with_its_own_seed_and_any_jobs(cli, interrupting, name):
    command = "generate", "sudoku", "--n", 4, "--count", 5, "-o", name
    assert cli(*command).status == 130
    assert not Path(name).exists()
    seed = json.loads(Path(f".{name}.progress").read_text())["state"]["seed"]
    assert "Made 5 of 5 puzzles" in cli(*command, "--resume", "--jobs", 1 + name.endswith("txt")).err
    resumed = Path(name).read_text()
    cli(*command, "--seed", seed)
    assert resumed == Path(name).read_text()
    assert os.listdir() == [name]


@pytest.mark.slow
def test_a_pack_resumes_only_with_the_same_controls(cli, interrupting):
    command = "generate", "sudoku", "--n", 4, "--count", 5, "--seed", 1, "--symmetry", "mirror", "-o", "pack.txt"
    assert cli(*command, "--clues", "6-8").status == 130
    assert "--clues differs" in cli(*command, "--clues", "8-10", "--resume").err
    assert cli(*command, "--clues", "6-8", "--resume").status == 0
    resumed = Path("pack.txt").read_text()
    cli(*command, "--clues", "6-8")
    assert resumed == Path("pack.txt").read_text()


@pytest.mark.slow
def test_a_pack_from_a_picture_resumes_only_with_that_picture(cli, interrupting):
    command = "generate", "nonogram", "--picture", "own.txt", "--count", 5, "--seed", 1, "-o", "pack.jsonl"
    Path("own.txt").write_text(picture := "#...\n.#..\n..##\n")
    assert cli(*command).status == 130
    Path("own.txt").write_text("##..\n.#..\n..##\n")
    assert "the input differs" in cli(*command, "--resume").err
    Path("own.txt").write_text(picture)
    assert cli(*command, "--resume").status == 0
    assert [json.loads(line)["changed"] for line in Path("pack.jsonl").read_text().splitlines()] == [1] * 5


def test_flags_that_do_not_go_together(cli, files):
    assert "name it with -o" in cli("check", "sudoku", "boards.txt", "--resume").err
    assert "only one of" in cli("check", "sudoku", "boards.txt", "--jobs", 2, "--cluster", "127.0.0.1:1").err


def test_a_job_that_opened_the_lock_as_its_holder_deleted_it_still_keeps_others_out(cli, monkeypatch):
    path, holder, flock = Path("out.txt"), ExitStack(), fcntl.flock

    def after_the_holder_ends(*args):
        monkeypatch.setattr(fcntl, "flock", flock)
        holder.close()
        return flock(*args)

    holder.enter_context(checkpoint._locked(path))
    monkeypatch.setattr(fcntl, "flock", after_the_holder_ends)
    with checkpoint._locked(path), ThreadPoolExecutor() as third:
        error = third.submit(checkpoint._locked(path).__enter__).exception()
    assert "another job is writing" in str(error)
    assert os.listdir() == []
