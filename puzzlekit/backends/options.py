"""The `key=value` options of a backend: what it offers, and checking what was asked for."""

from collections.abc import Callable, Iterable, Mapping
from typing import Self, TypeAlias

from puzzlekit.errors import InputError, nearest

Options: TypeAlias = Mapping[str, tuple[str, ...] | int]
"""Each option's choices, the default first, or its default if it is a whole number."""


class OpenChoices(tuple[str, ...]):
    """Choices that are listed and compared, beside which any value may be named that `also` accepts."""

    _also: Callable[[str], bool]

    def __new__(cls, listed: Iterable[str], also: Callable[[str], bool]) -> Self:
        choices = super().__new__(cls, listed)
        choices._also = also
        return choices

    def __contains__(self, value: object) -> bool:
        return super().__contains__(value) or self._also(str(value))


def settings_of(backend: str, options: Options, given: Mapping[str, str | int]) -> dict[str, str | int]:
    """Check the values that were given, and fill in the rest."""
    settings = {key: spec if isinstance(spec, int) else spec[0] for key, spec in options.items()}
    for key, value in given.items():
        spec = options.get(key)
        if spec is None:
            raise InputError(f"the {backend} backend has no option {key!r}; {nearest(key, options)}")
        if isinstance(spec, int):
            if not (str(value).isdecimal() and len(str(value)) < 19):
                raise InputError(f"{key} is a whole number, not {value!r}")
            value = int(value)
        elif value not in spec:
            raise InputError(f"{key} cannot be {value!r}; {nearest(str(value), spec)}")
        settings[key] = value
    return settings
