"""Castle Wall."""

from dataclasses import replace
from typing import Any

from puzzlekit import Cell, Chance, Grid, Model, PencilPuzzle, Tour, answers, codes, fields
from puzzlekit.fields import Tile

AHEAD = {"left": "row left of", "right": "row right of", "up": "column above", "down": "column below"}


class CastleWall(PencilPuzzle):
    """Draw one loop that has the white blocks inside it and the black blocks outside. A grey block may be either.

    The loop joins the middles of the other cells, and never crosses or touches itself.
    A number counts the loop's steps from cell to cell in the direction of its arrow, as far as the edge of the board.
    """

    blocks = fields.Tiles("block", fields.Arrows(range(1000)))
    answer = answers.Paths(outside=blocks)

    example_text = ". . . . . ./. . w1v . w2v ./. w2> . . . ./. . . b2< . ./b3> . . . . ./b2^ . . . . ."
    puzzlink = codes.PuzzLink("castle", codes.NumberedArrows(blocks))
    bands = (1.5, 3)

    def rules(self, model: Model, lines: answers.Lines) -> None:
        clues = self.blocks.labelled
        arrows = clues.labels
        steps = lines.ahead(clues.cells, [way or "up" for way, _ in arrows])
        model.rule(_counts, steps == [number if way else -1 for way, number in arrows], each=clues)
        sided = self.blocks.coloured("white", "black")
        is_white = [block.colour == "white" for block in sided.values]
        model.rule(_lies, lines.enclosed[sided.cells] == is_white, each=sided)
        lines.form_one_loop(model)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Any:
        tour = Tour.random(Grid(rows, cols), chance, share=0.78, straightness=1.5)
        return _built(cls(rows, cols), tour, chance, None)

    def mend(self, chance: Chance, solution: Any, rival: Any) -> Any:
        """Turn an arrow to where the rival has another count, and half the time bend the loop too."""
        tour = Tour(solution)
        return _built(self, tour.bent(chance, rival) if chance.fraction() < 0.5 else tour, chance, rival)


def _built(puzzle: CastleWall, tour: Tour, chance: Chance, rival: Any) -> Any:
    """The puzzle with a block in every cell that the loop misses."""
    like = zip(puzzle.blocks.cells, puzzle.blocks.labels, strict=True)
    arrows = chance.arrows(tour.missed, tour.solution, like, rival)
    blocks = [(cell, Tile("white" if tour.enclosed[cell] else "black", arrow)) for cell, arrow in arrows]
    return replace(puzzle, blocks=blocks), tour.solution


def _counts(cell: Cell, block: Tile) -> str:
    way, number = block.label
    if not way:
        return f"the number at {cell} needs an arrow"
    return f"the loop takes {number or 'no'} step{'s' * (number != 1)} along the {AHEAD[way]} the arrow at {cell}"


def _lies(cell: Cell, block: Tile) -> str:
    return f"the {block.colour} block at {cell} is {'inside' if block.colour == 'white' else 'outside'} the loop"
