"""Python's operators in CP-SAT, which has no powers and whose division and modulo truncate."""

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr, LinearExprT

from puzzlekit.model.ranges import result_range

Ends = tuple[int, int]


def operate(model: CpModel, operator: str, operands: list[IntVar], ends: list[Ends], result: IntVar) -> None:
    """result = first `operator` second, where `ends` has the bounds of the two."""
    if operator == "*":
        model.add_multiplication_equality(result, operands)
    elif operator == "min":
        model.add_min_equality(result, operands)
    elif operator == "max":
        model.add_max_equality(result, operands)
    elif operator == "**":
        _power(model, operands[0], operands[1], ends, result)
    else:
        quotient, remainder = _divide(model, operands[0], operands[1], ends)
        model.add(result == (quotient if operator == "//" else remainder))


def _product(model: CpModel, first: LinearExprT, second: LinearExprT, ends: Ends) -> IntVar:
    product = model.new_int_var(*ends, "")
    model.add_multiplication_equality(product, [first, second])
    return product


def _divide(model: CpModel, dividend: IntVar, divisor: IntVar | int, ends: list[Ends]) -> tuple[IntVar, LinearExpr]:
    """dividend = quotient × divisor + remainder, where the remainder has the sign of the divisor and is smaller."""
    (low, high), (least, most) = ends
    sign, largest = 1 if least > 0 else -1, max(-least, most)
    quotient = model.new_int_var(*result_range("//", ends), "")
    size = model.new_int_var(0, largest - 1, "")
    whole = quotient * least if least == most else _product(model, quotient, divisor, (low - largest, high + largest))
    model.add(dividend == whole + sign * size)
    model.add(size < sign * divisor)
    return quotient, sign * size


def _power(model: CpModel, base: IntVar, exponent: IntVar, ends: list[Ends], result: IntVar) -> None:
    """The exponent picks from a list of powers."""
    size, most = max(1, -ends[0][0], ends[0][1]), ends[1][1]
    if size == 1 and most > 2:  # the powers of -1, 0 and 1 repeat, so any exponent acts as 0, 1 or 2
        positive, reduced, most = model.new_int_var(0, 1, ""), model.new_int_var(0, 2, ""), 2
        model.add_min_equality(positive, [exponent, 1])
        model.add(reduced == 2 * positive - _divide(model, exponent, 2, [ends[1], (2, 2)])[1])
        exponent = reduced
    powers: list[LinearExprT] = [1, base]
    for degree in range(2, most + 1):
        powers.append(_product(model, powers[-1], base, (-(size**degree), size**degree)))
    model.add_element(exponent, powers, result)
