"""A player's words for rules, places and what they hold."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from itertools import groupby
from typing import NamedTuple

from puzzlekit.model.model import Model
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.steps import Variable

_FORMS = re.compile(r"\[([^][|]*)\|([^][|]*)\]")
BOARD_RULE_WORDS, RULE_WORDS = 12, 20
"""The usual length of a rule's sentence. On a board it can name its places briefly."""
LONG_RUN = 9
"""So many values in a row are told by their ends, even in a list with others."""


class Change(NamedTuple):
    """The values that a variable has left, and those that it has just lost. With none `left`, only the loss is told."""

    variable: int
    left: tuple[int, ...]
    gone: tuple[int, ...]


def listed(words: Iterable[object], joint: str = "and") -> str:
    *most, last = map(str, words)
    return f"{', '.join(most)} {joint} {last}" if most else last


def sentence(text: str) -> str:
    """Close the text with a full stop, and open it with a capital unless it opens with a name, such as r1c1 or x."""
    opening = re.match(r"(?:the|an?|no|one|two|at|in|it|each|already|here|for|only|row|column|box)\s(?!is\b)", text)
    return f"{text[0].upper() + text[1:] if opening else text}."


class Wording:
    """The words of one puzzle or bare model. `place` gives the name of a variable."""

    def __init__(self, puzzle: Puzzle | None, model: Model, place: Callable[[int], str]) -> None:
        self._puzzle, self.model, self.place = puzzle, model, place
        self._rule_words = 0

    def blind(self) -> "Wording":
        """The same words, except that every rule is of the usual length. It is for measuring a text."""
        twin = copy(self)
        has_board = any(len(block.shape) == 2 for block in self.model._blocks if block.is_answer)
        twin._rule_words = BOARD_RULE_WORDS if has_board else RULE_WORDS
        return twin

    @property
    def is_blind(self) -> bool:
        return bool(self._rule_words)

    def rule(self, member: int) -> str:
        if self.is_blind:
            return " ".join([f"rule{member}"] * self._rule_words)
        return self.model._rule_of(member).sentence(member)

    def written_out(self, values: Mapping[int, Sequence[int]]) -> str | None:
        """The rule on these variables with the values that they have left, if the puzzle can write that."""
        named = dict(zip(self.variables(values), (tuple(values[each]) for each in sorted(values)), strict=True))
        return self._puzzle.written_out(named) if self._puzzle else None

    def value(self, variable: int, value: int) -> str:
        return str(self.model._block_of(variable).shown(value))

    def one(self, variable: int, value: int) -> str:
        """A number with its article, as in "an 8", or a value's name."""
        if isinstance(name := self.model._block_of(variable).shown(value), str):
            return name
        return f"an {value}" if value in (11, 18) or str(value).startswith("8") else f"a {value}"

    def subject(self, member: int, scope: Collection[int]) -> str | None:
        """What a player calls the variables of a rule member: its own subject, or else the row or column they fill."""
        if subject := self.model._rule_of(member).subject_of(member):
            return subject
        block = self.model._block_of(min(scope))
        if len(scope) < 2 or max(scope) >= block.stop or not self.is_on_board(block.start):
            return None
        cells = {variable: Cell(*block.index(variable)) for variable in scope}
        if any(self.place(variable) != str(cell) for variable, cell in cells.items()):
            return None  # the player does not know these by row and column
        for axis, line in enumerate(("row", "column")):
            numbers = {cell[axis] + 1 for cell in cells.values()}
            if len(numbers) == 1 and len(cells) == block.shape[1 - axis]:
                return f"{line} {numbers.pop()}"
        return None

    def piece(self, helper: int) -> str:
        """The name of the placement that a helper stands for."""
        block = self.model._block_of(helper)
        return self.model._meanings[block.name].name(helper - block.start)

    def is_tie(self, member: int) -> bool:
        """Whether a rule member only ties pieces to the answer, which a player takes for granted."""
        return any(member in meaning.ties for meaning in self.model._meanings.values())

    def is_on_board(self, variable: int) -> bool:
        return len(self.model._block_of(variable).shape) == 2

    def variables(self, numbers: Iterable[int]) -> tuple[Variable, ...]:
        blocks = [(self.model._block_of(number), number) for number in sorted(numbers)]
        return tuple((block.name, block.index(number)) for block, number in blocks if block.is_answer)

    def has(self, variable: int, value: int) -> str:
        return self.claim([Change(variable, (value,), ())])

    def claim(self, changes: Iterable[Change]) -> str:
        """Say what changed, with the places that share a phrase listed together."""
        places: dict[str, list[str]] = {}
        for variable, left, gone in changes:
            negated = not left or (0 < len(gone) <= len(left) and len(left) > 1)
            values = gone if negated else left
            verb = "[is|are] not" if negated else "[is|are each]" if values[1:] else "[is|are]"
            block = self.model._block_of(variable)
            plain = f"{{}} {verb} {listed(map(block.shown, values), 'or') if block.names else spoken(values)}"
            places.setdefault(self.phrase(variable, values, negated) or plain, []).append(self.place(variable))
        clauses = [
            _FORMS.sub(r"\2" if names[1:] else r"\1", phrase).replace("{}", listed(names, joint))
            for phrase, names in places.items()
            for joint in ["or" if phrase.startswith("no ") else "and"]
        ]
        return listed(clauses) if all(len(names) == 1 for names in places.values()) else "; ".join(clauses)

    def phrase(self, variable: int, values: tuple[int, ...], negated: bool) -> str | None:
        """The puzzle's own way of saying it, if it has one."""
        ((array, index),) = self.variables([variable])
        return self._puzzle.phrase(array, index, values, negated) if self._puzzle else None


def quoted(wording: Wording, members: Iterable[int]) -> str:
    rules = list(dict.fromkeys(map(wording.rule, members)))
    return "; and ".join(rules) if any("," in rule or " and " in rule for rule in rules) else listed(rules)


def spoken(values: Sequence[int]) -> str:
    if len(values) > 3 and values[-1] - values[0] + 1 == len(values):
        return f"any of {values[0]} to {values[-1]}"
    words: list[object] = []
    for _, places in groupby(range(len(values)), key=lambda place: values[place] - place):
        run = [values[place] for place in places]
        words += [f"{run[0]} to {run[-1]}"] if len(run) >= LONG_RUN else run
    return listed(words, "or")
