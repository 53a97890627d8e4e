"""Write the gallery's pages and pictures from the bundled plugins: `python docs/draw_gallery.py`."""

import re
import shutil
import textwrap
from collections import defaultdict
from pathlib import Path

import puzzlekit
from puzzlekit import Puzzle, registry, render
from puzzlekit.generating.proposals import generating_options
from puzzlekit.pencil.typing_guide import typing_guide
from puzzlekit.puzzle.options import SIZES, options_of
from puzzlekit.web import catalogue

DOCS = Path(__file__).parent
WIDEST = 320
"""Pixels, so that a puzzle fits beside its solution."""
MADE = "<!-- docs/draw_gallery.py writes this page from the plugins. -->"
OPENING = """\
Each family's page shows its puzzles beside their solutions, with their rules and the text from which each was drawn.
Give the text as a file, or as an argument with `/` between its rows and `;` before each further part. With no input you
get the puzzle's example.

```sh
puzzlekit run star-battle
puzzlekit run akari '#../..#/..1' -o akari.svg
puzzlekit run kenken 'AA/BC; clues: A=3+ B=2 C=1'
puzzlekit convert slitherlink --to puzzlink
```

Every puzzle reads and writes its text form and [JSON](reading.md#json). Most also read and write puzz.link links, and
some the game IDs of Simon Tatham's collection. The format is recognised without a flag. [Text forms](text-forms.md) has
the details that an example does not show."""


def families() -> dict[tuple[str, str], list[type[Puzzle]]]:
    found = defaultdict(list)
    for kind in registry.puzzles().values():
        if kind.__module__.startswith("puzzlekit_plugins."):
            found[registry.family(kind)].append(kind)
    return dict(sorted(found.items()))


def pages() -> dict[Path, str]:
    found, rows = {}, []
    for (family, about), kinds in families().items():
        links = ", ".join(f"[{registry.title(kind)}](gallery/{family}.md#{_anchor(kind)})" for kind in kinds)
        rows.append(f"| [{family.capitalize()}](gallery/{family}.md) | {about} | {links} |")
        opening = [f"# {family.capitalize()}", MADE, f"{about} This is one family of the [gallery](../gallery.md)."]
        found[DOCS / "gallery" / f"{family}.md"] = [*opening, *(part for kind in kinds for part in _section(kind))]
    table = "\n".join(["| family | what to do | puzzles |", "|---|---|---|", *rows])
    found[DOCS / "gallery.md"] = ["# Gallery", MADE, table, OPENING]
    return {path: "\n\n".join(parts) + "\n" for path, parts in found.items()}


def pictures(kind: type[Puzzle]) -> dict[Path, str]:
    puzzle, found = kind.example(), {}
    for name, solution in {kind.name: None, f"{kind.name}-solved": puzzlekit.solve(puzzle).solution}.items():
        svg = render.svg(puzzlekit.scene_of(puzzle, solution), name.replace("-", " "))
        found[DOCS / "images" / "gallery" / f"{name}.svg"] = re.sub(
            r'width="([\d.]+)" height="([\d.]+)"', _fitted, svg, count=1
        )
    return found


def _section(kind: type[Puzzle]) -> list[str]:
    title, image, others = registry.title(kind), f"../images/gallery/{kind.name}", registry.other_names(kind)
    key = [f"| {_typed(typed)} | {_escaped(meaning)} |" for typed, meaning in typing_guide(kind)]
    is_special = f"\n## {title}\n" in (DOCS / "text-forms.md").read_text(encoding="utf-8")
    text = f"[text](../text-forms.md#{_anchor(kind)})" if is_special else "text"
    formats = [f"puzz.link's `{name}`" for name in kind.puzzlink[:1]] + [f"Tatham's `{kind.tatham}`"] * bool(
        kind.tatham
    )
    facts = {
        "Name": f"`{kind.name}`" + (f", also known as {', '.join(others)}" if others else ""),
        "Formats": ", ".join([text, "JSON", *formats]),
        "Generates": _generated(kind),
    }
    options = {name: each for name, each in (options_of(kind) | generating_options(kind)).items() if name not in SIZES}
    listed = [f"- **{name}:** {fact}." for name, fact in facts.items()]
    flags = {name.rstrip("_").replace("_", "-"): each.help for name, each in options.items()}
    listed += [f"- `--{flag}`: {meaning}".rstrip(": ") for flag, meaning in flags.items()]
    return [
        f"## {title}",
        f"![{title}]({image}.svg) ![Its solution]({image}-solved.svg)",
        *map(_wrapped, registry.paragraphs(kind)),
        f"```text {kind.name}\n{puzzlekit.convert(kind.example())}\n```",
        *["\n".join(["| typed | stands for |", "|---|---|", *key])] * bool(key),
        "\n".join(_wrapped(line, "  ") for line in listed),
    ]


def _generated(kind: type[Puzzle]) -> str:
    side = catalogue.usual(kind, "n") if "n" in generating_options(kind) else None
    return ", ".join(kind.generated_levels) + (f"; by default with `--n {side}`" if side else "")


def _typed(typed: str) -> str:
    """Characters to type are code, and words about them are not."""
    words = [typed] if ": " in typed else typed.split()
    return " ".join(word if re.fullmatch("to|[a-z]{3,}", word) else f"`{word}`" for word in words).replace("|", r"\|")


def _escaped(text: str) -> str:
    return re.sub(r"[|*_<\\]", r"\\\g<0>", text)


def _anchor(kind: type[Puzzle]) -> str:
    return registry.title(kind).lower().replace(" ", "-")


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, 120, subsequent_indent=indent, break_on_hyphens=False)


def _fitted(size: re.Match[str]) -> str:
    width, height = map(float, size.groups())
    scale = min(1, WIDEST / width)
    return f'width="{width * scale:.0f}" height="{height * scale:.0f}"'


if __name__ == "__main__":
    for folder in DOCS / "gallery", DOCS / "images" / "gallery":
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    for files in pages(), *(pictures(kind) for kinds in families().values() for kind in kinds):
        for path, text in files.items():
            path.write_text(text, encoding="utf-8")
