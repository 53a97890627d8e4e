"""Every command that takes INPUT can do without PUZZLE."""

import re
from pathlib import Path

import pytest

from puzzlekit import convert, load

LOOP = "https://puzz.link/p?slither/3/3/8dgc"
MIXED = f"{LOOP}\nhttps://puzz.link/p?wagiri/5/5/abc\n{convert(load('queens', n=4), 'json')}\n{LOOP[:-3]}!\n"


@pytest.mark.parametrize("command", ["run", "count", "check", "hint", "explain", "grade", "convert"])
def test_a_link_alone_gives_what_it_gives_with_its_kind(cli, command):
    (alone,), (named,) = (cli(command, "--json", *kind, LOOP).records for kind in ((), ["slitherlink"]))
    assert alone | {"stats": None} == named | {"stats": None}


def test_a_link_brings_the_options_of_its_kind(cli):
    link = convert(load("hashi"), "puzzlink")
    assert cli("convert", "--bridges", 3, link, "--to", "json").records[0]["data"]["bridges"] == 3


@pytest.mark.parametrize("source", ["-", "links.txt", "folder"])
def test_kinds_may_be_mixed_and_an_unknown_one_is_one_bad_record(cli, source):
    Path("folder").mkdir()
    for name in "links.txt", "folder/links.txt":
        Path(name).write_text(MIXED)
    ran = cli("run", source, "--json", stdin=MIXED)
    found = [(each["puzzle"], each["status"], each.get("line")) for each in ran.records]
    assert found == [
        ("slitherlink", "solved", None),
        (None, "error", 2),
        ("queens", "solved", None),
        ("slitherlink", "error", 4),
    ]
    assert ran.status == 2


def test_printed_pages_give_each_kind_its_own_heading_and_rules(cli):
    ran = cli("run", "-", "-o", "sheets.html", stdin=MIXED + LOOP)
    assert "line 3 (queens)" in ran.out
    found = re.findall("<(?:h1|figcaption)>(.*?)<", Path("sheets.html").read_text("utf-8"))
    assert found == ["Slitherlink", "1", "3", "Queens", "2", "Answers: Slitherlink", "1", "3", "Answers: Queens", "2"]


def test_a_name_wins_over_a_file_of_that_name(cli):
    Path("queens").write_text(LOOP)
    assert cli("run", "queens", "--json").records[0]["puzzle"] == "queens"


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["123./3412/2143/4321"], "a typed puzzle needs its kind before it"),
        (["missing.txt"], "there is no puzzle or file called 'missing.txt'"),
        (["-"], "there is no puzzle in it"),
        (["-", "--n", "4"], "a puzzle's own options need PUZZLE"),
        ([LOOP, LOOP], "more than one INPUT"),
        (["kuromas"], "did you mean kuromasu?"),
    ],
)
def test_what_is_wrong_is_said(cli, args, said):
    ran = cli("run", *args)
    assert (ran.status, said in ran.err) == (2, True), ran.err


def test_list_groups_the_kinds_by_family(cli):
    found = {each["name"]: each for each in cli("list", "--json").records[0]["puzzles"]}
    assert (found["masyu"]["family"], found["masyu"]["known_as"][0]) == ("lines", "Pearl")
    assert re.search(r"(?s)\n  Lines:\n.*\n    masyu .*\n  Numbers:\n", cli("list").out)
