import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import httpx
import pytest

from puzzlekit import Grid, Puzzle, Scene, registry, single_loop
from puzzlekit.web.server import Server, listen


@pytest.fixture(scope="session")
def address():
    """A server of the installed puzzles and of some plugins that the page knows nothing about."""

    @dataclass(frozen=True)
    class Stranger(Puzzle):
        """Two rising numbers that make <b>150</b>."""

        title: str = "<img src=x onerror=alert(1)>"

        def declare(self, model):
            pair = model.answer("pair", 2, range(200))
            model.rule(f"{self.title} adds up", pair.sum() == 150)
            model.rule("they rise", pair[0] < pair[1])

    @dataclass(frozen=True)
    class Stuck(Stranger):
        """Its hint leaves its process id in the file `title`, and then ignores the time limit."""

        guide: ClassVar = {"Patience": "No hint ever comes."}

        def hint(self, answer, timeout):
            Path(self.title).write_text(str(os.getpid()))
            time.sleep(60)

    @dataclass(frozen=True)
    class Tour(Puzzle):
        """Draw one loop through the middle of every cell."""

        def declare(self, model):
            across, down = model.answer("horizontal", (2, 2)), model.answer("vertical", (1, 3))
            model.rule("the lines make one loop", single_loop(across, down))
            model.rule("it passes {}", Grid(1, 2).ends(across, down).sum(axis=-1) == 2)

        def draw(self, answer):
            return Scene(2, 3).circles([(0, 0)], "black").paths(answer)

    @dataclass(frozen=True)
    class Marked(Puzzle):
        """Join the first two cells, and shade the last."""

        def declare(self, model):
            across, down = model.answer("horizontal", (2, 2)), model.answer("vertical", (1, 3))
            model.rule("the line is right", across == [[1, 0], [0, 0]])
            model.rule("no line runs down", down == 0)
            model.rule("the shading is right", model.answer("cells", (2, 3)) == [[0, 0, 0], [0, 0, 1]])

        def draw(self, answer):
            scene = Scene(2, 3).tints([(1, 2)], "blue").shapes([(0.5, 0.5)], "circle").labels({(0.5, 0.5): 2})
            return scene.shading(answer).paths(answer)

    @dataclass(frozen=True)
    class Parted(Puzzle):
        """Draw a border between the two columns, and pitch a tent in the first cell."""

        def declare(self, model):
            model.rule("the columns are apart", model.answer("right", (2, 1)) == 1)
            model.rule("the rows are not", model.answer("below", (1, 2)) == 0)
            model.rule("the tent is first", model.answer("cells", (2, 2)) == [[1, 0], [0, 0]])

        def draw(self, answer):
            return Scene(2, 2).borders(answer).symbols(answer, "tent")

    kinds = {entry.name: entry.cls for entry in registry.entries() if entry.role == "puzzle" and not entry.fault}
    ready = threading.Event()
    strangers = {kind.name: kind for kind in (Stranger, Stuck, Tour, Marked, Parted)}
    server = Server(kinds | strangers, "127.0.0.1", ready.set)
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        assert ready.wait(30)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="session")
def client(address):
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture
def play():
    """Start `puzzlekit play`, and give its process and the address that it prints."""
    started = []

    def start(*args):
        command = [sys.executable, "-m", "puzzlekit", "play", "--no-open", *map(str, args)]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return started[-1], started[-1].stdout.readline().strip()

    yield start
    for process in started:
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=30)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        reason = "the browser tests need `chromium` on PATH"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-sandbox"] * (os.geteuid() == 0))
        yield browser
        browser.close()


@pytest.fixture
def page(browser, address):
    """A tab with empty storage. An error in a script, or a request to any other server, fails the test."""
    from tests.web.player import Player

    context = browser.new_context(base_url=address, has_touch=True, viewport={"width": 1100, "height": 900})
    player, faults = Player(context.new_page()), []
    player.tab.on("pageerror", faults.append)
    player.tab.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
    yield player
    context.close()
    assert not faults
