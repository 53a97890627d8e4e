"""The options of a digit puzzle as text: `digits: 1-6`, on a line of its own or after a semicolon."""

import re
from typing import Any

from puzzlekit import InputError
from puzzlekit_plugins import limits
from puzzlekit_plugins.arithmetic.digits.characters import NUMERALS, quoted

NAMES = ("digits", "base", "repeats", "leading_zeros")
_EQUALS = r"(?-i:(?<=[a-z]))\s*+=(?=\s*+(?:[0-9][-0-9 ,]*+|yes|no)\s*+(?:;|$))"  # BASE=16 is an equation
SETTING = re.compile(
    rf"(?:^|;)\s*+(digits|base|repeats|leading[-_ ]zeros)(?:\s*+:;?|{_EQUALS})([^;=]*)(?=;|$)", re.IGNORECASE
)
_SPAN = re.compile(r"([0-9A-Z]{1,2})(?:-([0-9A-Z]{1,2}))?")


def name_of(setting: re.Match[str]) -> str:
    return re.sub("[- ]", "_", setting[1].lower())


def value_of(setting: re.Match[str]) -> Any:
    from puzzlekit.formats import read_number, read_switch

    name, text = name_of(setting), setting[2].strip()
    return text if name == "digits" else read_number(text) if name == "base" else read_switch(text)


def written(name: str, value: object) -> str:
    return f"; {name.replace('_', '-')}: {'yes' if value is True else value}"


def check_base(base: int) -> None:
    if not 2 <= base <= limits.BASE:
        raise InputError(f"the base must be from 2 to {limits.BASE}")


def read_digits(text: str, base: int) -> list[int]:
    """Digits and spans, such as 1-6, 0,2,4-8 or 13579. In a base above ten, 10 and A are the same."""
    tidy = re.sub(r" ?(?:\.\.\.?|[-–−…]| TO ) ?", "-", " ".join(text.upper().strip(" {}").split()))
    items = re.findall("[^ ,]+", tidy)
    if len(items) == 1 and re.fullmatch("[0-9A-Z]{3,}|0[0-9]", items[0]):
        items = list(items[0])
    digits: list[int] = []
    for item in items or [""]:
        if not (span := _SPAN.fullmatch(item)):
            raise InputError(f"cannot read the digits {quoted(text)}; write them like 1-6 or 0,2,4-8")
        low, high = (_digit(end, base) for end in (span[1], span[2] or span[1]))
        if low > high:
            raise InputError(f"the digits {item} run backwards; write {span[2]}-{span[1]}")
        if twice := set(digits).intersection(range(low, high + 1)):
            raise InputError(f"the digit {min(twice)} is listed twice; list each once, and allow repeats if need be")
        digits += range(low, high + 1)
    return sorted(digits)


def write_digits(digits: list[int]) -> str:
    lows = [digit for digit in digits if digit - 1 not in digits]
    highs = [digit for digit in digits if digit + 1 not in digits]
    return ",".join(f"{low}-{high}" if low < high else str(low) for low, high in zip(lows, highs, strict=True))


def _digit(text: str, base: int) -> int:
    value = int(text) if text.isdigit() else NUMERALS.index(text) if len(text) == 1 else base
    if value >= base:
        raise InputError(f"{text} is not a digit in base {base}, whose digits are 0-{base - 1}")
    return value
