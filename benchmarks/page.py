"""Write docs/performance.md: a short table of the headline figures, and then a section for each benchmark."""

import os
import platform
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib import metadata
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
HEADLINES = (
    "`run lights-out --n 5`",
    "Lights Out 10,000×10,000, all lit",
    "The fewest presses of 79×79, among",
    "count 11 queens",
    "Prove unique: slitherlink",
    "Prove unique: shading, .* 14×24",
    "Prove a variant sudoku unique: the median .* Interactive",
    "generate sudoku, hard",
    "check 44,000 17-clue sudokus, processor",
    "Judge a move, 95th",
    "Publish a book",
)
"""How the rows start that stand at the top of the page, and not in their own sections."""
COLUMNS = "| work | ours | peer | theirs | ratio | target |"
ALIGNMENT = "|---|---:|---|---:|---:|---:|"
INTRODUCTION = """# Performance

{headlines}

`python -m benchmarks` measures every figure and writes this page. Each is beside a peer that was measured in the same
run, and the ratio is ours over theirs, so lower is better. A ratio in **bold** misses its target, and one above 1 is a
case where the peer wins. Times are wall-clock medians, warm unless the row or its table says otherwise, and
include building the model and verifying the answer. The machine is shared, and a ratio moves by up to a quarter from
one run to the next. Where a row sums up a family, the command prints each of its figures, and one that misses its
target keeps a row of its own. The source of each table, with its exact method, is in [`benchmarks/`](../benchmarks).

Measured on {machine}.
"""


def row(figure: Figure) -> str:
    ours, theirs = (
        spoken_seconds(x) if figure.unit == "s" else f"{x:,.0f} {figure.unit}" for x in (figure.ours, figure.theirs)
    )
    ratio, target = f"{figure.ratio:.3g}", f"{figure.target:.3g}" if figure.target else ""
    work = figure.work.replace("*", "\\*").replace("|", "\\|")
    return f"| {work} | {ours} | {figure.peer} | {theirs} | {f'**{ratio}**' if figure.misses else ratio} | {target} |"


def table(figures: Sequence[Figure]) -> list[str]:
    return [COLUMNS, ALIGNMENT, *map(row, _summed_up(figures))]


def _summed_up(figures: Sequence[Figure]) -> Iterator[Figure]:
    """A family is shown by the figure with its median ratio, and by the one with its highest."""
    families = defaultdict(list)
    for figure in figures:
        if figure.family and not figure.misses and not _is_headline(row(figure)):
            families[figure.family].append(figure)
        else:
            yield figure
    for family, members in families.items():
        ranked = sorted(members, key=lambda figure: figure.ratio)
        if len(ranked) <= 2:
            yield from members
            continue
        for rank, figure in ("median", ranked[len(ranked) // 2]), ("worst", ranked[-1]):
            yield figure._replace(work=f"{family}, the {rank} of {len(ranked)}: {figure.work}")


def rewrite(title: str, body: str) -> None:
    """Replace one section and its headline rows, and keep the others."""
    old = PAGE.read_text(encoding="utf-8") if PAGE.exists() else ""
    sections = dict(re.findall(r"^## ([^\n]+)\n\n(.*?)\n*(?=^## |\Z)", old, re.DOTALL | re.MULTILINE)) | {title: body}
    earlier = old.partition("\n## ")[0].splitlines()
    headlines, tables = [f"{COLUMNS} method |", f"{ALIGNMENT}---|"], []
    for each in filter(sections.__contains__, TITLES.values()):
        link, lines = f" [{each}](#{each.lower().replace(' ', '-')}) |", sections[each].splitlines()
        headlines += [line for line in earlier if line.endswith(link) and each != title]
        headlines += [line + link for line in lines if _is_headline(line)]
        tables.append("\n".join([f"## {each}", "", *(line for line in lines if not _is_headline(line)), ""]))
    introduction = INTRODUCTION.format(headlines="\n".join(headlines), machine=_machine())
    PAGE.write_text("\n".join([introduction, *tables]), encoding="utf-8")


def _is_headline(line: str) -> bool:
    return any(re.match(rf"\| {start}", line) for start in HEADLINES)


def _machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    libraries = ", ".join(f"{name} {metadata.version(name)}" for name in ("numpy", "numba", "python-sat", "ortools"))
    cores = f"{os.cpu_count()} cores of {processor[1] if processor else platform.machine()}"
    return f"{cores}, {platform.system()}, Python {platform.python_version()}, {libraries}"
