"""Read bridges that a player has drawn in text between the islands' numbers, at any scale."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from puzzlekit import Cell, InputError
from puzzlekit.formats import plain_text
from puzzlekit_plugins.lines.hashi.bridge_graph import BridgeGraph

ACROSS = {"-": 1, "─": 1, "=": 2, "═": 2, "≡": 3, "━": 3, "≣": 4}
DOWN = {"|": 1, "│": 1, "H": 2, '"': 2, "‖": 2, "║": 2, "┃": 3}
NOTES = {"₃": 3, "₄": 4}  # the terminal writes these on a heavy bridge
NONE, WATER, CROSSING = "xX×", ".·", "+"

_HIGHLIGHTS = str.maketrans("{}[]!", "     ")  # those of a hint
_WORDS = re.compile(r"[A-GI-WYZa-wyz]{2}|```")


class Spot(NamedTuple):
    """Where an island's number stands in the text."""

    y: int
    start: int
    stop: int


def read(text: str, graph: BridgeGraph, clues: Mapping[Cell, int]) -> dict[str, Any]:
    """Spans that are left blank are undecided, unless every island has its bridges and so looks finished."""
    listed = plain_text(text).translate(_HIGHLIGHTS).expandtabs().splitlines()
    lines = [part for line in listed for part in ([""] if _WORDS.search(line) else line.split("/"))]
    marks = {(y, x): mark for y, line in enumerate(lines) for x, mark in enumerate(line) if not mark.isspace()}
    spots = _spots(marks, {island: str(clues.get(island, "?")) for island in graph.islands})
    unused = {at for at, mark in marks.items() if mark not in NONE + WATER + "0123456789?"}

    counts: list[int | None] = []
    for span, (first, second) in enumerate(graph.spans):
        one, other, across = spots[first], spots[second], first.row == second.row
        shared = range(max(one.start, other.start), min(one.stop, other.stop))
        if not (one.y == other.y if across else shared):
            raise InputError(f"the islands are not lined up for a bridge {graph.name(span)}", other.y + 1)
        if across:
            path, kinds = [(one.y, x) for x in range(one.stop, other.start)], ACROSS
        else:
            path, kinds = [(y, x) for y in range(one.y + 1, other.y) for x in shared], DOWN
        counts.append(_count("".join(marks.get(at, "") for at in path), kinds, graph.name(span)))
        unused -= {at for at in path if marks.get(at) in (*kinds, *NOTES, CROSSING)}
    if unused:
        fault = f"{marks[min(unused)]!r} is no part of a bridge between islands; draw - or = across, and | or H down"
        raise InputError(fault, min(unused)[0] + 1)

    finished = all(sum(counts[span] or 0 for span in spans) >= clues.get(at, 1) for at, spans in graph.spans_at.items())
    bridges = np.zeros(graph.starts.shape, dtype=object)
    bridges[graph.starts] = [count or 0 if finished else count for count in counts]
    return {"right": bridges[0].tolist(), "down": bridges[1].tolist()}


def _spots(marks: dict[tuple[int, int], str], names: dict[Cell, str]) -> dict[Cell, Spot]:
    """Find each island, knowing that they come in reading order."""
    written = [at for at, mark in marks.items() if mark in "0123456789?"]
    spots, taken = {}, 0
    for island, name in names.items():
        mine = written[taken : taken + len(name)]
        if "".join(marks[at] for at in mine) != name:
            line = mine[0][0] + 1 if mine else None
            raise InputError(f"expected the {name} of the island at {island}; draw on a copy of the board", line)
        spots[island] = Spot(*mine[0], mine[0][1] + len(name))
        taken += len(name)
    if taken < len(written):
        raise InputError("there are more numbers here than the puzzle has islands", written[taken][0] + 1)
    return spots


def _count(path: str, kinds: Mapping[str, int], name: str) -> int | None:
    """How many bridges the marks along one span stand for, or None if they do not say."""
    found = {NOTES[mark] for mark in path if mark in NOTES} or {kinds[mark] for mark in path if mark in kinds}
    if len(found) > 1 or (found and set(path) & set(WATER)):
        raise InputError(f"the bridge {name} must be drawn with one sign all the way")
    if found or CROSSING in path:
        return max(found, default=1)
    return 0 if set(path) & set(NONE) else None
