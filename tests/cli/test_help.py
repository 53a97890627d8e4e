"""What the help shows must run."""

import shlex
import textwrap
from importlib.metadata import version

import pytest

from puzzlekit import installed
from puzzlekit.cli import COMMANDS

PUZZLES = [each["name"] for each in installed()["puzzles"]]


def block(help_text, title):
    """The lines under a title."""
    under = help_text.partition(f"\n{title}")[2].partition(":\n")[2]
    return textwrap.dedent(under.partition("\n\nExample")[0]).strip("\n")


@pytest.mark.slow
@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_example_runs(cli, monkeypatch, command):
    monkeypatch.setattr("puzzlekit.web.server.Server.run", lambda *_: None)
    examples = block(cli(*command.split(), "--help").out, "Example").splitlines()
    assert examples
    for example in examples:
        assert f"puzzlekit {command}" in example
        piped = ""
        for stage in example.split(" | puzzlekit "):
            words = shlex.split(stage.removeprefix("puzzlekit "))
            if words[0] == "echo":
                piped = words[1]
            else:
                status, piped, err = cli(*words, *["--port", 0] * (command == "play"), stdin=piped)
                assert status == 0, (example, err)


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzles_help_shows_an_input_that_reads_back(cli, name):
    shown = block(cli("run", name, "--help").out, "An INPUT")
    assert cli("convert", name, "-", "--to", "json", stdin=shown) == cli("convert", name, "--to", "json")


@pytest.mark.parametrize("command", ["count", "check", "compare", "generate", "hint", "explain", "grade", "play"])
def test_each_command_shows_a_puzzles_rules_and_options(cli, command):
    shown = cli(command, "lights-out", "--help").out
    assert all(words in shown for words in ("Turn every light off", "--torus", "Example"))


@pytest.mark.parametrize("args", ["--help", "run lights-out --help", "list"])
def test_prose_fits_a_narrow_terminal(cli, monkeypatch, args):
    monkeypatch.setenv("COLUMNS", "40")
    assert max(map(len, cli(*args.split()).out.partition("Example")[0].splitlines())) <= 40


def test_the_version(cli):
    assert cli("--version") == (0, f"puzzlekit, version {version('puzzlekit-framework')}\n", "")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ch", ["check"]),
        ("run sli", ["slitherlink"]),
        ("run ./my", ["a file"]),
        ("run sudoku boa", ["a file"]),
        ("run lights-out --to", ["--torus"]),
        ("generate sudoku --ki", ["--killer"]),
        ("run nothing --js", ["--json"]),
        ("generate sudoku --difficulty h", ["hard"]),
        ("compare queens --backend sat --backend el", ["elimination"]),
        ("check sudoku --answer my", ["a file"]),
        ("check sudoku --answer - -o my", ["a file"]),
        ("linsolve sys", ["a file"]),
    ],
)
def test_completion(cli, capsys, monkeypatch, typed, offered):
    monkeypatch.setenv("_PUZZLEKIT_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"puzzlekit {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    with pytest.raises(SystemExit):
        cli()
    rows = [line.split(",") for line in capsys.readouterr().out.splitlines()]
    assert ["a file" if kind == "file" else value for kind, value in rows] == offered
