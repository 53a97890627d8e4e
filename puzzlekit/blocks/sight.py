"""What a cell sees: the rays that leave it, and the cells that lie round it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from puzzlekit import limits
from puzzlekit.errors import InputError, ModelError, nearest
from puzzlekit.model import nodes, shapes
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.runs_total import RunsTotal
from puzzlekit.model.constraints.table import table
from puzzlekit.model.expr import Expr
from puzzlekit.model.places import Groups
from puzzlekit.puzzle.grid import Cells, Grid, _is_mask
from puzzlekit.puzzle.hexagon_grid import square_grid

_RING = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]


def rays(
    grid: Grid, cells: Cells, direction: str | Sequence[str], *, walls: Cells = (), reach: ArrayLike | None = None
) -> Groups:
    """For each of the cells, those that lie in a direction from it, the nearest first.

    A ray ends at the edge, before a wall, or after `reach` cells. The direction and the reach may be one for each cell.
    """
    origins = np.stack(np.divmod(grid._flat(cells), grid.cols), axis=-1)
    names = [direction] if isinstance(direction, str) else direction
    for name in set(names) - grid._steps.keys():
        raise ModelError(f"a ray has no direction {name!r}; {nearest(str(name), grid._steps)}")
    most = np.minimum(np.array(max(grid.shape) if reach is None else reach, np.int64), max(grid.shape)).reshape(-1, 1)
    distance = np.arange(1, most.max(initial=0) + 1)
    _check_size(len(origins) * len(distance))
    steps = np.array([grid._steps[name] for name in names], np.int64).reshape(-1, 1, 2)
    index = grid._reached(origins[:, None], steps * distance[:, None])
    goes_on = np.logical_and.accumulate((index >= 0) & (distance <= most) & ~grid.mask(walls).ravel()[index], axis=1)
    return Groups(grid.shape, np.where(goes_on, index, -1)[:, : goes_on.sum(axis=1).max(initial=0)])


def run_length(flags: Expr) -> Expr:
    """For each row, such as a ray, how many conditions hold before the first that does not."""
    return _unbroken(nodes.condition(flags, "run_length()")).sum(axis=-1)


def sees(flags: Expr, clues: Iterable[tuple[tuple[int, int], int]], *, itself: bool = False) -> Expr:
    """For each (cell, number): the runs of true cells that start beside it, in four directions, add up to the number.

    With `itself`, the number is one more, since it counts its own cell.
    """
    if not (listed := list(clues)):
        return shapes.stack([])
    grid, cells = square_grid(flags, "sees()"), [cell for cell, _ in listed]
    # A total out of reach stands for any other such, and a run need not be followed once it is too long.
    totals = np.array(
        [number - itself if 0 <= number - itself < sum(grid.shape) else sum(grid.shape) for _, number in listed]
    )
    arms = [rays(grid, cells, way, reach=totals + 1).index for way in ("up", "down", "left", "right")]
    length = max(1, *(arm.shape[1] for arm in arms))
    if len(cells) * len(arms) * length > limits.SEEING:
        raise InputError(f"the clues see too far for so many: their lines are limited to {limits.SEEING:,} cells")
    padded = [np.pad(arm, ((0, 0), (0, length - arm.shape[1])), constant_values=-1) for arm in arms]
    index = np.hstack([np.hstack(padded) % (flags.size + 1), flags.size + 1 + np.arange(len(cells))[:, None]])
    return RunsTotal(
        shapes.take(nodes.Join([nodes.condition(flags, "sees()"), nodes.as_expr(0), nodes.as_expr(totals)]), index)
    )


def first_seen(values: Expr) -> Expr:
    """For each row, such as a ray, its first value that is not 0, or else 0."""
    hidden = _unbroken(values == 0)
    return values[..., :1].sum(axis=-1) + (hidden[..., :-1] * values[..., 1:]).sum(axis=-1)


def around(grid: Grid, cells: Cells, offsets: Iterable[tuple[int, int]]) -> Groups:
    """For each of the cells, those of the board that lie at these (down, right) offsets from it."""
    grid._need_squares("around()")
    origins = np.argwhere(np.asarray(cells)) if _is_mask(cells) else np.array(list(cells), np.int64)
    return Groups(grid.shape, grid._reached(origins.reshape(-1, 1, 2), np.array(list(offsets), int).reshape(-1, 2)))


def at_corners(grid: Grid, corners: Cells) -> Groups:
    """For each of the corners, the one to four cells that meet there. Corner (r, c) is the top left of cell (r, c)."""
    grid._need_squares("at_corners()")
    return around(grid, corners, [(-1, -1), (-1, 0), (0, -1), (0, 0)])


def runs_around(flags: Expr, clues: Iterable[tuple[tuple[int, int], Sequence[int | str]]]) -> Expr:
    """For each (cell, lengths): the true cells among the eight round it make runs of these lengths, in any order.

    A length of "?" is one run of any length. No run at all is (0,), and a lone "?" allows that too.
    """
    cells, alike = [], defaultdict(list)
    for place, (cell, lengths) in enumerate(clues):
        cells.append(cell)
        alike[tuple(lengths)].append(place)
    if not cells:
        return shapes.stack([])
    board = nodes.Join([nodes.condition(flags, "runs_around()"), nodes.as_expr(0)])  # the last stands for off the board
    rings = around(square_grid(flags, "runs_around()"), cells, _RING).index % board.size
    tables = [table(shapes.take(board, rings[places]), _rings(lengths), axis=1) for lengths, places in alike.items()]
    return shapes.take(nodes.Join(tables), np.argsort(np.concatenate(list(alike.values()))))


@cache
def _rings(lengths: tuple[int | str, ...]) -> Ints:
    """Each way to fill the eight cells that shows these lengths."""
    known, allowed = Counter(length for length in lengths if length != "?"), []
    for ring in product("01", repeat=len(_RING)):
        before, _, after = "".join(ring).partition("0")  # the ring is cut open at a false cell
        runs = Counter([len(run) for run in (after + before).split("0") if run] or [0])
        if runs.total() == len(lengths) and known <= runs:
            allowed.append(list(map(int, ring)))
    return np.array(allowed, np.int64).reshape(-1, len(_RING))


def _unbroken(flags: Expr) -> Expr:
    """Whether each condition holds along with all before it in its row."""
    present, length = shapes.presence(flags), flags.shape[-1]
    if not present.any():
        return flags
    last = np.flatnonzero(present)[:, None]
    _check_size(len(last) * length)
    index = last - last % length + np.arange(length)
    so_far = shapes.take(flags, np.minimum(index, last), index <= last).all(axis=-1)
    return shapes.take(so_far, (np.cumsum(present) - 1).clip(0).reshape(flags.shape), present)


def _check_size(entries: int) -> None:
    if entries > limits.SIGHT:
        raise InputError(f"the board is too open for its size: lines of sight are limited to {limits.SIGHT:,} cells")
