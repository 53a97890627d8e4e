"""Count without listing the values of answers that no rule mentions."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np

from puzzlekit.backends.base import Backend, Job


def count_apart(backend: Backend, job: Job) -> int:
    """Hold each such answer at one value, list the rest, and multiply."""
    program = backend.program
    mentioned = np.zeros(program.size + 1, bool)
    for family in (*program.definitions, *program.constraints):
        mentioned[family.variables] = True
    mentioned[list(job.givens)] = True
    free = {variable: program.values(variable) for variable in program.answers[~mentioned[program.answers]].tolist()}
    ways = math.prod(size**times for size, times in Counter(map(len, free.values())).items())
    held = replace(job, givens={**job.givens, **{variable: values[0] for variable, values in free.items()}})
    try:
        for found in backend.solutions(held):
            job.found += ways * (len(found) if found.ndim == 2 else 1)
            job.deadline.check(f"{job.found:,} solutions so far" if job.found < 10**100 else "")
    finally:
        job.steps = held.steps
    return job.found
