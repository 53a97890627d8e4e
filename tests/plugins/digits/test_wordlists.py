import json
import re
import subprocess
import sys

import pytest

import puzzlekit
from puzzlekit import InputError, Undecided
from puzzlekit_plugins.arithmetic.alphametic import Alphametic
from puzzlekit_plugins.arithmetic.digits import wordlists

WORDS = """one two three seven ten east earth north south stone street toast tomato mother father sister letter otter
horse heron tree rose nose note test eat sea toe oat son moon river heart"""


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_each_level_is_a_true_sum_of_listed_words_whatever_their_order(level):
    made = puzzlekit.generate(Alphametic, words=WORDS, difficulty=level, seed=1)
    words = re.findall("[A-Z]+", made.text)
    *addends, total = (int("".join(str(made.solution[letter]) for letter in word)) for word in words)
    assert sum(addends) == total
    assert set(words) <= set(WORDS.upper().split())
    assert puzzlekit.count(Alphametic.read(made.text), "backtracking:prune=prefix").count == 1
    backwards = ",".join(WORDS.split()[::-1])
    assert puzzlekit.generate(Alphametic, words=backwards, difficulty=level, seed=1).text == made.text


def test_the_options_hold():
    made = puzzlekit.generate(Alphametic, words=WORDS, base=7, seed=1)
    words = re.findall("[A-Z]+", made.text)
    *addends, total = (int("".join(str(made.solution[letter]) for letter in word), 7) for word in words)
    assert sum(addends) == total


@pytest.mark.parametrize(
    "text",
    ["\ufeffsend\r\nMore\r\n\r\nMONEY\r\n", '"send","more";money', "# My words\nsend\tmore o'clock money send 12"],
)
def test_lists_as_people_save_them(text):
    assert list(map("".join, wordlists.read_words(text))) == ["MONEY", "MORE", "SEND"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (None, "at least two words"),
        ("send SEND", "at least two words"),
        ("missing.txt", "neither a file nor a list"),
        ("caf\ufffd tea milk", "not UTF-8"),
        ("AB CD", "no sum of up to 4 of these 2 words has exactly one answer"),
        pytest.param("AB " * 2_000_000, "past the limit", id="long"),
    ],
)
def test_a_list_that_cannot_serve_is_refused(words, cause):
    with pytest.raises(InputError, match=cause):
        puzzlekit.generate(Alphametic, words=words, seed=1)


def test_a_long_list_that_yields_nothing_is_undecided(monkeypatch):
    monkeypatch.setattr(wordlists, "_MOST_DRAWS", 100)
    with pytest.raises(Undecided, match="found no sum of these 9 words"):
        puzzlekit.generate(Alphametic, words=" ".join(f"ABCDEFGHIJK{last}" for last in "LMNOPQRST"), seed=1)


def test_only_the_command_line_reads_a_file(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("to\ngo\nout\n")
    command = [sys.executable, "-m", "puzzlekit", "generate", "alphametic", "--words", path, "--seed", "1", "--json"]
    record = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert record["text"] == puzzlekit.generate(Alphametic, words="TO GO OUT", seed=1).text
    with pytest.raises(InputError):
        puzzlekit.generate(Alphametic, words=str(path))
