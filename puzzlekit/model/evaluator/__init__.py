"""The judge of answers. It reads the rules as they were declared and shares no code with lowering or any backend."""

from puzzlekit.model.evaluator import cycles, graphs, pieces, sequences  # noqa: F401  (importing them registers their judges)
from puzzlekit.model.evaluator.certificates import verify_certificate, verify_quiet
from puzzlekit.model.evaluator.verdicts import Standing, objective_value, scope, verify

__all__ = ["Standing", "objective_value", "scope", "verify", "verify_certificate", "verify_quiet"]
