"""Slitherlink, which Simon Tatham calls Loopy."""

from collections.abc import Iterable
from itertools import product
from typing import Self

from puzzlekit import Cell, Chance, Expr, Grid, Model, PencilPuzzle, answers, codes, fields
from puzzlekit_plugins import limits

ADJACENT = "the loop winds between the 3s at {} and {} and past their far sides, since a ring round both would miss {}"
DIAGONAL = "the 3s at {} and {} share a corner, where each can take only one side, so each takes its two far sides"
AT_CORNER = (
    "a line that comes to the CORNER of the {1} at {0} from outside goes on along only one of its sides, "
    "so the two far sides must then make up the rest"
)
SLACK = {"easy": 0.12, "medium": 0.1, "hard": 0.07}
"""A slacker loop leaves more 0s, which are where a player starts."""


class Slitherlink(PencilPuzzle):
    """Join the dots to make one loop that never crosses or touches itself.

    A number tells how many sides of its cell are part of the loop.
    """

    clues = fields.Numbers(range(5), blanks=".-_?")
    answer = answers.Edges()

    known_as = ("Loopy", "Fences", "Loop the Loop")
    example_text = "3.3.12./212..3./.2..22./2.2.1.2/.22..3./.2..222/.23.1.2"
    largest = limits.SIDE
    tatham = codes.Tatham(
        "loopy", codes.Characters(clues, "01234"), flags={"t": "0"}, refused={"t": "tiling t{}"}, least=3
    )
    puzzlink = codes.PuzzLink(
        "slither slitherlink", codes.SmallNumbers(clues), refused={"f": "the loop must visit every dot"}
    )
    symmetric = True
    bands = (1.2, 3)

    def rules(self, model: Model, lines: answers.Lines) -> None:
        sides = lines.sides[self.grid.mask(self.clues.cells)].sum(axis=1)
        model.rule("the loop takes {1} of the sides of {0}".format, sides == self.clues.values, each=self.clues)
        lines.form_one_loop(model)

    def patterns(self, model: Model, lines: answers.Lines) -> None:
        threes = [cell for cell, number in self.clues if number == 3]
        numbered = fields.Clues(clue for clue in self.clues if 0 < clue[1] < 4)

        def sides(cells: Iterable[Cell], *which: int) -> Expr:
            """How many of some sides each cell has. They are numbered top, bottom, left and right."""
            return lines.sides[:, :, list(which)].sum(axis=2)[self.grid.each(list(cells))].sum(axis=1)

        for down, right in product((0, 1), repeat=2):
            if (corner := Cell(down * (self.rows - 1), right * (self.cols - 1))) in threes:
                said = "a 3 in a corner, as at {}, takes both outer sides, or the loop would stop in the corner"
                model.pattern("corner-3", said, sides([corner], down, 2 + right) == 2, each=[corner])
        for step, (near, far) in ((0, 1), (2, 3)), ((1, 0), (0, 1)):
            # A ring round just the two would do as well, but not if there is a third 3.
            trios = [(a, b, min({*threes} - {a, b})) for a, b in _pairs(threes, *step) if threes[2:]]
            taken = sides((a for a, _, _ in trios), near, far) + sides((b for _, b, _ in trios), far) == 3
            model.pattern("adjacent-3s", ADJACENT, taken, each=trios)
        for right in 0, 1:
            pairs = _pairs(threes, 1, 2 * right - 1)
            taken = sides((a for a, _ in pairs), 0, 3 - right) + sides((b for _, b in pairs), 1, 2 + right) == 4
            model.pattern("diagonal-3s", DIAGONAL, taken, each=pairs)
        for down, right in product((0, 1), repeat=2):
            arrives = lines.ends[:, :, [right, 2 + down]].any(axis=2)[
                down : down + self.rows, right : right + self.cols
            ]
            enough = sides(numbered.cells, 1 - down, 3 - right) + 1 >= numbered.values
            said = AT_CORNER.replace("CORNER", f"{('top', 'bottom')[down]} {('left', 'right')[right]} corner")
            model.pattern(
                "line-at-corner",
                said.format,
                ~arrives[self.grid.each(numbered.cells)].any(axis=1) | enough,
                each=numbered,
            )

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 7, cols: int = 7, difficulty: str = "medium") -> Self:
        grid = Grid(rows, cols)
        across, down = grid.random_loop(chance, SLACK[difficulty])
        sides = across[:-1] + across[1:] + down[:, :-1] + down[:, 1:]
        return cls(rows, cols, [(cell, int(sides[cell])) for cell in grid])


def _pairs(cells: list[Cell], down: int, right: int) -> list[tuple[Cell, Cell]]:
    return [(cell, other) for cell in cells if (other := Cell(cell.row + down, cell.col + right)) in cells]
