"""The judge of answers. It reads the rules as they were declared and shares no code with lowering or any backend."""

from puzzlekit.model.evaluator.certificates import verify_certificate, verify_quiet
from puzzlekit.model.evaluator.verdicts import broken_members, culprits, objective_value, open_members, scope, verify

__all__ = [
    "broken_members",
    "culprits",
    "objective_value",
    "open_members",
    "scope",
    "verify",
    "verify_certificate",
    "verify_quiet",
]
