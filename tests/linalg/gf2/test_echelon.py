import numpy as np
import pytest

from puzzlekit.deadline import NEVER
from puzzlekit.linalg.gf2 import bits, echelon, four_russians


@pytest.mark.parametrize(("height", "width", "rank"), [(70, 70, 70), (90, 1100, 40), (20, 1400, 20), (150, 64, 64)])
def test_both_routes_give_the_reduced_form_that_a_matrix_was_made_from(tier, height, width, rank, monkeypatch):
    monkeypatch.setattr(echelon, "BLOCK_WORDS", 8)
    four_russians.plan_step.prepare()
    four_russians.apply_step.prepare()
    rng = np.random.default_rng(0)
    pivots = np.sort(rng.choice(width, rank, replace=False))
    reduced = rng.integers(0, 2, (rank, width)) * (np.arange(width) > pivots[:, None])
    reduced[:, pivots] = np.eye(rank)
    mixing = np.tril(rng.integers(0, 2, (height, rank)), -1) + np.eye(height, rank, dtype=int)
    matrix = bits.pack(rng.permutation(mixing @ reduced))
    for route in (echelon.by_four_russians, echelon.by_integers):
        rows, found = route(matrix, NEVER)
        assert found.tolist() == pivots.tolist()
        assert (bits.unpack(rows, width) == reduced).all()


@pytest.mark.parametrize("shape", [(0, 5), (5, 0), (1, 1), (64, 64), (65, 130), (700, 3)])
def test_transposing_packed_bits(shape, monkeypatch):
    monkeypatch.setattr(bits, "CHUNK", 600)
    matrix = np.random.default_rng(0).integers(-4, 4, shape)
    assert np.array_equal(bits.unpack(bits.transpose(bits.pack(matrix), shape[1]), shape[0]), matrix.T % 2)
