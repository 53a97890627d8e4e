"""Balance Loop."""

from typing import Any

from puzzlekit import Cell, Chance, Grid, Model, PencilPuzzle, Tour, answers, codes, fields
from puzzlekit.fields import Tile


class BalanceLoop(PencilPuzzle):
    """Draw one loop through every circle. Its two straight arms are equal at a white one, and differ at a black one.

    An arm runs from the circle to the next turn, and a number is the sum of the lengths of both arms.
    The loop joins the middles of cells, and never crosses or touches itself.
    """

    circles = fields.Tiles("circle", fields.Numbers(range(1, 1000)))
    everywhere = fields.Setting(False, "The loop passes through every cell.")
    answer = answers.Paths()

    example_text = ". . . . . w/. b3 . . . ./w4 . b4 . . ./. . . b . b/. b3 . . . w2/. . b . . ."
    puzzlink = codes.PuzzLink(
        "balance",
        codes.HexNumbers(
            circles,
            read=lambda code: Tile("black" if code % 2 else "white", code // 2 or None),
            write=lambda circle: 2 * (circle.label or 0) + (circle.colour == "black"),
        ),
        flags={"f": everywhere},
    )
    bands = (2, 3)

    def rules(self, model: Model, lines: answers.Lines) -> None:
        model.rule("the loop passes through the circle at {}", lines.passes(self.circles.cells), each=self.circles)
        model.rule(_sentence, lines.arms_fit(self.circles, _fits), each=self.circles)
        lines.form_one_loop(model, or_none=not self.circles, everywhere=self.everywhere)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 8, cols: int = 8, everywhere: bool = False) -> Any:
        tour, circles = Tour.random(Grid(rows, cols), chance, share=1 if everywhere else 0.85, straightness=1.5), []
        for cell in tour.cells:
            one, other = tour.arms(cell)
            circles.append((cell, Tile("white" if one == other else "black", chance.pick([one + other] * 2 + [None]))))
        return cls(rows, cols, circles, everywhere)


def _fits(circle: Tile, one: Any, other: Any, is_straight: Any) -> Any:
    return ((one == other) == (circle.colour == "white")) & (circle.label is None or one + other == circle.label)


def _sentence(cell: Cell, circle: Tile) -> str:
    total = f" and add up to {circle.label}" if circle.label else ""
    return f"the arms of the {circle.colour} circle at {cell} are {'un' * (circle.colour == 'black')}equal{total}"
