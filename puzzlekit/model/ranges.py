"""The least and greatest value of each operation, from those of its operands."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from puzzlekit import limits
from puzzlekit.errors import ModelError

Op: TypeAlias = Literal["+", "-", "*", "//", "%", "**", "min", "max", "==", "!=", "<=", "<"]
"""On conditions, which are 0 or 1, `min` is "and" and `max` is "or"."""
Range: TypeAlias = tuple[int, int]

COMPARISONS = ("==", "!=", "<=", "<")
_SMALL = 2**29


def result_range(op: Op, operands: Sequence[Range]) -> Range:
    """Bound `op` applied from left to right, and refuse operands for which it might have no value."""
    if op in COMPARISONS:
        return 0, 1
    result = operands[0]
    for operand in operands[1:]:
        result = _step(op, *result, *operand)
        if result[0] < -_SMALL or result[1] > _SMALL:
            _check_size(max(-result[0], result[1]).bit_length())
    return result


def _step(op: Op, low: int, high: int, least: int, most: int) -> Range:
    if op in ("//", "%") and least <= 0 <= most:
        raise ModelError(f"the right side of {op} can be 0; give it a domain without 0, or multiply out: a == b * q")
    match op:
        case "+":
            return low + least, high + most
        case "-":
            return low - most, high - least
        case "min":
            return min(low, least), min(high, most)
        case "max":
            return max(low, least), max(high, most)
        case "%":
            return (0, most - 1) if least > 0 else (least + 1, 0)
        case "**":
            return _power(low, high, least, most)
        case "*":
            corners = low * least, low * most, high * least, high * most
        case _:
            corners = low // least, low // most, high // least, high // most
    return min(corners), max(corners)


def _power(low: int, high: int, least: int, most: int) -> Range:
    if least < 0:
        raise ModelError("an exponent can be negative, which would not give a whole number; give it a domain from 0 up")
    base = max(-low, high, 1)
    _check_size((base - 1).bit_length() * most)
    top: int = base**most
    if low < 0:
        return -top, top
    return (low**least if low else 0), top


def _check_size(bits: int) -> None:
    if bits > limits.EXPRESSION_BITS:
        raise ModelError(f"an expression can grow past the limit of {limits.EXPRESSION_BITS:,} bits")
