"""The five-point stencil on a rectangle, by polynomials.

A row of presses is a Python integer, and T adds the left and right neighbours of each cell. Equation i reads
x[i-1] + (T+1) x[i] + x[i+1] = b[i], so the top row fixes every other: this is the chase. It overshoots the last of m
rows by F_m(T+1) x[0] + r, where r is the overshoot from an empty top row, and that must be 0.

Cell i is F_i(T) applied to cell 0, so rows of n cells are the polynomials in T modulo F_n(T). What is left is one
linear congruence, whose solutions an extended gcd gives.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.linalg.gf2.bits import Bits, Words, pack, words_for
from puzzlekit.linalg.gf2.polynomials import divide, extended_gcd, fibonacci
from puzzlekit.linalg.gf2.solution import BinarySolutions
from puzzlekit.linalg.matrices import Stencil

ROWS_PER_CHECK = 1 << 16
DARK = (0,)


def is_five_point(stencil: Stencil) -> bool:
    """Whether, mod 2 and on this grid, the stencil is a cell and its four neighbours."""
    differences: set[tuple[int, int]] = {(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)}
    for down, right, weight in stencil.reach:
        if weight % 2:
            differences ^= {(down, right)}
    height, width = stencil.grid
    return not stencil.wrap and all(abs(down) >= height or abs(right) >= width for down, right in differences)


class PolynomialSolutions(BinarySolutions):
    """Holds only top rows: any solution is one chase away."""

    def __init__(self, grid: tuple[int, int], b: NDArray[Any], deadline: Deadline) -> None:
        # The gcd is quadratic in the width, but turning a board costs a slow pass over it.
        self._turned = grid[1] > 4 * grid[0]
        board = b.reshape(grid).T if self._turned else b.reshape(grid)
        self._height, self._width = board.shape
        self._lights = _rows(board[:1] if board.strides[0] == 0 else board, deadline)
        self._deadline = deadline
        self._modulus = fibonacci(self._width, 0)
        self._gcd, self._inverse = extended_gcd(fibonacci(self._height, 1, self._modulus), self._modulus)
        nullity = self._gcd.bit_length() - 1  # its degree
        super().__init__("polynomial", b.size, nullity, solvable=nullity == 0 or self._reduced[1] == 0)

    def select(self, choice: Bits) -> Bits:
        polynomial = int.from_bytes(pack(choice[None]).tobytes(), "little")
        top = self._top ^ self._apply(polynomial, self._quiet_top) if polynomial else self._top
        return self._presses(top, self._lights, self._deadline).ravel()

    def generators(self, deadline: Deadline = NEVER) -> Words:
        generators = np.empty((self.nullity, words_for(self.unknowns)), np.uint64)
        for index, top in enumerate(self._quiet_tops()):
            generators[index] = pack(self._presses(top, DARK, deadline).reshape(1, -1))
            deadline.check()
        return generators

    def refute(self) -> Bits:
        """A is symmetric, so y is a quiet pattern; and yb is the product of its last row with the overshoot."""
        last = next(top for top in self._quiet_tops() if (top & self._overshoot).bit_count() % 2)
        return np.flip(self._presses(last, DARK, self._deadline), axis=int(self._turned)).ravel()

    @cached_property
    def _overshoot(self) -> int:
        return deque(self._chase(0, self._lights, self._deadline), maxlen=1)[0]

    @cached_property
    def _reduced(self) -> tuple[int, int]:
        """The overshoot as a polynomial, by Clenshaw's recurrence, divided by the gcd."""
        current = later = 0
        for cell in f"{self._overshoot:b}":
            current, later = current << 1 ^ later, current
            if cell == "1":
                current ^= 1
        return divide(current, self._gcd)

    @cached_property
    def _top(self) -> int:
        return self._apply(self._inverse, self._apply(self._reduced[0], 1) if self.nullity else self._overshoot)

    @cached_property
    def _quiet_top(self) -> int:
        """The top row of the first generator. T applied to it gives the next, and so on."""
        return self._apply(divide(self._modulus, self._gcd)[0], 1)

    def _quiet_tops(self) -> Iterator[int]:
        top = 0
        for index in range(self.nullity):
            top = self._apply(0b10, top) if index else self._quiet_top
            yield top

    def _apply(self, polynomial: int, row: int) -> int:
        """The polynomial in T applied to a row, by Horner's rule."""
        total, inside = 0, (1 << self._width) - 1
        for coefficient in f"{polynomial:b}":
            total = (total << 1 ^ total >> 1) & inside
            if coefficient == "1":
                total ^= row
        return total

    def _chase(self, top: int, lights: Sequence[int], deadline: Deadline) -> Iterator[int]:
        """Yield each row of presses and then the overshoot. A single row of `lights` stands for all of them."""
        above, row, inside = 0, top, (1 << self._width) - 1
        for start in range(0, self._height, ROWS_PER_CHECK):
            if start:
                deadline.check(f"chasing the lights: {start / self._height:.0%}")
            stop = min(start + ROWS_PER_CHECK, self._height)
            for lit in repeat(lights[0], stop - start) if len(lights) == 1 else lights[start:stop]:
                yield row
                above, row = row, (row << 1 ^ row >> 1) & inside ^ row ^ above ^ lit
        yield row

    def _presses(self, top: int, lights: Sequence[int], deadline: Deadline) -> Bits:
        size = -(-self._width // 8)
        octets = bytearray()
        for row in self._chase(top, lights, deadline):
            octets += row.to_bytes(size, "little")
        packed = np.frombuffer(octets, np.uint8).reshape(-1, size)[:-1]
        presses = np.unpackbits(packed, axis=1, count=self._width, bitorder="little")
        return presses.T if self._turned else presses


def _rows(board: NDArray[Any], deadline: Deadline) -> list[int]:
    rows: list[int] = []
    for start in range(0, len(board), ROWS_PER_CHECK):
        deadline.check()
        packed = pack(board[start : start + ROWS_PER_CHECK])
        rows += (
            packed[:, 0].tolist() if packed.shape[1] == 1 else [int.from_bytes(row.data, "little") for row in packed]
        )
    return rows
