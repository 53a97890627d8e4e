"""The threshold search on its own, against weighing every solution."""

from itertools import product

import numpy as np
import pytest

from puzzlekit.deadline import NEVER
from puzzlekit.kernels import pinned
from puzzlekit.linalg import gf2
from puzzlekit.linalg.gf2 import groups, threshold, walsh
from puzzlekit.linalg.gf2.codes import codes_of
from puzzlekit.linalg.matrices import Stencil

CROSS = ((0, 0, 1), (0, 1, 1), (1, 0, 1), (0, -1, 1), (-1, 0, 1))


def solutions(shape, wrap=False):
    return gf2.solve(Stencil(shape, CROSS, wrap), np.zeros(shape[0] * shape[1], int))


def shapes(sides, nullities, wrap=False):
    return [each for each in product(sides, sides) if solutions(each, wrap).nullity in nullities]


def scrambles(shape, rng):
    """Presses of many densities: in all cells, in all but one parity class, and with the board's symmetry."""
    uneven, mirrored = rng.random((2, *shape)) < 0.5
    uneven[::2, ::2] = False
    boards = [rng.random(shape) < 0.5, rng.random(shape) < 0.3, uneven, mirrored ^ mirrored[::-1, ::-1]]
    return [board.ravel().astype(np.uint8) for board in boards]


def compare(shape, heaviest=1, wrap=False, seed=0):
    """Return how many searches were compared, which is none if the board has no low-rank groups."""
    rng, generators, compared = np.random.default_rng([seed, *shape]), solutions(shape, wrap).generators(), 0
    for presses in scrambles(shape, rng):
        weights = rng.integers(1, heaviest + 1, len(presses))
        for code, twin in zip(*(codes_of(generators, presses, weights, NEVER) for _ in range(2)), strict=True):
            if found := groups.low_rank_groups(code, shape[1], NEVER):
                list(threshold.threshold_search(code, found, NEVER))
                list(walsh.weigh_all(twin, NEVER))
                assert code.cost == twin.cost == code.weights @ code.errors(code.best), shape
                compared += 1
    return compared


@pytest.fixture
def no_fallback(monkeypatch):
    """Read the lists one value at a time at first, so that the bound decides when to stop and nothing else does."""
    monkeypatch.setattr(threshold, "FIRST_DEPTH", 1)
    monkeypatch.setattr(threshold, "weigh_all", None)


@pytest.mark.parametrize(("heaviest", "bucket_bits"), [(1, 24), (1, 5), (1000, 6)])
def test_small_boards(heaviest, bucket_bits, no_fallback, monkeypatch):
    monkeypatch.setattr(groups, "BUCKET_BITS", bucket_bits)
    monkeypatch.setattr(threshold, "TILE_PAIRS", 16)
    boards = [(19, 19), (23, 23), (15, 23), (14, 16), (19, 39)]
    assert sum(compare(shape, heaviest) for shape in boards) >= 16


def test_a_torus(no_fallback):
    assert compare((10, 10), wrap=True)


def test_lists_that_are_too_short_still_give_the_optimum(monkeypatch):
    monkeypatch.setattr(groups, "LISTED_VALUES", 1)
    assert compare((19, 19)) == 4


def test_a_code_with_no_such_structure_has_no_groups():
    rng = np.random.default_rng(0)
    found = gf2.solve(rng.integers(0, 2, (370, 400)), np.zeros(370, int))
    (code,) = codes_of(found.generators(), rng.integers(0, 2, 400, np.uint8), np.ones(400, int), NEVER)
    assert groups.low_rank_groups(code, 20, NEVER) == []


@pytest.mark.slow
def test_every_board_that_can_be_weighed_in_full(no_fallback, monkeypatch):
    monkeypatch.setattr(groups, "BUCKET_BITS", 9)
    with pinned("compiled"):
        assert sum(compare(shape) for shape in shapes(range(10, 66), range(14, 29)) if shape[0] <= shape[1]) > 100


@pytest.mark.slow
def test_large_groups_give_one_answer_in_any_tier_on_any_number_of_cores(monkeypatch):
    found, answers = gf2.solve(Stencil((47, 95), CROSS), np.ones(47 * 95, int)), set()
    for tier, cores, bucket_bits in [("plain", 1, 24), ("compiled", 3, 24), ("compiled", 2, 16)]:
        monkeypatch.setattr(walsh, "cores", lambda cores=cores: cores)
        monkeypatch.setattr(groups, "BUCKET_BITS", bucket_bits)
        with pinned(tier):
            *_, (x, proven) = gf2.lightest(found, np.ones(47 * 95, int), prove=True)
        answers.add((x.tobytes() if bucket_bits == 24 else None, int(x.sum()), proven))
    assert [each[1:] for each in answers] == [(1955, True)] * 2
