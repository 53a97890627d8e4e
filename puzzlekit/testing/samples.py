"""Random small models over every type of constraint, each with its meaning written again in plain Python."""

import itertools
import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from puzzlekit.model import constraints as c
from puzzlekit.model.expr import Expr
from puzzlekit.model.model import Model
from puzzlekit.model.places import Cell

Values = Sequence[int]
DOMAINS: list[Sequence[int]] = [range(2), range(3), range(-2, 2), range(1, 5), (-3, 0, 4), (2, 70, 131), range(5, 6)]
COMPARISONS = [operator.eq, operator.ne, operator.le, operator.lt, operator.ge, operator.gt]
REDUCTIONS: dict[str, Callable[[Values], int]] = {"min": min, "max": max, "prod": math.prod}
ASSIGNMENTS = 600


@dataclass(frozen=True)
class Term:
    """One expression, what it is worth given every variable's value, and how it reads."""

    expr: Any
    value: Callable[[Values], Any]
    text: str


def term(name: str, build: Callable[..., Any], meaning: Callable[..., Any], parts: Sequence[Term]) -> Term:
    text = f"{name}({', '.join(part.text for part in parts)})"
    return Term(build(*(part.expr for part in parts)), lambda v: meaning(*(part.value(v) for part in parts)), text)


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
        modulus = random.choice([2, 2, 3, 4, 6]) if random.random() < 0.12 else None
        for name in "abc"[: random.choice([0, 1, 1, 2, 2, 2, 3, 3, 3, 3])]:
            self._declare(name, modulus)
        for _ in range(random.choice([0, 1, 1, 1, 2, 2, 3])):
            rule = self._equations(modulus, self._variables) if modulus else self._rule()
            self.model.rule(rule.text, rule.expr)
            self._rules.append(rule)
            self.lines.append(rule.text)
        self.sense = random.choice([None, min, max])
        self._cost = self._weighted(self._variables) if modulus else self._number(2)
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

    def _constant(self, *choices: int) -> Term:
        value = self.random.choice(choices or range(-3, 7))
        return Term(c.stack([value])[0], lambda _: value, str(value))

    def _some(self, make: Callable[[], Term], least: int = 0, most: int = 4) -> list[Term]:
        return [make() for _ in range(self.random.randint(least, most))]

    def _leaf(self) -> Term:
        return (
            self.random.choice(self._variables) if self._variables and self.random.random() < 0.85 else self._constant()
        )

    def _weighted(self, parts: Sequence[Term]) -> Term:
        weights = [self.random.randint(-4, 5) for _ in parts]
        return term(f"dot{weights}", lambda *x: (c.stack(x) * weights).sum(), lambda *x: _dot(weights, x), parts)

    def _number(self, depth: int) -> Term:
        random = self.random
        if depth <= 0 or random.random() < 0.3:
            return self._leaf()

        def inner() -> Term:
            return self._number(depth - 1)

        match random.randrange(11):
            case 0 | 1:
                return self._weighted(self._some(inner))
            case 2 | 3:
                op = random.choice([operator.add, operator.sub, operator.mul])
                return term(op.__name__, op, op, [inner(), inner()])
            case 4:
                op, sign = random.choice([operator.floordiv, operator.mod]), random.choice([1, 1, -1])

                def divide(a: Any, b: Any) -> Any:
                    return op(a, sign * (abs(b) + 1))

                return term(f"{op.__name__} by {sign}*(abs+1)", divide, divide, [inner(), self._leaf()])
            case 5:
                return term("pow mod 3", lambda a, b: a ** (b % 3), lambda a, b: a ** (b % 3), [self._leaf(), inner()])
            case 6:
                name, meaning = random.choice(list(REDUCTIONS.items()))
                return term(
                    name, lambda *x: getattr(c.stack(x), name)(), lambda *x: meaning(x), self._some(inner, 1, 3)
                )
            case 7:
                parts = [inner(), *self._some(self._leaf, 1)]
                return term("element", lambda i, *x: c.element(x, i % len(x)), lambda i, *x: x[i % len(x)], parts)
            case 8:
                return term("where", c.where, lambda p, a, b: a if p else b, [self._test(depth - 1), inner(), inner()])
            case 9:
                parts = [self._leaf(), *self._some(self._leaf)]
                return term("count", lambda v, *x: c.stack(x).count(v), lambda v, *x: x.count(v), parts)
        huge = random.choice([10**9, 2**62, 10**25])
        return term(f"{huge}a+b", lambda a, b: a * huge + b, lambda a, b: a * huge + b, [self._leaf(), inner()])

    def _test(self, depth: int) -> Term:
        random = self.random
        flags = [each for each in self._variables if each.expr._low >= 0 and each.expr._high <= 1]
        if flags and random.random() < (0.7 if depth <= 0 else 0.1):
            return random.choice(flags)
        if depth <= 0 or random.random() < 0.45:
            op = random.choice(COMPARISONS)
            return term(op.__name__, op, op, [self._number(depth), self._number(depth - 1)])
        match random.randrange(6):
            case 0:
                op = random.choice([operator.and_, operator.or_, operator.xor])
                return term(op.__name__, op, op, [self._test(depth - 1), self._test(depth - 1)])
            case 1:
                return term("not", operator.invert, operator.not_, [self._test(depth - 1)])
            case 2:
                return term("implies", c.implies, operator.le, [self._test(depth - 1), self._test(depth - 1)])
            case 3:
                name, meaning = random.choice([("all", all), ("any", any)])
                parts = self._some(lambda: self._test(depth - 1))
                return term(name, lambda *x: getattr(c.stack(x), name)(), lambda *x: meaning(x), parts)
        return self._structure()

    def _structure(self) -> Term:
        random, parts = self.random, self._some(lambda: self._number(self.random.random() < 0.25))
        match random.randrange(8):
            case 0 | 1:
                return term("all_different", lambda *x: c.all_different(x), lambda *x: len(set(x)) == len(x), parts)
            case 2:
                rows = [tuple(random.randint(-1, 3) for _ in parts[:3]) for _ in range(random.randint(0, 25))]
                return term(f"table{rows}", lambda *x: c.table(x, rows), lambda *x: x in rows, parts[:3])
            case 3:
                salt = random.randrange(5)

                def holds(*x: int) -> bool:
                    return (sum(x) + math.prod(x) + salt) % 3 != 0

                return term(f"predicate{salt}", lambda *x: c.predicate(holds, *x), holds, self._some(self._leaf, 0, 2))
            case 4:
                moves = {(s, v): random.randrange(3) for s in range(3) for v in range(-1, 4) if random.random() < 0.8}
                final = random.sample(range(3), 2)
                name = f"automaton{moves}{final}"
                return term(
                    name, lambda *x: c.automaton(x, moves, 0, final), lambda *x: _walk(moves, x) in final, parts
                )
            case 5:
                lengths, flags = random.choice([[], [1], [2], [1, 1], [2, 1]]), self._some(lambda: self._test(0), 0, 6)
                return term(f"runs{lengths}", lambda *x: c.runs(x, lengths), lambda *x: _runs(x) == lengths, flags)
            case 6:
                of = sorted(random.randint(0, 3) for _ in parts)
                return term(f"permutation{of}", lambda *x: c.permutation(x, of), lambda *x: sorted(x) == of, parts)
        return self._equations(random.choice([2, 3, 4]), parts)

    def _equations(self, modulus: int, parts: Sequence[Term]) -> Term:
        random = self.random
        rows = [[random.randint(-2, 3) for _ in parts] for _ in range(random.randint(1, 3))]
        target = [random.randrange(modulus) for _ in rows]
        matrix, plain = np.array(rows, dtype=np.int64).reshape(len(rows), len(parts)), random.random() < 0.4

        def build(*x: Expr) -> Expr:
            if plain:
                return ((c.stack(x) * matrix).sum(axis=1) % modulus == target).all()
            return c.linear_mod(matrix, x, np.array(target), modulus).all()

        name = f"{'sums' if plain else 'linear_mod'}{rows}{target} mod {modulus}"
        return term(name, build, lambda *x: [_dot(row, x) % modulus for row in rows] == target, parts)

    def _rule(self) -> Term:
        random = self.random
        match random.randrange(10):
            case 0:
                count = random.randint(0, 5)
                edges = [
                    (random.randrange(count), random.randrange(count)) for _ in range(count and random.randint(0, 7))
                ]
                parts = [
                    self._test(0) if random.random() < 0.7 else self._constant(1) for _ in range(count + len(edges))
                ]

                def build(*x: Expr) -> Expr:
                    return c.connected(c.stack(x[:count]), edges, c.stack(x[count:]))

                return term(f"connected{edges}", build, lambda *x: _pieces(x[:count], edges, x[count:]) <= 1, parts)
            case 1:
                parts = [self._test(0) if random.random() < 0.7 else self._constant(0, 1, 1) for _ in range(7)]

                def loop(*x: Expr) -> Expr:
                    return c.single_loop(c.stack(x[:4]).reshape(2, 2), c.stack(x[4:]).reshape(1, 3))

                loops = [(1, 0, 1, 0, 1, 1, 0), (0, 1, 0, 1, 0, 1, 1), (1, 1, 1, 1, 1, 0, 1)]
                return term("single_loop on 1×2", loop, lambda *x: x in loops, parts)
            case 2 | 3 if self._grids:
                return self._family()
            case 4 | 5:
                return self._structure()
        return self._test(2)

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


def _dot(weights: Values, values: Values) -> int:
    return sum(map(operator.mul, weights, values))


def _walk(moves: dict[tuple[int, int], int], values: Values) -> int:
    state = 0
    for value in values:
        state = moves.get((state, value), -1)
    return state


def _runs(values: Values) -> list[int]:
    return [len(list(run)) for value, run in itertools.groupby(values, bool) if value]


def _pieces(nodes: Values, edges: Sequence[tuple[int, int]], links: Values) -> int:
    piece = {node: node for node, member in enumerate(nodes) if member}
    for (a, b), link in zip(edges, links, strict=True):
        if link and a in piece and b in piece:
            piece = {node: piece[a] if name == piece[b] else name for node, name in piece.items()}
    return len(set(piece.values()))
