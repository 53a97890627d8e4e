"""Follow the tutorial as a reader does: save its code, type its commands, and expect what it shows."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from puzzlekit import Puzzle

PAGE = (Path(__file__).parent.parent / "docs" / "writing-a-puzzle.md").read_text(encoding="utf-8")


class Terminal:
    """A wheel on the path stands for `pip install`, which would change the environment that runs the tests."""

    def __init__(self, folder):
        self.folder, self.env = folder, os.environ | {"PYTHONUTF8": "1"}

    def type(self, command, shown=""):
        match shlex.split(command):
            case ["cd", folder]:
                self.folder /= folder
            case ["cp", source, target]:
                assert (self.folder / target).exists()
                shutil.copy(self.folder / source, self.folder / target)
            case ["pip", "install", *_]:
                self.type("hatchling build --target wheel")
                (self.env["PYTHONPATH"],) = map(str, (self.folder / "dist").iterdir())
            case ["python", *words]:
                self.python(words, shown)
            case words:
                self.python(["-m", *words], shown)

    def python(self, words, shown):
        done = subprocess.run(
            [sys.executable, *words], cwd=self.folder, env=self.env, capture_output=True, encoding="utf-8"
        )
        said = done.stdout or done.stderr
        if shown:
            assert re.fullmatch(".*".join(map(re.escape, shown.split("..."))), said, re.DOTALL), said
        else:
            assert done.returncode == 0, done.stdout + done.stderr


def test_the_tutorial_leads_to_an_installed_plugin(tmp_path):
    terminal = Terminal(tmp_path)
    for language, block in re.findall(r"^```(python|console)\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE):
        if language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
                terminal.type(command, shown)
        elif named := re.match(r"# (\S+\.py)\n", block):
            (terminal.folder / named[1]).write_text(block, encoding="utf-8")
        else:
            with (tmp_path / "mosaic.py").open("a", encoding="utf-8") as file:
                file.write(block + "\n")
    assert (tmp_path / "mosaic.svg").read_text(encoding="utf-8").startswith("<svg")
    assert terminal.env["PYTHONPATH"].endswith(".whl")


def test_the_table_has_every_member_of_a_puzzle():
    table = PAGE.partition("## Every member")[2].partition("## Options")[0]
    listed = {name for row in re.findall(r"^\| (`.*?) \|", table, re.MULTILINE) for name in re.findall(r"`(\w+)", row)}
    assert listed == {name for name in (*vars(Puzzle), *Puzzle.__annotations__) if not name.startswith("_")}
