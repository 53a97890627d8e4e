"""Every method, held against brute force, the other methods and published nullities."""

import itertools
import subprocess
import sys

import numpy as np
import pytest

from puzzlekit import limits
from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError, Undecided, Unsupported
from puzzlekit.linalg import gf2, triangular
from puzzlekit.linalg.matrices import Sparse, Stencil

PLUS = ((0, 0, 1), (0, 1, 1), (1, 0, 1), (0, -1, 1), (-1, 0, 1))


def written_out(a):
    if isinstance(a, np.ndarray):
        return a.astype(np.int64) % 2
    a = a.sparse() if isinstance(a, Stencil) else a
    matrix = np.zeros(a.shape, np.int64)
    np.add.at(matrix, (a.rows, a.cols), a.values)
    return matrix % 2


def rank_of(matrix):
    basis = []
    for row in matrix:
        number = int("0" + "".join(map(str, row)), 2)
        for other in basis:
            number = min(number, number ^ other)
        basis += [number] if number else []
    return len(basis)


def check_every_method(a, b):
    """A solution, independent generators and the right rank pin down the whole set; a certificate, the empty one."""
    matrix = written_out(a)
    rank = rank_of(matrix)
    for method in gf2.methods(a):
        found = gf2.solve(a, b, method=method)
        assert (found.method, found.rank, found.orders) == (method, rank, (2,) * (matrix.shape[1] - rank))
        assert found.nullspace.shape == (found.nullity, matrix.shape[1])
        assert not (found.nullspace.astype(float) @ matrix.T % 2).any()
        assert rank_of(found.nullspace) == found.nullity
        if found.particular is None:
            assert found.count == 0
            assert not (found.certificate @ matrix % 2).any()
            assert found.certificate @ (b % 2) % 2 == 1
        else:
            assert (found.count, found.certificate, found.particular.dtype) == (2**found.nullity, None, np.uint8)
            assert not ((matrix @ found.particular - b) % 2).any()
            choice = np.random.default_rng(0).integers(0, 2, found.nullity)
            assert (found.combine(choice) == (found.particular + choice @ found.nullspace) % 2).all()


def check_with_and_without_a_solution(a, rng):
    height, width = a.shape
    check_every_method(a, rng.integers(-3, 4, height))
    check_every_method(a, written_out(a) @ rng.integers(0, 2, width))


def test_small_systems_have_the_solutions_of_brute_force(tier):
    rng = np.random.default_rng(1)
    for height, width, _ in itertools.product(range(6), range(6), range(3)):
        a, b = rng.integers(-2, 3, (height, width)), rng.integers(-2, 3, height)
        expected = [x for x in itertools.product((0, 1), repeat=width) if not ((a @ np.array(x, int) - b) % 2).any()]
        for method in gf2.methods(a):
            assert sorted(tuple(x) for x in gf2.solve(a, b, method=method)) == expected
        check_every_method(a, b)


@pytest.mark.parametrize("shape", [(63, 64), (64, 63), (65, 65), (128, 128), (10, 200), (200, 10)])
def test_dense_systems_of_every_rank(tier, shape):
    rng = np.random.default_rng(2)
    for rank in (3, 70):
        a = rng.integers(0, 2, (shape[0], rank)) @ rng.integers(0, 2, (rank, shape[1]))
        check_with_and_without_a_solution(a, rng)


@pytest.mark.parametrize("shape", [(150, 150), (60, 300), (300, 60)])
@pytest.mark.parametrize("entries", [0, 40, 400, 1200])
def test_sparse_systems_with_repeated_entries(tier, shape, entries, monkeypatch):
    monkeypatch.setattr(triangular, "LANE_BYTES", 3200)
    monkeypatch.setattr(triangular, "slice_size", lambda compiled: 100)
    rng = np.random.default_rng(entries)
    rows, cols = (np.resize(rng.integers(0, size, entries), entries * 9 // 8) for size in shape)
    check_with_and_without_a_solution(Sparse(shape, rows, cols, rng.integers(-1, 4, len(rows))), rng)


@pytest.mark.parametrize("wrap", [False, True])
def test_rectangles_and_tori(tier, wrap):
    rng = np.random.default_rng(3)
    for grid in [*itertools.product(range(1, 6), repeat=2), (2, 11), (11, 2), (4, 19), (9, 9), (2, 67), (5, 23)]:
        check_with_and_without_a_solution(Stencil(grid, PLUS, wrap), rng)


@pytest.mark.parametrize("grid", [(79, 79), (64, 129), (639, 319), (70_001, 2), (5, 70_001), (1000, 1000)])
def test_large_boards_are_solved(grid):
    def press(x):
        padded = np.pad(x.reshape(grid), 1)
        return (
            padded[1:-1, 1:-1] ^ padded[:-2, 1:-1] ^ padded[2:, 1:-1] ^ padded[1:-1, :-2] ^ padded[1:-1, 2:]
        ).ravel()

    rng = np.random.default_rng(4)
    cells = grid[0] * grid[1]
    for b in (np.broadcast_to(1, cells), press(rng.integers(0, 2, cells, np.uint8))):
        found = gf2.solve(Stencil(grid, PLUS), b)
        assert (press(found.combine(rng.integers(0, 2, found.nullity))) == b).all()
        assert "nullspace" not in vars(found)


def test_arrays_are_neither_changed_nor_read_later():
    for a in (Stencil((5, 5), PLUS), Stencil((5, 5), PLUS).sparse(), written_out(Stencil((5, 5), PLUS)) == 1):
        for method, lit in itertools.product(gf2.methods(a), (1, 25)):
            b = (np.arange(25) < lit).astype(np.uint8)
            b.flags.writeable = False
            expected, found = gf2.solve(a, b, method=method), gf2.solve(a, scratch := b.copy(), method=method)
            scratch[:] = 0
            assert np.array_equal(found.particular, expected.particular)
            assert np.array_equal(found.certificate, expected.certificate)


def test_methods_are_picked_by_structure():
    assert gf2.methods(Stencil((20, 20), PLUS)) == ["polynomial", "sparse", "dense"]
    assert gf2.methods(Stencil((20, 20), (*PLUS, (1, 1, 2), (0, 0, -2), (20, 0, 1))))[0] == "polynomial"
    assert gf2.methods(Stencil((20, 20), (*PLUS, (0, 0, 1)))) == ["sparse", "dense"]
    assert gf2.methods(Stencil((1000, 1000), PLUS, wrap=True)) == ["sparse"]
    assert gf2.methods(Stencil((10_000, 10_000), PLUS)) == ["polynomial"]
    assert gf2.methods(np.eye(3, dtype=int)) == ["dense", "sparse"]


@pytest.mark.parametrize(
    ("a", "method", "error", "says"),
    [
        (Stencil((20, 20), PLUS, wrap=True), "polynomial", Unsupported, "plain rectangle.*method=sparse"),
        (Stencil((1000, 1000), PLUS), "dense", Unsupported, "limit.*method=polynomial"),
        (Stencil((10_000, 10_000), PLUS, wrap=True), None, Unsupported, "limit"),
        (Stencil((5, 5), PLUS), "spares", InputError, "did you mean sparse"),
    ],
)
def test_refusals_say_why(a, method, error, says):
    with pytest.raises(error, match=says):
        gf2.solve(a, np.broadcast_to(1, a.shape[0]), method=method)


def test_a_core_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "BINARY_DENSE_ENTRIES", 50)
    with pytest.raises(Unsupported, match="core of 10 by 10"):
        gf2.solve(Stencil((10, 10), PLUS), np.ones(100, int), method="sparse")


def test_time_runs_out():
    with pytest.raises(Undecided):
        gf2.solve(Stencil((9, 9), PLUS), np.ones(81, int), deadline=Deadline(0))


def test_small_boards_never_import_numba(monkeypatch):
    monkeypatch.delenv("PUZZLEKIT_TIER", raising=False)
    program = f"""
import sys, numpy as np
from puzzlekit.linalg import gf2, matrices
for method in ("polynomial", "sparse", "dense"):
    for n in (19, 39):
        lit = np.ones(n * n, int)
        found = gf2.solve(matrices.Stencil((n, n), {PLUS}), lit, method=method)
        print(list(gf2.lightest(found, lit, prove=False))[-1][0].sum() if n == 19 else found.nullity)
print("numba" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["141", "32"] * 3 + ["False"]


@pytest.mark.parametrize(("name", "wrap"), [("nullity.txt", False), ("torus-nullity.txt", True)])
def test_nullities_are_the_published_ones(corpus, name, wrap):
    for n, nullity in np.loadtxt(corpus / "lights-out" / name, dtype=int).tolist():
        assert gf2.solve(Stencil((n, n), PLUS, wrap), np.broadcast_to(1, n * n)).nullity == nullity
