"""Shorten a cold compile severalfold, by making machine code only for a kernel's entry.

Numba optimises every callee together with all that it calls and makes machine code of that, at each level of the call
tree, though only the entry's is ever run or cached. This reaches into its private parts, so it is only for the process
that does nothing but compile: if it fails there, another such process compiles the kernel in the ordinary way.
"""

from collections.abc import Collection
from typing import Any

from numba.core.codegen import CPUCodeLibrary, JITCPUCodegen


def only_link(callees: Collection[str]) -> None:
    """From now on, functions with these names are linked into their callers and not made ready to run."""
    optimise, finish = CPUCodeLibrary._optimize_final_module, CPUCodeLibrary._finalize_final_module

    def optimise_entry(library: Any) -> None:
        if library.name not in callees:
            optimise(library)

    def finish_entry(library: Any) -> None:
        if library.name in callees:
            library._finalized = True
        else:
            finish(library)

    CPUCodeLibrary._optimize_final_module, CPUCodeLibrary._finalize_final_module = optimise_entry, finish_entry
    JITCPUCodegen.set_env = lambda *_: None  # it writes into the machine code, which is now not there
