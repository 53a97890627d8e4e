"""Copy the functions of a kernel, with some of them replaced by one that does nothing, to compile its lean form.

Numba compiles each function once in a process, whoever calls it, so the two forms of a kernel can share none.
"""

import inspect
from collections.abc import Callable, Collection, Sequence
from types import FunctionType, ModuleType
from typing import Any


def lean_copies(modules: Sequence[ModuleType], left_out: Collection[Callable[..., None]]) -> tuple[ModuleType, ...]:
    """A copy of each module. The functions of the copies call only one another."""
    copies = tuple(ModuleType(module.__name__) for module in modules)
    swaps: dict[int, Any] = {id(module): copy for module, copy in zip(modules, copies, strict=True)}
    for module, copy in zip(modules, copies, strict=True):
        for function in own_functions(module):
            source = _nothing if function in left_out else function
            swaps[id(function)] = twin = FunctionType(source.__code__, vars(copy), argdefs=source.__defaults__)
            # Machine code is linked by name, so with the same name one form could end up calling the other's code.
            twin.__qualname__ = f"lean_{function.__qualname__}"
    for module, copy in zip(modules, copies, strict=True):
        vars(copy).update({name: swaps.get(id(value), value) for name, value in vars(module).items()})
    return copies


def own_functions(module: ModuleType) -> list[FunctionType]:
    """The plain functions that a module defines, as opposed to those that it imports."""
    return [each for each in vars(module).values() if inspect.isfunction(each) and each.__module__ == module.__name__]


def _nothing(*_: Any) -> None:
    pass
