"""The rows of a matrix that is written in brackets, whole or as A and then b."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError
from puzzlekit.linalg.text.lines import Line, check_rows

INNERMOST = re.compile(r"\[([^][]*+)\]")
NAME = re.compile(r"[\s,;]*+(\w++)\s*+=\s*+")
PIECE = re.compile(r"[^;\n]+")
STRAY = re.compile(r"[^][\s,;]+")
SEVERAL = "there is more than one matrix here; give the one matrix [A | b], or A = [...] and then b = [...]"


class Group(NamedTuple):
    """A pair of brackets that is inside no other."""

    name: str
    start: int
    end: int


class Bracketed:
    def __init__(self, lines: list[Line], deadline: Deadline) -> None:
        self.lines, self.deadline = lines, deadline
        self.text = "\n".join(line.text for line in lines)
        self.ends = list(accumulate(len(line.text) + 1 for line in lines))

    def rows(self) -> list[Line]:
        check_rows(self.text.count("[") - 1)
        if "..." in self.text:
            raise InputError(
                "the matrix was abridged or continued with ...; write each row in full, or use numpy.save",
                self._number(self.text.index("...")),
            )
        first, *others = groups = list(self._groups())
        if not others:
            return self._matrix(first)
        if len(others) == 1 and others[0].name.lower() in ("b", "rhs"):
            return self._beside(self._matrix(first), self._matrix(others[0]))
        for group in groups:
            if (group.name and group != first) or self.text.count("[", group.start, group.end) > 1:
                raise InputError(SEVERAL, self._number(others[0].start))
        return [self._row(group.start + 1, group.end - 1) for group in groups]

    def _groups(self) -> Iterator[Group]:
        depth = start = end = 0
        transposable = False  # only b, the second of two, is the same either way round
        for bracket in re.finditer(r"[][]", self.text):
            self.deadline.check()
            start = start if depth else bracket.start()
            depth += 1 if bracket[0] == "[" else -1
            if depth < 0:
                raise InputError("this closing bracket has no opening one", self._number(start))
            if not depth:
                named = NAME.fullmatch(self.text, end, start)
                if not named:
                    self._refuse_stray(end, start)
                transposable, end = bool(end and named), bracket.end()
                yield Group(named[1] if named else "", start, end)
        if depth:
            raise InputError("the brackets do not match; is the end of the matrix missing?", self.lines[-1].number)
        self._refuse_stray(end + (transposable and self.text.startswith("'", end)), len(self.text))

    def _matrix(self, group: Group) -> list[Line]:
        """Each innermost pair of brackets is a row, even across lines. A lone pair holds rows ended by ; or a line."""
        pairs = list(INNERMOST.finditer(self.text, group.start, group.end))
        ends = [group.start, *(pair.end() for pair in pairs)]
        for end, start in zip(ends, [*(pair.start() for pair in pairs), group.end], strict=True):
            self._refuse_stray(end, start)
            if group.start < end < ends[-1] and self.text[end:start].strip(" \t\n,;"):
                raise InputError(SEVERAL, self._number(start))
        if len(pairs) == 1 and (";" in pairs[0][1] or pairs[0].start() == group.start):
            check_rows(pairs[0][1].count(";"))
            pieces = PIECE.finditer(self.text, *pairs[0].span(1))
            return [self._row(*piece.span()) for piece in pieces if piece[0].strip()] or [self._row(0, 0)]
        return [self._row(*pair.span(1)) for pair in pairs]

    def _beside(self, rows: list[Line], right: list[Line]) -> list[Line]:
        sides = [line.text for line in right] if right[1:] else STRAY.findall(right[0].text)
        if len(sides) != len(rows):
            raise InputError(f"b needs one number for each row of A, so {len(rows):,} in all", right[0].number)
        return [Line(number, f"{text} | {side}") for (number, text), side in zip(rows, sides, strict=True)]

    def _refuse_stray(self, start: int, end: int) -> None:
        if stray := STRAY.search(self.text, start, end):
            reason = f"{stray[0][:20]!r} is outside the brackets of a row; put b inside them too"
            raise InputError(reason, self._number(stray.start()))

    def _row(self, start: int, end: int) -> Line:
        return Line(self._number(start), self.text[start:end].replace("\n", " "))

    def _number(self, position: int) -> int:
        return self.lines[bisect_right(self.ends, position)].number
