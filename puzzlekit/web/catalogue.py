"""What the page says of a kind of puzzle: its tile in the gallery, its rules, and the choices for a new game."""

import inspect
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from puzzlekit import registry
from puzzlekit.errors import InputError, nearest
from puzzlekit.generating.chance import Chance
from puzzlekit.generating.proposals import Proposer, generating_options, has_hook
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.options import SIZES, Option, remembered
from puzzlekit.puzzle.scene import Scene, sketch_of
from puzzlekit.render.picture import Picture, picture
from puzzlekit.render.shapes import Box
from puzzlekit.render.vector import elements
from puzzlekit.tasks.solving import solve
from puzzlekit.tasks.viewing import scene_of

PAGE = Path(__file__).with_name("page")
_EMPTY_GRID = {"paper", "thin", "heavy", "bold"}


def gallery(kinds: Iterable[type[Puzzle]]) -> list[dict[str, Any]]:
    return [_tile(kind) for kind in kinds]


def description(kind: type[Puzzle]) -> dict[str, Any]:
    return {
        "name": kind.name,
        "title": registry.title(kind),
        "rules": registry.paragraphs(kind),
        "guide": list(kind.guide.items()),
        "editable": has_hook(kind, "with_lamps"),
        "generates": generates(kind),
        "levels": kind.generated_levels,
        "options": [_control(kind, *each) for each in offered(kind).items()] if generates(kind) else [],
    }


@remembered
def generates(kind: type[Puzzle]) -> bool:
    """Can it make a puzzle out of nothing? Some have no generator, and some need input such as a list of words."""
    try:
        Proposer(kind, {})(Chance(0), kind.generated_levels[0])
    except InputError:
        return False
    return True


def offered(kind: type[Puzzle]) -> dict[str, Option]:
    """The options that a request may set. None is free text, which a plugin might take for the name of a file."""
    options = generating_options(kind)
    sizes = ["n"] if "n" in options else SIZES
    return {
        name: option._replace(choices=kind.menu.get(name, option.choices))
        for name, option in options.items()
        if name in kind.menu or option.choices or option.type is bool or name in sizes
    }


def chosen(kind: type[Puzzle], written: Mapping[str, Any]) -> dict[str, Any]:
    """Read options as an address spells them."""
    known, options = offered(kind), {}
    for name, text in written.items():
        if name not in known:
            raise InputError(f"{kind.name} has no option {name!r:.40} in the browser; {nearest(name[:40], known)}")
        option, word = known[name], str(text).lower()
        spellings = {str(each).lower(): each for each in ((False, True) if option.type is bool else option.choices)}
        if word in spellings:
            options[name] = spellings[word]
        elif option.type is int and word.isdecimal() and len(word) < 10:
            options[name] = int(word)
        else:
            advice = "give a whole number" if option.type is int else nearest(word[:40], spellings)
            raise InputError(f"{name} cannot be {text!r:.40}; {advice}")
    return options


def options_in(puzzle: Puzzle) -> dict[str, Any]:
    """The choices for a new game that would give one like this."""
    rows, cols = getattr(puzzle, "rows", None), getattr(puzzle, "cols", None)
    values = {
        name: getattr(puzzle, name, rows if name == "n" and rows == cols else None) for name in offered(type(puzzle))
    }
    listed = {name: each.choices for name, each in offered(type(puzzle)).items()}
    # Text that is not on the menu, such as a pattern of the player's own, cannot be asked for.
    return {name: each for name, each in values.items() if isinstance(each, int) or each in listed[name]}


def drawn(scene: Scene) -> tuple[Box, str]:
    """A picture's view and its markup."""
    view, shapes = picture(sketch_of(scene))
    return view, elements(shapes)


def _control(kind: type[Puzzle], name: str, option: Option) -> dict[str, Any]:
    counted = re.match(r"The number of (\w+)", option.help)
    return {
        "name": name,
        "label": counted[1] if counted else name.replace("_", " ").strip(),
        "help": option.help,
        "switch": option.type is bool,
        "choices": option.choices,
        "default": usual(kind, name),
    }


def usual(kind: type[Puzzle], name: str) -> object:
    """The value that an option has in a new game, unless it is given."""
    names, hook, example = (name, "rows") if name == "n" else (name,), inspect.signature(kind.propose), kind.example()
    values = [hook.parameters[each].default for each in names if each in hook.parameters]
    if not values or name == "n":  # a hook may leave the size open, to choose it by the other options
        values += [getattr(example, each, None) for each in names]
    return next((value for value in values if isinstance(value, int | str)), None)


def _tile(kind: type[Puzzle]) -> dict[str, Any]:
    tile = {
        "name": kind.name,
        "title": registry.title(kind),
        "summary": registry.summary(kind),
        "family": registry.family(kind),
        "known_as": registry.other_names(kind),
    }
    try:
        view, shapes = _thumbnail(kind.example())
    except Exception as error:  # one bad plugin must not empty the gallery
        return tile | {"summary": f"Its example cannot be drawn: {error}", "view": (0, 0, 1, 1), "picture": ""}
    return tile | {"view": view, "picture": elements(shapes)}


def _thumbnail(example: Puzzle) -> Picture:
    """An empty grid says nothing about its puzzle, so that is shown solved."""
    sketch = sketch_of(scene_of(example))
    if sketch.region_labels is None and {shape.style for shape in picture(sketch).shapes} <= _EMPTY_GRID:
        sketch = sketch_of(scene_of(example, solve(example, timeout=1).solution))
    sketch.captions = []
    return picture(sketch)
