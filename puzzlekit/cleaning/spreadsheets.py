"""What a spreadsheet makes of a cell that it takes for a formula, a date or a long number."""

import re

from puzzlekit.errors import InputError

FAILED = r"#(?:[A-Z]{3,8}[!?]|DIV/0!|N/A)"
"""A formula that failed, such as #REF! or #NAME?. It starts like a comment, but stands where a cell stood."""
DATE = r"(?:(?:19|20)\d\d([-/])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:19|20)\d\d)(?:[ T]\d\d?:\d\d(?::\d\d)?)?"

_MONTH = r"(?:Jan|Feb|M[aä]r|Mrz|Apr|Ma[yi]|Jun|Jul|Aug|Sep|O[ck]t|Nov|De[cz])"
_DAMAGE = {
    "a formula": FAILED,
    "a date": rf"{DATE}|\d\d?[-. ] ?{_MONTH}(?:-\d\d)?|{_MONTH}[- ]\d\d|\d\d?/\d\d?/\d\d|0\d\.\d\d\.\d\d",
    "a rounded number": r"\d(?:[.,]\d{1,20})?E\+[1-9]\d{1,2}",
}
_NUMBER = re.compile(r"(-?[0-9]{1,40})(?:\.0*)?")  # spreadsheets and NumPy write 1 as 1.0 and 1.
_SCIENTIFIC = re.compile(r"([0-9])(?:\.([0-9]{0,40}))?[eE]\+([01][0-9])")  # and numpy.savetxt as 1.000e+00


def whole_digits(token: str) -> str | None:
    """The sign and digits of a whole number, however a program wrote it."""
    if (found := _SCIENTIFIC.fullmatch(token)) and len(decimals := (found[2] or "").rstrip("0")) <= int(found[3]):
        return found[1] + decimals.ljust(int(found[3]), "0")
    return found[1] if (found := _NUMBER.fullmatch(token)) else None


def has_failed(line: str) -> bool:
    return "#" in line and re.search(rf'(?:^|[,;\t|]|  )[ "]?{FAILED}', line) is not None


def blamed(error: InputError, line: str) -> InputError:
    """The error, with its likely cause if a field of the line that it is about shows a spreadsheet's work."""
    for what, form in _DAMAGE.items():
        if found := re.search(rf'(?:^|[,;\t])[ "]?(?:{form})[ "]?(?:$|[,;\t])', line):
            field = found[0].strip(' \t,;"')
            advice = "format the cells as text, and type it again"
            return InputError(f"{error.reason} (a spreadsheet made {what} of it, {field}; {advice})", error.line)
    return error
