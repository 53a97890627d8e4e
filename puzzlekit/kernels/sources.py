"""Find the source that a kernel is made of: its module, and those that it imports from the same package, and so on.

A module that calls kernel functions of another package names that package in its `BUILDS_ON`.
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
def kernel_modules(name: str) -> tuple[ModuleType, ...]:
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
    shared = [sys.modules[f"{__package__}.{each}"] for each in ("primitives", "intrinsics")]
    text = "\0".join([settings, *map(inspect.getsource, [*kernel_modules(name), *shared])])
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
