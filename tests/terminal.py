"""Types the commands of a page into a shell, as its reader would."""

import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import httpx


def commands(language, block):
    """Each command, and what the page shows under it."""
    if language == "console":
        return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
    return [(line, "") for line in block.splitlines() if line]


class Terminal:
    """A command must end with status 0, unless its comment says `status N` or the page shows what it prints."""

    def __init__(self, folder):
        self.folder = folder
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        self.env = os.environ | {"PYTHONUTF8": "1", "PATH": path}

    def type(self, command, shown=""):
        match shlex.split(command, comments=True):
            case ["cd", folder]:
                self.folder /= folder
            case ["pip", "install", *_]:  # a wheel on the path leaves alone the environment that runs the tests
                self.type("hatchling build --target wheel")
                (self.env["PYTHONPATH"],) = map(str, (self.folder / "dist").iterdir())
            case ["puzzlekit", "play", *words]:
                self._play(words)
            case _:
                self._run(command, shown.strip("\n"))

    def _run(self, command, shown):
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command], cwd=self.folder, env=self.env, capture_output=True, text=True
        )
        said = (done.stdout or done.stderr).strip("\n")
        if shown:
            assert re.fullmatch(".*".join(map(re.escape, shown.split("..."))), said, re.DOTALL), f"{command}\n{said}"
        else:
            status = re.search(r" # .*status (\d)", command)
            assert done.returncode == (int(status[1]) if status else 0), f"{command}\n{done.stdout}{done.stderr}"

    def _play(self, words):
        command = ["puzzlekit", "play", *words, "--port", "0", "--no-open"]
        with subprocess.Popen(command, cwd=self.folder, env=self.env, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert "<title>" in httpx.get(server.stdout.readline().strip(), trust_env=False).text
            finally:
                server.send_signal(signal.SIGINT)
