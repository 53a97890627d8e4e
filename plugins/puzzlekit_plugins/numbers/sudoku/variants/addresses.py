"""The links of f-puzzles and SudokuPad, which carry f-puzzles' JSON, and the links that only look like them."""

import json
import re
from typing import Any
from urllib.parse import quote, unquote

from puzzlekit import InputError, formats
from puzzlekit_plugins import limits
from puzzlekit_plugins.numbers.sudoku.variants import lz_string

_DATA = re.compile(r"(?i:[?&]load=|(?:^|[/=])fpuz(?:zles)?|^(?=N4Ig))([^?&#]*)")
_DRAWING = re.compile(r"(?:^|\.\w+/(?:sudoku/)?|puzzleid=)(?:scl|ctc|scf)[\w%+/=-]{20}")
_INSTEAD = "ask its setter for the f-puzzles link, or type the puzzle"


def document_in(text: str) -> Any:
    """The parsed JSON of a link, or of the JSON itself. Nothing is fetched."""
    if len(text) > limits.FPUZZLES_CHARACTERS:
        raise InputError(f"the f-puzzles data is past the limit of {limits.FPUZZLES_CHARACTERS:,} characters")
    try:
        return json.loads(text if text.startswith("{") else _unpacked(text))
    except json.JSONDecodeError as error:
        if text.startswith("{"):
            raise InputError(f"this is not valid JSON: {error.msg} at column {error.colno}", error.lineno) from None
        raise InputError("the link is damaged, or its data is not f-puzzles' JSON") from None
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError("the f-puzzles data is nested too deeply, or has a number with too many digits") from None


def _unpacked(text: str) -> str:
    # Mail wraps a long link, and a form turns each + into a space.
    link = re.sub(r"\s*\n\s*", "", formats.plain_text(text)).strip("\"'<>`.,; \t").replace(" ", "+")
    if re.search(r"(?i)penpa", link[:100]):
        raise InputError(f"a Penpa+ link describes a drawing, and not the rules; {_INSTEAD}")
    if _DRAWING.search(link[:100]):
        raise InputError(f"SudokuPad's scl links describe a drawing, and not the rules; {_INSTEAD}")
    if not (data := _DATA.search(link)):
        fault = "this link holds only a short ID, which needs the site's server, and nothing is fetched"
        raise InputError(f"{fault}; {_INSTEAD}")
    packed = unquote(unquote(data[1])).replace(" ", "+")
    return lz_string.unpacked(packed.partition("=")[0].rstrip("$"), limits.FPUZZLES_CHARACTERS)


def fpuzzles_link(document: Any) -> str:
    return f"https://www.f-puzzles.com/?load={_packed(document)}"


def sudokupad_link(document: Any) -> str:
    return f"https://sudokupad.app/fpuzzles{quote(_packed(document), safe='')}"


def _packed(document: Any) -> str:
    return lz_string.packed(json.dumps(document, ensure_ascii=False, separators=(",", ":")))
