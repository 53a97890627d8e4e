"""Write limits.md from the two modules that hold the limits: `python docs/list_limits.py`."""

import inspect
import re
from pathlib import Path

from puzzlekit import limits as core
from puzzlekit_plugins import limits as bundled

OPENING = """# Limits

Input past one of these is refused at once, with status 2 or an error that names the limit. A later release may raise a
limit. A plugin can read those with a name from `puzzlekit.limits`. What large input costs is in
[Performance](performance.md#ten-times-the-usual-size).
"""
ENTRY = re.compile(r'^# (.*)|^([A-Z_]+) = .*\n"""(.*)\."""', re.MULTILINE)


def page() -> str:
    lines = [OPENING.rstrip()]
    for module in (bundled, core):
        for heading, name, about in ENTRY.findall(inspect.getsource(module)):
            if heading:
                lines += ["", f"## {heading}", "", "| | at most |", "|---|---:|"]
            else:
                public = f" (`{name}`)" if name in core.__all__ else ""
                lines.append(f"| {about}{public} | {getattr(module, name):,} |")
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    Path(__file__).with_name("limits.md").write_text(page(), encoding="utf-8")
