"""Redraw the gallery's pictures from the text forms on its page: `python docs/draw_gallery.py [FOLDER]`."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import puzzlekit
from puzzlekit import render
from puzzlekit.tasks.viewing import scene_of

DOCS = Path(__file__).parent
WIDEST = 320
"""Pixels, so that a puzzle fits beside its solution."""
ENTRY = re.compile(r"\(images/gallery/([\w-]+)\.svg\).*?^```text ([\w-]+)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def entries() -> Iterator[tuple[str, puzzlekit.Puzzle]]:
    """Each picture's name, and the puzzle in the next block, whose fence names its kind."""
    for picture, kind, text in ENTRY.findall((DOCS / "gallery.md").read_text(encoding="utf-8")):
        yield picture, puzzlekit.load(kind, text)


def draw(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for picture, puzzle in entries():
        for name, solution in {picture: None, f"{picture}-solved": puzzlekit.solve(puzzle).solution}.items():
            svg = render.svg(scene_of(puzzle, solution), name.replace("-", " "))
            small = re.sub(r'width="([\d.]+)" height="([\d.]+)"', _fitted, svg, count=1)
            (folder / f"{name}.svg").write_text(small, encoding="utf-8")


def _fitted(size: re.Match[str]) -> str:
    width, height = map(float, size.groups())
    scale = min(1, WIDEST / width)
    return f'width="{width * scale:.0f}" height="{height * scale:.0f}"'


if __name__ == "__main__":
    draw(Path(sys.argv[1]) if sys.argv[1:] else DOCS / "images" / "gallery")
