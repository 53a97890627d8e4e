"""A class of 30 each make a move a second for 20 seconds, on puzzles of their own of six kinds, and ask for a hint at
every tenth move. The players run on the same machine as the server. The book is of 200 such puzzles, proved, graded and
drawn by one command."""

import json
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import puzzlekit
from benchmarks.timing import Figure, seconds

KINDS = ("sudoku", "lights-out", "slitherlink", "akari", "nurikabe", "kenken")
PLAYERS, MOVES, PRINTED = 30, 20, 200
COMMAND = (sys.executable, "-m", "puzzlekit")


def measure() -> Iterator[Figure]:
    puzzles = [puzzlekit.generate(KINDS[seed % len(KINDS)], seed=seed).puzzle for seed in range(PRINTED)]
    waits = _class_at_play(puzzles[:PLAYERS])
    yield Figure("Judge a move, median", statistics.median(waits), "the aim for 95 in 100", 0.2, 1)
    yield Figure("Judge a move, 95th percentile", statistics.quantiles(waits, n=20)[-1], "the aim", 0.2, 1)
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "puzzles.jsonl")
        source.write_text("\n".join(puzzlekit.convert(each, "json") for each in puzzles), encoding="utf-8")
        publish = partial(subprocess.run, [*COMMAND, "publish", source, "-o", Path(folder, "book.pdf")], check=True)
        yield Figure(f"Publish a book of {PRINTED} puzzles", seconds(publish, 1, warm_up=False), "the aim", 30, 1)


def _class_at_play(puzzles: list[puzzlekit.Puzzle]) -> list[float]:
    with subprocess.Popen([*COMMAND, "play", "--no-open", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = urlsplit(server.stdout.readline().strip()).netloc
            games = [{"kind": each.name, "text": puzzlekit.convert(each), "entries": []} for each in puzzles]
            moves = [_ask(address, "solution", game)["moves"] for game in games]
            with ThreadPoolExecutor(PLAYERS) as players:
                played = players.map(partial(_play, address), range(PLAYERS), games, moves)
                return [wait for waits in played for wait in waits]
        finally:
            server.send_signal(signal.SIGINT)


def _play(address: str, seat: int, game: dict[str, Any], moves: list[Any]) -> list[float]:
    start, waits = time.monotonic() + seat / PLAYERS, []
    for move in range(MOVES):
        time.sleep(max(0, start + move - time.monotonic()))
        position, began = game | {"entries": moves[: move % len(moves)]}, time.monotonic()
        _ask(address, "judge", position)
        waits.append(time.monotonic() - began)
        if (move + seat) % 10 == 0:
            _ask(address, "hint", position)
    return waits


def _ask(address: str, job: str, body: dict[str, Any]) -> Any:
    """Any refusal ends the benchmark."""
    connection = HTTPConnection(address)
    connection.request("POST", f"/api/{job}", json.dumps(body), {"Content-Type": "application/json"})
    response = connection.getresponse()
    reply = json.load(response)
    connection.close()
    if response.status != 200:
        raise RuntimeError(f"the server refused a request: {reply}")
    return reply
