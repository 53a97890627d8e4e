"""Conditions that keep their structure until a backend lowers them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from puzzlekit.errors import ModelError, PuzzlekitError
from puzzlekit.linalg.matrices import Sparse, Stencil
from puzzlekit.model.blocks import Domain, Flags, Ints
from puzzlekit.model.expr import Expr
from puzzlekit.model.nodes import RowCondition
from puzzlekit.model.places import side_by_side


@dataclass(frozen=True, eq=False)
class Machine:
    """A deterministic automaton that starts in state 0."""

    symbols: tuple[int, ...]
    following: Ints
    """The state after reading `symbols[k]` in state s is `following[s, k]`, or -1 if it may not be read there."""
    accepting: Flags


class AllDifferent(RowCondition):
    def __init__(self, operand: Expr) -> None:
        super().__init__(operand)
        self._present = None  # a short group is still a group


class Automaton(RowCondition):
    def __init__(self, operand: Expr, machine: Machine) -> None:
        super().__init__(operand)
        self.machine = machine


class Predicate(RowCondition):
    def __init__(self, operand: Expr, function: Callable[..., object], choices: Sequence[Domain]) -> None:
        super().__init__(operand)
        self._calls_python = True
        self.function = function
        self.choices = choices  # the values that each argument might have

    def holds(self, *values: int) -> bool:
        """Call the author's function, and say which call it was if that fails."""
        try:
            return bool(self.function(*values))
        except PuzzlekitError:
            raise
        except Exception as error:
            call = f"{getattr(self.function, '__name__', 'function')}({', '.join(map(str, values))})"
            raise ModelError(
                f"the predicate {call} raised {error!r}; it must judge all values in the domains"
            ) from error


class Connected(RowCondition):
    """The operand is the nodes and then a link for each edge."""

    def __init__(self, operand: Expr, edges: Ints) -> None:
        super().__init__(operand)
        self.edges = edges


class Loop(RowCondition):
    """The operand is the horizontal and then the vertical edges of a grid of cells."""

    def __init__(self, operand: Expr, grid: tuple[int, int]) -> None:
        super().__init__(operand)
        self.grid = grid
        self.edges = side_by_side(grid[0] + 1, grid[1] + 1)


class LinearMod(Expr):
    """For each entry of `target`, that row of the matrix times the flat operand equals it."""

    def __init__(self, matrix: Sparse | Stencil, operand: Expr, target: Ints, modulus: int) -> None:
        super().__init__(target.shape, (0, 1), [operand])
        self.matrix = matrix
        self.operand = operand
        self.target = target
        self.modulus = modulus
