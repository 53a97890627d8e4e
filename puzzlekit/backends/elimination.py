"""Gaussian elimination, for models whose rules are all linear equations mod m. It counts without listing."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from puzzlekit import limits
from puzzlekit.backends.base import Backend, Job
from puzzlekit.deadline import Deadline, wait_for
from puzzlekit.errors import InputError, Unsupported
from puzzlekit.hooks import hookimpl
from puzzlekit.linalg import congruences
from puzzlekit.linalg.matrices import Sparse, listed
from puzzlekit.linalg.solution import Solutions
from puzzlekit.model.blocks import Ints, describe
from puzzlekit.model.lowering.families import Congruence

LARGE_VARIABLES = 50_000
"""Past this many, one sort of the matrix's entries may take longer than a timeout can wait."""


class Elimination(Backend):
    """Elimination for linear equations mod m, by the method that suits their structure."""

    name = "elimination"
    options = {"method": ("auto", "polynomial", "sparse", "dense")}  # noqa: RUF012

    def load(self, deadline: Deadline) -> None:
        program = self.program
        self._systems = [each for each in program.constraints if isinstance(each, Congruence)]
        if not self._systems or len(self._systems) < len(program.constraints) or program.size > program.declared:
            raise Unsupported("it takes only linear equations mod m")
        moduli = sorted({system.modulus for system in self._systems})
        if len(moduli) > 1:
            raise Unsupported(f"it takes linear equations with one modulus, not {' and '.join(map(str, moduli))}")
        if program.has_helpers:
            raise Unsupported("it takes linear equations on answers alone, with no helper variables")
        if program.objective is not None:
            weights = program.objective.weights  # of which a huge board has one, broadcast
            if int(abs(weights if any(weights.strides) else weights[:1]).max(initial=0)) >= 2**31:
                raise Unsupported("its linear objective takes weights below 2^31")
        self._modulus = modulus = moduli[0]
        self._fixed: dict[int, int] = {}
        for block in program._blocks:
            if block.domains is not None:
                raise Unsupported(f"it needs one domain for all of {block.name}")
            if len(block.domain) == 1:
                self._fixed |= dict.fromkeys(range(block.start, block.stop), block.domain[0])
            elif block.domain != range(modulus):
                takes = f"{block.name} takes {describe(block.domain)}"
                raise Unsupported(f"its linear equations mod {modulus} are on all of 0 to {modulus - 1}, but {takes}")
            if block.where is not None:
                self._fixed |= dict.fromkeys((np.flatnonzero(~block.where) + block.start).tolist(), 0)

    def solutions(self, job: Job) -> Iterator[Ints]:
        found, complete, _ = self._solve(job)
        for vector in found:
            yield complete(vector)
            job.tick()

    def count(self, job: Job) -> int:
        return self._solve(job, certify=False)[0].count or 0

    def optimise(self, job: Job, prove: bool) -> Iterator[tuple[Ints, bool]]:
        objective = self.program.objective
        assert objective is not None
        found, complete, free = self._solve(job)
        weights = objective.weights
        if not _is_everything(objective.variables, self.program.size):
            weights = np.zeros(self.program.size, np.int64)
            weights[objective.variables] = objective.weights
        shape = self.program._blocks[0].shape if self.program._blocks else ()
        grid = (shape[0], shape[1]) if len(shape) == 2 and shape[0] * shape[1] == found.unknowns else None
        if found.solvable:
            lighter = congruences.lightest(found, weights[free], prove=prove, grid=grid, deadline=job.deadline)
            for vector, proven in lighter:
                yield complete(vector), proven

    def nullspace(self, job: Job) -> Ints:
        """Independent generators, one in each row, of the changes that keep every equation as it is."""
        found, _, free = self._solve(job, certify=False)
        if found.nullity * self.program.size > limits.MATRIX_BYTES:
            raise Unsupported(
                f"its {found.nullity:,} patterns are past the limit of {limits.MATRIX_BYTES:,} cells in all"
            )
        patterns = np.zeros((found.nullity, self.program.size), np.uint8 if self._modulus <= 256 else np.int64)
        patterns[:, free] = found.nullspace
        return patterns

    def _solve(self, job: Job, certify: bool = True) -> tuple[Solutions, Callable[[Ints], Ints], Ints | slice]:
        """The solution set over the free variables, a function that puts the fixed ones back, and the free ones."""
        size, first, fixed = self.program.size, self._systems[0], self._fixed | dict(job.givens)
        free: Ints | slice = slice(None)
        base = None
        if len(self._systems) == 1 and not fixed and _is_everything(first.variables, size):
            matrix, target = first.matrix, first.target
        else:
            base, free = np.zeros(size, np.int64), np.delete(np.arange(size), list(fixed))
            base[list(fixed)] = list(fixed.values())
            matrix, target = self._combined(base, free)
        method = None if self.settings["method"] == "auto" else str(self.settings["method"])
        eliminate = partial(congruences.solve_mod, matrix, target, self._modulus, method=method, deadline=job.deadline)
        try:
            found = wait_for(eliminate, job.deadline) if size > LARGE_VARIABLES else eliminate()
        except InputError as error:
            raise Unsupported(str(error)) from None
        job.count = found.count
        job.stats |= {"method": found.method, "nullity": found.nullity, "rank": found.rank}
        if certify and not found.solvable:
            job._certificate = self._by_member(found.certificate)

        def complete(vector: Ints) -> Ints:
            if base is None:
                return vector.astype(np.int64) if vector.dtype == object else vector
            whole = base.copy()
            whole[free] = vector
            return whole

        return found, complete, free

    def _combined(self, base: Ints, free: Ints) -> tuple[Sparse, Ints]:
        """All the equations as one system, with the fixed variables moved to the right side."""
        parts, top = [], 0
        for system in self._systems:
            entries = listed(system.matrix)
            ids = np.asarray(system.variables, dtype=np.int64)
            parts.append((entries.rows + top, ids[entries.cols], entries.values.astype(np.int64) % self._modulus))
            top += entries.shape[0]
        rows, variables, values = map(np.concatenate, zip(*parts, strict=True))
        column = np.full(len(base), -1)
        column[free] = np.arange(len(free))
        moves = np.flatnonzero(base[variables])
        target = np.concatenate([system.target for system in self._systems]).astype(object if len(moves) else np.int64)
        np.subtract.at(target, rows[moves], values[moves].astype(target.dtype) * base[variables[moves]])
        stays = column[variables] >= 0
        matrix = Sparse((top, len(free)), rows[stays], column[variables[stays]], values[stays])
        return matrix, (target % self._modulus).astype(np.int64)

    def _by_member(self, weights: Ints | None) -> Ints | None:
        """The certificate, if each equation is one rule member and they come in order."""
        top = 0
        for system in self._systems:
            members = system.members
            if len(members) and (members[0] != top or members[-1] != top + len(members) - 1):
                return None
            top += len(members)
        return weights


def _is_everything(variables: Ints | range, size: int) -> bool:
    return variables == range(size) if isinstance(variables, range) else np.array_equal(variables, np.arange(size))


@hookimpl
def puzzlekit_backends() -> list[type[Backend]]:
    return [Elimination]
