"""The kernels of forward substitution. Each sets the target of every line in `order` from the line's other members.

`values` has a row for each unknown and a column for each case, so that many cases are substituted at once.
"""

import numpy as np

from puzzlekit.kernels import kernel
from puzzlekit.linalg.peeling import Ints, Lines


def _example(dtype: type) -> tuple[Lines, Ints, Ints, Ints]:
    numbers = np.zeros(1, np.int64)
    return Lines(numbers, numbers), numbers, numbers, np.zeros((2, 2), dtype)


@kernel(example=lambda: _example(np.int64))
def substitute_bits(lines: Lines, order: Ints, targets: Ints, values: Ints) -> None:
    """Mod 2, where each bit of a word is a case."""
    for step in range(len(order)):
        line, target = order[step], targets[step]
        total = values[target]
        for word in range(len(total)):
            total[word] = 0
        for at in range(lines.starts[line], lines.starts[line + 1]):
            if lines.members[at] != target:
                term = values[lines.members[at]]
                for word in range(len(total)):
                    total[word] ^= term[word]


@kernel(example=lambda: (*_example(np.int32), *np.zeros((2, 1), np.int64), 3, 1))
def substitute_residues(
    lines: Lines, order: Ints, targets: Ints, values: Ints, factors: Ints, totals: Ints, modulus: int, safe: int
) -> None:
    """Mod m, where each member is multiplied by its factor. A word holds the sum of `safe` such products."""
    for step in range(len(order)):
        line, room = order[step], safe
        for at in range(lines.starts[line], lines.starts[line + 1]):
            if lines.members[at] != targets[step]:
                if room == 0:
                    room = safe
                    for case in range(len(totals)):
                        totals[case] %= modulus
                room -= 1
                factor, source = factors[at], values[lines.members[at]]
                for case in range(len(totals)):
                    totals[case] += factor * source[case]
        target = values[targets[step]]
        for case in range(len(totals)):
            target[case] = totals[case] % modulus
            totals[case] = 0
