"""`python -m benchmarks` runs them all and rewrites docs/performance.md; with NAMEs, it rewrites only their tables."""

import os
import platform
import re
import sys
from importlib import import_module, metadata
from pathlib import Path

from benchmarks.timing import Figure
from puzzlekit.numerals import spoken_seconds

PAGE = Path(__file__).parent.parent / "docs" / "performance.md"
TITLES = {
    "startup": "Starting up",
    "elimination": "Elimination",
    "modelling": "Stating rules",
    "search": "Search",
    "digits": "Digit puzzles",
    "pencil": "Pencil puzzles",
    "kinds": "Kinds by family",
    "variants": "Variant sudoku",
    "choice": "The choice of backend",
    "reasoning": "Hints",
    "generating": "Generating",
    "batches": "Batches",
    "readers": "Playing and publishing",
    "scale": "Ten times the usual size",
}
INTRODUCTION = """# Performance

`python -m benchmarks` measures every figure and writes this page. Each is beside a peer that was measured in the same
run, and the ratio is ours over theirs, so lower is better. A ratio in **bold** misses its target, and one above 1 is a
case where the peer wins. Times are wall-clock medians, warm unless the row or its table says otherwise, and
include building the model and verifying the answer. The machine is shared, and a ratio moves by up to a quarter from
one run to the next. The source of each table, with its exact method, is in [`benchmarks/`](../benchmarks).

Measured on {machine}.
"""


def main(names: list[str]) -> None:
    if unknown := set(names) - TITLES.keys():
        sys.exit(f"there is no benchmark {min(unknown)}; choose from {', '.join(TITLES)}")
    for name in names or TITLES:
        module = import_module(f"benchmarks.{name}")
        lines = [str(module.__doc__).split("\n\n")[0], "", "| work | ours | peer | theirs | ratio | target |"]
        lines.append("|---|---:|---|---:|---:|---:|")
        for figure in module.measure():
            lines.append(_row(figure))
            print(lines[-1], flush=True)
        lines += getattr(module, "notes", list)()
        _rewrite(TITLES[name], "\n".join(lines))


def _row(figure: Figure) -> str:
    ours, theirs = (
        spoken_seconds(x) if figure.unit == "s" else f"{x:,.0f} {figure.unit}" for x in (figure.ours, figure.theirs)
    )
    ratio, target = f"{figure.ratio:.3g}", f"{figure.target:.3g}" if figure.target else ""
    missed = figure.target is not None and figure.ratio > figure.target
    work = figure.work.replace("*", "\\*").replace("|", "\\|")
    return f"| {work} | {ours} | {figure.peer} | {theirs} | {f'**{ratio}**' if missed else ratio} | {target} |"


def _rewrite(title: str, body: str) -> None:
    old = PAGE.read_text(encoding="utf-8") if PAGE.exists() else ""
    sections = dict(re.findall(r"^## ([^\n]+)\n\n(.*?)\n*(?=^## |\Z)", old, re.DOTALL | re.MULTILINE)) | {title: body}
    tables = [f"## {each}\n\n{sections[each]}\n" for each in TITLES.values() if each in sections]
    PAGE.write_text("\n".join([INTRODUCTION.format(machine=_machine()), *tables]), encoding="utf-8")


def _machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    libraries = ", ".join(f"{name} {metadata.version(name)}" for name in ("numpy", "numba", "python-sat", "ortools"))
    cores = f"{os.cpu_count()} cores of {processor[1] if processor else platform.machine()}"
    return f"{cores}, {platform.system()}, Python {platform.python_version()}, {libraries}"


if __name__ == "__main__":
    main(sys.argv[1:])
