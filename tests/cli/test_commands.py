import json
from pathlib import Path

import pytest

from puzzlekit.cli import COMMANDS

CORNER = "10000/00000/00000/00000/00000"


@pytest.mark.parametrize(
    ("args", "status", "expected"),
    [
        ("run lights-out --n 5", 0, {"status": "solved", "backend": "elimination", "count": 4, "objective": 15}),
        ("run --n 2 lights-out", 0, {"solutions": [{"presses": [[1, 1], [1, 1]]}], "complete": True, "optimal": True}),
        (f"run lights-out {CORNER}", 1, {"status": "unsolvable", "solutions": [], "count": 0}),
        ("run queens --n 4 --all", 0, {"puzzle": "queens", "complete": True, "count": 2}),
        ("run queens --n 3 --all", 1, {"status": "unsolvable", "solutions": []}),
        ("run queens --limit 3", 0, {"status": "solved", "complete": False, "count": None}),
        ("run lights-out --n 79 --all --timeout 0", 3, {"complete": False}),
        ("count queens --n 3", 0, {"status": "unsolvable", "count": 0}),
        ("count lights-out --n 79", 0, {"count": str(2**64)}),
        ("count queens --n 30 --timeout 0.1", 3, {"status": "unknown", "count": None}),
        ("check lights-out --n 3", 0, {"status": "unique"}),
        ("check lights-out --n 4", 1, {"status": "multiple"}),
        ("check lights-out --n 2 --answer 11/11", 0, {"status": "correct", "broken": []}),
        ("check lights-out --n 2 --answer 11/1?", 1, {"status": "incomplete"}),
    ],
)
def test_json_and_status(cli, args, status, expected):
    ran = cli(*args.split(), "--json")
    (record,) = ran.records
    assert (ran.status, ran.err) == (status, "")
    assert {key: record[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("run lights-out", "Fewest presses: 15. 4 solutions."),
        ("run lights-out --n 79", "not proven"),
        ("run lights-out --n 1000", "too large to show"),
        ("run lights-out --quiet-patterns", "change nothing: 2"),
        (f"run lights-out {CORNER}", "even number of the 12 marked lights"),
        ("run queens --n 4 --all", "Solution 2"),
        ("check queens --n 4", "differ"),
        ("check lights-out --n 2 --answer 10/00", "the light at r2c2 ends dark"),
        ("run lights-out --help", "--torus"),
        ("list", "python-constraint"),
    ],
)
def test_what_a_person_sees(cli, args, words):
    assert words in cli(*args.split()).out


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("solve queens", "did you mean run"),
        ("run", "Missing argument"),
        ("run lightsout --n 5", "did you mean lights-out"),
        ("run lights-out --n 0", "at least 1"),
        ("run lights-out --n 1000000000", "at most 20,000"),
        ("run lights-out --n five", "not a valid integer"),
        ("run lights-out --tor", "--torus"),
        ("run lights-out 101/01/111", "row 2"),
        ("run lights-out board.txt", "no file 'board.txt', and it is no lights-out puzzle"),
        ("run lights-out --all --best", "only one of"),
        ("run lights-out -o board.gif", ".svg"),
        ("run lights-out -o nowhere/board.png", "no folder nowhere"),
        ("run lights-out --timeout nan", "timeout"),
        ("run queens --best", "no objective"),
        ("run queens --backend elimination", "linear"),
        ("run alphametic -A=B-C", "put -- before"),
        ("run missing.py", "no plugin file"),
        ("convert queens --to tatham", "has no queens"),
    ],
)
def test_bad_input_gets_one_line(cli, args, words):
    ran = cli(*args.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert words in ran.err


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(cli, command):
    assert f"puzzlekit {command}" in cli(command, "--help").out.partition("Example")[2]


def test_a_bad_record_is_reported_with_its_line_and_the_rest_go_on(cli):
    ran = cli("count", "lights-out", "-", "--json", stdin="\ufeff11/11\r\n\r\n12/11\r\n111/111/111\r\n")
    assert ran.status == 2
    assert [(each["status"], each.get("line")) for each in ran.records] == [
        ("solved", None),
        ("error", 3),
        ("solved", None),
    ]


def test_text_in_another_encoding_is_named(cli):
    assert "UTF-8" in cli("run", "lights-out", "-", stdin="11\n11\n".encode("utf-16")).err


def test_a_users_text_cannot_steer_the_terminal(cli):
    ran = cli("run", "lights-out", "1", "--buttons", "\x1b[2J: 1")
    assert ran.status == 0
    assert "\x1b" not in ran.out + ran.err + cli("run", "lights-out", "\x1b[2J").err


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.svg", b"<svg"), ("a.png", b"\x89PNG"), ("a.html", b"<!doctype"), ("a.json", b"{"), ("a.txt", b"lights")],
)
def test_output_files(cli, name, start):
    assert cli("run", "lights-out", "-o", name).status == 0
    assert Path(name).read_bytes().lower().startswith(start.lower())
    assert [path.name for path in Path().iterdir()] == [name]


def test_a_failed_command_leaves_an_existing_file_alone(cli):
    Path("kept.json").write_text("before")
    assert cli("run", "queens", "--backend", "elimination", "-o", "kept.json").status == 2
    assert [path.read_text() for path in Path().iterdir()] == ["before"]


def test_convert_writes_many_puzzles_so_that_they_read_back(cli):
    many = "10/01\n11/00\n"
    for form in ("text", "json", "tatham"):
        converted = cli("convert", "lights-out", "-", "--to", form, stdin=many).out
        again = cli("convert", "lights-out", "-", "--to", "json", stdin=converted).out
        assert [json.loads(line)["data"]["lights"] for line in again.splitlines()] == [
            [[1, 0], [0, 1]],
            [[1, 1], [0, 0]],
        ]


def test_a_one_file_plugin_and_its_authors_mistake(cli):
    code = (
        "from puzzlekit import Puzzle\n"
        "class Rising(Puzzle):\n"
        "    def declare(self, model):\n"
        "        a, b, c = model.answer('x', 3, range(4))\n"
        "        model.rule('they rise', {})\n"
    )
    Path("good.py").write_text(code.format("(a < b) & (b < c)"))
    Path("bad.py").write_text(code.format("a < b < c"))
    assert cli("count", "./good.py").out.startswith("4 solutions")
    ran = cli("count", "bad.py")
    assert ran.status == 2
    assert "bad.py, line 5: " in ran.err


def test_a_sweep_gives_a_record_for_each_size(cli):
    ran = cli(
        "compare", "queens", "--n", "5,4", "--task", "count", "--backend", "python-constraint", "--json", "-o", "a.png"
    )
    assert [(each["n"], each["agree"], each["results"][0]["count"]) for each in ran.records] == [
        (4, True, 2),
        (5, True, 10),
    ]
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
