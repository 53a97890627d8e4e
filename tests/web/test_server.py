"""What the server refuses, and how the command starts it."""

import json
import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs

import httpx
import pytest

import puzzlekit
from puzzlekit import limits
from puzzlekit.cli import main
from puzzlekit.web import worker_pool
from tests.web.player import titled

SUDOKU = {"kind": "sudoku", "text": "123./3412/2143/4321", "entries": []}


def until(condition):
    for _ in range(1500):
        if found := condition():
            return found
        time.sleep(0.02)
    pytest.fail("it never happened")


def is_gone(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    return False


def stuck(pid_file):
    return {"kind": "stuck", "text": titled("stuck", pid_file), "entries": []}


def sent(client, body, length):
    """A connection on which a request for a hint has been written by hand."""
    connection = socket.create_connection((client.base_url.host, client.base_url.port), timeout=30)
    head = f"POST /api/hint HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: {length}"
    connection.sendall(f"{head}\r\n\r\n{body}".encode())
    return connection


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "localhost.other.test"},
        {"Host": "other.test", "Origin": "http://other.test"},
        {"Origin": "http://other.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, headers):
    assert client.get("", headers=headers).status_code == 403
    assert client.post("api/judge", json=SUDOKU, headers=headers).status_code == 403


def test_its_own_page_is_served_and_nothing_beside_it(client):
    page = client.get("", headers={"Host": "localhost:9", "Origin": "http://localhost:9"})
    assert page.status_code == 200
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert client.get("%2e%2e/routes.py").status_code == 404


@pytest.mark.slow
@pytest.mark.parametrize(
    ("job", "body", "status", "words"),
    [
        ("judge", "[", 400, "not valid JSON"),
        ("judge", "[]", 400, "JSON object"),
        ("judge", " " * (limits.REQUEST_BYTES + 1), 413, "too long"),
        ("judge", SUDOKU | {"text": 3}, 400, "needs text"),
        ("judge", SUDOKU | {"entries": [[99, 1]]}, 400, "not a variable"),
        ("judge", SUDOKU | {"entries": [[3, 10**30]]}, 400, "not a variable"),
        ("read", SUDOKU | {"text": " "}, 400, "nothing to read"),
        ("read", SUDOKU | {"text": "12\ud800./3412/2143/4321"}, 400, "is not a cell"),
        ("read", SUDOKU | {"text": f"{'.' * 81}\n{'.' * 81}"}, 400, "one at a time"),
        ("read", {"kind": "lights-out", "text": "/".join(["1" * 101] * 101)}, 400, "too large to play"),
        ("new", {"kind": "lights-out", "choice": {"n": "5000"}}, 400, "too large to play"),
        ("new", {"kind": "lights-out", "choice": {"n": "five"}}, 400, "whole number"),
        ("new", {"kind": "lights-out", "choice": {"difficulty": "hardest"}}, 400, "did you mean hard"),
        ("edit", {"kind": "lights-out", "text": "11", "entries": [], "states": [1]}, 400, "each of its 2"),
        ("describe", {"kind": "sodoku"}, 404, "did you mean sudoku"),
        ("load", SUDOKU, 404, "Not Found"),
    ],
    ids=lambda value: str(value)[:30].encode("ascii", "replace").decode(),
)
def test_a_bad_request_gets_a_clear_refusal(client, job, body, status, words):
    content = body if isinstance(body, str) else json.dumps(body)
    reply = client.post(f"api/{job}", content=content, headers={"Content-Type": "application/json"})
    assert reply.status_code == status
    assert words in reply.json()["error"]


def test_a_form_from_another_page_is_not_a_request(client):
    assert (
        client.post("api/judge", content=json.dumps(SUDOKU), headers={"Content-Type": "text/plain"}).status_code == 415
    )


def test_no_file_is_read_and_no_plugin_loaded(client, tmp_path):
    (plugin := tmp_path / "plugin.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (board := tmp_path / "board.txt").write_text(SUDOKU["text"])
    assert client.post("api/describe", json={"kind": str(plugin)}).status_code == 404
    assert not (tmp_path / "ran").exists()
    assert client.post("api/read", json=SUDOKU | {"text": str(board)}).status_code == 400
    reply = client.post("api/new", json={"kind": "alphametic", "choice": {"words": str(board)}})
    assert "no option 'words' in the browser" in reply.json()["error"]


def test_a_stuck_solve_blocks_no_other_request_and_ends_with_its_connection(client, tmp_path, monkeypatch):
    pid, body = tmp_path / "pid", json.dumps(stuck(tmp_path / "pid"))
    with sent(client, body, len(body)):
        worker = int(until(lambda: pid.exists() and pid.read_text()))
        assert client.post("api/judge", json=SUDOKU | {"entries": [[3, 4]]}).json()["won"]
        monkeypatch.setattr(limits, "REQUESTS_WAITING", 1)
        assert client.post("api/judge", json=SUDOKU).status_code == 503
        assert not is_gone(worker)
    until(lambda: is_gone(worker))


def test_a_crowd_waits_its_turn(client):
    with ThreadPoolExecutor(30) as players:
        replies = list(players.map(lambda _: client.post("api/judge", json=SUDOKU | {"entries": [[3, 4]]}), range(60)))
    assert [reply.json() for reply in replies if not reply.json().get("won")] == []


def test_work_and_uploads_have_a_time_limit(client, tmp_path, monkeypatch):
    monkeypatch.setattr(worker_pool, "GRACE", 0.3 - limits.REQUEST_SECONDS)
    monkeypatch.setattr(limits, "UPLOAD_SECONDS", 0.2)
    reply = client.post("api/hint", json=stuck(tmp_path / "pid"))
    assert (reply.status_code, "time was up" in reply.json()["error"]) == (504, True)
    with sent(client, "{", 100) as connection:
        assert b" 408 " in connection.recv(100)


def test_a_taken_port_is_named(client, capsys):
    assert main(["play", "--no-open", "--port", str(client.base_url.port)]) == 2
    assert f"port {client.base_url.port} is taken" in capsys.readouterr().err


def test_bad_input_is_refused_before_the_server_starts(capsys):
    assert main(["play", "sudoku", "12x", "--no-open", "--port", "0"]) == 2
    assert "there is no file '12x'" in capsys.readouterr().err


def test_options_without_input_start_a_new_game(play):
    _, address = play("lights-out", "--n", 4, "--torus", "--port", 0)
    assert parse_qs(address.partition("#/lights-out?")[2]) == {"n": ["4"], "torus": ["true"]}


@pytest.mark.slow
def test_the_command_serves_a_plugin_file_on_loopback_and_stops_mid_solve(play, tmp_path):
    (plugin := tmp_path / "slow.py").write_text(
        "import dataclasses, pathlib, time, puzzlekit\n"
        "@dataclasses.dataclass(frozen=True)\n"
        "class Slow(puzzlekit.Puzzle):\n"
        "    n: int = 2\n"
        "    def declare(self, model): model.answer('cells', self.n, range(3))\n"
        f"    def hint(self, *_): pathlib.Path({str(tmp_path / 'began')!r}).touch(); time.sleep(60)\n"
    )
    process, address = play(plugin, "--n", 4, "--port", 0)
    root, _, query = address.partition("#/slow?")
    assert root.startswith("http://127.0.0.1:")
    (text,) = parse_qs(query)["puzzle"]
    assert puzzlekit.load(plugin, text).n == 4
    with ThreadPoolExecutor() as pool:
        body = {"kind": "slow", "text": text, "entries": []}
        reply = pool.submit(httpx.post, f"{root}api/hint", json=body, timeout=60, trust_env=False)
        until((tmp_path / "began").exists)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
        assert reply.result().status_code == 504
    assert "Traceback" not in process.stderr.read()
