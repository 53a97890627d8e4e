import logging
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import render
from puzzlekit.kernels import pinned

HEAD = "name: Ann, Bob, Cy\nseat: 1, 2, 3\npet: cat, dog, fish\n"
CLUES = ["Ann is just left of Bob", "cat is 3", "Cy is not 3", "dog is not Cy"]
SMALL = HEAD + "\n".join(CLUES)
TABLE = "Ann, 2, dog\nBob, 3, cat\nCy, 1, fish"


def load(text):
    return pk.load("logic-grid", text)


@pytest.mark.slow
def test_the_zebra_puzzle_has_its_published_answer():
    puzzle = pk.load("logic-grid")
    result = pk.check(puzzle)
    rows = {row["nationality"]: row for row in puzzle.table(result.solution)}
    assert (result.status, rows["Japanese"]["pet"], rows["Norwegian"]["drink"]) == ("unique", "zebra", "water")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + SMALL.replace("\n", "\r\n"),
        SMALL.replace("\n", " / "),
        "Three friends\n\nCategories:\n" + HEAD + "\nClues:\n" + "\n".join(f"- {clue}" for clue in CLUES),
        HEAD + "\n".join(f"Clue {at}: {clue}  # checked" for at, clue in enumerate(CLUES, 1)) + "\nWho has the fish?",
        "\n".join(f'"{line}",,' for line in SMALL.split("\n")),
        SMALL.replace(", ", "; ").replace("name:", "**name:**"),
        f"{CLUES[0]}\n{HEAD}" + "\n".join(CLUES[1:]),
    ],
)
def test_other_ways_of_typing_it_give_the_same_puzzle(text):
    assert load(text) == load(SMALL)


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("name: Ann, Bob\npet: cat, dog, fish", 2, "same number"),
        ("name: Ann, Bob\npet: cat, Cat", 2, "twice"),
        ("name: Ann, Bob\nsite: ftp://a, b", 2, "cannot have"),
        ("name: Ann, Bob\npet: cat dog", 2, "commas"),
        ("name: Ann, , Bob\npet: cat, dog, fish", 1, "comma too many"),
        ("name: Ann, Bob\npet: cat, dog\nAnn is left of Bob", 3, "ordered"),
        ("name: Ann, Bob\npet: cat, dog\nAnna has a kitten", 3, "not understood"),
        ("name: Ann, Bob\npet: cat, dog\nNote: Ann is cat", 3, "not understood"),
        ("name: Ann, Bob\npet: cat, dog\nAnn is not: cat, dog", 3, "not understood"),
        ("name: Ann, Bob\nroom: #1, #2", 2, "comment"),
        ("name: Ann, Bob\ntime: 12:30, 1:00\nAnn is before Bob", 3, "ordered"),
        ("".join(f"{name}: {name}1, {name}2\n" for name in "abcdefghi"), 9, "limit"),
    ],
)
def test_what_is_wrong_is_refused_with_its_line(text, line, said):
    with pytest.raises(pk.InputError, match=said) as refusal:
        load(text)
    assert refusal.value.line == line


@pytest.mark.parametrize("name", ["who is first", "1. pet", "{pet}"])
def test_a_category_whose_line_would_not_read_back_is_refused(name):
    puzzle = load("name: Ann, Bob\npet: cat, dog")
    with pytest.raises(pk.InputError, match="cannot be called"):
        replace(puzzle, categories=[puzzle.categories[0], replace(puzzle.categories[1], name=name)])


def test_a_file_holds_several_puzzles_with_their_titles(caplog):
    with caplog.at_level(logging.WARNING):
        puzzles = list(pk.load_all("logic-grid", f"First one\n{SMALL}\n\nSecond one\n{HEAD}cat is 1\n"))
    assert [len(puzzle.clues) for puzzle in puzzles] == [4, 1]
    assert "Second one" in caplog.text
    with pytest.raises(pk.InputError, match="line 8"):
        list(pk.load_all("logic-grid", f"{SMALL}\nAnna likes kittens\n\n{SMALL}"))


def test_a_time_or_a_number_that_starts_a_clue_is_no_game_id():
    (puzzle,) = pk.load_all("logic-grid", "name: Ann, Bob\ntime: 9:00, 9:30\n9:30 goes with Ann\n2: Bob is before Ann")
    assert puzzle.clues == ("9:30 goes with Ann", "Bob is before Ann")


def test_clashing_and_needless_clues_keep_the_numbers_that_were_typed():
    numbered = HEAD + "".join(f"{2 * at}. {clue}\n" for at, clue in enumerate(CLUES, 1))
    assert pk.explain(load(numbered + "9. Ann is cat")).conflict == (
        "clue 2: Ann is just left of Bob",
        "clue 4: cat is 3",
        "clue 9: Ann is cat",
    )
    assert "clue 9: Bob is not fish" in [clue.text for clue in pk.needless(load(numbered + "9. Bob is not fish")).clues]


def test_an_answer_is_a_table_or_what_run_prints():
    puzzle = load(SMALL)
    printed = render.text(pk.scene_of(puzzle, pk.solve(puzzle).solution)) + "\nSolved. (auto; 3 ms)"
    answers = {TABLE: "correct", printed: "correct", "dog, Ann": "incomplete", "Ann, cat\nBob, cat": "wrong"}
    assert {answer: pk.check(puzzle, answer=answer).status for answer in answers} == answers
    assert "Clue 1 says" in pk.hint(puzzle, "Bob, 3, cat").steps[0].sentence
    assert "clue 2" in pk.hint(puzzle, "cat, 1").mistakes[0].sentence.lower()


def test_names_stay_text_in_a_picture():
    puzzle = load("name: <b>&x, {} [a|b]\npet: cat, dog\n<b>&x is cat")
    for answer in None, pk.solve(puzzle).solution:
        assert "<b>&x" in [each.text for each in ElementTree.fromstring(render.svg(pk.scene_of(puzzle, answer))).iter()]
    assert "{} [a|b]" in pk.explain(puzzle).steps[-1].sentence


def assert_explained(puzzle):
    """Every cell that all the solutions share is told, and no other."""
    found = np.array([each["cells"] for each in pk.solutions(puzzle)])
    told = {fact.index: fact.value for step in pk.explain(puzzle).steps for fact in step.facts}
    shared = np.argwhere((found == found[0]).all(axis=0) & (puzzle._stairs.blocks >= 0)).tolist()
    assert told == {(row, col): found[0][row, col] for row, col in shared}


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_generated_puzzle_is_unique_and_is_explained(level):
    with pinned("compiled"):
        made = pk.generate("logic-grid", difficulty=level, seed=1)
        assert load(made.text) == made.puzzle
        assert pk.count(made.puzzle, "sat").count == 1
        assert_explained(made.puzzle)
        assert_explained(replace(made.puzzle, clues=made.puzzle.clues[1:]))


@pytest.mark.slow
def test_a_theme_of_ones_own():
    theme = "Monsters\nmonster: Grok, Mib, Zug\nweight (weighs): 1.5 kg, 2 kg, 4 kg\nlair: cave, Mib, old mill"
    puzzle = pk.generate("logic-grid", theme=theme, seed=1).puzzle
    assert [category.values[0] for category in puzzle.categories] == ["Grok", "1.5 kg", "cave"]
    with pytest.raises(pk.InputError, match="n from 2 to 3"):
        pk.generate("logic-grid", theme=theme, n=4)
