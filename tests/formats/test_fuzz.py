"""Whatever the text, a reader gives a value or an InputError. PUZZLEKIT_FUZZ sets the number of tries."""

import os
import random
from dataclasses import dataclass

import numpy as np
import pytest
from numpy.typing import NDArray

from puzzlekit import formats
from puzzlekit.errors import InputError
from puzzlekit.formats import GameId, Legend, Link, puzzlink, tatham
from puzzlekit.formats.jsonform import from_json
from puzzlekit.formats.records import records

TRIES = int(os.environ.get("PUZZLEKIT_FUZZ", "400"))
PIECES = [
    *"019azZB.#-+*|/,;:\t\n\r \"'[]{}_%?=x²٣é\0│─１\ud800",
    "\n\n",
    ",,",
    "---",
    "Title",
    "mod:",
    "9" * 5000,
    "null",
]
WALLS = Legend({"#": -1}, numbers=range(30), blanks=".-")
BOARDS = [
    "A title\n1.#\n..2\n3..",
    "1,,#\n,,\n,12,0",
    "| 1 | . |\n|---|---|\n|   | 2 |",
    "[[1, 2],\n[null, 3]]",
    '["1.#", "..2"]',
    "1./.2",
    "",
]


@dataclass(frozen=True)
class Toy:
    cells: NDArray[np.uint8]
    pairs: tuple[tuple[int, str | None], ...]


def parts(text):
    found = formats.read_parts(text, sections=["cages"], settings=["mod"])
    return formats.read_number(found.get("mod", "")), formats.read_cells(found.get("cages", ""), (2, 2))


def game_id(text):
    game = GameId.parse(text)
    return game.shape, game.options("d"), game.fields(2)


READERS = {
    "board": (lambda text: formats.read_board(text, WALLS).rows, BOARDS),
    "square": (lambda text: formats.read_board(text, WALLS, square=True).rows, BOARDS),
    "shaped": (lambda text: formats.read_board(text, WALLS, shape=(3, 3)).rows, BOARDS),
    "regions": (formats.read_regions, ["AAB\nACB", "1,1\n2,12"]),
    "parts": (parts, ["mod: 3\n10\ncages:\nr1c1 r2c2"]),
    "records": (
        lambda text: list(records(text.split("\n"), formats.split_boards)),
        [*BOARDS, '{\n"a": 1}\n2x2:a\n10\n01\n\nmod: 2\n1/1'],
    ),
    "game ID": (game_id, ["4x3de:a_7a,d2", "https://example.org/keen.html#4%3Aa,b"]),
    "link": (lambda text: Link.parse(text).check_flags(), ["https://puzz.link/p?akari/2/2/j"]),
    "grid": (lambda text: tatham.read_numbers(text, (2, 2)), ["a12_3a"]),
    "cells": (lambda text: tatham.read_symbols(text, (2, 2), {"B": 0}), ["aBb"]),
    "colours": (lambda text: tatham.read_two_colours(text, (2, 2)), ["Bc"]),
    "walls": (lambda text: tatham.read_regions(text, 2, repeats=True), ["a_3"]),
    "numbers": (lambda text: puzzlink.read_numbers(text, (2, 2), unknown=0), ["-10.h"]),
    "four": (lambda text: puzzlink.read_small_numbers(text, (2, 3), unknown=0), ["6.ga"]),
    "tokens": (lambda text: puzzlink.read_tokens(text, 4, "-[0-9]{2}|[0-9]", skip="k"), ["1-10l"]),
    "borders": (lambda text: puzzlink.read_regions(text, (2, 2)), ["8g"]),
    "JSON": (
        lambda text: from_json(Toy, "t", '{"format":"puzzlekit","version":1,"puzzle":"t","data":' + text + "}"),
        ['{"cells": [[1, 0], [0, 1]], "pairs": [[1, "a"], [2, null]]}'],
    ),
}


@pytest.mark.parametrize("name", READERS)
def test_damaged_text_gives_a_value_or_one_short_line(name):
    read, samples = READERS[name]
    chance = random.Random(name)
    values, messages = 0, []
    for _ in range(TRIES):
        text = chance.choice(samples)
        for _ in range(chance.randrange(5)):
            at = chance.randint(0, len(text))
            text = text[:at] + chance.choice([*PIECES, "", "", text]) + text[at + chance.choice([0, 0, 1, 1, 6]) :]
        try:
            read(text)
            values += 1
        except InputError as error:
            messages.append(str(error))
    assert values
    assert not [message for message in messages if not message.isprintable() or len(message) > 300]
