"""Classic constraint models that are no puzzle of ours, on which a general solver must not fall off a cliff."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

import puzzlekit
from puzzlekit import Model, all_different

Task = Callable[..., puzzlekit.Result]


def cases() -> Iterator[tuple[str, Task, Callable[[], Model]]]:
    for n in (6, 7, 8):
        yield f"one magic square of {n}", puzzlekit.solve, partial(magic_square, n)
    yield "x < y and y < x over a billion values", puzzlekit.solve, cycle
    yield "the shortest Golomb ruler of 11 marks", shortest, partial(golomb_ruler, 11)


def shortest(model: Model, backend: str, timeout: float) -> puzzlekit.Result:
    return puzzlekit.solve(model, backend, timeout, best=True)


def magic_square(n: int) -> Model:
    model, total = Model(), n * (n * n + 1) // 2
    cells = model.answer("cells", (n, n), range(1, n * n + 1))
    model.rule("no number is used twice", all_different(cells))
    model.rule("row {} has the magic sum", cells.sum(axis=1) == total)
    model.rule("column {} has the magic sum", cells.sum(axis=0) == total)
    for board in (cells, cells[::-1]):
        model.rule("a diagonal has the magic sum", board.diagonal().sum() == total)
    return model


def cycle() -> Model:
    model = Model()
    x, y = model.answer("x", 2, range(10**9))
    model.rule("each is less than the other", (x < y) & (y < x))
    return model


def golomb_ruler(n: int) -> Model:
    model = Model()
    marks = model.answer("marks", n, range(n * n + 1), given={0: 0})
    model.rule("the marks rise", marks[:-1] < marks[1:])
    model.rule("no distance occurs twice", all_different([b - a for a, b in combinations(marks, 2)]))
    model.rule("its mirror image is not counted", marks[1] - marks[0] < marks[-1] - marks[-2])
    model.minimise(marks[-1], "shortest")
    return model
