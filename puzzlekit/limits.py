"""Every stated limit on input. Past one, the refusal comes before any real work."""

VARIABLES = 400_000_000
"""Variables in one model: a 20,000×20,000 board."""

GENERAL_VARIABLES = 2_000_000
"""Variables that a search backend, a picture or an explanation will take on."""

VALUE = 2**62 - 1
"""The magnitude of a value in a variable's domain. Expressions may grow far past it."""

EXPRESSION_BITS = 100_000
"""Bits in the largest value that an expression could take, which is what bounds a power."""

SIDE = 500
"""Rows or columns of a pencil puzzle."""
