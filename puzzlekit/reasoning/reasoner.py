"""A model prepared for reasoning."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

import numpy as np

from puzzlekit import limits
from puzzlekit.backends.engine import Engine, operations
from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.errors import InputError
from puzzlekit.model import evaluator
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering.fitting import pruned
from puzzlekit.model.lowering.rules import lower
from puzzlekit.model.model import Model

from . import probing_layout as on
from .islands import with_islands
from .loops import with_paths
from .normal_form import with_pairs_as_groups, without_whole_sums
from .tabulating import Cases, Tabulator
from .whole_rules import whole_rules, with_tables

T = TypeVar("T")


class Reasoner:
    """What all positions of one model share, whatever their givens.

    `program` has the rules as they were stated. The `engine` has them as a player applies them: see `whole_rules`,
    `islands` and `loops`.
    """

    def __init__(self, model: Model, deadline: Deadline = NEVER) -> None:
        if model._size > limits.GENERAL_VARIABLES:
            raise InputError(f"that is past the limit: reasoning takes at most {limits.GENERAL_VARIABLES:,} variables")
        self.model = model._with_givens({})
        self.model._cache = {}  # which holds the reasoner
        self.program = program = replace(with_pairs_as_groups(lower(model)), objective=None)
        pieces = [range(block.start, block.stop) for block in model._blocks if block.name in model._meanings]
        self.pieces = frozenset(chain.from_iterable(pieces))
        """The helpers that stand for placements. A player thinks about those as about answers."""
        self.tabulator = Tabulator(program, self.pieces)
        by_columns = without_whole_sums(program)
        self.tables = whole_rules(by_columns, model._rules, self.tabulator, deadline)
        sized = with_islands(with_tables(by_columns, self.tables.values()))
        self.island_sizes = frozenset(range(program.size, sized.size))
        restated, self.cycle_kinds = with_paths(sized, self.tables.values())
        self._is_restated = restated is not program
        self.engine = Engine(pruned(restated) if self._is_restated else program, deadline, self.cycle_kinds)
        self.cache: dict[Hashable, Any] = {}
        """What other modules work out once for the program."""
        self.answers = frozenset(program.answers.tolist())
        sizes = np.minimum(np.diff(program.bounds[:, program.answers], axis=0), operations.LISTED_VALUES) + 1
        self.two_valued = bool(sizes.max(initial=0) <= 2)
        self.first_workspace = self._workspace(int(sizes.sum()))
        sight = self.first_workspace[on.SIGHT :]
        sight[list(self.answers & self.engine.wide)] = on.WHEN_FIXED
        sight[list(self.pieces)] = on.WHEN_TRUE
        if self.engine.has_pieces:  # their propagators wake each other, which would hide a long chain in one round
            sight[[each for each in self._inputs if self.mirrored(each) in self.flags]] = on.AS_MIRROR

    def remembered(self, key: Hashable, find: Callable[[], T]) -> T:
        if key not in self.cache:
            self.cache[key] = find()
        found: T = self.cache[key]
        return found

    def members_of(self, member: int) -> tuple[int, ...]:
        """The rule members that the engine knows by this number."""
        return self.tables[member].members if member in self.tables else (member,) * (member >= 0)

    def group_in(self, member: int) -> int | None:
        """The all-different member, if any, that this one's table takes into account too."""
        return self.tables[member].group if member in self.tables else None

    def cases_of(self, members: tuple[int, ...]) -> Cases | None:
        return self.remembered((Cases, members), lambda: self.tabulator.cases(members))

    def answers_behind(self, variable: int) -> frozenset[int]:
        """The open answers from which one of the engine's variables is defined, or the variable itself if it is one."""
        if variable not in self._inputs:
            return self.choices & {variable}
        inputs = self._inputs[variable]
        return self.remembered(("behind", variable), lambda: frozenset[int]().union(*map(self.answers_behind, inputs)))

    def mirrored(self, variable: int) -> int:
        """The declared variable that this one mirrors, or else itself."""
        return next((each for _, each in self.mirrors_of(variable)[-1:]), variable)

    def ties_of(self, flag: int) -> list[int]:
        """The rule members that tie a placement to the answer."""
        block = self.model._block_of(flag)
        return self.model._meanings[block.name].ties_of(flag - block.start)

    def decided_by(self, flag: int) -> frozenset[int]:
        """The answers that a placement decides."""
        return frozenset[int]().union(*map(self.answers_of, self.ties_of(flag)))

    def answers_of(self, member: int) -> frozenset[int]:
        """The answers that a rule member is about, as it was stated."""
        return self.remembered(
            ("scope", member), lambda: self.choices.intersection(evaluator.scope(self.model, member))
        )

    def mirrors_of(self, variable: int) -> list[tuple[int, int]]:
        """If it is defined from just one variable, as "not shaded" is: each constraint and variable back to that."""
        if len(inputs := self._inputs.get(variable, [])) != 1:
            return []
        return [(self._definers[variable], inputs[0]), *self.mirrors_of(inputs[0])]

    @cached_property
    def defining(self) -> list[int]:
        """The script that works out every defined variable from the others."""
        return [word for result, handle in self._definers.items() for word in (on.RUN_FOR, handle, result)]

    @cached_property
    def scopes(self) -> dict[int, set[int]]:
        """For each member that the engine knows, the open answers that it is about."""
        scopes: dict[int, set[int]] = {}
        for constraint in map(self.engine.constraint, self.engine.handles):
            if constraint.member >= 0:
                scopes.setdefault(constraint.member, set()).update(*map(self.answers_behind, constraint.scope))
        return scopes

    @cached_property
    def _definers(self) -> dict[int, int]:
        """The engine has the definitions first, and in their order."""
        return dict(zip(self._inputs, self.engine.handles, strict=False))

    @cached_property
    def _inputs(self) -> dict[int, list[int]]:
        rows = ((family, row) for family in self.engine.program.definitions for row in range(len(family)))
        return {int(family.results[row]): family.inputs(row) for family, row in rows}

    @cached_property
    def constants(self) -> frozenset[int]:
        """The declared variables that never had a choice."""
        low, high = self.program.bounds[:, : self.program.declared]
        return frozenset(np.flatnonzero(low == high).tolist())

    @cached_property
    def choices(self) -> frozenset[int]:
        """The answers that are not constants."""
        return self.answers - self.constants

    @cached_property
    def flags(self) -> frozenset[int]:
        """The answers that are 0 or 1."""
        low, high = self.program.bounds[:, : self.program.declared]
        return self.answers.intersection(np.flatnonzero((low >= 0) & (high <= 1)).tolist())

    @cached_property
    def solver(self) -> Engine:
        """The engine that searches. It has each rule member apart."""
        return Engine(self.program) if self._is_restated else self.engine

    @cached_property
    def joining(self) -> list[int]:
        """The members that want some part of the board in one piece."""
        return self.engine.members("connected")

    @cached_property
    def links(self) -> frozenset[int]:
        """The answers that are the lines of a rule on cycles."""
        return frozenset[int]().union(*(self.scopes.get(member, ()) for member in self.cycle_kinds))

    def silenced(self, off: Collection[int]) -> Collection[int]:
        """What the engine must ignore so that these members are ignored. A table goes with any of its members."""
        return {self._table_of.get(member, member) for member in off} if self.tables else off

    @cached_property
    def _table_of(self) -> dict[int, int]:
        return {member: first for first, table in self.tables.items() for member in table.members}

    @cached_property
    def narrowing(self) -> list[int]:
        """The constraints that keep one variable to the values of its own rule's all-different, as "each of 1 to 4"."""
        constraints = map(self.engine.constraint, self.engine.starting)
        return [
            each.handle for each in constraints if len(each.scope) == 1 and each.member in self._members_with_groups
        ]

    @property
    def has_groups(self) -> bool:
        return bool(self._members_with_groups)

    @cached_property
    def _members_with_groups(self) -> frozenset[int]:
        return frozenset(self.engine.members("all-different"))

    def _workspace(self, candidates: int) -> Ints:
        """The part of a new workspace that comes before the refutations and the log."""
        engine, answers = self.engine, self.program.answers
        start = on.SIGHT + engine.program.size + 1
        work = np.concatenate([np.zeros(start, np.int64), answers])
        work[on.SIGHT + answers] = on.ALWAYS
        work[on.ANSWERS], work[on.ANSWERS_STOP] = start, len(work)
        work[on.LOG] = work[on.LOG_TOP] = len(work) + on.REFUTATION * candidates
        work[on.LOG_STOP] = work[on.LOG] + 48 * engine.most_changes + 2**15
        work[on.RUNS] = 50 * engine.constraint_count + 2000
        return work
