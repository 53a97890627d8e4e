"""Whatever the text, a pencil puzzle's readers give a puzzle that works or an InputError.

PUZZLEKIT_FUZZ multiplies the number of tries.
"""

import os
import random
from contextlib import suppress
from functools import cache

import pytest

from puzzlekit import InputError, check, convert, load, load_all, render, solve
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.tasks.entries import entries_in
from puzzlekit.tasks.viewing import scene_of
from tests.gallery import BOARDS

NAMES = sorted(dict(BOARDS))
FORMS = ["text", "json", "tatham", "puzzlink"]
LINKS = {"futoshiki": "https://puzz.link/p?minarism/3/3/ggihjgm", "kenken": "https://puzz.link/p?factors/3/3/f0og2366"}
"""For the kinds whose links can hold none of the gallery's puzzles."""
CASES = [(name, form) for name in NAMES for form in FORMS if form in FORMS[:2] or getattr(type(load(name)), form)]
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
    texts = [LINKS[name]] if form == "puzzlink" and name in LINKS else []
    for puzzle in (load(name, text) for kind, text in BOARDS if kind == name):
        with suppress(InputError):
            texts.append(convert(puzzle, form))
    if form == "text":
        texts += ["\n".join(",".join(line.split() if " " in line else line) for line in texts[0].split("\n"))]
        texts += [texts[0].replace("\n", "/"), f"# puzzle 1\n{texts[0]}\n\n# puzzle 2\n{texts[0]}"]
    return texts


@cache
def answered(name):
    puzzle = load(name, dict(BOARDS[::-1])[name])
    solution = solve(puzzle).solution
    lists = {array: values.tolist() for array, values in solution.items()}
    typed = [str(lists).replace("'", '"'), str(next(iter(lists.values()))), puzzle.write()]
    return puzzle, solution, [render.text(scene_of(puzzle, solution)), *typed]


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
    statuses = {solve(puzzles[0], backend=backend, timeout=0.2).status for backend in ("backtracking", "sat")}
    assert statuses != {"solved", "unsolvable"}
    return len(puzzles)


def try_answer(puzzle, solution, text):
    """The verdict, or None if the text is refused. It must agree with the puzzle's one solution."""
    try:
        verdict = check(puzzle, answer=text)
    except InputError as error:
        assert_is_one_short_line(error)
        return None
    model = model_of(puzzle)
    right = entries_in(puzzle, model, solution)
    needed = {variable for variable in right if len(model._block_of(variable).values(variable)) > 1}
    agrees, whole = verdict._entries.items() <= right.items(), needed <= {*verdict._entries, *model._givens}
    if agrees:
        assert verdict.status == ("correct" if whole else "incomplete")
    else:  # a mistake need not break a rule until the rest is filled in
        assert verdict.status == "wrong" or (verdict.status == "incomplete" and not whole)
    return verdict.status


@pytest.mark.slow
@pytest.mark.parametrize(("name", "form"), CASES)
def test_a_damaged_puzzle(name, form):
    chance, samples = random.Random(name + form), written(name, form)
    assert try_puzzles(name, samples[0]) == 1
    for sample in chance.choices(samples, k=TRIES):
        try_puzzles(name, damaged(chance, sample))


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_damaged_answer(name):
    chance, (puzzle, solution, samples) = random.Random(name), answered(name)
    assert try_answer(puzzle, solution, samples[0]) == "correct"
    for sample in chance.choices(samples, k=TRIES):
        try_answer(puzzle, solution, damaged(chance, sample))
