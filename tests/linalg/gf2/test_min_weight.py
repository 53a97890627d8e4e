"""The lightest solution, held against brute force and published figures."""

import json

import numpy as np
import pytest

from puzzlekit import limits
from puzzlekit.deadline import Deadline, listening
from puzzlekit.errors import Undecided
from puzzlekit.linalg import gf2
from puzzlekit.linalg.gf2 import codes, min_weight, portfolio
from puzzlekit.linalg.matrices import Stencil


def board(n):
    return Stencil((n, n), ((0, 0, 1), (0, 1, 1), (1, 0, 1), (0, -1, 1), (-1, 0, 1)))


def lights(n, presses):
    entries = board(n).sparse()
    return np.bincount(entries.rows[presses[entries.cols] == 1], minlength=n * n) % 2


def fewest(n, b=None, *, prove):
    b = np.ones(n * n, int) if b is None else b
    *_, (x, proven) = gf2.lightest(gf2.solve(board(n), b), np.broadcast_to(1, n * n), prove=prove)
    assert (lights(n, x) == b).all()
    return x.sum(), proven


def check_against_brute_force(seed, low, high, scale=1, prove=True):
    rng = np.random.default_rng(seed)
    width = rng.integers(1, 13)
    a = (rng.random((rng.integers(0, width + 1), width)) < rng.choice([0.15, 0.5])).astype(int)
    b = a @ rng.integers(0, 2, width) % 2
    weights = rng.integers(low, high, width) * scale
    everything = np.arange(1 << width)[:, None] >> np.arange(width) & 1
    exact = weights.astype(object)
    least = min(everything[(everything @ a.T % 2 == b).all(axis=1)] @ exact)
    found = list(gf2.lightest(gf2.solve(a, b), weights, prove=prove))
    totals = [x.astype(object) @ exact for x, _ in found]
    assert all((a @ x % 2 == b).all() for x, _ in found)
    assert totals == sorted(totals, reverse=True)
    assert len(set(totals[:-1])) == len(totals) - 1
    assert [proven for _, proven in found] == [False] * (len(found) - 1) + [True]
    assert totals[-1] == least


@pytest.mark.parametrize("weights", [(1, 2), (0, 2), (-5, 6), (-9, 0), (1, 10**6), (-7, 8, 2**60)])
@pytest.mark.parametrize("prove", [False, True])
def test_any_weights(weights, prove):
    for seed in range(25):
        check_against_brute_force(seed, *weights, prove=prove)


@pytest.mark.parametrize("weights", [(1, 2), (-5, 6), (-7, 8, 2**60)])
def test_information_sets_alone_prove_the_optimum(weights, monkeypatch):
    monkeypatch.setattr(portfolio, "SMALL_DIMENSION", 0)
    monkeypatch.setattr(portfolio, "LARGEST_DIMENSION", 0)
    for seed in range(30):
        check_against_brute_force(seed, *weights)


@pytest.mark.parametrize(("module", "limit"), [(limits, "BINARY_DENSE_ENTRIES"), (codes, "MOST_ENTRIES")])
def test_a_nullspace_too_large_to_hold_is_searched_one_by_one(module, limit, monkeypatch):
    found = gf2.solve(board(9), np.ones(81, int))
    monkeypatch.setattr(module, limit, 10)
    assert [proven for _, proven in gf2.lightest(found, np.ones(81, int), prove=False)] == [False]
    *_, (x, proven) = gf2.lightest(found, np.ones(81, int), prove=True)
    assert (x.sum(), proven) == (25, True)


def test_unknowns_merge_across_chunks(monkeypatch):
    monkeypatch.setattr(codes, "CHUNK_WORDS", 1)
    assert fewest(19, prove=False) == (141, True)


def test_independent_parts_are_proven_separately():
    one = board(5).sparse()
    block = np.zeros((25, 25), int)
    block[one.rows, one.cols] = 1
    found = gf2.solve(np.kron(np.eye(40, dtype=int), block), np.ones(1000, int))
    *_, (x, proven) = gf2.lightest(found, np.ones(1000, int), prove=False)
    assert (found.nullity, x.sum(), proven) == (80, 40 * 15, True)


def test_no_solution_yields_nothing():
    assert list(gf2.lightest(gf2.solve(board(5), np.eye(25, dtype=int)[0]), np.ones(25, int), prove=True)) == []


def test_a_lightly_scrambled_board_is_proven_far_beyond_enumeration():
    presses = np.zeros(79 * 79, int)
    presses[np.random.default_rng(0).choice(79 * 79, 40, replace=False)] = 1
    assert fewest(79, lights(79, presses), prove=False) == (40, True)


def test_a_symmetric_optimum_is_found_without_proof(monkeypatch):
    monkeypatch.setattr(portfolio, "low_rank_groups", lambda *_: [])
    assert fewest(39, prove=False) == (561, False)  # OEIS A075464


@pytest.mark.parametrize(("n", "presses"), [(39, 561), (47, 971), (61, 1629)])
def test_a_board_with_low_rank_groups_is_proven_unasked(n, presses):
    assert fewest(n, prove=False) == (presses, True)


def test_a_huge_board_gets_its_particular_solution_at_once(monkeypatch):
    monkeypatch.setattr(min_weight, "codes_of", None)
    found = gf2.solve(board(2559), np.broadcast_to(1, 2559**2))
    ((x, proven),) = gf2.lightest(found, np.broadcast_to(1, 2559**2), prove=False)
    assert (x is found.particular, proven) == (True, False)


@pytest.mark.slow
def test_beyond_reach_it_improves_and_reports_until_stopped():
    class AfterProgress(Deadline):
        def check(self, progress=""):
            if len(totals) > 2 and heard:
                raise Undecided("time ran out")

    heard, totals = [], []
    found = gf2.lightest(
        gf2.solve(board(79), np.ones(6241, int)), np.ones(6241, int), prove=True, deadline=AfterProgress()
    )
    with listening(heard.append), pytest.raises(Undecided):
        totals.extend((x.sum(), proven) for x, proven in found)
    assert totals == sorted(set(totals), reverse=True)
    assert not any(proven for _, proven in totals)
    assert any("2^64" in line for line in heard)


def test_fewest_presses_are_the_published_ones(corpus):
    for n, presses in np.loadtxt(corpus / "lights-out/fewest-presses.txt", dtype=int).tolist():
        assert fewest(n, prove=True) == (presses, True)


def test_handheld_levels_take_their_published_moves(corpus):
    for line in (corpus / "lights-out/handheld-levels.jsonl").read_text().splitlines():
        level = json.loads(line)
        assert fewest(5, np.array(list("".join(level["rows"])), int), prove=False) == (level["computed_min"], True)
