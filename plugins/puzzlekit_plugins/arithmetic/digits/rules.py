"""Declare the equations of a digit puzzle as rules of a model."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from puzzlekit import Expr, Model, stack
from puzzlekit_plugins.arithmetic.digits.characters import shortened
from puzzlekit_plugins.arithmetic.digits.column_sums import MACHINE_WORD, ColumnSum
from puzzlekit_plugins.arithmetic.digits.exact_values import Values, check_factors, magnitude
from puzzlekit_plugins.arithmetic.digits.last_digits import ends_in_zero
from puzzlekit_plugins.arithmetic.digits.syntax import Chain, Equation, Word, Working, parts

_LAST_DIGITS = 8


def check_arithmetic(working: Working) -> None:
    """Refuse what is past a limit. A sum has none on its size, since no column holds a large number."""
    check_factors(working.equations)
    for equation in working.equations:
        if not ColumnSum.of(equation, working.base):
            magnitude(equation, working.base)
    for condition in working.conditions:
        magnitude(Equation(condition.left, condition.right), working.base)


def declare_arithmetic(model: Model, digits: Expr, working: Working) -> None:
    for sentence, first, relation, second in working.conditions:
        left, right = Values(digits, working.base).sides(Equation(first, second))
        require(model, shortened(sentence, 120), left < right if relation == "<" else left == right)
    for number, equation in enumerate(working.equations, 1):
        if as_sum := ColumnSum.of(equation, working.base):
            as_sum.declare(model, digits, f"carries {number}", named=len(working.equations) > 1)
        else:
            _declare_equation(model, digits, equation, working.base)


def forbid_leading_zeros(model: Model, digits: Expr, working: Working) -> None:
    first = {word.places[0]: word for word in working.words if len(word.places) > 1 and word.places[0] >= 0}
    if first:
        words = [shortened(str(word)) for word in first.values()]
        model.rule("{} does not start with 0", digits[np.array(list(first))] != 0, each=words)


def require(model: Model, sentence: str, holds: Expr | bool) -> None:
    """A rule on written numbers alone is true or false from the start. If false, it is why there is no solution."""
    if holds is not True:
        model.rule(sentence, stack([0])[0] if holds is False else holds)


def _declare_equation(model: Model, digits: Expr, equation: Equation, base: int) -> None:
    text = shortened(str(equation))
    values = Values(digits, base)
    left, right = values.sides(equation)
    for divisor, value in values.divisors:
        require(model, f"{shortened(str(divisor))} is not 0 where it divides", value != 0)
    require(model, text, left == right)
    cleared = "with its fractions multiplied out, " if values.divisors else ""
    for last, holds in enumerate(_last_digit_rules(digits, equation, base), 1):
        ending = "digit" if last == 1 else f"{last} digits"
        require(model, f"{cleared}both sides of {text} end in the same {ending}", holds)


def _last_digit_rules(digits: Expr, equation: Equation, base: int) -> Iterator[Expr | bool]:
    """That both sides end in the same digit, in the same two digits, and so on for as long as that is of use."""

    def difference(values: Any, last: int = 1) -> Any:
        left, right = Values(values, base, last).sides(equation)
        return left - right

    terms = list(parts(*equation))
    words = [each for each in terms if isinstance(each, Word)]
    width, is_small = max(len(word.places) for word in words), magnitude(equation, base) < MACHINE_WORD
    if width > 1 and is_small and not any(isinstance(each, Chain) and each.precedence == 2 for each in terms):
        yield ends_in_zero(
            difference, digits, sorted({word.places[-1] for word in words if word.places[-1] >= 0}), base
        )
        return
    # An equation that outgrows a machine word prunes nothing until it is full, so it gets rules on longer endings.
    for last in range(1, min(width, 2 if is_small else _LAST_DIGITS + 1)):
        if last == 1 or base ** (2 * last) <= MACHINE_WORD:
            yield difference(digits, last) % base**last == 0
