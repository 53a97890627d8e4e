"""A solution set in words and as JSON."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from puzzlekit.cleaning.characters import counted
from puzzlekit.deadline import Deadline
from puzzlekit.linalg.operands import floats, fractions
from puzzlekit.linalg.solution import Array, Solutions
from puzzlekit.numerals import digits, json_count, spoken_count

SHOWN_ENTRIES = 2_000
SHOWN_EQUATIONS = 20


def as_json(solutions: Solutions, deadline: Deadline) -> dict[str, Any]:
    def listed(vector: Array | None) -> Any:
        deadline.check()
        if vector is None:
            return None
        return [_written(each) if isinstance(each, Fraction) else each for each in vector.tolist()]

    record = {
        "status": "solved" if solutions.solvable else "unsolvable",
        "rank": solutions.rank,
        "particular": listed(solutions.particular),
        "nullspace": [listed(row) for row in solutions.nullspace],
        "certificate": listed(solutions.certificate),
    }
    if solutions.modulus is not None:
        record |= {"orders": solutions.orders, "count": json_count(solutions.count or 0)}
    if solutions.rank_in_doubt:
        record["rank_in_doubt"] = True
    return record


def as_lines(solutions: Solutions, b: Array) -> Iterator[str]:
    ring = "" if solutions.modulus is None else f" mod {solutions.modulus}"
    rank = "" if solutions.rank is None else f", rank {solutions.rank}"
    sizes = f"{counted(len(b), 'equation')}, {counted(solutions.unknowns, 'unknown')}{rank}"
    yield f"{_how_many(solutions)}{ring} ({sizes})."
    if solutions.rank_in_doubt:
        yield "The rank is in doubt: rounding may hide a higher one, and so another answer. --exact settles it."
    yield ""
    if solutions.particular is not None:
        yield from _general_solution(solutions, solutions.particular)
    elif solutions.certificate is not None:
        yield from _contradiction(solutions.certificate, b, solutions.modulus)


def _how_many(solutions: Solutions) -> str:
    if solutions.count is None:
        return "Infinitely many solutions"
    if solutions.count < 2:
        return "One solution" if solutions.count else "No solution"
    return f"{spoken_count(solutions.count)} solutions".capitalize()


def _general_solution(solutions: Solutions, particular: Array) -> Iterator[str]:
    if not solutions.nullity:
        yield from (f"x{index} = {_written(value)}" for index, value in enumerate(particular.tolist(), 1))
        return
    terms = [f"t{index}·v{index}" for index in range(1, solutions.nullity + 1)]
    yield "x = " + " + ".join(["p", *terms] if len(terms) <= 4 else ["p", *terms[:2], "…", terms[-1]])
    yield ""
    if solutions.nullity * solutions.unknowns > SHOWN_ENTRIES:
        yield f"p = ({', '.join(map(_written, particular.tolist()))})"
        yield f"The {counted(solutions.nullity, 'vector')} v would fill the screen; --json gives them."
        return
    names = ["p", *(f"v{index}" for index in range(1, solutions.nullity + 1))]
    cells = [list(map(_written, vector.tolist())) for vector in (particular, *solutions.nullspace)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    ranges = [f"from 0 to {order - 1}" for order in solutions.orders] or ["any number"] * solutions.nullity
    notes = ["", *(f"   t{index} {each}" for index, each in enumerate(ranges, 1))]
    for name, row, note in zip(names, cells, notes, strict=True):
        yield f"{name:{len(names[-1])}} = ({', '.join(map(str.rjust, row, widths))}){note}"


def _contradiction(certificate: Array, b: Array, modulus: int | None) -> Iterator[str]:
    used = np.flatnonzero(certificate)
    multipliers = certificate[used].tolist()
    sides = (floats if certificate.dtype.kind == "f" else fractions)(b[used]).tolist()
    total = sum(multiplier * side for multiplier, side in zip(multipliers, sides, strict=True))
    claim = f"0 = {_written(total)}" if modulus is None else f"0 ≡ {_written(total % modulus)} (mod {modulus})"
    if multipliers == [1]:
        yield f"Equation {used[0] + 1} says {claim}."
        return
    yield "Add up"
    shown = list(map(_written, multipliers[:SHOWN_EQUATIONS]))
    for multiplier, index in zip(shown, used, strict=False):
        yield f"  {multiplier:>{max(map(len, shown))}} × equation {index + 1}"
    if len(used) > SHOWN_EQUATIONS:
        yield f"  and {len(used) - SHOWN_EQUATIONS:,} more, which --json gives"
    yield f"and every unknown cancels, which leaves {claim}."


def _written(number: int | float | Fraction) -> str:
    if isinstance(number, float):
        return f"{number + 0.0:.12g}"
    top = digits(number.numerator)
    return top if number.denominator == 1 else f"{top}/{digits(number.denominator)}"
