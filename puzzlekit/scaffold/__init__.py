"""Write a new plugin package from the templates beside this file."""

import re
from importlib.resources import files
from pathlib import Path
from string import Template

from puzzlekit import registry
from puzzlekit.errors import InputError

LAYOUT = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "puzzle.py": "$module/__init__.py",
    "test_puzzle.py": "tests/test_$module.py",
}


def new(name: str, parent: str | Path = ".") -> Path:
    """Write a package with a small working puzzle, its entry point and its tests, and return its folder."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*", name) or len(name) > 60:
        raise InputError(f"{name!r:.70} cannot name a puzzle; use letters, digits and hyphens, as in star-battle")
    words = re.split("[-_]", name.lower())
    slug, folder = "-".join(words), Path(parent, name)
    if slug in {"framework", "plugins", *(entry.name for entry in registry.entries())}:
        raise InputError(f"the name {slug} is taken; try my-{slug}")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists; choose another name, or move it away")
    cls = "".join(map(str.capitalize, words))
    if cls in ("None", "True", "False", "Self", "Answer", "Cell", "Model", "Puzzle", "Scene", "Legend", "Board"):
        cls += "Puzzle"
    values = {"name": slug, "module": f"puzzlekit_{'_'.join(words)}", "cls": cls}
    for template, target in LAYOUT.items():
        path = folder / Template(target).substitute(values)
        path.parent.mkdir(parents=True, exist_ok=True)
        text = files(__name__).joinpath(f"{template}.template").read_text(encoding="utf-8")
        path.write_text(Template(text).substitute(values), encoding="utf-8")
    return folder
