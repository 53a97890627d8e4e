"""Sets of cells and of digits, each kept as the bits of one Python integer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache


@lru_cache(maxsize=2**14)
def members(bits: int) -> tuple[int, ...]:
    """The numbers in a set, from the least. The same few sets come up again and again."""
    found = []
    while bits:
        lowest = bits & -bits
        found.append(lowest.bit_length() - 1)
        bits ^= lowest
    return tuple(found)


def set_of(numbers: Iterable[int]) -> int:
    bits = 0
    for number in numbers:
        bits |= 1 << number
    return bits


def only(bits: int) -> int:
    """The number in a set of one."""
    return bits.bit_length() - 1


def narrow_choices(sets: Sequence[tuple[int, int]], count: int, width: int) -> Iterator[tuple[int, int]]:
    """Choose `count` of the numbered sets whose union has exactly `width` members. Give their numbers and that union.

    Subsets, fish and almost locked sets are all this search, on different sets.
    """
    small = [each for each in sets if each[1].bit_count() <= width]
    partial = [(at + 1, 1 << number, bits) for at, (number, bits) in enumerate(small[: max(len(small) - count + 1, 0)])]
    for later in range(count - 2, -1, -1):
        partial = [
            (at + 1, chosen | 1 << small[at][0], union | small[at][1])
            for start, chosen, union in partial
            for at in range(start, len(small) - later)
            if (union | small[at][1]).bit_count() <= width
        ]
    return ((chosen, union) for _, chosen, union in partial if union.bit_count() == width)
