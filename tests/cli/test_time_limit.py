from pathlib import Path

import pytest

PLUGIN = '''
import time
from dataclasses import dataclass
from puzzlekit import Puzzle
from puzzlekit.formats import split_lines

def reach(stage, stuck):
    while stage == stuck:
        time.sleep(0.002)

@dataclass(frozen=True)
class Stuck(Puzzle):
    """Its text names the stage that never ends."""
    stage: str = "none"

    @classmethod
    def read(cls, text):
        reach("read", text.strip("1"))
        return cls(text.strip("1"))

    split = classmethod(lambda cls, lines: split_lines(lines))

    def declare(self, model):
        reach("declare", self.stage)
        model.rule("it is 1", model.answer("x", (1, 1), range(3)) == 1)

    def draw(self, answer):
        reach("draw", self.stage)
        return super().draw(answer)
'''


@pytest.fixture(autouse=True)
def plugin(cli, monkeypatch):
    Path("stuck.py").write_text(PLUGIN)
    monkeypatch.setattr("puzzlekit.deadline.GRACE_SECONDS", 0.02)
    monkeypatch.setattr("puzzlekit.cli.time_limit.GRACE_SECONDS", 0.05)


@pytest.mark.slow
@pytest.mark.parametrize("stage", ["read", "declare"])
@pytest.mark.parametrize("command", ["run", "count", "check", "hint", "explain", "grade", "compare"])
def test_every_command_gives_up_with_a_record(cli, command, stage):
    ran = cli(command, "stuck.py", stage, "--timeout", 0.05, "--json")
    assert (ran.status, [record["status"] for record in ran.records]) == (3, ["unknown"])


@pytest.mark.parametrize("command", ["run", "run --all", "check --answer 1", "check -o a.svg", "run --json -o a.html"])
def test_a_drawing_that_never_ends_is_given_up(cli, command):
    verb, *flags = command.split()
    ran = cli(verb, "stuck.py", "draw", "--timeout", 0.1, *flags)
    assert (ran.status, "was drawn" in ran.err, list(Path().glob("a.*"))) == (3, True, [])


@pytest.mark.slow
def test_a_batch_goes_on_after_a_puzzle_that_is_stuck(cli):
    Path("stages.txt").write_text("1read\n1declare\n1none\n")
    ran = cli("run", "stuck.py", "stages.txt", "--timeout", 0.5, "--json")
    assert (ran.status, [record["status"] for record in ran.records]) == (3, ["error", "unknown", "solved"])
