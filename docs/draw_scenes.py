"""Redraw the pictures of the page on drawing from its own examples: `python docs/draw_scenes.py [FOLDER]`."""

import re
import sys
from pathlib import Path

from puzzlekit import Scene, render
from puzzlekit.puzzle.looks import LOOKS

DOCS = Path(__file__).parent
LOOKS_ACROSS = 12


def every_look() -> Scene:
    names = [name for name, look in LOOKS.items() if look.figure]
    scene = Scene(-(-len(names) // LOOKS_ACROSS), LOOKS_ACROSS, "boxes")
    for number, name in enumerate(names):
        scene.shapes([divmod(number, LOOKS_ACROSS)], name)
    return scene


def draw(folder: Path) -> None:
    """Each picture is named after the variable that holds its scene."""
    page = (DOCS / "drawing.md").read_text(encoding="utf-8")
    variables = {"looks": every_look()}
    exec("\n".join(re.findall(r"(?ms)^```python\n(.*?)^```", page)), variables)
    folder.mkdir(parents=True, exist_ok=True)
    for title, name in re.findall(r"!\[(.*?)\]\(images/drawing/(\w+)\.svg\)", page):
        (folder / f"{name}.svg").write_text(render.svg(variables[name], title), encoding="utf-8")


if __name__ == "__main__":
    draw(Path(sys.argv[1]) if sys.argv[1:] else DOCS / "images" / "drawing")
