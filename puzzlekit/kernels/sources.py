"""The source that a kernel is made of: its module, and the modules beside it that it imports, however indirectly.

A module may name, in `BUILDS_ON`, other packages whose modules count as beside it.
"""

import ast
import hashlib
import inspect
import sys
from collections.abc import Iterator
from functools import cache
from importlib.util import resolve_name
from types import ModuleType


@cache
def modules_under(name: str) -> tuple[ModuleType, ...]:
    found = [sys.modules[name]]
    for module in found:
        for imported in _imports(module):
            sibling = sys.modules.get(imported)
            packages = (module.__package__, *getattr(module, "BUILDS_ON", ()))
            if sibling and sibling not in found and "." in imported and imported.rpartition(".")[0] in packages:
                found.append(sibling)
    return tuple(found)


def fingerprint(name: str, settings: str) -> str:
    """A digest that changes with the compiler's settings, and with any code that the kernels of a module can reach."""
    shared = [sys.modules[f"{__package__}.{each}"] for each in ("words", "intrinsics")]
    text = "\0".join([settings, *map(inspect.getsource, [*modules_under(name), *shared])])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@cache
def _imports(module: ModuleType) -> list[str]:
    return [name for statement in ast.parse(inspect.getsource(module)).body for name in _named(statement, module)]


def _named(statement: ast.stmt, module: ModuleType) -> Iterator[str]:
    if isinstance(statement, ast.Import):
        yield from (each.name for each in statement.names)
    elif isinstance(statement, ast.ImportFrom):
        origin = resolve_name("." * statement.level + (statement.module or ""), module.__package__)
        yield from (origin, *(f"{origin}.{each.name}" for each in statement.names))
