"""Single loop: the true edges of a grid form exactly one simple cycle."""

from collections.abc import Iterator

from puzzlekit.errors import ModelError
from puzzlekit.model.constraints.base import Global, Workspace, flags
from puzzlekit.model.constraints.connected import connected
from puzzlekit.model.expr import Expr, Operand
from puzzlekit.model.nodes import Join
from puzzlekit.model.numpy_functions import padded
from puzzlekit.model.places import side_by_side


def single_loop(horizontal: Operand, vertical: Operand) -> Expr:
    """The true edges of a grid make exactly one loop, which neither crosses nor touches itself.

    For a grid of r by c cells, `horizontal` is r+1 by c and `vertical` is r by c+1.
    """
    across, down = flags(horizontal, "single_loop()"), flags(vertical, "single_loop()")
    if len(across.shape) != 2 or down.shape != (across.shape[0] - 1, across.shape[1] + 1):
        raise ModelError(f"single_loop() needs shapes (r+1, c) and (r, c+1), not {across.shape} and {down.shape}")
    return Loop(Join([across, down]), (down.shape[0], across.shape[1]))


class Loop(Global):
    """A row is the horizontal and then the vertical edges of a grid of cells."""

    name = "single_loop()"

    def __init__(self, operand: Expr, grid: tuple[int, int]) -> None:
        super().__init__(operand)
        self.grid = grid
        self.edges = side_by_side(grid[0] + 1, grid[1] + 1)

    def decompose(self, row: Expr, new: Workspace) -> Iterator[Expr]:
        """A loop is the border between an inside and an outside that are each connected, and neither is empty.

        That also keeps it from touching itself: were the four faces round a corner a checkerboard, a path joining the
        two inside would cut the two outside apart. Saying so for each corner as well helps the search.
        """
        rows, cols = self.grid
        across, down = row[: (rows + 1) * cols], row[(rows + 1) * cols :].reshape(rows, cols + 1)
        inside = new.parities(down[:, :-1])  # a face is inside if an odd number of lines lie to its left
        faces = new.define(padded(inside, 1))

        before = Join([faces[:-1, 1:-1], faces[1:-1, -2]])
        after = Join([faces[1:, 1:-1], faces[1:-1, -1]])
        yield (before != after) == Join([across, down[:, -1]])
        yield inside.any()
        twist = faces[:-1, :-1] + faces[1:, 1:] - faces[:-1, 1:] - faces[1:, :-1]
        yield Join([twist, -twist]) <= 1
        yield connected(inside)
        yield connected(~faces)
