"""Binary arithmetic as Tseitin-encoded gates, for numbers with too many values to give each a literal."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from puzzlekit.backends.sat.cnf import FALSE, TRUE, Cnf


@dataclass(frozen=True)
class Number:
    """The constant plus the weight of each true literal. `terms` has (weight, literal) pairs."""

    constant: int
    terms: tuple[tuple[int, int], ...] = ()

    @classmethod
    def of_bits(cls, bits: Sequence[int], constant: int = 0) -> "Number":
        return cls(constant, tuple((1 << place, bit) for place, bit in enumerate(bits) if bit != FALSE))

    @classmethod
    def total(cls, numbers: Iterable["Number"]) -> "Number":
        listed = list(numbers)
        return cls(sum(each.constant for each in listed), tuple(term for each in listed for term in each.terms))

    def __add__(self, other: "Number | int") -> "Number":
        return Number.total([self, Number(other) if isinstance(other, int) else other])

    def __sub__(self, other: "Number | int") -> "Number":
        return self + other * -1

    def __mul__(self, factor: int) -> "Number":
        return Number(self.constant * factor, tuple((weight * factor, bit) for weight, bit in self.terms if factor))

    @property
    def low(self) -> int:
        return self.constant + sum(min(weight, 0) for weight, _ in self.terms)

    @property
    def high(self) -> int:
        return self.constant + sum(max(weight, 0) for weight, _ in self.terms)


def all_of(cnf: Cnf, literals: Iterable[int]) -> int:
    """A literal that is true just when all of these are."""
    needed = dict.fromkeys(literal for literal in literals if literal != TRUE)
    if FALSE in needed or any(-literal in needed for literal in needed):
        return FALSE
    if len(needed) <= 1:
        return next(iter(needed), TRUE)
    result = cnf.variable()
    for literal in needed:
        cnf.clause(-result, literal)
    cnf.clause(result, *(-literal for literal in needed))
    return result


def product(cnf: Cnf, first: Number, second: Number) -> Number:
    cnf.expect(60 * len(first.terms) * len(second.terms))
    crossed = tuple((a * b, all_of(cnf, (x, y))) for a, x in first.terms for b, y in second.terms)
    return Number(0, crossed) + first * second.constant + Number(0, second.terms) * first.constant


def bits_of(cnf: Cnf, number: Number, width: int) -> list[int]:
    """The number mod 2^width, lowest bit first: each column is added up, and its carries join the next."""
    constant, columns = number.constant, [deque[int]() for _ in range(width + 1)]
    weights: dict[int, int] = {}
    for weight, literal in number.terms:
        constant += weight * (literal < 0)
        weights[abs(literal)] = weights.get(abs(literal), 0) + (weight if literal > 0 else -weight)
    constant += weights.pop(TRUE, 0)
    for literal, weight in weights.items():
        constant += min(weight, 0)
        for place in range(min(width, abs(weight).bit_length())):
            if abs(weight) >> place & 1:
                columns[place].append(literal if weight > 0 else -literal)
    cnf.expect(50 * (sum(map(len, columns)) - width))
    bits = []
    for place, column in enumerate(columns[:-1]):
        if constant >> place & 1:
            column.append(TRUE)
        while len(column) > 1:
            digit, carry = _adder(cnf, *(column.popleft() if column else FALSE for _ in range(3)))
            column.append(digit)
            columns[place + 1].append(carry)
        bits.append(column[0] if column else FALSE)
    return bits


def is_zero(cnf: Cnf, number: Number) -> int:
    if not number.low <= 0 <= number.high:
        return FALSE
    return all_of(cnf, [-bit for bit in bits_of(cnf, number, max(number.high, -number.low).bit_length())])


def is_negative(cnf: Cnf, number: Number) -> int:
    if number.low >= 0 or number.high < 0:
        return TRUE if number.high < 0 else FALSE
    return bits_of(cnf, number, max(number.high, -number.low - 1).bit_length() + 1)[-1]


def not_above(bits: Sequence[int], most: int) -> list[list[int]]:
    """Clauses that keep a binary number from exceeding `most`, which is not negative."""
    if most >> len(bits):
        return []
    ones = [place for place in range(len(bits)) if most >> place & 1]
    zeros = [place for place in range(len(bits)) if not most >> place & 1]
    return [[-bits[zero], *(-bits[one] for one in ones if one > zero)] for zero in zeros]


def _adder(cnf: Cnf, a: int, b: int, c: int) -> tuple[int, int]:
    """The two binary digits of a + b + c, lowest first."""
    a, b, c = sorted((a, b, c), key=abs, reverse=True)  # constants last
    if abs(b) == TRUE:
        return (a, b) if b == c else (-a, a)
    digit, carry = cnf.variable(), cnf.variable()
    for sign in (1, -1):
        x, y, z, low, high = (sign * each for each in (a, b, c, digit, carry))
        cnf.clause(x, y, z, -low)
        for odd, *others in ((x, y, z), (y, z, x), (z, x, y)):
            cnf.clause(*others, -high)
            cnf.clause(-odd, *others, low)
            cnf.clause(-odd, low, high)  # implied, but it lets the outputs decide the inputs
    return digit, carry
