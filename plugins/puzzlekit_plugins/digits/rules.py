"""The rules of a digit puzzle's arithmetic."""

import numpy as np

from puzzlekit import Expr, Model, stack
from puzzlekit_plugins.digits.spelling import shortened
from puzzlekit_plugins.digits.sums import MACHINE_WORD, Sum
from puzzlekit_plugins.digits.terms import Equation, Word, Working, parts
from puzzlekit_plugins.digits.values import Values, check_factors, reach

_LAST_DIGITS = 8


def check_arithmetic(working: Working) -> None:
    """Refuse what is past a limit. A sum has none on its size, since no column holds a large number."""
    check_factors(working.equations)
    for equation in working.equations:
        if not Sum.of(equation, working.base):
            reach(equation, working.base)


def declare_arithmetic(model: Model, digits: Expr, working: Working) -> None:
    for number, equation in enumerate(working.equations, 1):
        if as_sum := Sum.of(equation, working.base):
            as_sum.declare(model, digits, f"carries {number}", named=len(working.equations) > 1)
        else:
            _declare_equation(model, list(digits), equation, working.base)


def forbid_leading_zeros(model: Model, digits: Expr, working: Working) -> None:
    first = {word.places[0]: word for word in working.words if len(word.places) > 1 and word.places[0] >= 0}
    if first:
        words = [shortened(str(word)) for word in first.values()]
        model.rule("{} does not start with 0", digits[np.array(list(first))] != 0, each=words)


def require(model: Model, sentence: str, holds: Expr | bool) -> None:
    """A rule on written numbers alone is true or false from the start. If false, it is why there is no solution."""
    if holds is not True:
        model.rule(sentence, stack([0])[0] if holds is False else holds)


def _declare_equation(model: Model, digits: list[Expr], equation: Equation, base: int) -> None:
    text = shortened(str(equation))
    values = Values(digits, base)
    left, right = values.sides(equation)
    for divisor, value in values.divisors:
        require(model, f"{shortened(str(divisor))} is not 0 where it divides", value != 0)
    cleared = "with its fractions multiplied out, " if values.divisors else ""
    width = max(len(each.places) for each in parts(*equation) if isinstance(each, Word))
    # An equation that outgrows a machine word prunes nothing until it is full, so it gets rules on longer endings.
    longest = 1 if reach(equation, base) < MACHINE_WORD else _LAST_DIGITS
    for last in range(1, min(width, longest + 1)):
        if last > 1 and base ** (2 * last) > MACHINE_WORD:
            break
        left_end, right_end = Values(digits, base, last).sides(equation)
        ending = "digit" if last == 1 else f"{last} digits"
        require(
            model, f"{cleared}both sides of {text} end in the same {ending}", (left_end - right_end) % base**last == 0
        )
    require(model, text, left == right)
