"""Whatever the text, a pencil puzzle's readers give a puzzle that works or an InputError.

PUZZLEKIT_FUZZ multiplies the number of tries.
"""

import os
import random
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

from puzzlekit import InputError, check, convert, load, load_all, render, solve
from puzzlekit.tasks.viewing import scene_of

GALLERY = (Path(__file__).parents[2] / "docs/gallery.md").read_text(encoding="utf-8")
TYPED = [
    (name, text)
    for name, text in re.findall(r"(?s)```text (\S+)\n(.*?)```", GALLERY)
    if name not in ("alphametic", "fill-in", "lights-out")
]
NAMES = sorted(dict(TYPED))
FORMS = ["text", "json", "tatham", "puzzlink"]
TRIES = 12 * int(os.environ.get("PUZZLEKIT_FUZZ", "1"))
PIECES = [
    *"0123456789azZABx.#-+*|/\\,;:\t\n\r \"'`[]{}()_%?=<>^v²٣é\0\v\x1a│─┏┃┛█★１\ud800",
    *[
        "\n\n",
        ",,",
        "---",
        "```",
        "Title",
        "# a comment\n",
        "2024-03-05",
        "#REF!",
        "1.0",
        "1E+01",
        "-1",
        "99",
        "9" * 30,
    ],
    *[
        "null",
        "true",
        "[]",
        "{}",
        "rows",
        "columns",
        "width",
        "givens",
        "regions:",
        "cages:",
        "sums:",
        "clues:",
        "r1c1",
    ],
    *["stars: 2", "boxes: 2x2", "bridges: 4", "adjacent: yes", "A=3", "3\\4", "4x4:", "https://puzz.link/p?"],
]


@cache
def written(name, form):
    """Each of the gallery's puzzles of this kind that the form can hold."""
    texts = []
    for puzzle in (load(name, text) for kind, text in TYPED if kind == name):
        with suppress(InputError):
            texts.append(convert(puzzle, form))
    if form == "text":
        texts += ["\n".join(",".join(line.split() if " " in line else line) for line in texts[0].split("\n"))]
        texts += [texts[0].replace("\n", "/"), f"# puzzle 1\n{texts[0]}\n\n# puzzle 2\n{texts[0]}"]
    return texts


@cache
def answered(name):
    puzzle = load(name)
    solution = solve(puzzle).solution
    lists = {array: values.tolist() for array, values in solution.items()}
    typed = [str(lists).replace("'", '"'), str(next(iter(lists.values()))), puzzle.write()]
    return puzzle, [render.text(scene_of(puzzle, solution)), *typed]


def damaged(chance, text):
    if chance.random() < 0.1:
        return text[: chance.choice([0, 8, 40])] + "".join(chance.choices(PIECES, k=chance.randrange(30)))
    for _ in range(chance.choice([1, 1, 1, 2, 4])):
        start = chance.randint(0, len(text))
        stop = start + chance.choice([0, 1, 1, 1, 2, 9, 60])
        own = chance.choice(text or ".")
        text = text[:start] + chance.choice([chance.choice(PIECES), own, "", text[start:stop] * 2]) + text[stop:]
    return text


def assert_is_one_short_line(error):
    assert str(error).isprintable()
    assert len(str(error)) < 400


def try_puzzles(name, text):
    """How many puzzles the text gave. Each can be written in every form that holds it, drawn and solved."""
    try:
        puzzles = list(load_all(name, text.split("\n")))
    except InputError as error:
        assert_is_one_short_line(error)
        return 0
    for puzzle in puzzles:
        for form in FORMS:
            try:
                again = convert(puzzle, form)
            except InputError:
                assert form in ("tatham", "puzzlink")
            else:
                assert list(load_all(name, again)) == [puzzle], form
        assert render.text(scene_of(puzzle))
    assert solve(puzzles[0], backend="backtracking", timeout=0.2).status in ("solved", "unsolvable", "unknown")
    return len(puzzles)


def try_answer(puzzle, text):
    try:
        assert check(puzzle, answer=text).status in ("correct", "wrong", "incomplete")
    except InputError as error:
        assert_is_one_short_line(error)
        return 0
    return 1


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", NAMES)
def test_a_damaged_puzzle(name, form):
    chance = random.Random(name + form)
    for sample in chance.choices(samples, k=TRIES) if (samples := written(name, form)) else ():
        try_puzzles(name, damaged(chance, sample))


@pytest.mark.parametrize("name", NAMES)
def test_a_damaged_answer(name):
    chance, (puzzle, samples) = random.Random(name), answered(name)
    assert try_answer(puzzle, samples[0])
    for sample in chance.choices(samples, k=TRIES):
        try_answer(puzzle, damaged(chance, sample))
