"""Tile Paint."""

from collections.abc import Iterable
from itertools import takewhile

from puzzlekit import Cell, Expr, Model, PencilPuzzle, answers, codes, fields, rays

ONE = "[0-9a-f.]"
TWO = "[0-9a-f]{2}"
WAYS = {"down": "down", "across": "right"}


def _read_sums(token: str) -> tuple[int | None, ...]:
    """The count down and then the one across. A sign before them says which have two digits."""
    digits = token.lstrip("-+=")
    cut = 2 if token[0] in "+=" else 1
    return tuple(_read_count(each) for each in (digits[:cut], digits[cut:]))


def _write_sums(sums: tuple[int | None, ...] | str) -> str:
    down, across = (_write_count(each).lstrip("-") for each in (sums if isinstance(sums, tuple) else (None, None)))
    return ["", "-", "+", "="][2 * len(down) + len(across) - 3] + down + across


def _read_count(token: str) -> int | None:
    return None if token == "." else int(token.lstrip("-"), 16)


def _write_count(count: int | None) -> str:
    return "." if count is None else f"{'-' * (count > 15)}{count:x}"


class TilePaint(PencilPuzzle):
    """Shade some tiles, each of them whole. A number counts the shaded cells in its row or its column.

    A wall inside the grid ends that count, and may start new ones to its right and below it.
    """

    counts = fields.Margins(range(256), sides=("top", "left"), blanks=".-_?")
    walls = fields.Cells()
    sums = fields.Sums(range(256), on=walls)
    rooms = fields.Rooms(outside=walls, sizes=(2, 2, 3, 4, 5, 6))
    answer = answers.Shading(outside=walls)

    example_text = "https://puzz.link/p?tilepaint/10/10/qnqdtdqb4va5feuvku7sq6cv105vquehma91zzzzz4.369..4.58..6.7.2.3"
    puzzlink = codes.PuzzLink(
        "tilepaint",
        codes.Borders(rooms),
        codes.Tokens(sums, rf"{ONE}{ONE}|-{ONE}{TWO}|\+{TWO}{ONE}|={TWO}{TWO}", _read_sums, _write_sums, skip="g"),
        codes.Tokens(counts, f"{ONE}|-{TWO}", _read_count, _write_count),
    )

    def rules(self, model: Model, shaded: Expr) -> None:
        tiles, walls = self.rooms.cells, set(self.walls)
        one_colour = shaded[tiles].all(axis=1) | ~shaded[tiles].any(axis=1)
        model.rule("the tile at {} is shaded whole or not at all", one_colour, each=self.rooms.firsts)
        beyond = rays(self.grid, [each.wall for each in self.sums], [WAYS[each.way] for each in self.sums])
        for clue, line in zip([*self.counts, *self.sums], [*self.counts.lines, *beyond], strict=True):
            if run := list(takewhile(lambda cell: cell not in walls, line)):  # the site ignores a count of no cells
                sentence = f"whole tiles must cover {clue[-1]} of the cells from {run[0]} to {run[-1]}"
                model.rule(sentence, self._covered(shaded, run) == clue[-1], each=[clue])
        model.rule("some cell is shaded", shaded.any())

    def _covered(self, shaded: Expr, run: Iterable[Cell]) -> Expr:
        """One cell stands for all that its tile has in the run, so that a hint sees when a tile is too wide."""
        firsts: dict[int, Cell] = {}
        return shaded[[firsts.setdefault(self.rooms[cell.row][cell.col], cell) for cell in run]].sum()
