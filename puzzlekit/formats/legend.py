"""What the tokens on a board mean."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar, cast, overload

from puzzlekit.cleaning.characters import plain, quoted
from puzzlekit.cleaning.spreadsheets import whole_digits
from puzzlekit.errors import InputError

T = TypeVar("T")

NO_CELL = 255
"""The code of a character that is not a cell."""


class Legend(Generic[T]):
    """The tokens of one kind of board. Make it once, at the top of a plugin.

    A token is looked up in `symbols` (in either case), `blanks` (whose value is None) and `numbers`, and then given
    to `parse`, which raises ValueError to refuse it. A character that is a symbol or a blank is never taken for a
    separator, a frame or a comment sign; `keep` lists others that `parse` needs, such as the comma of `3,17`.
    Where they mean nothing else, -1 is a blank, and on, off, true and false are 1 and 0 if those are the only numbers.
    """

    @overload
    def __init__(
        self: "Legend[int]", *, numbers: range = ..., blanks: Iterable[str] = ..., keep: str = ..., expected: str = ...
    ) -> None: ...
    @overload
    def __init__(
        self,
        symbols: Mapping[str, T] | None = ...,
        *,
        numbers: range = ...,
        blanks: Iterable[str] = ...,
        parse: Callable[[str], T] | None = ...,
        keep: str = ...,
        expected: str = ...,
    ) -> None: ...
    def __init__(
        self,
        symbols: Mapping[str, T] | None = None,
        *,
        numbers: range = range(0),
        blanks: Iterable[str] = ".",
        parse: Callable[[str], T] | None = None,
        keep: str = "",
        expected: str = "",
    ) -> None:
        listed: dict[str, T | None] = {**dict.fromkeys(blanks), **(symbols or {})}
        self._tokens = {plain(token).lower(): value for token, value in listed.items()}
        self._tokens |= {plain(token): value for token, value in listed.items()}
        self._spelling = {value: token for token, value in reversed(listed.items())}
        if None in self._spelling:
            self._tokens[""] = None
        self._numbers, self._parse = numbers, parse
        self._digits = len(str(numbers[-1])) if numbers else 1
        self._kept = keep + "".join(self._tokens)
        if numbers == range(2) and not parse:
            for number, word in enumerate(("off", "on", "false", "true")):
                self._tokens.setdefault(word, self._value(str(number % 2)))
        span = [f"{numbers[0]} to {numbers[-1]}"] if numbers else []
        self._expected = expected or ("" if parse else " or ".join([*span, " ".join(listed)]).removesuffix(" or "))

    def _value(self, token: str) -> T | None:
        """What a token means. One that means nothing is an InputError."""
        for spelling in (token, token.lower()):
            if spelling in self._tokens:
                return self._tokens[spelling]
        # 007 is three cells, but 07 is one on a board whose numbers have two digits.
        if (digits := whole_digits(token)) and (token[0] != "0" or len(digits) <= self._digits):
            number = int(digits)
            if str(number) in self._tokens:
                return self._tokens[str(number)]
            if number in self._numbers:
                return cast(T, number)
        if self._parse and token:
            try:
                return self._parse(token)
            except InputError:
                raise
            except (ValueError, LookupError):
                pass
        if digits == "-1" and None in self._spelling:
            return None
        fault = f"{quoted(token)} is not a cell" if token else "the cell is empty"
        raise InputError(f"{fault}; use {self._expected}" if self._expected else fault)

    def _token(self, value: T | None) -> str:
        """How a value is written: as a number if it reads back as one, else as its first symbol, else by `str`."""
        if isinstance(value, int) and value in self._numbers and self._tokens.get(str(value), value) == value:
            return str(int(value))
        return self._spelling.get(value, str(value))

    def _keeps(self, character: str) -> bool:
        return character in self._kept

    def _knows(self, token: str) -> bool:
        try:
            self._value(token)
        except InputError:
            return False
        return True

    def _knows_all(self, tokens: Sequence[str]) -> bool:
        if isinstance(tokens, str) and tokens.isascii():
            return NO_CELL not in tokens.encode().translate(self._packed[0])
        return all(map(self._knows, set(tokens)))

    @cached_property
    def _packed(self) -> tuple[bytes, tuple[Any, ...]]:
        """A table from each character to a code, and the value of each code: packed rows need no loop in Python."""
        cells = [character for character in map(chr, range(33, 127)) if self._knows(character)]
        table = bytearray([NO_CELL]) * 256
        for code, character in enumerate(cells):
            table[ord(character)] = code
        return bytes(table), tuple(map(self._value, cells))
