"""Write the results of many one-line puzzles without making a `Result` for each.

The command's usual reply is run for one puzzle of each outcome. Its output is the pattern for the others, which differ
only in their solutions and node counts.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from puzzlekit.cli.batches.buffered_output import BufferedOutput
from puzzlekit.cli.output import FILE_WIDTH, Output, TextStyle
from puzzlekit.model.blocks import Ints
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.batch_solve import Found, SharedSearch
from puzzlekit.tasks.line_solve import line_symbols, solve_lines
from puzzlekit.tasks.loading import load
from puzzlekit.tasks.results import Result

_SLOT = "\x01"
"""Stands for a number in a template. JSON never holds it unescaped."""


class Pattern(NamedTuple):
    """What the reply did for one puzzle."""

    status: int
    outcome: str
    text: str


@dataclass(frozen=True)
class LineAnswerer:
    search: SharedSearch
    kind: type[Puzzle]
    options: Mapping[str, Any]
    reply: Callable[..., int]

    def suits(self, out: Output) -> bool:
        """A board that is drawn needs its puzzle."""
        return bool(line_symbols(self.kind)) and out.pictures is None and (out.as_json or self.search.task != "solve")

    def answers(self, texts: Sequence[str], as_json: bool) -> dict[int, tuple[Pattern, str]]:
        """For the places of the texts that could be answered, the pattern and the line of output."""
        answers: dict[int, tuple[Pattern, str]] = {}
        for places, found in solve_lines(self.search, self.kind, self.options, texts):
            for count in set(found.counts[found.answered].tolist()) - {0}:  # an unsolvable puzzle may get advice
                rows = np.flatnonzero(found.answered & (found.counts == count))
                result = found.result(rows[0], load(self.kind, texts[places[rows[0]]], **self.options))
                if pattern := self._pattern(result, as_json):
                    lines = _records(pattern.text, result, found, rows) if as_json else [pattern.text] * len(rows)
                    answers.update(zip(places[rows].tolist(), [(pattern, line) for line in lines], strict=False))
        return answers

    def _pattern(self, result: Result, as_json: bool) -> Pattern | None:
        """None if the reply does more than write one line."""
        out = BufferedOutput(as_json, None, TextStyle(FILE_WIDTH, colour=False, wrapped=False))
        status = self.reply(result.puzzle, out, result)
        match out.entries:
            case [str(text)]:
                return Pattern(status, out.outcome, text.removesuffix("\n"))
        return None


def _records(record: str, result: Result, found: Found, rows: Ints) -> list[str]:
    """The JSON `record` of `result` again for each of the rows, or nothing if its numbers cannot be found in it."""
    start, marker, end = record.rpartition(f'"nodes": {result.stats["nodes"]}')
    starts = [start] * len(rows)
    if result.solutions:
        plain = json.dumps([{name: array.tolist() for name, array in each.items()} for each in result.solutions])
        if start.count(plain) != 1 or any(array.dtype.kind != "i" for array in found.arrays.values()):  # named values
            return []
        slots = [{name: np.full(array.shape, _SLOT).tolist() for name, array in result.solutions[0].items()}]
        template = start.replace(plain, json.dumps(slots * len(result.solutions)).replace(json.dumps(_SLOT), _SLOT))
        starts = _filled(template, found.answers_of(rows))
    nodes = found.nodes[rows].tolist()
    return [f'{start}"nodes": {number}{end}' for start, number in zip(starts, nodes, strict=True)] if marker else []


def _filled(template: str, numbers: Ints) -> list[str]:
    """The ASCII template once for each row of numbers, which take the places of its slots."""
    if numbers.min() < 0 or numbers.max() > 9:
        form = template.replace("%", "%%").replace(_SLOT, "%d")
        return [form % tuple(row) for row in numbers.tolist()]
    # With single digits every line has the same length, so they are all filled in at once.
    line = np.frombuffer(f"{template}\n".encode(), np.uint8)
    lines = np.tile(line, (len(numbers), 1))
    lines[:, line == ord(_SLOT)] = numbers + ord("0")
    return lines.tobytes().decode().split("\n")[:-1]
