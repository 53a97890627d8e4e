"""Tell Numba how to compile the functions in `primitives`."""

from typing import Any

import numba
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from puzzlekit.kernels import primitives


def _as_instruction(function: Any, emit: Any) -> None:
    type_callable(function)(lambda _: lambda word: types.int64(types.int64))
    lower_builtin(function, types.int64)(lambda context, builder, signature, args: emit(builder, args[0]))


def _pointer_type(array: Any) -> Any:
    return array if numba.config.BOUNDSCHECK else types.CPointer(array.dtype)


def _pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    if numba.config.BOUNDSCHECK:
        return args[0]
    return context.make_array(signature.args[0])(context, builder, args[0]).data


_as_instruction(primitives.bit_count, lambda builder, word: builder.ctpop(word))
_as_instruction(primitives.lowest_bit, lambda builder, word: builder.cttz(word, cgutils.true_bit))
_as_instruction(
    primitives.bit_length,
    lambda builder, word: builder.sub(word.type(64), builder.ctlz(word, cgutils.false_bit)),
)
type_callable(primitives.as_pointer)(lambda _: lambda array: _pointer_type(array))
lower_builtin(primitives.as_pointer, types.Array)(_pointer)
