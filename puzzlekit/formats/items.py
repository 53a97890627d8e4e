"""Lists whose items are short texts, such as clues: one to a line, numbered, or written as a list of lists."""

import re

from puzzlekit.cleaning.lines import NUMBERING, skip_title
from puzzlekit.errors import InputError

Lines = list[tuple[int, str]]

_LABEL = re.compile(r"(?i)(?:row|column|col|r|c)? ?\(?([0-9]{1,3})[.):](?!\S)(.*)")
_NESTED = re.compile(r"[\[(]\s*[\[(]|[])][ ,]*[\[(]|^\[[^],]*,[^]]*\]$")
_INNERMOST = re.compile(r"[\[(]([^][()]*)[])]")
_DATE = re.compile(r'"?(\d\d?([./])\d\d?\2[12]\d{3}|0\d\.\d\d\.\d\d|\d\d?/\d\d?/[23]\d|[A-Z][a-z]{2}-\d\d)[\s",;]*')


def read_items(lines: Lines) -> Lines:
    """The line and the text of each item. An empty line gives "", and an item that is plainly empty gives "[]"."""
    labels = [(number, _LABEL.match(line)) for number, line in lines if line]
    if any(label and label[2] for _, label in labels):
        first = labels[0][1]
        for count, (number, label) in enumerate(labels, 0 if first and first[1] == "0" else 1):
            if not label or int(label[1]) != count:
                raise InputError(f"these lines are numbered, so this one should have the number {count}", number)
        return [(number, label[2].strip() or "[]") for number, label in labels if label]
    if len(labels) > 1 and NUMBERING.fullmatch(lines[-1][1]) and "(" not in dict(lines)[labels[0][0]]:
        skip_title(lines[-1][1])  # the number of the next puzzle
        lines = [line for line in lines if line[0] <= labels[-2][0]]
    if _NESTED.search(whole := "\n".join(line for _, line in lines)):
        if _INNERMOST.fullmatch(whole) or _INNERMOST.sub("", whole).strip("[]() \t\n,;"):
            raise InputError("this list needs brackets round each item, as in [[1, 1], [3]]", lines[0][0])
        return [(lines[0][0], item.strip() or "[]") for item in _INNERMOST.findall(whole)]
    for number, line in lines if len(lines) > 1 else ():
        if date := _DATE.fullmatch(line):
            raise InputError(f"a spreadsheet made a date of this line, {date[1]}; format the cells as text", number)
    return [(number, item.strip()) for number, line in lines for item in line.removesuffix("/").split("/")]
