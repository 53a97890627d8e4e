import itertools
import math
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlekit.deadline import Deadline, listening
from puzzlekit.errors import InputError, Undecided
from puzzlekit.kernels import pinned
from puzzlekit.linalg.congruences import lightest, methods, solve_mod
from puzzlekit.linalg.matrices import Sparse, Stencil
from puzzlekit.linalg.modular import branch_and_bound, min_weight, walsh

PLUS = ((0, 0, 1), (0, 1, 1), (0, -1, 1), (1, 0, 1), (-1, 0, 1))
MERSENNE_61, MERSENNE_89, MERSENNE_127 = 2**61 - 1, 2**89 - 1, 2**127 - 1


@st.composite
def systems(draw):
    modulus = draw(st.sampled_from([3, 4, 5, 6, 8, 9, 12, 30, 36]))
    chance = draw(st.randoms(use_true_random=True))
    height, width = chance.randint(0, 5), chance.randint(0, int(math.log(5000, modulus)))
    # Units make a composite modulus easy, so half of the systems have none.
    pool = [each for each in range(modulus) if math.gcd(each, modulus) > 1] if chance.random() < 0.5 else []
    pool = pool if len(pool) > 1 else [0, *range(-1, modulus)]
    a = np.array(chance.choices(pool, k=height * width), dtype=np.int64).reshape(height, width)
    b = a @ np.array(chance.choices(range(modulus), k=width), dtype=np.int64)
    return a, b + np.array(chance.choices([0] * 4 * modulus + pool, k=height), dtype=np.int64), modulus


def brute_force(a, b, modulus):
    every = np.array(list(itertools.product(range(modulus), repeat=a.shape[1])), dtype=np.int64)
    return every[((every @ a.T - b) % modulus == 0).all(axis=1)]


def assert_matches_brute_force(a, b, modulus, method):
    found, expected = solve_mod(a, b, modulus, method=method), brute_force(a, b, modulus)
    assert sorted(each.tolist() for each in found) == expected.tolist()
    assert found.count == len(expected)
    assert not (a @ found.nullspace.T % modulus).any()
    assert math.prod(found.orders) == len(brute_force(a, 0 * b, modulus))
    assert found.orders == tuple(modulus // math.gcd(modulus, *row) for row in found.nullspace.tolist())
    assert all(larger % smaller == 0 for larger, smaller in itertools.pairwise(found.orders))
    if not len(expected):
        assert found.particular is None
        assert not (found.certificate @ a % modulus).any()
        assert found.certificate @ b % modulus


@settings(max_examples=300)
@given(systems())
def test_dense_gives_the_brute_force_set(system):
    assert_matches_brute_force(*system, "dense")


@settings(max_examples=120)
@given(systems())
def test_sparse_gives_the_brute_force_set(tier, system):
    assert_matches_brute_force(*system, "sparse")


@pytest.mark.parametrize("method", ["dense", "sparse"])
@pytest.mark.parametrize(
    "factors",
    [(7,), (10**9 + 7,), (2**31 - 1,), (MERSENNE_61,), (MERSENNE_127,), (2, 2**30), (MERSENNE_61, MERSENNE_89)],
)
def test_a_hidden_smith_form_is_recovered(tier, factors, method):
    modulus, size, chance = math.prod(factors), 20, random.Random(1)

    def invertible():
        entries = np.array([[chance.randrange(modulus) for _ in range(size)] for _ in range(size)], dtype=object)
        return (np.tril(entries, -1) + np.eye(size, dtype=int)) @ (np.triu(entries, 1) + np.eye(size, dtype=int))

    diagonal = np.array([0, 0, *factors] + [1] * (size - 2 - len(factors)), dtype=object)
    left = invertible()
    a = left * diagonal @ invertible()
    b = a @ invertible()[0]
    found = solve_mod(a, b, modulus, method=method)
    assert found.count == modulus**3
    assert found.rank == (size - 3 if len(factors) == 1 else None)
    assert not ((a @ found.combine(chance.randrange(modulus) for _ in found.orders) - b) % modulus).any()
    y = solve_mod(a, b + left[:, 2], modulus, method=method).certificate
    assert not (y @ a % modulus).any()
    assert y @ (b + left[:, 2]) % modulus


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("modulus", [3, 4, 6])
def test_both_methods_agree_on_a_board(tier, modulus, wrap):
    board = Stencil((9, 11), PLUS, wrap)
    for b in np.ones(99, dtype=np.uint8), np.eye(99, dtype=np.uint8)[0]:
        sparse, dense = (solve_mod(board, b, modulus, method=method) for method in ("sparse", "dense"))
        assert (sparse.orders, sparse.count) == (dense.orders, dense.count)


def test_entries_in_one_place_add_up_without_wrapping():
    a = Sparse((1, 1), np.zeros(3, dtype=int), np.zeros(3, dtype=int), np.full(3, 2**62))
    for method in "dense", "sparse":
        assert solve_mod(a, np.array([3 * 2**62], dtype=object), 7, method=method).particular.tolist() == [1]


def test_the_method_follows_the_structure():
    assert methods(Stencil((5, 5), PLUS), 3) == ("dense", "sparse")
    assert methods(Stencil((30, 30), PLUS), 3) == ("sparse", "dense")
    assert methods(Stencil((300, 300), PLUS), 3) == ("sparse",)


@pytest.mark.parametrize(
    ("side", "method", "message"), [(5000, None, "limit"), (300, "dense", "limit"), (3, "polynomial", "no method")]
)
def test_what_cannot_be_done_is_refused(side, method, message):
    with pytest.raises(InputError, match=message):
        solve_mod(Stencil((side, side), PLUS), np.broadcast_to(1, side * side), 3, method=method)


@settings(max_examples=200)
@given(systems(), st.randoms(use_true_random=True), st.booleans(), st.sampled_from([1, 40, 2**15]))
def test_lightest_is_the_brute_force_minimum(system, chance, prove, table):
    a, b, modulus = system
    pool = chance.choice([[1], [0, 1, 2], [-3, -1, 0, 2, 5], [2**62, -(2**63), 1]])
    weights = np.array(chance.choices(pool, k=a.shape[1]), dtype=np.int64)
    with pytest.MonkeyPatch.context() as patch, pinned("plain"):
        # Small tables and batches make small systems branch, and the quick search must not cover for the proof.
        patch.setattr(walsh, "TABLE_ENTRIES", table)
        patch.setattr(branch_and_bound, "BATCH_ENTRIES", 64 * table)
        if prove:
            patch.setattr(min_weight, "information_set_search", lambda part: itertools.repeat(10**9))
        found = list(
            lightest(solve_mod(a, b, modulus, method=chance.choice(["dense", "sparse"])), weights, prove=prove)
        )
    expected = brute_force(a, b, modulus)
    if not len(expected):
        assert found == []
        return
    costs = [weights.astype(object) @ vector for vector, _ in found]
    assert all(vector.tolist() in expected.tolist() for vector, _ in found)
    assert costs == sorted(costs, reverse=True)
    assert costs[-1] == min(expected @ weights.astype(object))
    assert [proven for _, proven in found] == [False] * (len(found) - 1) + [True]


def planted(modulus, height, width, presses):
    chance = np.random.default_rng(0)
    a = chance.integers(0, min(modulus, 2**40), (height, width))
    x = np.zeros(width, dtype=np.int64)
    x[chance.choice(width, presses, replace=False)] = 1
    return solve_mod(a, a @ x, modulus), x


@pytest.mark.parametrize(("modulus", "height", "width"), [(3, 60, 100), (6, 60, 85), (MERSENNE_61, 10, 13)])
def test_a_very_light_solution_is_proven_among_too_many_to_list(modulus, height, width):
    solutions, x = planted(modulus, height, width, 3)
    *_, (vector, proven) = lightest(solutions, np.broadcast_to(1, width), prove=True, deadline=Deadline(60))
    assert (vector.tolist(), proven) == (x.tolist(), True)


def test_independent_parts_are_searched_apart():
    a = np.kron(np.eye(80, dtype=int), [[1, 2]])
    *_, (vector, proven) = lightest(solve_mod(a, np.full(80, 2), 5), np.broadcast_to(1, 160), prove=False)
    assert (vector.tolist(), proven) == ([0, 1] * 80, True)


def test_beyond_reach_the_answer_is_better_repeatable_and_unproven():
    solutions, _ = planted(3, 100, 160, 100)
    first, second = (list(lightest(solutions, np.broadcast_to(1, 160), prove=False))[-1] for _ in range(2))
    assert first[0].sum() < solutions.particular.sum()
    assert first[0].tolist() == second[0].tolist()
    assert not first[1]


def test_a_proof_reports_progress_and_stops_on_time():
    solutions, _ = planted(3, 100, 160, 100)
    heard = []
    with listening(heard.append), pytest.raises(Undecided):
        list(lightest(solutions, np.broadcast_to(1, 160), prove=True, deadline=Deadline(0.3)))
    assert "searched" in heard[-1]
