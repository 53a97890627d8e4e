"""Rules stated one at a time in a loop, beside the same rules as one array: declaring, solving and verifying."""

from collections.abc import Callable, Iterator
from functools import partial

import puzzlekit
from benchmarks.timing import Figure, seconds
from puzzlekit.kernels import pinned

RULES = 8_000
FORMS: dict[str, Callable[[puzzlekit.Expr, puzzlekit.Expr], puzzlekit.Expr]] = {
    "a != b": lambda a, b: a != b,
    "a + 2 * b <= 20": lambda a, b: a + 2 * b <= 20,
    "implies(a == 0, b > 3)": lambda a, b: puzzlekit.implies(a == 0, b > 3),
}


def measure() -> Iterator[Figure]:
    with pinned("compiled"):
        for title, form in FORMS.items():
            ours, theirs = (seconds(partial(solve, form, in_a_loop), repeat=3) for in_a_loop in (True, False))
            yield Figure(f"{RULES:,} rules `{title}` in a loop", ours, "one array", theirs, 5)


def solve(form: Callable[[puzzlekit.Expr, puzzlekit.Expr], puzzlekit.Expr], in_a_loop: bool) -> None:
    model = puzzlekit.Model()
    x = model.answer("x", RULES + 1, range(10))
    if in_a_loop:
        for i in range(RULES):
            model.rule("the neighbours fit", form(x[i], x[i + 1]))
    else:
        model.rule("the neighbours fit", form(x[:-1], x[1:]))
    assert puzzlekit.solve(model)
