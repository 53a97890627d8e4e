"""The compiled forms of the functions in `words`."""

from typing import Any

import numba
from numba import types
from numba.extending import lower_builtin, type_callable

from puzzlekit.kernels import words


def _on_a_word(function: Any, emit: Any) -> None:
    type_callable(function)(lambda _: lambda word: types.int64(types.int64))
    lower_builtin(function, types.int64)(lambda context, builder, signature, args: emit(builder, args[0]))


def _pointer_type(array: Any) -> Any:
    return array if numba.config.BOUNDSCHECK else types.CPointer(array.dtype)


def _pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    if numba.config.BOUNDSCHECK:
        return args[0]
    return context.make_array(signature.args[0])(context, builder, args[0]).data


_on_a_word(words.bit_count, lambda builder, word: builder.ctpop(word))
_on_a_word(words.lowest_bit, lambda builder, word: builder.cttz(word, numba.core.cgutils.true_bit))
_on_a_word(
    words.bit_length, lambda builder, word: builder.sub(word.type(64), builder.ctlz(word, numba.core.cgutils.false_bit))
)
type_callable(words.bare)(lambda _: lambda array: _pointer_type(array))
lower_builtin(words.bare, types.Array)(_pointer)
