"""What the page is told about each puzzle, without a server."""

from itertools import product

import numpy as np
import pytest

from puzzlekit import registry
from puzzlekit.web import catalogue, handlers

KINDS = [entry.cls for entry in registry.entries() if entry.role == "puzzle" and not entry.fault]
LIGHTS_OUT = registry.puzzle_class("lights-out")


def ask(job, kind, board, entries=()):
    return job(kind, handlers.RequestBody({"text": board["text"], "entries": [list(entry) for entry in entries]}))


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_every_example_can_be_won_with_the_values_that_its_spots_offer(kind):
    board = handlers.example(kind, handlers.RequestBody({}))
    assert ask(handlers.read, kind, board) == board
    start = ask(handlers.judge, kind, board)
    assert (start["won"], start["broken"]) == (False, [])
    moves = ask(handlers.solution, kind, board)["moves"]
    offered = set()
    for spot in (spot for spot in board["spots"] if "palette" in spot):
        palette = board["palettes"][spot["palette"]]
        unpictured = range(palette["least"], palette["most"] + 1) if palette["entry"] == "type" else [1]
        values = [sprite["value"] for sprite in palette["sprites"]] or unpictured
        offered |= set(product([spot["variable"]], values if spot["stands"] is None else [spot["stands"]]))
    assert set(moves) <= offered
    assert ask(handlers.judge, kind, board, moves)["won"]
    assert not ask(handlers.judge, kind, board, moves[1:])["won"]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_the_choices_start_at_values_that_a_request_may_send(kind):
    options = catalogue.description(kind)["options"]
    usual = {each["name"]: each["default"] for each in options if each["default"] is not None}
    assert catalogue.chosen(kind, {name: str(value) for name, value in usual.items()}) == usual


@pytest.mark.parametrize(
    "text",
    [
        "101/010",
        "10/00/00",
        "mod: 3\ntorus: yes\n12/01",
        "1~1/011",
        "110/011\ntarget:\n010/010",
        "101\nbuttons:\nA: 1 2\nB: 2 3\nC: 1 3",
    ],
)
def test_the_wiring_and_the_fewest_moves_agree_with_the_rules(text):
    board = ask(handlers.read, LIGHTS_OUT, {"text": text})
    lamps, buttons = board["lamps"], [spot["variable"] for spot in board["spots"] if "variable" in spot]
    modulus, wins = lamps["modulus"], []
    positions = list(product(range(modulus), repeat=len(buttons)))
    verdicts = [ask(handlers.judge, LIGHTS_OUT, board, zip(buttons, each, strict=True)) for each in positions]
    for presses, verdict in zip(positions, verdicts, strict=True):
        states = np.array(lamps["states"])
        for button, times in zip(buttons, presses, strict=True):
            for lamp, added in lamps["effects"][button]:
                states[lamp] += added * times
        assert verdict["won"] == ((states % modulus).tolist() == lamps["goal"])
        wins += [np.array(presses)] * verdict["won"]
    fewest = [min((((win - each) % modulus).sum() for win in wins), default=None) for each in positions]
    assert [verdict["left"] for verdict in verdicts] == fewest


def test_a_cell_is_labelled_with_the_clues_that_bear_on_it():
    board = ask(handlers.read, registry.puzzle_class("akari"), {"text": ".1/.."})
    assert [(spot["name"], spot["clues"]) for spot in board["spots"]] == [
        ("r1c1", "wall at r1c2 with clue 1"),
        ("r2c1", ""),
        ("r2c2", "wall at r1c2 with clue 1"),
    ]


def test_a_solution_replaces_entries_that_lead_nowhere():
    sudoku, board = registry.puzzle_class("sudoku"), {"text": "12../3412/2143/4321"}
    assert ask(handlers.solution, sudoku, board, [(2, 4), (3, 4)])["moves"] == [(2, 3)]
    assert ask(handlers.solution, sudoku, {"text": "22../3412/2143/4321"})["moves"] is None
