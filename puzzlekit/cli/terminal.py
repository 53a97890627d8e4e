"""What the terminal can show: its width, colour, and how a line must be broken to fit.

Loading Rich's `Console` would slow a small command by about 8%, so the width and the environment are read directly.
"""

import os
import shutil
import sys


def columns() -> int:
    return shutil.get_terminal_size().columns


def is_dumb() -> bool:
    return os.environ.get("TERM") == "dumb"


def has_colour() -> bool:
    """Whether it takes escape codes for colour, and the user has not turned them off."""
    if sys.platform == "win32":
        from rich.console import detect_legacy_windows

        if detect_legacy_windows():
            return False
    return not os.environ.get("NO_COLOR") and not is_dumb()


def wrapped(line: str, width: int) -> str:
    """Break a line between words, and indent what runs over. A wide character takes two columns.

    Rich's own wrapping would cut a word that is wider than the line, such as a link or a count, which is to be copied.
    """
    from rich.cells import cell_len

    if cell_len(line) <= width:
        return line
    first, *words = line.lstrip(" -").split(" ")
    indent = len(line) - len(line.lstrip(" -"))
    lines = [line[:indent] + first]
    for word in words:
        if cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        elif word:
            lines.append(" " * indent + word)
    return "\n".join(lines)
