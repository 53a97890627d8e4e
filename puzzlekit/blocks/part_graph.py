"""A zone as a graph, and the listing of its connected sets. A node, called a part, is a cell with its twin, if any."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import compress
from typing import NamedTuple

Part = tuple[int, ...]
"""Flat positions of cells, in order."""

NEVER = -1
"""The need of a part that no piece can hold."""


class PartGraph(NamedTuple):
    """Part 0 is the first seed, and every part can be reached from it."""

    parts: list[Part]
    beside: list[list[int]]
    seeds: list[int]

    @property
    def has_twins(self) -> bool:
        return any(part[1:] for part in self.parts)

    def within(self, most: int) -> "PartGraph | None":
        """Without the parts that no piece of that size could hold along with the first seed and the last."""
        if most >= len(self.parts) or not self.seeds[-1]:
            return self
        first, last = self._distances(0), self._distances(self.seeds[-1])
        # A tree that spans three nodes has at least half as many edges as a round trip through them.
        return self.only(one + other + last[0] <= 2 * (most - 1) for one, other in zip(first, last, strict=True))

    def only(self, wanted: Iterable[bool]) -> "PartGraph | None":
        """The wanted parts that stay connected to the first seed, or None if that loses any seed."""
        is_wanted = list(wanted)
        if all(is_wanted):
            return self
        number = {0: 0} if is_wanted[0] else {}
        for part in (kept := list(number)):
            for other in self.beside[part]:
                if is_wanted[other] and other not in number:
                    number[other] = len(kept)
                    kept.append(other)
        if not number.keys() >= set(self.seeds):
            return None
        beside = [[number[other] for other in self.beside[part] if other in number] for part in kept]
        return PartGraph([self.parts[part] for part in kept], beside, sorted(number[seed] for seed in self.seeds))

    def needs(self, sizes: Mapping[int, int]) -> list[int]:
        """For each part, how many parts its piece must have if it is to have those sizes at some cells, or else 0."""
        needs = [0] * len(self.parts)
        if sizes and len(widths := set(map(len, self.parts))) == 1:
            (width,) = widths
            for at, part in enumerate(self.parts):
                if asked := {sizes[cell] for cell in part if cell in sizes}:
                    need, rest = divmod(asked.pop(), width)
                    needs[at] = NEVER if asked or rest or need > len(needs) else need
        return needs

    def listed(self, sizes: range, needs: list[int], widest: Callable[[int], float]) -> tuple[list[Part], bool]:
        """The cells of each piece, smallest first, and whether those are all.

        It stops at a size for which there are more connected sets than `widest(size)`.
        """
        seeds, found, is_all = sum(1 << seed for seed in self.seeds), list[int](), True
        for size, level in enumerate(self._levels(min(sizes.stop, len(self.parts) + 1), needs), 1):
            if not (is_all := len(level) <= widest(size)):
                break
            if size in sizes:
                found += (mask for mask, (_, need) in level.items() if mask & seeds == seeds and need in (0, size))
        return [tuple(sorted(cell for part in _bits(mask) for cell in self.parts[part])) for mask in found], is_all

    def _levels(self, stop: int, needs: list[int]) -> Iterator[dict[int, tuple[int, int]]]:
        """For each size, the connected sets that hold part 0 and may yet reach the last seed.

        Each set is a bit mask, and comes with the mask of all that is next to it and with the size that it needs.
        """
        beside = [sum(1 << other for other in set(near)) for near in self.beside]
        to_last, bits = self._distances(self.seeds[-1]), [1 << part for part in range(len(beside))]
        yield (level := {1: (beside[0], needs[0])})
        for size in range(2, stop):
            near_enough = sum(compress(bits, (size + steps < stop for steps in to_last)))
            level = {
                grown: (rim | beside[part], need or needs[part])
                for mask, (rim, need) in level.items()
                if not need or need >= size
                for part in _bits(rim & ~mask)
                if (grown := mask | bits[part]) & near_enough
                and (not needs[part] or (needs[part] >= size and need in (0, needs[part])))
            }
            if not level:
                return
            yield level

    def _distances(self, start: int) -> list[int]:
        found, queue = [-1] * len(self.parts), [start]
        found[start] = 0
        for part in queue:
            for other in self.beside[part]:
                if found[other] < 0:
                    found[other] = found[part] + 1
                    queue.append(other)
        return found


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask).bit_length() - 1
        mask ^= lowest
