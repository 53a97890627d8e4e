import itertools
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlekit.errors import InputError, InternalFault, Undecided
from puzzlekit.linalg import Sparse, Stencil, child_process, solve
from puzzlekit.linalg.echelon import Echelon
from puzzlekit.linalg.modular.coset import Coset

RINGS = [{}, {"exact": True}, {"modulus": 2}, {"modulus": 6}, {"modulus": 2**89 - 1}]
A, B = [[1, 0, 1], [0, 1, 1], [1, 1, 2]], [1, 0, 1]


@st.composite
def small_systems(draw):
    chance = np.random.default_rng(draw(st.integers(0, 2**32)))
    height, inner, width = chance.integers(1, 7, 3)
    density = chance.choice([0.4, 1])

    def entries(*shape):
        return chance.integers(-3, 4, shape) * (chance.random(shape) < density)

    a = entries(height, inner) @ entries(inner, width)
    return a, a @ entries(width) + chance.integers(2) * entries(height), chance


@given(small_systems())
def test_the_rationals_give_the_whole_set_exactly(system):
    a, b, _ = system
    found = solve(a * Fraction(1, 3), b * Fraction(1, 7), exact=True)
    assert found.rank == np.linalg.matrix_rank(a) == a.shape[1] - len(found.nullspace)
    assert found.solvable == (np.linalg.matrix_rank(np.column_stack([a, b])) == found.rank)
    if found.solvable:
        assert (7 * a @ found.combine(range(found.nullity)) == 3 * b).all()
        assert found.count == (None if found.nullity else 1)
    else:
        assert not (found.certificate @ a).any()
        assert found.certificate @ b


@settings(max_examples=300)
@given(small_systems(), st.sampled_from([0, 9, 100]))
def test_the_reals_agree_with_the_rationals_in_any_units(system, digits):
    a, b, chance = system
    rows, cols = (10 ** chance.uniform(-digits, digits, side) for side in a.shape)
    found, exact = solve(a * rows[:, None] * cols, b * rows), solve(a, b, exact=True)
    assert (found.rank, found.count) == (exact.rank, exact.count)
    for vector in found.nullspace * cols:
        assert a @ vector / abs(vector).max() == pytest.approx(0, abs=1e-8)
    if found.solvable:
        assert a @ (found.particular * cols) == pytest.approx(b, abs=1e-7)
    else:
        y = found.certificate * rows / abs(found.certificate * rows).max()
        assert y @ a == pytest.approx(0, abs=1e-8)
        assert abs(y @ b) > 1e-8


@pytest.mark.parametrize(
    ("a", "b", "rank", "solvable"),
    [
        ([[0.1, 0.2], [0.3, 0.6]], [0.3, 0.9], 1, True),
        ([[1, 1], [1, 1]], [1, 1 + 1e-9], 1, False),
        ([[1, 0], [0, 1], [0, 1]], [1e20, 1, 2], 2, False),
        ([[1e20, 1, 1], [0, 1, 2], [1e20, 1, 2]], [1, 1, 1], 3, True),
        ([[1], [0]], [1, 1e-300], 1, False),
        (1 / (1 + np.add.outer(range(10), range(10))), np.ones(10), 10, True),
    ],
)
def test_hard_cases_over_the_reals(a, b, rank, solvable):
    found = solve(a, b)
    assert (found.rank, found.solvable) == (rank, solvable)


@pytest.mark.parametrize("ring", RINGS)
@pytest.mark.parametrize(
    "form",
    [
        lambda a: np.array(a, dtype=np.uint64),
        lambda a: np.array(a, dtype=np.float32, order="F"),
        lambda a: np.array(a) * Fraction(1),
        lambda a: np.array(a, dtype=np.int8),
        scipy.sparse.csr_array,
        lambda a: scipy.sparse.lil_matrix(np.array(a, dtype=float)),
        lambda a: Sparse((3, 3), [0, 0, 1, 1, 2, 2, 2, 2], [0, 2, 1, 2, 0, 1, 2, 2], [1] * 8),
    ],
)
def test_every_form_of_a_matrix_gives_one_answer(form, ring):
    a, b = form(A), np.array(B)[:, None]
    for array in b, a:
        if isinstance(array, np.ndarray):
            array.flags.writeable = False
    found = solve(a, b, **ring)
    assert (found.nullity, found.count) == (1, ring.get("modulus"))
    miss = np.array(A, dtype=object) @ found.combine([1]).astype(object) - B
    assert (miss % ring["modulus"] if "modulus" in ring else miss).tolist() == pytest.approx([0, 0, 0])


@pytest.mark.parametrize("ring", RINGS)
@pytest.mark.parametrize("wrap", [False, True])
def test_a_stencil_is_its_matrix(wrap, ring):
    stencil = Stencil((2, 3), ((0, 0, 1), (1, -1, -1), (0, 4, 2), (0, 1, -2), (1, 0, -1), (0, 0, -1)), wrap)
    entries = stencil.sparse()
    matrix = scipy.sparse.coo_array((entries.values, (entries.rows, entries.cols)), shape=(6, 6)).toarray()
    for b in matrix @ np.arange(6), np.eye(6, dtype=int)[0]:
        found, expected = solve(stencil, b.reshape(2, 3), **ring), solve(matrix, b, **ring)
        assert (found.count, found.nullity) == (expected.count, expected.nullity)


@pytest.mark.parametrize("ring", RINGS)
def test_empty_systems(ring):
    assert solve([], [], **ring).count == 1
    assert solve(np.zeros((0, 2)), [], **ring).nullspace.tolist() == [[1, 0], [0, 1]]
    assert solve([[], []], [0, 0], **ring).particular.tolist() == []
    assert np.flatnonzero(solve([[], []], [0, 1], **ring).certificate).tolist() == [1]


@pytest.mark.parametrize("modulus", [2, 7])
def test_large_integers_are_never_rounded(modulus):
    for big in 2**63 + 3, 2**200 + 1:
        found = solve([[big, -1], [0, 1.0]], [big - 1, 1], modulus)
        assert [each.tolist() for each in found] == [[1, 1]]


def test_a_float_is_the_decimal_that_it_prints_as():
    assert solve([[0.1]], [0.3], exact=True).particular.tolist() == [3]


@pytest.mark.parametrize(
    ("a", "b", "options", "message"),
    [
        ([[1, 2], [3]], [1, 2], {}, "differ in length"),
        ([1, 2], [1], {}, "must be a matrix"),
        (A, [1, 2], {}, "each of the 3 rows"),
        ([[np.nan]], [1], {}, "nan is not a finite"),
        ([[1]], [np.inf], {"modulus": 3}, "inf is not a finite"),
        ([[1j]], [1], {}, "not a finite real"),
        ([["1"]], [1], {"exact": True}, "not a finite real"),
        (np.ma.array([[1]], mask=True), [1], {}, "masked"),
        ([[0.5]], [1], {"modulus": 2}, "not an integer"),
        ([[1e30]], [1], {"modulus": 7}, "too large for a float"),
        ([[10**400]], [1], {}, "exactly"),
        ([[1e-300]], [1e300], {}, "exactly"),
        (A, B, {"modulus": 1}, "from 2 up"),
        (A, B, {"modulus": 2.5}, "from 2 up"),
        (A, B, {"method": "dense"}, "only under a modulus"),
        (A, B, {"modulus": 3, "method": "sprase"}, "did you mean sparse"),
        (Sparse((1, 1), [0], [-1], [1]), [1], {}, "each column"),
        (Stencil((0, 1), ()), [], {}, "at least one row"),
        (Stencil((300, 300), ()), np.zeros(90_000), {}, "limit"),
    ],
)
def test_bad_input_is_named(a, b, options, message):
    with pytest.raises(InputError, match=message):
        solve(a, b, **options)


def test_a_solution_set_lists_lazily_and_describes_itself():
    found = solve(np.zeros((1, 60)), [0], 6)
    assert [each[0] for each in itertools.islice(found, 3)] == [0, 1, 2]
    assert repr(found) == "<Solutions: about 4.89×10^46 mod 6, 60 unknowns, by dense>"
    with pytest.raises(InputError, match="each of the 60 generators"):
        found.combine([1])
    with pytest.raises(InputError, match="infinitely many"):
        iter(solve(A, B))


@pytest.mark.parametrize("ring", [{}, {"exact": True}, {"modulus": 5}])
@pytest.mark.parametrize(("b", "witness"), [(B, "particular"), ([1, 0, 0], "certificate")])
def test_a_wrong_answer_is_a_fault(monkeypatch, ring, b, witness):
    wrong = np.array([1, 1, 1]) * (Fraction(1) if "exact" in ring else 1)
    monkeypatch.setattr(Coset if "modulus" in ring else Echelon, witness, wrong)
    with pytest.raises(InternalFault):
        solve(A, b, **ring)


@pytest.mark.parametrize("ring", RINGS[:2])
def test_long_calls_run_apart_and_can_be_stopped(monkeypatch, ring):
    expected = solve(A, B, **ring).particular.tolist()
    monkeypatch.setattr(child_process, "BRIEF_SECONDS", 0)
    assert solve(A, B, **ring).particular.tolist() == expected
    with pytest.raises(Undecided):
        solve(A, B, timeout=0.01, **ring)


@pytest.mark.parametrize(("modulus", "unused"), [(2, "puzzlekit.linalg.modular"), (3, "puzzlekit.linalg.gf2")])
def test_a_small_system_imports_nothing_heavy(modulus, unused):
    code = f"import sys, puzzlekit.linalg as la; la.solve({A}, {B}, {modulus}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"flint", "numba", "scipy", unused} & set(loaded)
