"""Second looks at a text that a puzzle's reader has refused, since only the reader knows what its cells are."""

import re

from puzzlekit.cleaning.lines import is_title

_QUOTE = re.compile(r"(?m)^ {0,3}>(?: ?>)*(?: |$)")
_LABEL = re.compile(r"(?im)^ *(?:row|r|line) ?([0-9]{1,3}) ?(?:[:=]|[.)] )")
_COLUMN_LABEL = re.compile(r"(?im)^ *(?:column|col|c) ?[0-9]")
_BACKSLASH = re.compile(r"\\(?:r\\n|n|\\)?")


def undressed(text: str) -> str:
    """Without the quoting of mail, labels such as `Row 1:`, and backslashes between rows. Lines keep their numbers."""
    if ">" in text and all(_QUOTE.match(line) or not line.strip() or is_title(line) for line in text.split("\n")):
        text = _QUOTE.sub("", text)
    labels = list(map(int, _LABEL.findall(text)))
    if len(labels) > 1 and labels[0] < 2 and labels == list(range(labels[0], labels[0] + len(labels))):
        return text if _COLUMN_LABEL.search(text) else _LABEL.sub("", text)  # with columns too, they label clues
    if "\\" in text and "/" not in text and "\n" not in text.strip():
        rows = [row.strip() for row in _BACKSLASH.split(text.strip()) if row]
        if len(rows) > 1 and len(set(map(len, rows))) == 1:
            return _BACKSLASH.sub("/", text)
    return text


def json_as_parts(text: str) -> str | None:
    """Another program's JSON object as a `name: value` line for each key, if it holds a list."""
    import json

    try:
        found = json.loads(text, object_pairs_hook=tuple)
        if "format" in dict(found) or not any(isinstance(value, list) for _, value in found):
            return None
        written = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
        return "\n".join(f"{key}: {written(value)}" for key, value in found)
    except (ValueError, RecursionError):
        return None
