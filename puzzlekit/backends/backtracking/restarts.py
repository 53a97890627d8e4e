"""When the search starts again from the root, and the seeded random order of values that it uses afterwards.

The time to find a solution is heavy-tailed: one bad early choice can cost more than a thousand fresh starts. So a
search restarts if it has no solution yet and has failed for a while without coming back near the root. One that does
come back is making headway through its tree, as a proof of uniqueness must, and is left alone. The patience grows each
time, so the search stays complete. Nothing restarts after the first solution, so none is found twice.
"""

from puzzlekit.kernels.primitives import lowest_bit

from . import layout as at
from .domains import has, size
from .layout import Store

FIRST_PATIENCE = 50
NEAR_THE_ROOT = 10
"""A search with no more open choices than this is not lost."""
# The Lehmer generator MINSTD, whose products fit in 64 bits, so that both tiers draw the same numbers.
MULTIPLIER, MODULUS = 48_271, 2**31 - 1


def note_failure(store: Store) -> None:
    top = store[at.FRAME_TOP]
    store[at.SHALLOWEST] = min(store[at.SHALLOWEST], top) if store[at.FAILURES] else top
    store[at.FAILURES] += 1


def is_lost(store: Store) -> bool:
    """Whether to restart now."""
    patience = store[at.PATIENCE]
    if not patience or store[at.FAILURES] < patience or store[at.SOLUTIONS]:
        return False
    store[at.FAILURES] = 0
    if store[at.SHALLOWEST] - store[at.FRAMES] <= NEAR_THE_ROOT * at.FRAME:
        store[at.PATIENCE] = 2 * patience
        return False
    store[at.PATIENCE], store[at.RANDOM] = patience + patience // 32 + 1, store[at.RANDOM] or 1
    return True


def random_below(store: Store, count: int) -> int:
    state: int = store[at.RANDOM] * MULTIPLIER % MODULUS
    store[at.RANDOM] = state
    return state % count


def random_value(store: Store, x: int) -> int:
    """One of the values of a variable whose domain is a bitset or has a list of holes."""
    skipped, bits = random_below(store, size(store, x)), store[x + at.BITS]
    value: int = store[x + at.LOW]
    if bits != at.WIDE:
        for _ in range(skipped):
            bits &= bits - 1
        return value + lowest_bit(bits)
    while skipped:
        value += 1
        skipped -= 1 if has(store, x, value) else 0
    return value
