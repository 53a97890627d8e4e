"""Snake."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from puzzlekit import Cell, Chance, Expr, Grid, Model, PencilPuzzle, answers, codes, connected, fields, unchequered

COVERED = 0.44  # the share of the board that a new snake tries to cover


class Snake(PencilPuzzle):
    """Shade a snake, one cell wide, that never touches itself, not even at a corner.

    A black circle is one of its ends, and a white circle is some other part of it. A number counts the shaded cells
    in its row or its column.
    """

    circles = fields.Symbols({"b": "black", "w": "white", "●": "black", "○": "white"})
    counts = fields.Margins(range(501), sides=("top", "left"))
    answer = answers.Shading(shaded=circles)

    example_text = ".1352245/4......./3......./3.b...../1......./3b....../4......./4......."
    puzzlink = codes.PuzzLink("snake", codes.Triples(circles), codes.HexNumbers(counts))
    droppable = ()
    bands = (2, 3.5)

    def rules(self, model: Model, snake: Expr) -> None:
        grid, blocks = self.grid, self.grid.blocks(2, 2)
        beside = snake[grid.neighbours()].sum(axis=1).reshape(*grid.shape)
        ends, middles = self.circles.of("black"), self.circles.of("white")
        model.rule("the end at {} has one shaded neighbour", beside[ends] == 1, each=ends)
        model.rule("the white circle at {} has two shaded neighbours", beside[middles] == 2, each=middles)
        model.rule("{} has {} shaded", snake[self.counts.lines].sum(axis=1) == self.counts.values, each=self.counts)
        model.rule("the snake does not branch at {}", ~snake | (beside <= 2))
        if len(ends) == 2:
            others = ~grid.mask(ends)
            model.rule("the snake does not end at {}", (~snake | (beside >= 2))[others], each=grid.each(others))
        else:
            model.rule("the snake has a head and a tail", (snake & (beside <= 1)).sum().isin([1, 2]))
        is_apart = unchequered(snake) & ~snake[blocks].all(axis=1)
        model.rule("the snake does not touch itself in the 2×2 block at {}", is_apart, each=blocks)
        model.rule("the snake is in one piece", connected(snake))

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Any:
        cells = Grid(rows, cols).mask(snake := _crawl(Grid(rows, cols), chance))
        sums = {"top": cells.sum(axis=0), "left": cells.sum(axis=1)}
        counts = [(side, *each) for side in sums for each in enumerate(sums[side].tolist())]
        return cls(rows, cols, {(snake[0], "black"), (snake[-1], "black")}, counts), {"cells": cells}

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Any:
        """Put a white circle on the snake, near a cell where the rival differs. It is better to need none."""
        if len(self.circles) == 2 and chance.fraction() < 0.9:
            return None
        snake = solution["cells"]
        doubt = chance.pick([cell for cell in self.grid if snake[cell] != rival["cells"][cell]])
        hidden = chance.nearest_first((at for at in self.grid if snake[at] and at not in self.circles.cells), doubt)
        return replace(self, circles=[*self.circles, (hidden[0], "white")]) if hidden else None


def _crawl(grid: Grid, chance: Chance) -> list[Cell]:
    """Grow a snake at its head. When that is stuck, it turns round and loses up to two cells there."""
    snake, touching = [chance.pick(list(grid))], dict(zip(grid, grid.neighbours(diagonal=True), strict=True))
    for _ in range(50 * len(touching)):
        body = set(snake[:-2])
        if steps := [to for to in grid.beside(snake[-1]) if to not in snake and body.isdisjoint(touching[to])]:
            snake.append(chance.pick(steps))
        else:
            snake = snake[::-1][chance.pick(range(3)) :] or snake
        if len(snake) > max(COVERED * len(touching), 1):
            break
    return snake
