import numpy as np
import pytest

from puzzlekit import Cell, Groups, Model, ModelError, all_different, element, stack, table, where
from puzzlekit.model.evaluator.spans import Evaluation

VALUES = np.array([[3, -1, 4], [1, 5, -2]])


def worth(build):
    """What an expression comes to when its variables hold VALUES."""
    expr = build(Model().answer("x", VALUES.shape, range(-9, 10)))
    return Evaluation(VALUES.reshape(1, -1))(expr).low.tolist()[0]


@pytest.mark.parametrize(
    "build",
    [
        lambda x: x[1],
        lambda x: x[::-1, 1:],
        lambda x: x[..., None],
        lambda x: x[VALUES > 0],
        lambda x: x[[0, 1], [2, 0]],
        lambda x: (x * 2 + 1).T[1:],
        lambda x: x.reshape(3, -1).diagonal(),
        lambda x: x.sum(axis=0) * x.max(axis=1)[:, None],
        lambda x: x.prod(axis=(0, 1)),
        lambda x: np.arange(3) - x,
        lambda x: abs(x) // 2 + x % -3 + x**2,
        lambda x: ((x > 0) & (x != 4)) | (x == -2),
        lambda x: ~(x[0] <= x[1]) ^ (x[0] > 3),
        lambda x: (x > -2).all(axis=1),
        lambda x: sum(x),
        lambda x: +x,
        lambda x: np.rot90(x) * np.flipud(np.transpose(x)),
        lambda x: np.roll(x, 1, axis=1) - np.fliplr(x),
        lambda x: np.sum(x, 1),
        lambda x: x[0] + np.array([x[1, 2], x[1, 1], 7]),
    ],
)
def test_expressions_mean_what_they_do_in_numpy(build):
    assert worth(build) == build(VALUES).tolist()


def test_cells_and_groups_of_cells_index_a_board():
    groups = [[Cell(0, 0)], [Cell(0, 1), Cell(1, 1), Cell(1, 2)], []]
    assert worth(lambda x: x[groups[1]]) == [-1, 5, -2]
    assert worth(lambda x: x[groups].sum(axis=1)) == [3, 2, 0]
    assert worth(lambda x: x[Groups.of((2, 3), groups)].prod(axis=1)) == [3, 10, 1]
    assert worth(lambda x: (x[groups] > 0).all(axis=1)) == [1, 0, 1]
    assert worth(lambda x: all_different(x[groups], axis=1)) == [1, 1, 1]


def test_windows_run_along_a_new_last_axis():
    assert worth(lambda x: x.windows(2)) == [[[3, -1], [-1, 4]], [[1, 5], [5, -2]]]
    assert worth(lambda x: x.windows(2, axis=0)) == [[[3, 1], [-1, 5], [4, -2]]]
    assert worth(lambda x: x.windows(3, axis=0).sum()) == 0


def test_arithmetic_never_wraps():
    assert worth(lambda x: x[0, 0] * 2**62 * 4 + x[1, 1] ** 40) == 3 * 2**64 + 5**40
    assert worth(lambda x: (x * 2**61).sum()) == 10 * 2**61
    assert worth(lambda x: where(x[0, 0] > 0, 10**30, x[0, 1])) == 10**30


def test_a_long_sum_is_not_deep():
    assert worth(lambda x: sum(x[0, 0] for _ in range(1000))) == 3000


def test_a_huge_array_is_declared_without_listing_it():
    presses = Model().answer("presses", (20_000, 20_000))
    assert presses.sum()._high == 400_000_000
    assert "ids" not in vars(presses)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda x: x[0, 0] < x[0, 1] < x[0, 2], "a < b < c"),
        (lambda x: (x[0, 0] == 1) and (x[0, 1] == 1), "`and`"),
        (lambda x: 1 if x[0, 0] == 2 else 0, "`if`"),
        (lambda x: x[0, 0] == 1 | x[0, 1], "brackets"),
        (lambda x: x + x.T, r"shapes \(2, 3\) and \(3, 2\)"),
        (lambda x: x / 2, "fractions"),
        (lambda x: x * 0.5, "whole numbers"),
        (lambda x: x == None, "whole numbers"),  # noqa: E711
        (lambda x: 6 // x, "can be 0"),
        (lambda x: 2**x, "negative"),
        (lambda x: 9 ** (9 ** abs(x)), "limit"),
        (lambda x: x[2], "cannot index"),
        (lambda x: x[Cell(-1, 0)], "cannot index"),
        (lambda x: x[[(0, 0), (2, 0)]], "r3c1 is off the board of 2×3"),
        (lambda x: Groups.of((2, 3), [[1, 2]]), "1 is not one"),
        (lambda x: x[x[0, 0]], "element"),
        (lambda x: [1, 2][x[0, 0]], "element"),
        (lambda x: element([1, 2], x), "numbered 0 to 1"),
        (lambda x: x.sum(axis=2), "no axis 2"),
        (lambda x: table(x[0], [(1, 2)]), "3 values"),
        (lambda x: x @ [1, 2, 3], r"\(weights \* x\).sum"),
        (lambda x: x.__setitem__(0, 1), "cannot be assigned"),
        (lambda x: x.isin(1), "list of fixed"),
        (lambda x: x.isin([[1, 2]]), "list of fixed"),
        (lambda x: x.isin(x[0]), "list of fixed"),
        (lambda x: x.windows(0), "from 1 up"),
        (lambda x: x.windows(2, axis=2), "axis 2"),
        (lambda x: x[0].diagonal(), "two dimensions"),
        (lambda x: np.where(x > 0, 1, 0), "puzzlekit.where"),
        (lambda x: np.cumsum(x), "own operators"),
        (lambda x: np.sum(x, keepdims=True), "only an axis"),
        (lambda x: stack([x, x], axis=3), "no axis 3"),
        (lambda x: stack(x[0, 0], x[0, 1]), "one list"),
        (lambda x: stack([]).max(), "empty"),
        (lambda x: x + Model().answer("y"), "two models"),
    ],
)
def test_a_mistake_is_named_in_the_authors_terms(mistake, words):
    with pytest.raises(ModelError, match=words):
        mistake(Model().answer("x", (2, 3), range(-9, 10)))
