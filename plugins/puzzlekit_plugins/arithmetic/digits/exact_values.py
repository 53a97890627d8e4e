"""The exact value of a term, as a numerator and a denominator, so that division never rounds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from puzzlekit import Expr, InputError, maximum
from puzzlekit_plugins import limits
from puzzlekit_plugins.arithmetic.digits.characters import shortened
from puzzlekit_plugins.arithmetic.digits.syntax import Chain, Equation, Term, Word, parts

Value: TypeAlias = Expr | int
Ratio: TypeAlias = tuple[Value, Value]


@dataclass
class Values:
    """Turns terms into expressions. With `last`, each word is cut to that many digits, except in an exponent."""

    digits: Expr
    base: int
    last: int = 0
    divisors: list[tuple[Term, Value]] = field(default_factory=list)
    """Each term that was divided by, with a value that is 0 exactly when that division is by zero."""

    def sides(self, equation: Equation) -> Ratio:
        """Both sides, multiplied by each other's denominators."""
        (left, under_left), (right, under_right) = map(self.ratio, equation)
        return _times(left, under_right), _times(right, under_left)

    def ratio(self, term: Term) -> Ratio:
        if isinstance(term, Word):
            return self._number(term.last(self.last)), 1
        if term.precedence == 2:
            return self._power(*term.terms)
        return self._product(term) if term.precedence else self._sum(term)

    def _number(self, word: Word) -> Value:
        weights, written, weight = dict[int, int](), 0, 1
        for place in reversed(word.places):
            if place < 0:
                written += ~place * weight
            else:
                weights[place] = weights.get(place, 0) + weight
            weight *= self.base
        return _total([*(_times(self.digits[place], weight) for place, weight in weights.items()), written])

    def _sum(self, term: Chain) -> Ratio:
        signed = [(sign, *self.ratio(each)) for sign, each in zip(term.signs, term.terms, strict=True)]
        ratios = [(_times(top, -1) if sign == "-" else top, bottom) for sign, top, bottom in signed]
        whole = [top for top, bottom in ratios if _is(bottom, 1)]
        fractions = [(top, bottom) for top, bottom in ratios if not _is(bottom, 1)]
        return _added([*fractions, (_total(whole), 1)])

    def _product(self, term: Chain) -> Ratio:
        product: Ratio = 1, 1
        for sign, factor in zip(term.signs, term.terms, strict=True):
            top, bottom = self.ratio(factor)
            if sign == "÷":
                self.divisors.append((factor, top))
                top, bottom = bottom, top
            product = _times(product[0], top), _times(product[1], bottom)
        return product

    def _power(self, term: Term, exponent: Term) -> Ratio:
        top, bottom = self.ratio(term)
        times, _ = Values(self.digits, self.base).ratio(exponent)
        if not _may_be_negative(exponent):
            return _raised(top, times), _raised(bottom, times)
        # One of the two is 0, and a power of 0 is 1, so this is the power or else the power turned over.
        up, down = (max(each, 0) if isinstance(each, int) else maximum(each, 0) for each in (times, -times))
        self.divisors.append((term, under := _raised(top, down)))
        return _times(_raised(top, up), _raised(bottom, down)), _times(_raised(bottom, up), under)


def check_factors(equations: Sequence[Equation]) -> None:
    chains = [each for equation in equations for each in parts(*equation) if isinstance(each, Chain)]
    if sum(len(chain.terms) - 1 for chain in chains if chain.precedence) > limits.EQUATION_FACTORS:
        raise InputError(f"the puzzle is past the limit of {limits.EQUATION_FACTORS} products, quotients and powers")


def magnitude(equation: Equation, base: int) -> int:
    """A bound on both sides once they are multiplied out. An equation that cannot be worked out is refused."""
    (left, under_left), (right, under_right) = (_bounds(side, base) for side in equation)
    return _within_limit(left * under_right + right * under_left, equation)


def _bounds(term: Term, base: int) -> tuple[int, int]:
    """Bounds on a numerator and its denominator. The second is 1 only if the term is always a whole number."""
    if isinstance(term, Word):
        most = 0
        for place in term.places:
            most = _within_limit(most * base + (~place if place < 0 else base - 1), term)
        return max(most, 2), 1
    bounds = [_bounds(each, base) for each in term.terms]
    if term.precedence == 2:
        (top, bottom), (times, under) = bounds
        if under > 1:
            raise InputError(
                f"the exponent of {shortened(str(term))} could be a fraction; "
                "write a root as a power on the other side, as B^2=A for A^(1/2)=B"
            )
        if _may_be_negative(term.terms[1]):
            top = bottom = top * bottom
        _check_bits((max(top, bottom) - 1).bit_length() * times, term)
        return top**times, bottom**times
    top, bottom = term.precedence, 1
    for sign, (over, under) in zip(term.signs, bounds, strict=True):
        over, under = (under, over) if sign == "÷" else (over, under)
        top, bottom = top * over if term.precedence else top * under + over * bottom, bottom * under
        _within_limit(max(top, bottom), term)
    return max(top, 2), bottom


def _within_limit(bound: int, source: object) -> int:
    _check_bits(bound.bit_length(), source)
    return bound


def _check_bits(bits: int, source: object) -> None:
    if bits > limits.EXPRESSION_BITS:
        raise InputError(f"{shortened(str(source))} could grow past the limit of {limits.EXPRESSION_BITS:,} bits")


def _may_be_negative(term: Term) -> bool:
    return any(isinstance(each, Chain) and "-" in each.signs for each in parts(term))


def _added(ratios: Sequence[Ratio]) -> Ratio:
    """Add by halves, so that the expression for many fractions is not deep."""
    if len(ratios) == 1:
        return ratios[0]
    (first, under_first), (second, under_second) = _added(ratios[::2]), _added(ratios[1::2])
    return _total([_times(first, under_second), _times(second, under_first)]), _times(under_first, under_second)


def _total(values: Sequence[Value]) -> Value:
    kept = [value for value in values if not _is(value, 0)] or [0]
    return kept[0] if len(kept) == 1 else _total(kept[::2]) + _total(kept[1::2])


def _times(first: Value, second: Value) -> Value:
    return first if _is(second, 1) else second if _is(first, 1) else first * second


def _raised(value: Value, times: Value) -> Value:
    return 1 if _is(value, 1) or _is(times, 0) else value**times


def _is(value: Value, number: int) -> bool:
    return isinstance(value, int) and value == number
