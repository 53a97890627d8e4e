"""The first release had no family folders. Programs and pickles that use its module paths still find the puzzles."""

from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

FAMILIES = {
    "arithmetic": ("alphametic", "fill_in"),
    "classics": ("lights_out", "queens"),
    "lines": ("hashi", "slitherlink"),
    "numbers": ("futoshiki", "kakuro", "kenken", "skyscrapers", "sudoku"),
    "objects": ("akari", "star_battle"),
    "shading": ("binairo", "hitori", "nonogram"),
}
MOVED = {
    f"{__package__}.{kind}": f"{__package__}.{family}.{kind}" for family, kinds in FAMILIES.items() for kind in kinds
}


class FirstPaths:
    """An import hook. For an old path it makes a module with the public names of the one in the family's folder."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's usual empty module will do."""

    def exec_module(self, module: ModuleType) -> None:
        names = vars(import_module(MOVED[module.__name__]))
        vars(module).update({name: value for name, value in names.items() if not name.startswith("_")})
