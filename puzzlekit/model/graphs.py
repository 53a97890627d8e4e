"""Constraints on the shape that true nodes and edges make: one piece, or one loop."""

from collections.abc import Iterable

import numpy as np

from puzzlekit.errors import ModelError
from puzzlekit.model import shapes
from puzzlekit.model.arguments import number_rows
from puzzlekit.model.blocks import Ints
from puzzlekit.model.expr import Expr, Operand
from puzzlekit.model.nodes import Join, condition
from puzzlekit.model.places import side_by_side
from puzzlekit.model.structures import Connected, Loop


def connected(nodes: Operand, edges: Iterable[tuple[int, int]] | None = None, links: Operand = 1) -> Expr:
    """The true nodes, if any, are all in one piece.

    A grid's cells touch side to side. Any other graph lists its `edges` as pairs of node numbers, and may say with
    `links`, a condition for each edge, which of them are there.
    """
    members = _flags(nodes, "connected()")
    pairs = (
        _sides(members) if edges is None else number_rows(edges, 2, "connected() takes each edge as two node numbers")
    )
    if pairs.size and not 0 <= pairs.min() <= pairs.max() < members.size:
        raise ModelError(f"connected() has nodes 0 to {members.size - 1}, but an edge names another")
    there = _flags(links, "connected()")
    if there.shape not in ((), (len(pairs),)):
        raise ModelError(f"connected() has {len(pairs)} edges, but links of shape {there.shape}")
    there = shapes.take(there, np.broadcast_to(shapes.positions(there), len(pairs)))
    return Connected(Join([members, there]), pairs)


def single_loop(horizontal: Operand, vertical: Operand) -> Expr:
    """The true edges of a grid make exactly one loop, which neither crosses nor touches itself.

    For a grid of r by c cells, `horizontal` is r+1 by c and `vertical` is r by c+1.
    """
    across, down = _flags(horizontal, "single_loop()"), _flags(vertical, "single_loop()")
    if len(across.shape) != 2 or down.shape != (across.shape[0] - 1, across.shape[1] + 1):
        raise ModelError(f"single_loop() needs shapes (r+1, c) and (r, c+1), not {across.shape} and {down.shape}")
    return Loop(Join([across, down]), (down.shape[0], across.shape[1]))


def _flags(operand: Operand, user: str) -> Expr:
    return shapes.unpadded(condition(operand, user), user)


def _sides(cells: Expr) -> Ints:
    if len(cells.shape) not in (1, 2):
        raise ModelError(f"connected() needs a grid or a list of edges, not an array of shape {cells.shape}")
    return side_by_side(*(1, *cells.shape)[-2:])
