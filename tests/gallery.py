"""The text forms that the docs show, for the tests that try every kind's reader."""

import re
from pathlib import Path

from puzzlekit import convert, registry

DOCS = Path(__file__).parent.parent / "docs"
BUNDLED = {name: kind for name, kind in registry.puzzles().items() if kind.__module__.startswith("puzzlekit_plugins.")}
FURTHER = re.findall(r"(?s)```text (\S+)\n(.*?)```", (DOCS / "text-forms.md").read_text(encoding="utf-8"))
"""The name and the text of each form that is not a kind's own example."""
BOARDS = [
    (name, convert(kind.example()) + "\n")
    for name, kind in BUNDLED.items()
    if name not in ("alphametic", "fill-in", "lights-out", "logic-grid", "queens")
] + FURTHER
