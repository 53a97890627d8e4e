"""Information-set search: a light solution is 0 in many places, so keep forcing a changing set of places to 0."""

import math
import random
from collections.abc import Iterator

import numpy as np

from puzzlekit.linalg.modular.arithmetic import reduced
from puzzlekit.linalg.modular.subproblem import STEP_WORK, Subproblem

MULTIPLES = 6


def information_set_search(part: Subproblem) -> Iterator[int]:
    """Offer light vectors for ever, yielding the work of each step."""
    modulus, chance = part.modulus, random.Random(0)
    vector, moves = part.start, part.generators
    multiples = range(1, modulus) if modulus <= MULTIPLES else (1, 2, 3, modulus - 2, modulus - 1)
    while True:
        heavy = np.flatnonzero((vector != 0) & (part.weights != 0))
        col = heavy[chance.randrange(len(heavy))] if len(heavy) else 0
        # Bring the place as near 0 as one move can, and clear it from the other moves so that it stays there.
        divisors = np.gcd(moves[:, col], modulus)
        divisor = int(divisors.min())
        if divisor < modulus:
            row = chance.choice(np.flatnonzero(divisors == divisor).tolist())
            move = moves[row]
            inverse = pow(int(move[col]) // divisor, -1, modulus // math.gcd(divisor, modulus))
            vector = reduced(vector - int(vector[col]) // divisor * inverse % modulus * move, modulus)
            shares = moves[:, col] // divisor * inverse % modulus
            shares[row] = 0
            moves = reduced(moves - shares[:, None] * move, modulus)
            part.offer(vector)
        for multiple in multiples:
            neighbours = reduced(vector + multiple * moves, modulus)
            part.offer(neighbours[part.weigh(neighbours).argmin()])
            yield STEP_WORK + 3 * moves.size * part.entry_work
