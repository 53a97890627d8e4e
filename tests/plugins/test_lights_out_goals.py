"""Boards that may end in any one state, and states that are numbered from 1."""

from itertools import product

import numpy as np
import pytest

from puzzlekit import InputError, convert, count, explain, generate, hint, load, solutions, solve
from puzzlekit.render import text
from puzzlekit.tasks.viewing import scenes_of
from puzzlekit_plugins.classics.lights_out import LightsOut, goals


def cross(puzzle):
    """The cells that have a light, and what each press adds to each of them."""
    cells = [cell for cell in np.ndindex(puzzle.shape) if cell not in puzzle.holes]
    return tuple(zip(*cells, strict=True)), np.array(
        [[abs(np.subtract(a, b)).sum() <= 1 for a in cells] for b in cells], int
    )


def ends_alike(puzzle, presses):
    cells, effects = cross(puzzle)
    return len(set((puzzle.lights[cells] + effects @ presses[cells]) % puzzle.mod)) == 1


@pytest.mark.parametrize(
    ("shape", "mod"), [((1, 1), 3), ((1, 3), 4), ((1, 5), 3), ((2, 3), 2), ((2, 3), 4), ((2, 2), 6)]
)
@pytest.mark.parametrize("holes", [(), ((0, 0),)])
def test_any_one_state_agrees_with_brute_force(shape, mod, holes):
    rng, holes = np.random.default_rng(0), holes if shape != (1, 1) else ()
    for _ in range(6):
        lights = rng.integers(0, mod, shape)
        lights[0, 0] *= not holes
        puzzle = LightsOut(lights, mod, holes=holes, target="same")
        cells, effects = cross(puzzle)
        tried = np.array(list(product(range(mod), repeat=len(effects))))
        expected = tried[np.ptp((lights[cells] + tried @ effects) % mod, axis=1) == 0].tolist()
        assert sorted(each["presses"][cells].tolist() for each in solutions(puzzle)) == expected
        best = solve(puzzle, best=True)
        assert (count(puzzle).count, best.objective) == (len(expected), min(map(sum, expected), default=None))
        if not expected:
            weights = goals.light_weights(puzzle, best.certificate)[cells]
            assert not (effects @ weights % mod).any()
            assert (weights.sum() % mod, bool(weights @ lights[cells] % mod)) == (0, True)
            assert "in one state" in " ".join(hint(puzzle).conflict)


@pytest.mark.parametrize("backend", ["sat", "backtracking"])
def test_other_backends_count_alike(backend):
    assert count(load("lights-out", "0012", mod=3, target="same"), backend).count == 3


def test_a_large_board_takes_the_better_of_dark_and_lit():
    lights = generate("lights-out", n=39, seed=1).puzzle.lights
    either = [solve(LightsOut(board), best=True).objective for board in (lights, 1 - lights)]
    found = solve(LightsOut(lights, target="same"))
    assert (found.objective, found.optimal, found.count) == (min(either), True, 2**33)


@pytest.mark.parametrize("seed", range(5))
def test_a_generated_board_is_not_finished_and_its_explanation_finishes_it(seed):
    puzzle = generate("lights-out", rows=1, cols=4, mod=4, target="same", from_one=True, seed=seed).puzzle
    presses = np.zeros(puzzle.shape, int)
    assert not ends_alike(puzzle, presses)
    for fact in (fact for step in explain(puzzle).steps for fact in step.facts):
        presses[fact.index] = fact.value
    assert ends_alike(puzzle, presses)


@pytest.mark.parametrize(
    "written",
    ["mod: 4\nfrom-one: yes\n14~\ntarget: same", "mod: 10\nfrom-one: yes\n10 1\ntarget:\n2 10", "01\n10\ntarget: same"],
)
@pytest.mark.parametrize("form", ["text", "json"])
def test_what_is_written_reads_back(written, form):
    puzzle = load("lights-out", written)
    assert load("lights-out", convert(puzzle, form)) == puzzle


def test_states_from_one_are_typed_and_shown_so():
    puzzle = load("lights-out", "114", mod=4, from_one=True, target="444")
    assert (puzzle.lights.tolist(), puzzle.target.tolist()) == ([[0, 0, 3]], [[3, 3, 3]])
    shown = text(*scenes_of(solve(puzzle)))
    assert "1  1  4" in shown
    assert "Target: 444" in shown
    with pytest.raises(InputError, match="1 to 4"):
        load("lights-out", "014", mod=4, from_one=True)
    with pytest.raises(InputError, match="from-one"):
        load("lights-out", "114", mod=4)
