"""Random expressions of every type, each with its meaning written again in plain Python."""

import itertools
import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

import puzzlekit as c
from puzzlekit.model.constraints.linear_mod import linear_mod
from puzzlekit.model.expr import Expr

Values = Sequence[int]
COMPARISONS = [operator.eq, operator.ne, operator.le, operator.lt, operator.ge, operator.gt]
REDUCTIONS: dict[str, Callable[[Values], int]] = {"min": min, "max": max, "prod": math.prod}


@dataclass(frozen=True)
class Term:
    """One expression, what it is worth given every variable's value, and how it reads."""

    expr: Any
    value: Callable[[Values], Any]
    text: str


def term(name: str, build: Callable[..., Any], meaning: Callable[..., Any], parts: Sequence[Term]) -> Term:
    text = f"{name}({', '.join(part.text for part in parts)})"
    return Term(build(*(part.expr for part in parts)), lambda v: meaning(*(part.value(v) for part in parts)), text)


class Terms:
    """Draws numbers and tests over `variables`. A `depth` bounds how far they nest."""

    def __init__(self, random: Random, variables: Sequence[Term]) -> None:
        self.random, self.variables = random, variables

    def constant(self, *choices: int) -> Term:
        value = self.random.choice(choices or range(-3, 7))
        return Term(c.stack([value])[0], lambda _: value, str(value))

    def some(self, make: Callable[[], Term], least: int = 0, most: int = 4) -> list[Term]:
        return [make() for _ in range(self.random.randint(least, most))]

    def leaf(self) -> Term:
        return self.random.choice(self.variables) if self.variables and self.random.random() < 0.85 else self.constant()

    def weighted(self, parts: Sequence[Term]) -> Term:
        weights = [self.random.randint(-4, 5) for _ in parts]
        return term(f"dot{weights}", lambda *x: (c.stack(x) * weights).sum(), lambda *x: _dot(weights, x), parts)

    def number(self, depth: int) -> Term:
        random = self.random
        if depth <= 0 or random.random() < 0.3:
            return self.leaf()

        def inner() -> Term:
            return self.number(depth - 1)

        match random.randrange(11):
            case 0 | 1:
                return self.weighted(self.some(inner))
            case 2 | 3:
                op = random.choice([operator.add, operator.sub, operator.mul])
                return term(op.__name__, op, op, [inner(), inner()])
            case 4:
                op, sign = random.choice([operator.floordiv, operator.mod]), random.choice([1, 1, -1])

                def divide(a: Any, b: Any) -> Any:
                    return op(a, sign * (abs(b) + 1))

                return term(f"{op.__name__} by {sign}*(abs+1)", divide, divide, [inner(), self.leaf()])
            case 5:
                return term("pow mod 3", lambda a, b: a ** (b % 3), lambda a, b: a ** (b % 3), [self.leaf(), inner()])
            case 6:
                name, meaning = random.choice(list(REDUCTIONS.items()))
                return term(name, lambda *x: getattr(c.stack(x), name)(), lambda *x: meaning(x), self.some(inner, 1, 3))
            case 7:
                parts = [inner(), *self.some(self.leaf, 1)]
                return term("element", lambda i, *x: c.element(x, i % len(x)), lambda i, *x: x[i % len(x)], parts)
            case 8:
                return term("where", c.where, lambda p, a, b: a if p else b, [self.test(depth - 1), inner(), inner()])
            case 9:
                parts = [self.leaf(), *self.some(self.leaf)]
                return term("count", lambda v, *x: c.stack(x).count(v), lambda v, *x: x.count(v), parts)
        huge = random.choice([10**9, 2**62, 10**25])
        return term(f"{huge}a+b", lambda a, b: a * huge + b, lambda a, b: a * huge + b, [self.leaf(), inner()])

    def test(self, depth: int) -> Term:
        random = self.random
        flags = [each for each in self.variables if each.expr._low >= 0 and each.expr._high <= 1]
        if flags and random.random() < (0.7 if depth <= 0 else 0.1):
            return random.choice(flags)
        if depth <= 0 or random.random() < 0.45:
            op = random.choice(COMPARISONS)
            return term(op.__name__, op, op, [self.number(depth), self.number(depth - 1)])
        match random.randrange(6):
            case 0:
                op = random.choice([operator.and_, operator.or_, operator.xor])
                return term(op.__name__, op, op, [self.test(depth - 1), self.test(depth - 1)])
            case 1:
                return term("not", operator.invert, operator.not_, [self.test(depth - 1)])
            case 2:
                return term("implies", c.implies, operator.le, [self.test(depth - 1), self.test(depth - 1)])
            case 3:
                name, meaning = random.choice([("all", all), ("any", any)])
                parts = self.some(lambda: self.test(depth - 1))
                return term(name, lambda *x: getattr(c.stack(x), name)(), lambda *x: meaning(x), parts)
        return self.structure()

    def structure(self) -> Term:
        random, parts = self.random, self.some(lambda: self.number(self.random.random() < 0.25))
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

                return term(f"predicate{salt}", lambda *x: c.predicate(holds, *x), holds, self.some(self.leaf, 0, 2))
            case 4:
                moves = {(s, v): random.randrange(3) for s in range(3) for v in range(-1, 4) if random.random() < 0.8}
                final = random.sample(range(3), 2)
                name = f"automaton{moves}{final}"
                return term(
                    name, lambda *x: c.automaton(x, moves, 0, final), lambda *x: _walk(moves, x) in final, parts
                )
            case 5:
                lengths, flags = random.choice([[], [1], [2], [1, 1], [2, 1]]), self.some(lambda: self.test(0), 0, 6)
                return term(f"runs{lengths}", lambda *x: c.runs(x, lengths), lambda *x: _runs(x) == lengths, flags)
            case 6:
                of = sorted(random.randint(0, 3) for _ in parts)
                return term(f"permutation{of}", lambda *x: c.permutation(x, of), lambda *x: sorted(x) == of, parts)
        return self.equations(random.choice([2, 3, 4]), parts)

    def equations(self, modulus: int, parts: Sequence[Term]) -> Term:
        random = self.random
        rows = [[random.randint(-2, 3) for _ in parts] for _ in range(random.randint(1, 3))]
        target = [random.randrange(modulus) for _ in rows]
        matrix, plain = np.array(rows, dtype=np.int64).reshape(len(rows), len(parts)), random.random() < 0.4

        def build(*x: Expr) -> Expr:
            if plain:
                return ((c.stack(x) * matrix).sum(axis=1) % modulus == target).all()
            return linear_mod(matrix, x, np.array(target), modulus).all()

        name = f"{'sums' if plain else 'linear_mod'}{rows}{target} mod {modulus}"
        return term(name, build, lambda *x: [_dot(row, x) % modulus for row in rows] == target, parts)


def _dot(weights: Values, values: Values) -> int:
    return sum(map(operator.mul, weights, values))


def _walk(moves: dict[tuple[int, int], int], values: Values) -> int:
    state = 0
    for value in values:
        state = moves.get((state, value), -1)
    return state


def _runs(values: Values) -> list[int]:
    return [len(list(run)) for value, run in itertools.groupby(values, bool) if value]
