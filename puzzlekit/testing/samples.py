"""Random small models over every type of constraint, with their answers by brute force."""

import itertools
import math
import operator
from collections.abc import Callable, Sequence
from random import Random

import numpy as np

import puzzlekit as c
from puzzlekit.model.constraints.connected import connected
from puzzlekit.model.constraints.loop import single_loop
from puzzlekit.model.expr import Expr
from puzzlekit.model.model import Model
from puzzlekit.model.places import Cell
from puzzlekit.testing.terms import Term, Terms, Values, term

DOMAINS: list[Sequence[int]] = [range(2), range(3), range(-2, 2), range(1, 5), (-3, 0, 4), (2, 70, 131), range(5, 6)]
ASSIGNMENTS = 600


class Sample:
    """A model, and by brute force its answers, each with the best objective that it can have."""

    def __init__(self, random: Random) -> None:
        self.random, self.model = random, Model()
        self.lines: list[str] = []
        self._domains: list[Sequence[int]] = []
        self._answers: list[int] = []
        self._variables: list[Term] = []
        self._grids: list[tuple[Expr, int]] = []
        self._rules: list[Term] = []
        self._terms = Terms(random, self._variables)
        modulus = random.choice([2, 2, 3, 4, 6]) if random.random() < 0.12 else None
        for name in "abc"[: random.choice([0, 1, 1, 2, 2, 2, 3, 3, 3, 3])]:
            self._declare(name, modulus)
        for _ in range(random.choice([0, 1, 1, 1, 2, 2, 3])):
            rule = self._terms.equations(modulus, self._variables) if modulus else self._rule()
            self.model.rule(rule.text, rule.expr)
            self._rules.append(rule)
            self.lines.append(rule.text)
        self.sense = random.choice([None, min, max])
        self._cost = self._terms.weighted(self._variables) if modulus else self._terms.number(2)
        if self.sense:
            (self.model.minimise if self.sense is min else self.model.maximise)(self._cost.expr)
            self.lines.append(f"{self.sense.__name__}imise {self._cost.text}")

    def answers(self) -> dict[tuple[int, ...], int]:
        found: dict[tuple[int, ...], int] = {}
        for values in itertools.product(*self._domains):
            if all(rule.value(values) for rule in self._rules):
                answer, cost = tuple(values[each] for each in self._answers), int(self._cost.value(values))
                found[answer] = (self.sense or min)(found.get(answer, cost), cost)
        return found

    def _declare(self, name: str, modulus: int | None) -> None:
        random, start = self.random, len(self._domains)
        domain = range(modulus) if modulus else random.choice([*DOMAINS, range(2), range(2)])
        room = ASSIGNMENTS / math.prod(map(len, self._domains))
        fitting = [each for each in [(), (0,), (2,), (3,), (2, 2), (2, 3)] if len(domain) ** math.prod(each) <= room]
        shape: tuple[int, ...] = random.choice(fitting)
        places = list(np.ndindex(shape))
        domains = [domain] * len(places)
        if not modulus and random.random() < 0.25:
            array = self.model.helper(name, shape, domain)
        else:
            used = np.array([random.random() < 0.92 for _ in places], dtype=bool).reshape(shape)
            given = {at: random.choice(domain) for at in places if used[at] and random.random() < 0.1}
            array = self.model.answer(name, shape, domain, given=given, where=used)
            domains = [[given[at]] if at in given else domain if used[at] else [0] for at in places]
            self._answers += range(start, start + len(places))
        self._domains += domains
        for number, at in enumerate(places, start):
            self._variables.append(Term(array[at], operator.itemgetter(number), f"{name}{list(at)}"))
        if len(shape) == 2:
            self._grids.append((array, start))
        self.lines.append(f"{name}: {'answer' if start in self._answers else 'helper'} {shape} in {domains}")

    def _rule(self) -> Term:
        random, terms = self.random, self._terms
        match random.randrange(10):
            case 0:
                count = random.randint(0, 5)
                edges = [
                    (random.randrange(count), random.randrange(count)) for _ in range(count and random.randint(0, 7))
                ]
                parts = [
                    terms.test(0) if random.random() < 0.7 else terms.constant(1) for _ in range(count + len(edges))
                ]

                def build(*x: Expr) -> Expr:
                    return connected(c.stack(x[:count]), edges, c.stack(x[count:]))

                return term(f"connected{edges}", build, lambda *x: _pieces(x[:count], edges, x[count:]) <= 1, parts)
            case 1:
                parts = [terms.test(0) if random.random() < 0.7 else terms.constant(0, 1, 1) for _ in range(7)]

                def loop(*x: Expr) -> Expr:
                    return single_loop(c.stack(x[:4]).reshape(2, 2), c.stack(x[4:]).reshape(1, 3))

                loops = [(1, 0, 1, 0, 1, 1, 0), (0, 1, 0, 1, 0, 1, 1), (1, 1, 1, 1, 1, 0, 1)]
                return term("single_loop on 1×2", loop, lambda *x: x in loops, parts)
            case 2 | 3 if self._grids:
                return self._family()
            case 4 | 5:
                return terms.structure()
        return terms.test(2)

    def _family(self) -> Term:
        """One rule on many groups of a grid's cells, of different sizes."""
        random = self.random
        grid, start = random.choice(self._grids)
        cells = [Cell(*at) for at in np.ndindex(grid.shape)]
        groups = [random.sample(cells, random.randint(1, 3)) for _ in range(random.randint(1, 3))]
        bound = random.randint(0, 4)
        choices: list[tuple[str, Expr, Callable[[Values], bool]]] = [
            ("all_different", c.all_different(grid[groups], axis=1), lambda x: len(set(x)) == len(x)),
            ("sum <=", grid[groups].sum(axis=1) <= bound, lambda x: sum(x) <= bound),
            ("prod !=", grid[groups].prod(axis=1) != bound, lambda x: math.prod(x) != bound),
            ("max >=", grid[groups].max(axis=1) >= bound, lambda x: max(x) >= bound),
            ("any ==", (grid[groups] == bound).any(axis=1), lambda x: bound in x),
            ("each !=", grid[groups] != bound, lambda x: bound not in x),
        ]
        name, expr, holds = random.choice(choices)
        ids = [[start + cells.index(cell) for cell in group] for group in groups]
        return Term(
            expr, lambda v: all(holds([v[each] for each in group]) for group in ids), f"{name} {bound} on {ids}"
        )


def _pieces(nodes: Values, edges: Sequence[tuple[int, int]], links: Values) -> int:
    piece = {node: node for node, member in enumerate(nodes) if member}
    for (a, b), link in zip(edges, links, strict=True):
        if link and a in piece and b in piece:
            piece = {node: piece[a] if name == piece[b] else name for node, name in piece.items()}
    return len(set(piece.values()))
