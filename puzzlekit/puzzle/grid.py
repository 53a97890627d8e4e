"""The geometry of a rectangular board. Sets of cells come as `Groups`, so that a rule on all of them is one line."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from puzzlekit import limits
from puzzlekit.errors import InputError, ModelError, nearest
from puzzlekit.model import nodes, shapes
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.expr import Expr
from puzzlekit.model.functions import stack
from puzzlekit.model.places import Cell, Groups, side_by_side
from puzzlekit.puzzle import dividing, random_pieces
from puzzlekit.puzzle.random_loops import random_loop
from puzzlekit.puzzle.random_scatter import random_scatter

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance
    from puzzlekit.puzzle.zones import Zone

Side: TypeAlias = Literal["top", "bottom", "left", "right"]
Cells: TypeAlias = Iterable[tuple[int, int]] | Flags
"""Listed cells, or a Boolean array that is true at them."""

SIDES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_STEPS |= {f"{a}-{b}": (_STEPS[a][0], _STEPS[b][1]) for a in ("up", "down") for b in ("left", "right")}


@dataclass(frozen=True)
class Grid:
    """A board of `rows` by `cols` cells. Iterating gives them in reading order."""

    rows: int
    cols: int
    _steps: ClassVar[Mapping[str, tuple[int, int]]] = _STEPS

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    def __iter__(self) -> Iterator[Cell]:
        return (Cell(row, col) for row in range(self.rows) for col in range(self.cols))

    def __contains__(self, cell: tuple[int, int]) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def each(self, cells: Cells) -> Groups:
        """Every one of the cells as a group of its own: a rule's `each`, with no object made for a cell."""
        return Groups(self.shape, self._flat(cells)[:, None])

    def mask(self, cells: Cells) -> Flags:
        """A Boolean array that is true at the cells."""
        mask = np.zeros(self.rows * self.cols, bool)
        mask[self._flat(cells)] = True
        return mask.reshape(self.shape)

    def neighbours(self, cells: Cells | None = None, *, diagonal: bool = False) -> Groups:
        """For each of the cells, or for every cell, those that share a side with it, or with `diagonal` a corner."""
        down, right = np.array(sorted(SIDES + CORNERS) if diagonal else SIDES).T
        row, col = np.divmod(self._flat(cells)[:, None], self.cols)
        return Groups(self.shape, np.pad(self._numbers(), 1, constant_values=-1)[row + down + 1, col + right + 1])

    def pairs(self, *, diagonal: bool = False) -> Groups:
        """Each two cells that share a side, or with `diagonal` a side or a corner."""
        found, number = [side_by_side(*self.shape)], self._numbers()
        if diagonal:
            ends = [(number[:-1, :-1], number[1:, 1:]), (number[:-1, 1:], number[1:, :-1])]
            found += [np.stack(pair, axis=-1).reshape(-1, 2) for pair in ends]
        return Groups(self.shape, np.concatenate(found))

    def boxes(self, height: int, width: int) -> Groups:
        """The rectangles of this size that tile the board, in reading order."""
        self._need_squares("grid.boxes()")
        if self.rows % height or self.cols % width:
            raise ModelError(f"boxes of {height}×{width} do not tile a board of {self.rows}×{self.cols}")
        tiles = self._numbers().reshape(self.rows // height, height, self.cols // width, width)
        return Groups(self.shape, tiles.swapaxes(1, 2).reshape(-1, height * width))

    def blocks(self, height: int, width: int) -> Groups:
        """Every rectangle of this size that fits on the board, in reading order. Unlike `boxes`, they overlap."""
        self._need_squares("grid.blocks()")
        number = self._numbers()
        corners = number[: max(self.rows - height + 1, 0), : max(self.cols - width + 1, 0)].reshape(-1, 1)
        return Groups(self.shape, corners + (np.arange(height)[:, None] * self.cols + np.arange(width)).ravel())

    def windows(self, length: int, axis: int) -> Groups:
        """Every stretch of `length` cells: across the rows with axis=1, and down the columns with axis=0."""
        self._need_squares("grid.windows()")
        number = self._numbers() if axis else self._numbers().T
        starts = np.arange(number.shape[1] - length + 1)
        return Groups(self.shape, number[:, starts[:, None] + np.arange(length)].reshape(-1, length))

    def regions(self, labels: ArrayLike) -> Groups:
        """The cells that share each label, in the order of the labels. A negative label is in no region."""
        try:
            board = np.asarray(labels)
        except ValueError:  # rows of different lengths
            board = np.empty(0)
        if board.shape != self.shape:
            raise ModelError(
                f"regions are {self.rows} rows of {self.cols} labels; grid.labels(areas) makes them from lists of cells"
            )
        cells = np.flatnonzero(board >= 0 if board.dtype.kind == "i" else np.ones(self.shape))
        return self._grouped(cells, board.ravel()[cells])

    def labels(self, areas: Iterable[Cells]) -> tuple[tuple[int, ...], ...]:
        """The inverse of `regions`: for each cell, the number of the area that it is in, or -1."""
        board = np.full(self.rows * self.cols, -1)
        for label, area in enumerate(areas):
            board[self._flat(area)] = label
        return tuple(map(tuple, board.reshape(self.shape).tolist()))

    def runs(self, walls: Cells, axis: int) -> Groups:
        """The stretches of cells between walls: across the rows with axis=1, and down the columns with axis=0."""
        self._need_squares("grid.runs()")
        return self._runs(self.mask(walls), axis)[0]

    def sight(self, walls: Cells, cells: Cells | None = None) -> Groups:
        """For each of the cells, or for every cell that is no wall, itself and all that it sees in a straight line."""
        self._need_squares("grid.sight()")
        blocked = self.mask(walls)
        viewers = self._flat(~blocked if cells is None else cells)
        (across, in_row), (down, in_col) = self._runs(blocked, 1), self._runs(blocked, 0)
        reach = across.index.shape[1] + down.index.shape[1]
        if len(viewers) * reach > limits.SIGHT:
            raise InputError(
                f"the board is too open for its size: lines of sight are limited to {limits.SIGHT:,} cells"
            )
        seen = np.full((len(viewers), reach), -1)
        free = ~blocked.ravel()[viewers]  # a wall sees nothing
        above_and_below = down.index[in_col[viewers[free]]]
        above_and_below[above_and_below == viewers[free, None]] = -1
        seen[free] = np.concatenate([across.index[in_row[viewers[free]]], above_and_below], axis=1)
        seen.view(np.uint64).sort(axis=1)  # unsigned, the padding comes last, where most of it can be cut off
        return Groups(self.shape, seen[:, : (seen >= 0).sum(axis=1).max(initial=0)])

    def from_margin(self, side: Side) -> Groups:
        """Each row or column as a clue on that side sees it, the nearest cell first."""
        self._need_squares("grid.from_margin()")
        number = self._numbers()
        views = {"top": number.T, "bottom": number.T[:, ::-1], "left": number, "right": number[:, ::-1]}
        if side not in views:
            raise ModelError(f"a board has no side {side!r}; {nearest(side, views)}")
        return Groups(self.shape, views[side])

    def sides(self, horizontal: Expr, vertical: Expr) -> Expr:
        """For each cell, its top, bottom, left and right edges, along a new last axis."""
        self._need_squares("grid.sides()")
        return stack([horizontal[:-1], horizontal[1:], vertical[:, :-1], vertical[:, 1:]], axis=-1)

    def ends(self, horizontal: Expr, vertical: Expr) -> Expr:
        """For each of the rows+1 by cols+1 corners, the two to four edges that end there, along a new last axis."""
        self._need_squares("grid.ends()")
        index = np.full((self.rows + 1, self.cols + 1, 4), -1)
        index[:, 1:, 0] = index[:, :-1, 1] = shapes.positions(horizontal)
        index[1:, :, 2] = index[:-1, :, 3] = shapes.positions(vertical) + horizontal.size
        edges = nodes.Join([horizontal, vertical])  # a lone corner has none, and so nothing to pad with
        return shapes.take(edges, index.clip(0), index >= 0) if edges.size else nodes.as_expr(np.zeros_like(index))

    def beside(self, cell: tuple[int, int]) -> list[Cell]:
        """The cells that share a side with one cell."""
        return [Cell(*to) for to in self._touching(cell) if to in self]

    def seen_from(self, cell: tuple[int, int], walls: Container[tuple[int, int]]) -> list[Cell]:
        """What `sight` gives for one cell. It is the quicker while a generator is still moving the walls."""
        self._need_squares("grid.seen_from()")
        seen = [] if cell in walls else [Cell(*cell)]
        for down, right in SIDES if seen else ():
            row, col = cell
            while (to := Cell(row := row + down, col := col + right)) in self and to not in walls:
                seen.append(to)
        return seen

    def corner_name(self, row: int, col: int) -> str:
        """What a player calls a corner, which is the top left one of the cell with the same row and column."""
        self._need_squares("grid.corner_name()")
        which = f"{'top' if row < self.rows else 'bottom'} {'left' if col < self.cols else 'right'}"
        return f"the {which} corner of {Cell(min(row, self.rows - 1), min(col, self.cols - 1))}"

    def distance(self, one: tuple[int, int], other: tuple[int, int]) -> int:
        """The fewest steps from one cell to another, each to a cell that shares a side."""
        return abs(one[0] - other[0]) + abs(one[1] - other[1])

    def opposite(self, cell: tuple[int, int]) -> Cell:
        """Where a half turn of the board takes a cell."""
        self._need_squares("grid.opposite()")
        return Cell(self.rows - 1 - cell[0], self.cols - 1 - cell[1])

    def pieces(self, cells: Cells) -> list[tuple[Cell, ...]]:
        """The cells, divided into the parts that hang together by their sides."""
        left: dict[tuple[int, int], Cell] = {cell: cell for cell in self._listed(cells)}
        found = []
        while left:
            piece = [left.popitem()[1]]
            for cell in piece:
                for other in self._touching(cell):
                    if other in left:
                        piece.append(left.pop(other))
            found.append(tuple(sorted(piece)))
        return sorted(found)

    def random_cages(
        self, chance: "Chance", sizes: Sequence[int], distinct: Ints | None = None, cells: Cells | None = None
    ) -> list[tuple[Cell, ...]]:
        """Cover the board, or the `cells`, with compact cages of sizes picked from `sizes`, as far as room allows.

        With `distinct`, an array shaped like the board, no cage holds one of its values twice.
        """
        cages = dividing.cages(
            self, chance, sizes, distinct, list(self) if cells is None else sorted(self._listed(cells))
        )
        return sorted(tuple(sorted(cage)) for cage in cages)

    def random_regions(self, chance: "Chance", seeds: Sequence[Cells]) -> list[tuple[Cell, ...]]:
        """Grow each of some lists of cells into a compact region, until together they cover the board."""
        return [tuple(sorted(region)) for region in dividing.regions(self, chance, list(map(self._listed, seeds)))]

    def random_rectangles(
        self, chance: "Chance", areas: Sequence[int], cells: Cells | None = None, *, crossing: bool = True
    ) -> list[tuple[Cell, ...]]:
        """Cover the board, or the `cells`, with rectangles of areas picked from `areas`, as far as room allows.

        Without `crossing`, no four of them meet at a point.
        """
        self._need_squares("grid.random_rectangles()")
        free = sorted(self if cells is None else self._listed(cells))
        return list(map(tuple, dividing.rectangles(chance, areas, free, crossing)))

    def random_piece(self, chance: "Chance", zone: "Zone", size: int) -> list[Cell]:
        """A piece that grows from the seeds of a zone, until it has the size or has no more room."""
        return random_pieces.piece(chance, self, zone, size)

    def random_tiling(
        self, chance: "Chance", pieces: int | random_pieces.PieceAt, cells: Cells | None = None
    ) -> list[list[Cell]]:
        """Pieces that cover the board or the `cells`, or none if a fixed amount of work does not find them.

        `pieces` is their size, or a function of a cell and the free cells that gives a random piece there, or None.
        """
        return random_pieces.tiled(chance, self, self if cells is None else self._listed(cells), pieces)

    def random_scatter(self, chance: "Chance", first: Iterable[Cell] = ()) -> list[Cell]:
        """Cells that never share a side and leave the rest in one piece, chosen until no more can be added.

        The cells in `first` are tried before the others, in order.
        """
        self._need_squares("grid.random_scatter()")
        return random_scatter(self, chance, first)

    def random_loop(self, chance: "Chance", slack: float = 0) -> tuple[Ints, Ints]:
        """A loop along the edges of cells that winds over the whole board, as its horizontal and vertical edges.

        With `slack`, about that share of the cells are taken off the tips of its arms, which leaves open ground.
        """
        self._need_squares("grid.random_loop()")
        return random_loop(self, chance, slack)

    def _touching(self, cell: tuple[int, int]) -> Sequence[tuple[int, int]]:
        """The cells that share a side with one, on the board or off it."""
        row, col = cell
        return (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)

    def _reached(self, origins: Ints, steps: Ints) -> Ints:
        """The flat position to which each step leads from each (row, col), or -1 off the board."""
        cells = origins + steps
        return np.where(((cells >= 0) & (cells < self.shape)).all(axis=-1), cells @ [self.cols, 1], -1)

    def _need_squares(self, user: str) -> None:
        """Whatever has a meaning only on square cells calls this first, and any other grid refuses."""

    def _numbers(self) -> Ints:
        return np.arange(self.rows * self.cols).reshape(self.shape)

    def _listed(self, cells: Cells) -> list[Cell]:
        if _is_mask(cells):
            return [Cell(*divmod(flat, self.cols)) for flat in self._flat(cells).tolist()]
        return [cell if type(cell) is Cell else Cell(*cell) for cell in cells]

    def _flat(self, cells: Any) -> Ints:
        if cells is None:
            return self._numbers().ravel()
        if _is_mask(cells):
            if np.shape(cells) != self.shape:
                raise ModelError(f"the mask has shape {np.shape(cells)}, but the board is {self.shape}")
            return np.flatnonzero(cells)
        return Groups.of(self.shape, [list(cells)]).index.ravel()

    def _runs(self, blocked: Flags, axis: int) -> tuple[Groups, Ints]:
        """The runs, and for each cell the number of its run."""
        free, number = (~blocked, self._numbers()) if axis else (~blocked.T, self._numbers().T)
        starts = free.copy()
        starts[:, 1:] &= ~free[:, :-1]
        run = np.cumsum(starts).reshape(free.shape) - 1
        return self._packed(number[free], np.bincount(run[free])), (run if axis else run.T).ravel()

    def _grouped(self, cells: Ints, labels: Ints) -> Groups:
        return self._packed(cells[np.argsort(labels, kind="stable")], np.unique(labels, return_counts=True)[1])

    def _packed(self, cells: Ints, sizes: Ints) -> Groups:
        index = np.full((len(sizes), int(sizes.max(initial=0))), -1)
        index[np.arange(index.shape[1]) < sizes[:, None]] = cells
        return Groups(self.shape, index)


def _is_mask(cells: Any) -> bool:
    """Whether this is a Boolean array, or rows of Booleans, rather than a list of cells."""
    if isinstance(cells, np.ndarray):
        return bool(cells.dtype == bool)
    first = cells[0] if isinstance(cells, list | tuple) and cells else None
    return isinstance(first, list | tuple | np.ndarray) and len(first) > 0 and isinstance(first[0], bool | np.bool_)
