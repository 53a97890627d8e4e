"""Each search of a code on its own, against weighing every word directly."""

import numpy as np
import pytest

from puzzlekit.deadline import NEVER
from puzzlekit.kernels import pinned
from puzzlekit.linalg.gf2 import information_sets, walsh, walsh_kernel
from puzzlekit.linalg.gf2.codes import Code


def random_code(seed, dimension, length, heaviest, noise=0.5):
    rng = np.random.default_rng(seed)
    unit = np.eye(dimension, dtype=np.uint8)
    generator = np.hstack([unit, rng.integers(0, 2, (dimension, length - dimension), np.uint8)])
    target = (rng.integers(0, 2, dimension) @ generator + (rng.random(length) < noise)) % 2
    return Code(
        generator, target.astype(np.uint8), rng.integers(1, heaviest + 1, length), unit, unit, np.arange(length)
    )


def every_cost(code):
    choices = np.arange(1 << code.dimension)[:, None] >> np.arange(code.dimension) & 1
    return (choices @ code.generator % 2 ^ code.target) @ code.weights


@pytest.mark.parametrize(
    ("transform", "dtype"), [(walsh_kernel.narrow_transform, np.int16), (walsh_kernel.wide_transform, np.int64)]
)
def test_the_kernels_score_every_word_of_a_block(tier, transform, dtype):
    code, table = random_code(0, 14, 30, 1000), np.ones((16, walsh_kernel.LANES), dtype)
    transform.prepare()
    transform(walsh.Spectrum(code.generator, code.amplitudes).terms, walsh.hadamard(dtype), table, 3)
    assert table.ravel().tolist() == (code.weights.sum() - 2 * every_cost(code))[3 << 12 :].tolist()


@pytest.mark.parametrize("heaviest", [1, 10**6])
def test_ties_fall_the_same_way_in_any_tier_on_any_number_of_cores(heaviest, monkeypatch):
    found = set()
    for tier, cores in [("plain", 1), ("compiled", 1), ("compiled", 3)]:
        monkeypatch.setattr(walsh, "cores", lambda cores=cores: cores)
        code = random_code(1, 23, 60, heaviest)
        with pinned(tier):
            list(walsh.weigh_all(code, NEVER))
        assert code.cost == code.weights @ code.errors(code.best)
        found.add((code.cost, code.best.tobytes()))
    other = random_code(1, 23, 60, heaviest)
    list(information_sets.brouwer_zimmermann(other, NEVER))
    assert [cost for cost, _ in found] == [other.cost]


@pytest.mark.parametrize("pair_words", [0, 1 << 19])
def test_the_bound_never_ends_early(pair_words, monkeypatch):
    monkeypatch.setattr(information_sets, "PAIR_WORDS", pair_words)
    for seed in range(60):
        code = random_code(seed, 9, 12 + seed, 1 + seed % 4, noise=0.2 + seed % 3 * 0.15)
        list(information_sets.brouwer_zimmermann(code, NEVER))
        assert code.cost == every_cost(code).min() == code.weights @ code.errors(code.best)
