"""Damage that keeps JSON valid and words whole, so that it gets past the first checks of a reader.

PUZZLEKIT_FUZZ multiplies the number of tries.
"""

import json
import random
import re
from contextlib import suppress

import pytest

from puzzlekit import InputError, Undecided, convert, generate, load, load_all
from puzzlekit.cli.publishing import gathered
from puzzlekit_plugins.numbers.sudoku.variants import addresses
from tests.plugins.test_fuzz import NAMES, TRIES, assert_is_one_short_line, damaged, try_puzzles

pytestmark = pytest.mark.slow

ODD = [None, True, 0, -1, 2, 256, 10**30, 1.5, "", "?", "R1C1", "R0C0", "a\u2028b", "up", [], [[]], [0, 0], {}]
MARKED = """1...../....../..3.../....../....../......
heading: "Marks"
anti-king: yes
thermo: r1c1 r1c2 r2c3
pill-arrow: r3c1 r3c2 r4c2 r5c2 r6c2 = 2
cage: r5c5 r5c6 = 7
quadruple: r1c4 r1c5 r2c4 r2c5 = 1 2
white-dot: r6c5 r6c6
little-killer: r0c4 r1c3 = 9
odd: r4c4 r6c1"""
THEME = "name: Ann, Bob, Cy\ntime (leaves at): 9:00, 9:30, 1:15 pm\nprice (pays): $5, $7, $1,000\n"
CLUES = THEME + "1. Ann is 30 minutes after Bob.\n2. Of Ann and Cy, one pays $5 and the other leaves at 9:00."


def changed_value(chance, text):
    """JSON with one value replaced, moved or left out, at any depth."""
    holder = document = json.loads(text)
    holder = holder.get("data", holder)
    while True:
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], list | dict) and holder[key] and chance.random() < 0.8):
            break
        holder = holder[key]
    if chance.random() < 0.2:
        del holder[key]
    else:
        holder[key] = holder[key] + 1 if type(holder[key]) is int and chance.random() < 0.5 else chance.choice(ODD)
    return json.dumps(document)


def changed_word(chance, text):
    words = re.split(r"(\s+)", text)
    at = chance.randrange(0, len(words), 2)
    words[at] = chance.choice([chance.choice(words), "", damaged(chance, words[at])])
    return "".join(words)


@pytest.mark.parametrize("name", [*NAMES, "logic-grid"])
def test_a_record_with_a_wrong_value(name):
    chance, record = random.Random(name), convert(load(name), "json")
    for _ in range(TRIES // 3):
        try_puzzles(name, changed_value(chance, record))


@pytest.mark.parametrize("form", ["text", "json", "link", "data of a link"])
def test_a_damaged_variant_sudoku(form):
    puzzle, chance = load("sudoku", MARKED), random.Random(form)
    link = convert(puzzle, "fpuzzles")
    change, sample = {
        "text": (changed_word, MARKED),
        "json": (changed_value, convert(puzzle, "json")),
        "link": (damaged, link),
        "data of a link": (changed_value, json.dumps(addresses.document_in(link))),
    }[form]
    assert try_puzzles("sudoku", sample) == 1
    for _ in range(3 * TRIES):
        try_puzzles("sudoku", change(chance, sample))


def test_damaged_clues_and_themes():
    chance = random.Random(1)
    assert try_puzzles("logic-grid", CLUES) == 1
    for _ in range(3 * TRIES):
        try_puzzles("logic-grid", changed_word(chance, CLUES))
    for _ in range(TRIES):
        with suppress(InputError):
            made = generate("logic-grid", theme=changed_word(chance, THEME), difficulty="easy", seed=1)
            assert load("logic-grid", made.text) == made.puzzle


def test_damaged_links_and_orders_that_name_their_own_kind():
    chance = random.Random(1)
    mixed = f"{convert(load('masyu'), 'puzzlink')}\n{convert(load('snake'), 'json')}"
    readers = {mixed: load_all, "akari:n=3,count=2,difficulty=easy": lambda text: gathered([text], 1, 5)}
    for sample, read in readers.items():
        assert len(list(read(sample))) == 2
        for _ in range(3 * TRIES):
            try:
                with suppress(Undecided):
                    next(iter(read(damaged(chance, sample))), None)
            except InputError as error:
                assert_is_one_short_line(error)
