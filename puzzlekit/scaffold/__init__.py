"""Write a new plugin package from the templates beside this file."""

import re
from importlib.resources import files
from keyword import iskeyword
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
        rule = "use up to 60 of a to z, digits and hyphens, starting with a letter, as in my-puzzle"
        raise InputError(f"{name!r:.70} cannot name a puzzle; {rule}")
    words = re.split("[-_]", name.lower())
    slug, folder = "-".join(words), Path(parent, name)
    if slug in {"framework", "plugins", *(entry.name for entry in registry.entries())}:
        raise InputError(f"the name {slug} is taken; try my-{slug}")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists; choose another name, or move it away")
    values = {"name": slug, "module": f"puzzlekit_{'_'.join(words)}", "cls": _class_name(words)}
    for template, target in LAYOUT.items():
        path = folder / Template(target).substitute(values)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(Template(_text(template)).substitute(values), encoding="utf-8")
    return folder


def _class_name(words: list[str]) -> str:
    name = "".join(map(str.capitalize, words))
    taken = iskeyword(name) or name in re.findall(r"\w+", _text("puzzle.py"))
    return f"{name}Puzzle" if taken else name


def _text(template: str) -> str:
    return files(__name__).joinpath(f"{template}.template").read_text(encoding="utf-8")
