"""What is known of why a constraint acts."""

from collections.abc import Callable, Collection, Hashable
from typing import NamedTuple, TypeAlias

from puzzlekit.reasoning.wording import Wording

Detail: TypeAlias = Callable[[Wording, bool], str]
"""Whole sentences on what to check. It is told whether the conclusion is about several places."""


class Reason(NamedTuple):
    technique: str
    members: tuple[int, ...]
    """The rule members to quote."""
    detail: Detail | None = None
    involved: Collection[int] | None = None
    """The variables to point at, if they are not simply those of the constraint."""
    witness: Hashable = None
    """What the detail is about, such as a piece. Conclusions that share it and the rule are told together."""
    is_plain: bool = False
    """Whether the rule is reason enough when words are short, as in a chain."""
    brief: Detail | None = None
    """A clause that can then stand for both the rule and the detail, such as "or the line would branch"."""
    cases: Detail | None = None
    """A clause that lists all the ways left to meet the rule. In a chain it stands for the conclusions."""

    @property
    def key(self) -> Hashable:
        return self.technique, self.members, self.witness


def saying(one: str, many: str = "") -> Detail:
    """A detail in fixed words."""
    return lambda _, several: many if several and many else one


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
