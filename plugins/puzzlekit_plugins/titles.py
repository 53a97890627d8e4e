"""A title is skipped, so one that names a variant must not be all that tells of its rule."""

import re
from collections.abc import Collection, Iterator

from puzzlekit import InputError
from puzzlekit.formats import plain_text, read_lines, read_parts, read_switch

_LONGEST = 2_000  # characters: room for a name beside the largest sudoku on one line
_RATING = re.compile(r"(?i)\W*(?:difficulty|rating|level) *:")


def naming(text: str, variant: str) -> Iterator[tuple[int, str]]:
    """Each line, comments aside, in which the pattern `variant` is found, and the words that it matched."""
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) < _LONGEST and line.lower() != line.upper() and not _RATING.match(line):
            found = re.search(rf"(?i)\b(?:{variant})\b", line.partition(" #")[0])
            if found and any(read_lines(line)):
                yield number, found[0]


def refuse(text: str, variant: str, fix: str) -> None:
    for number, words in naming(text, variant):
        raise InputError(f"{words!r} names a variant; {fix}, or start a title with #", number)


def read_switched(
    text: str,
    switch: str,
    variant: str,
    flag: bool | None,
    *,
    settings: Collection[str] = (),
    sections: Collection[str] = (),
) -> tuple[dict[str, str], bool]:
    """The parts of a text, and whether `switch` is on. If a title names its `variant`, a flag or a setting must say."""
    text = plain_text(text)
    if any(naming(text, switch)):  # `Torus puzzle` and `Torus 1` would pass for settings
        titled = rf"(?im)^ *(?!(?-i:{switch}) [01]\b)(?={switch} +(?!(?:yes|no|true|false|on|off)\b)[\w#])"
        text = re.sub(titled, "Title: ", text)
    parts = read_parts(text, sections=sections, settings={switch, *settings})
    if flag is None and switch not in parts:
        refuse(parts["board"], variant, f"write {switch}: yes or give --{switch}")
    return parts, read_switch(parts.get(switch, "no")) if flag is None else flag
