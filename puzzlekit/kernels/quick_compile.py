"""Shorten a cold compile severalfold, by leaving out work of Numba's that a kernel does not need.

This reaches into Numba's private parts, so it is only for the process that does nothing but compile. If it fails there,
another such process compiles the kernel in the ordinary way.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from types import BuiltinFunctionType, SimpleNamespace
from typing import Any

from numba.core import analysis, typed_passes, untyped_passes
from numba.core.base import BaseContext as TargetContext
from numba.core.codegen import CPUCodeLibrary, JITCPUCodegen
from numba.core.compiler import DefaultPassBuilder
from numba.core.postproc import PostProcessor, VariableLifetime
from numba.core.typing.context import BaseContext

UNNEEDED_PASSES = (
    # These serve `with` blocks, closures, exceptions, array expressions and branches on types. A kernel has none.
    untyped_passes.WithLifting,
    untyped_passes.InlineClosureLikes,
    untyped_passes.RewriteSemanticConstants,
    untyped_passes.DeadBranchPrune,
    untyped_passes.RewriteDynamicRaises,
    untyped_passes.MakeFunctionToJitFunction,
    untyped_passes.InlineInlinables,
    untyped_passes.FindLiterallyCalls,
    untyped_passes.LiteralUnroll,
    untyped_passes.LiteralPropagationSubPipelinePass,
    typed_passes.InlineOverloads,
    typed_passes.NopythonRewrites,
)


def take_shortcuts(callees: Collection[str]) -> None:
    """Change Numba for the rest of this process. `callees` has the names of the functions that kernels call."""
    _skip_passes(callees)
    _remember_operator_types()
    _remember_sizes()
    _skip_deletions()
    _only_link(callees)


def _skip_passes(callees: Collection[str]) -> None:
    whole = DefaultPassBuilder.define_nopython_pipeline

    def pipeline(state: Any, name: str = "nopython") -> Any:
        manager = whole(state, name)
        if state.func_id.func_qualname in callees:
            manager.passes = [each for each in manager.passes if each[0] not in UNNEEDED_PASSES]
            manager.finalize()
        return manager

    _replace(DefaultPassBuilder, "define_nopython_pipeline", staticmethod(pipeline))


def _remember_operator_types() -> None:
    """Numba works out the type of `a + b` afresh at each of thousands of uses, by trying every kind of addition."""
    resolve = BaseContext.resolve_function_type
    remembered = cache(lambda context, function, arguments: resolve(context, function, arguments, {}))

    def resolve_once(context: Any, function: Any, arguments: Any, keywords: Any) -> Any:
        if isinstance(getattr(function, "typing_key", function), BuiltinFunctionType) and not keywords:
            return remembered(context, function, tuple(arguments))
        return resolve(context, function, arguments, keywords)

    _replace(BaseContext, "resolve_function_type", resolve_once)


def _remember_sizes() -> None:
    """Numba asks LLVM for the size of a type at each variable that has it."""
    _replace(TargetContext, "get_abi_sizeof", cache(TargetContext.get_abi_sizeof))


def _skip_deletions() -> None:
    """Numba finds where each variable is live, to free its memory or to resume a generator. A kernel needs neither."""
    _replace(VariableLifetime, "deadmaps", SimpleNamespace(combined={}))
    _replace(analysis, "compute_live_variables", lambda *_: defaultdict(set))
    _replace(PostProcessor, "_insert_var_dels", lambda *_, **__: None)


def _only_link(callees: Collection[str]) -> None:
    """Optimise and make machine code once, for the entry with all its callees linked in.

    Numba would do that for every callee too, together with all that it calls, though only the entry's code is run.
    """
    finalize, optimise_functions = CPUCodeLibrary.finalize, CPUCodeLibrary._optimize_functions

    def finalize_entry(library: Any) -> None:
        needed = library._linking_libraries
        needed[:] = dict.fromkeys([*needed, *(each for callee in needed for each in callee._linking_libraries)])
        if library.name in callees:
            library._finalized = True
        else:
            finalize(library)

    def optimise_entry(library: Any, module: Any) -> None:
        if library.name in callees:
            module.data_layout = library._codegen._data_layout
        else:
            optimise_functions(library, module)

    _replace(CPUCodeLibrary, "finalize", finalize_entry)
    _replace(CPUCodeLibrary, "_optimize_functions", optimise_entry)
    _replace(JITCPUCodegen, "set_env", lambda *_: None)  # it writes into the machine code, which a callee does not have


def _replace(owner: object, name: str, replacement: object) -> None:
    getattr(owner, name)  # if Numba has changed, fail and leave the work to the ordinary compile
    setattr(owner, name, replacement)
