"""Bit operations and pointers for kernels. In the compiled tier, each is one machine instruction or none."""

from typing import Any


def bit_count(word: int) -> int:
    """The number of set bits in a word that is not negative."""
    return word.bit_count()


def bit_length(word: int) -> int:
    """One more than the place of the highest set bit in a word that is not negative."""
    return word.bit_length()


def lowest_bit(word: int) -> int:
    """The place of the lowest set bit in a word that is not 0."""
    return (word & -word).bit_length() - 1


def as_pointer(array: Any) -> Any:
    """A flat array as a bare pointer, which is cheaper to pass and to index but has no length and no negative index."""
    return array
