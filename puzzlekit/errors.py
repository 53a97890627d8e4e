"""The ways in which work ends without a result. Each message is one line, written for the person who must act."""

from collections.abc import Iterable


class PuzzlekitError(Exception):
    """The base of every error that puzzlekit raises on purpose."""


class InputError(PuzzlekitError, ValueError):
    """A puzzle, file or option is wrong. `line` counts from 1 within the text that was read."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        if "\n" in reason:  # it quotes something, such as an array, that takes several lines
            reason = " ".join(reason.split())
        super().__init__(reason, line)
        self.reason = reason
        self.line = line

    def __str__(self) -> str:
        return self.reason if self.line is None else f"line {self.line}: {self.reason}"


class ModelError(PuzzlekitError):
    """A plugin's author made a mistake in declaring a model."""


class Unsupported(PuzzlekitError):
    """A backend cannot take this model, or is not installed. `reason` is the cause alone, without whose it is."""

    def __init__(self, message: str, reason: str | None = None) -> None:
        super().__init__(message)
        self.reason = reason or message


class Undecided(PuzzlekitError):
    """Time or attempts ran out."""


class InternalFault(PuzzlekitError):
    """A backend's answer failed verification. This is a bug, never a result."""


def nearest(name: str, known: Iterable[str]) -> str:
    """End a message about an unknown name with the closest known one, or else with all of them."""
    from difflib import get_close_matches

    choices = sorted(known)
    if close := get_close_matches(name.lower(), choices, n=1):
        return f"did you mean {close[0]}?"
    return f"choose from {', '.join(choices)}" if choices else "there are none"
