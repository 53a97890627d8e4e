"""What follows from the board being flat, where two colours are each in one piece: their paths cannot cross.

Neither condition changes the solutions of such a puzzle. They let a solver and a hint see a cut long before it closes.
"""

from puzzlekit.model import nodes
from puzzlekit.model.constraints.automaton import automaton
from puzzlekit.model.expr import Expr
from puzzlekit.puzzle.hexagon_grid import square_grid


def unchequered(flags: Expr) -> Expr:
    """For each 2×2 block, in the order of `grid.blocks(2, 2)`: it is not true on just one of its diagonals."""
    blocks = nodes.condition(flags, "unchequered()")[square_grid(flags, "unchequered()").blocks(2, 2)]
    lead = (blocks * [1, -1, -1, 1]).sum(axis=1)
    return (lead >= -1) & (lead <= 1)


def one_run_on_rim(flags: Expr) -> Expr:
    """Going round the outermost cells of a grid, the true ones make at most one run, and so do the false ones."""
    rows, cols = square_grid(flags, "one_run_on_rim()").shape
    there = [(0, col) for col in range(cols)] + [(row, cols - 1) for row in range(1, rows)]
    rim = dict.fromkeys(there + [(rows - 1 - row, cols - 1 - col) for row, col in there])
    # A state is the number of runs so far and the last value. The third run joins the first.
    moves = {
        ((runs, last), now): (runs + (now != last), now) for runs in (1, 2, 3) for last in (0, 1) for now in (0, 1)
    }
    moves |= {((0, 0), now): (1, now) for now in (0, 1)}
    accept = [(runs, last) for runs in (1, 2, 3) for last in (0, 1)]
    return automaton(nodes.condition(flags, "one_run_on_rim()")[list(rim)], moves, start=(0, 0), accept=accept)
