"""The backends, and what the author of another one builds on."""

from puzzlekit.backends.base import Backend, Job
from puzzlekit.deadline import Deadline
from puzzlekit.model.lowering.families import (
    AllDifferent,
    Automaton,
    Congruence,
    Connected,
    Element,
    Linear,
    Loop,
    Operation,
    Predicate,
    Reified,
    Sum,
    Table,
)
from puzzlekit.model.lowering.program import Program

__all__ = [
    "AllDifferent",
    "Automaton",
    "Backend",
    "Congruence",
    "Connected",
    "Deadline",
    "Element",
    "Job",
    "Linear",
    "Loop",
    "Operation",
    "Predicate",
    "Program",
    "Reified",
    "Sum",
    "Table",
]
