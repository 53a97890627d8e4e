"""Counts and times as text."""

import math


def digits(number: int) -> str:
    """An integer of any size. Python itself refuses to print one of more than 4,300 digits."""
    if number.bit_length() < 10_000:
        return str(number)
    from decimal import Decimal

    return f"{Decimal(number):f}"


def json_count(number: int) -> int | str:
    """A number up to 2^53, and above that a decimal string, so that no reader of JSON rounds it."""
    return number if abs(number) <= 2**53 else digits(number)


def spoken_count(number: int) -> str:
    """A count for people: in full while it can be read, and then as a power or rounded."""
    if number < 10**21:
        return f"{number:,}"
    if number & (number - 1) == 0:
        return f"2^{number.bit_length() - 1}"
    power, rest = divmod(math.log10(number), 1)
    figures, carry = f"{10**rest:.2e}".split("e")
    return f"about {figures}×10^{int(power) + int(carry)}"


def spoken_seconds(seconds: float) -> str:
    """Three figures, in the unit that suits."""
    rounded = float(f"{seconds:.3g}")
    unit, scale = ("s", 1) if rounded >= 1 else ("ms", 1e3) if rounded >= 1e-3 else ("µs", 1e6)
    return f"{rounded * scale:g} {unit}"
