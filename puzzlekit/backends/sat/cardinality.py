"""Constraints on how many literals are true that need no counter. Each row holds wherever its `when` does."""

import itertools
import math
from functools import cache, lru_cache

import numpy as np

from puzzlekit.backends.sat.cnf import FALSE, Cnf
from puzzlekit.model.blocks import Ints

PAIRWISE = 10
"""Up to this many literals, a clause for each pair is as small as anything else."""


def is_simple(most: int, count: int) -> bool:
    """Whether `at_most` can say that at most `most` of `count` literals are true."""
    return most <= 1 or most >= count - 1


def at_most(cnf: Cnf, literals: Ints, most: int, when: Ints) -> None:
    count = literals.shape[1]
    if most < 0:
        cnf.add(-when)
    elif most == count - 1:
        cnf.add_any(-literals, when)
    elif most == 0:
        cnf.add(-when[:, None], -literals)
    elif most < count:
        at_most_one(cnf, literals, when)


def at_most_one(cnf: Cnf, literals: Ints, when: Ints) -> None:
    """Many literals are laid out in a grid, of which at most one row and one column may be in use."""
    count = literals.shape[1]
    if count <= PAIRWISE:
        first, second = _pairs(count)
        cnf.add(-when[:, None], -literals[:, first], -literals[:, second])
        return
    for places in np.divmod(np.arange(count), math.isqrt(count - 1) + 1):
        in_use = cnf.fresh(len(literals), int(places.max()) + 1)
        cnf.add(-literals, in_use[:, places])
        at_most_one(cnf, in_use, when)


def at_most_one_of_few(cnf: Cnf, literals: Ints, counts: Ints, when: Ints) -> None:
    """Each row has `counts` literals, up to PAIRWISE, before its padding."""
    first, second = _pairs(int(counts.max(initial=0)))
    rows, pairs = np.nonzero(second < counts[:, None])
    cnf.add(-when[rows], -literals[rows, first[pairs]], -literals[rows, second[pairs]])


def even(cnf: Cnf, literals: Ints, when: Ints) -> None:
    """An even number are true. A long row is shortened by putting each three literals' parity in their place."""
    while (count := literals.shape[1]) > 5:
        triples = literals[:, : count - count % 3].reshape(-1, 3)
        parities = cnf.fresh(len(triples))
        even(cnf, np.column_stack([triples, parities]), np.full(len(triples), -FALSE))
        literals = np.column_stack([parities.reshape(len(literals), -1), literals[:, count - count % 3 :]])
    for signs in itertools.product((1, -1), repeat=count):
        if signs.count(-1) % 2:
            cnf.add(-when, *(sign * column for sign, column in zip(signs, literals.T, strict=True)))


def one_of(cnf: Cnf, literals: Ints, weights: tuple[int, ...], totals: frozenset[int], when: Ints) -> None:
    """The weights of the true ones among a few literals add up to one of `totals`."""
    for places, signs in _prime_clauses(weights, totals):
        cnf.add_any(literals[:, places] * signs, when[:, None])


@cache
def _pairs(count: int) -> tuple[Ints, ...]:
    return np.triu_indices(count, 1)


@lru_cache(maxsize=4096)
def _prime_clauses(weights: tuple[int, ...], totals: frozenset[int]) -> list[tuple[Ints, Ints]]:
    """A clause against each least partial assignment that misses every total: their places and signs, by length."""
    clauses, doomed = [], list[set[tuple[int, int]]]()
    for length in range(len(weights) + 1):
        found = []
        for places in itertools.combinations(range(len(weights)), length):
            rests = {0}
            for place in set(range(len(weights))) - set(places):
                rests |= {rest + weights[place] for rest in rests}
            for signs in itertools.product((1, -1), repeat=length):
                clause = set(zip(places, signs, strict=True))
                total = sum(weights[place] for place, sign in clause if sign < 0)
                if all(total + rest not in totals for rest in rests) and not any(map(clause.issuperset, doomed)):
                    doomed.append(clause)
                    found.append((places, signs))
        if found:
            table = np.array(found, np.int32).reshape(len(found), 2, length)
            clauses.append((table[:, 0], table[:, 1]))
    return clauses
