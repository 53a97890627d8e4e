import json
import threading
from html import unescape
from pathlib import Path

import pytest

from puzzlekit import InputError, load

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
        ("run", "PUZZLE is missing"),
        ("run lightsout --n 5", "did you mean lights-out"),
        ("run lights-out --n 0", "at least 1"),
        ("run lights-out --n 1000000000", "at most 20,000"),
        ("run lights-out --n five", "--n takes a whole number, not 'five'"),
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
        ("run queens --jsno", "no option --jsno; did you mean --json?"),
        ("count queens --all", "no option --all here"),
        ("run queens -n 4", "did you mean --n?"),
        ("run sudoku -.../..../..../....", "put -- before a puzzle"),
        ("generate sudoku --level easy", "did you mean --difficulty?"),
        ("generate sudoku --difficulty easy --difficulty hard", "a pack has one level"),
        ("check sudoku 123./3412/2143/4321 1234/3412/2143/4321", "put --answer before an answer"),
        ("compare queens --backend sat,backtracking", "give it once for each"),
        ("linsolve 1|2", "pipe it"),
        ("run queens --limit 0", "--limit must be at least 1, not 0"),
        ("run queens --jobs 999", "--jobs must be at most 256"),
        ("run queens --limit", "'--limit' requires an argument"),
        (f"generate queens --count {10**30}", "--count must be at most"),
        ("generate queens --difficulty tough", "--difficulty: 'tough' is not one of"),
        ("run queens --backend sat --backend cpsat", "give --backend once"),
        ("compare queens --backend sta", "did you mean sat?"),
        ("run alphametic A + B = C", "put quotes round"),
        ("check sudoku --answer mine.txt", "no file 'mine.txt'"),
        ("check sudoku - --answer -", "only once"),
        ("linsolve system.csv", "system.csv: No such file"),
        ("help", "did you mean --help?"),
        ("convert queens --to tatham", "queens has no game ID"),
    ],
)
def test_bad_input_gets_one_line(cli, args, words):
    ran = cli(*args.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert words in ran.err


@pytest.mark.parametrize(
    "args", ["11/11 --n 3", "https://puzz.link/p?slither/3/3/", "puzz.link/p?slither/3/3/", '{"format":1}']
)
def test_no_file_is_mentioned_where_none_was_meant(cli, args):
    ran = cli("run", "lights-out", *args.split())
    assert ran.status == 2
    assert "no file" not in ran.err


@pytest.mark.parametrize("args", ["in/a.txt", "in", "--answer in/a.txt"])
def test_an_input_is_never_overwritten(cli, args):
    Path("in").mkdir()
    Path("in/a.txt").write_text("11/11")
    ran = cli("check", "lights-out", *args.split(), "-o", "in/../in/a.txt")
    assert (ran.status, Path("in/a.txt").read_text()) == (2, "11/11")
    assert "it is an input" in ran.err


def test_a_folder_is_read_without_what_is_hidden_in_it(cli):
    Path("in/.git").mkdir(parents=True)
    for name in "a.txt", ".b.txt", ".git/HEAD":
        Path("in", name).write_text("11/11")
    assert len(cli("count", "lights-out", "in", "--json").records) == 1


@pytest.mark.parametrize("args", ["run queens --jobs 2", "generate queens --jobs 2", "count queens -o a.txt --resume"])
def test_a_flag_that_one_puzzle_cannot_use_is_noted(cli, args):
    ran = cli(*args.split(), "--n", 4)
    assert ran.status == 0
    assert "has no effect" in ran.err


def test_a_board_that_is_too_large_points_to_a_picture_only_if_there_is_none(cli):
    assert "-o FILE.png" in cli("run", "lights-out", "--n", 600).out
    assert "too large to show here.\n" in cli("run", "lights-out", "--n", 600, "-o", "a.png").out


@pytest.mark.parametrize("command", ["run", "convert", "explain", "generate"])
def test_a_page_has_all_the_rules(cli, command):
    cli(command, "lights-out", "--n", 2, "-o", "a.html")
    assert " ".join(type(load("lights-out")).__doc__.split()) in unescape(Path("a.html").read_text(encoding="utf-8"))


def test_the_timeout_ends_a_large_drawing_and_a_stuck_proposal(cli, monkeypatch):
    release = threading.Event()
    for name in "render.booklet.Booklet.drawn", "tasks.generating._generated":
        monkeypatch.setattr(f"puzzlekit.{name}", lambda *_, **__: release.wait(60))
    monkeypatch.setattr("puzzlekit.cli.time_limit.GRACE_SECONDS", 0)
    drawn = cli("run", "lights-out", "--n", 80, "--timeout", 0, "--json", "-o", "a.svg")
    proposed = cli("generate", "queens", "--timeout", 0)
    release.set()
    assert (drawn.status, proposed.status, list(Path().iterdir())) == (3, 3, [])
    assert "before a.svg was drawn" in drawn.err


def test_what_is_saved_opens_again(cli):
    cli("generate", "sudoku", "--n", 4, "-o", "made.json")
    Path("converted.json").write_text(cli("convert", "sudoku", "made.json", "--json").out)
    for name in "solved.json", "solved.txt":
        cli("run", "sudoku", "converted.json", "-o", name)
        assert cli("check", "sudoku", "made.json", "--answer", name).status == 0


def test_a_bad_record_is_reported_with_its_line_and_the_rest_go_on(cli):
    ran = cli("count", "lights-out", "-", "--json", stdin="\ufeff11/11\r\n\r\n12/11\r\n111/111/111\r\n")
    assert ran.status == 2
    assert [(each["status"], each.get("line")) for each in ran.records] == [
        ("solved", None),
        ("error", 3),
        ("solved", None),
    ]


@pytest.mark.parametrize(
    ("kind", "data", "line"),
    [
        ("lights-out", "11\n11\n".encode("utf-16"), 1),
        ("sudoku", ("123.341221434321\n" * 3).encode("utf-16"), 1),
        ("sudoku", ("123.341221434321\n" * 3).encode("utf-16-be"), 1),
        ("sudoku", "123.\n3412\n2·43\n4321".encode("latin-1"), 3),
        ("alphametic", "数 + 学 = 数学".encode("gbk"), 1),
        ("fill-in", "□ × □ = □□".encode("shift-jis"), 1),
    ],
)
def test_text_in_another_encoding_is_told_so_once_and_first(cli, kind, data, line):
    Path("a.txt").write_bytes(data)
    message = f"line {line}: this is not UTF-8 text; save it as UTF-8"
    assert cli("run", kind, "a.txt").err == f"puzzlekit: a.txt, {message}\n"
    with pytest.raises(InputError, match=message):
        load(kind, Path("a.txt"))


def test_an_answer_in_another_encoding_is_told_so_but_a_comment_does_no_harm(cli):
    Path("a.txt").write_bytes("11\n11\n".encode("utf-16"))
    assert "the answer is not UTF-8" in cli("check", "lights-out", "--n", 2, "--answer", "a.txt").err
    assert cli("run", "lights-out", "-", stdin="# café\n11\n11\n".encode("latin-1")).status == 0


def test_a_users_text_cannot_steer_the_terminal(cli):
    Path("\x1b[2J.txt").write_text("11/11\n10/01\n")
    ran = cli("run", "lights-out", "\x1b[2J.txt")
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
        "from puzzlekit import InputError, Puzzle\n"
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


def test_a_keyword_is_a_flag_and_a_puzzle_may_have_formats_of_its_own(cli):
    made = cli("generate", "sudoku", "--n", "4", "--with", "thermo", "--seed", "1").out
    assert "thermo: " in made
    link = cli("convert", "sudoku", "-", "--to", "fpuzzles", stdin=made).out
    assert cli("convert", "-", "--to", "fpuzzles", stdin=link).out == link
    assert link.startswith("https://www.f-puzzles.com/?load=")
    assert cli("convert", "queens", "--to", "fpuzzles").status == 2


@pytest.mark.parametrize(
    ("command", "says"),
    [("run", "Solved."), ("count", "1 solution."), ("check", "Unique: there is exactly one solution.")],
)
def test_a_result_ends_in_words_for_a_player_unless_stats_are_asked_for(cli, command, says):
    puzzle = "123./3412/2143/4321"
    assert cli(command, "sudoku", puzzle).out.splitlines()[-1] == says
    assert ". (sat; " in cli(command, "sudoku", puzzle, "--backend", "sat", "--stats").out
    several = cli(command, "sudoku", "-", "--stats", stdin="123.341221434321\n" * 3)
    assert several.out.count("(backtracking") == 3
