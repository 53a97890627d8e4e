"""A nonogram as a game ID of Simon Tatham's Pattern, and as a puzz.link link."""

from __future__ import annotations

from typing import TYPE_CHECKING

from puzzlekit import InputError
from puzzlekit.formats import Board, GameId, Link, puzzlink, read_numbers, tatham
from puzzlekit_plugins.nonogram.clues import LENGTHS, Clues

if TYPE_CHECKING:
    from puzzlekit_plugins.nonogram import Nonogram


def from_tatham(cls: type[Nonogram], game: GameId) -> Nonogram:
    game.options("")
    (rows, cols), (lines, givens) = game.shape, game.fields(1, 2)
    if (count := lines.count("/") + 1) != rows + cols:
        raise InputError(f"the game ID has {count} clues, but its size calls for {rows + cols}")
    clues = tuple(tuple(filter(None, read_numbers(line.replace(".", " "), LENGTHS))) for line in lines.split("/"))
    fixed = tatham.read_two_colours(givens, game.shape).items() if givens else ()
    return cls(rows, cols, clues[cols:], clues[:cols], fixed)


def to_tatham(puzzle: Nonogram) -> GameId:
    description = "/".join(".".join(map(str, clue)) for clue in puzzle.col_clues + puzzle.row_clues)
    if puzzle.givens:
        givens = tatham.write_two_colours(Board.sparse((puzzle.rows, puzzle.cols), puzzle.givens))
        # Pattern wants no closing letter when the last cell is itself given.
        description += "," + (givens[:-1] if puzzle.givens[-1][0] == (puzzle.rows - 1, puzzle.cols - 1) else givens)
    return GameId(f"{puzzle.cols}x{puzzle.rows}", description)


def from_puzzlink(cls: type[Nonogram], link: Link) -> Nonogram:
    """The columns come first, each with room for as many runs as could fit, from the board outwards."""
    link.check_flags()
    rows, cols = link.shape
    (slots,) = puzzlink.read_numbers(link.body, (1, cols * _room(rows) + rows * _room(cols)))

    def clues(start: int, count: int, room: int) -> Clues:
        lines = (slots[start + line * room : start + (line + 1) * room] for line in range(count))
        return tuple(tuple(run for run in reversed(line) if run) for line in lines)

    return cls(rows, cols, clues(cols * _room(rows), rows, _room(cols)), clues(0, cols, _room(rows)))


def to_puzzlink(puzzle: Nonogram) -> Link:
    if puzzle.givens:
        raise InputError("a link cannot hold given cells; convert to text or json")
    slots = []
    for lines, room in ((puzzle.col_clues, _room(puzzle.rows)), (puzzle.row_clues, _room(puzzle.cols))):
        if any(len(runs) > room for runs in lines):
            raise InputError("a link cannot hold a clue with more runs than fit in its line; convert to text or json")
        slots += [[*reversed(runs), *[None] * (room - len(runs))] for runs in lines]
    return Link("nonogram", (puzzle.rows, puzzle.cols), puzzlink.write_numbers(slots))


def _room(length: int) -> int:
    return (length + 1) // 2
