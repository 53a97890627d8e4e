"""The note on a puzzle that has no solution, but would have one under looser rules."""

import pytest


@pytest.mark.parametrize("verb", ["run", "count", "check", "hint"])
@pytest.mark.parametrize(
    ("text", "flags"),
    [("□3+2□=78", "--repeats"), ("1□+5=15", "--digits 0-9"), ("1□+2□=30", "--repeats --digits 0-9")],
)
def test_the_flags_that_are_named_give_a_solution(cli, verb, text, flags):
    assert cli(verb, "fill-in", text).err.rstrip(".\n").endswith(f"give {flags}")
    assert cli("run", "fill-in", text, *flags.split()).status == 0


@pytest.mark.parametrize("text", ["□3+2□=7", "□+□=3"])
def test_nothing_is_noted_where_no_flag_is_wanted(cli, text):
    assert not cli("run", "fill-in", text).err


def test_each_note_of_a_file_names_its_line(cli):
    ran = cli("run", "fill-in", "-", "--json", stdin="□+□=3\n□3+2□=78\n")
    assert [record["status"] for record in ran.records] == ["solved", "unsolvable"]
    assert "line 2: There is a solution if a digit may be used twice" in ran.err
