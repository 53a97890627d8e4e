from collections import Counter
from itertools import permutations

import pytest

import puzzlekit
from puzzlekit import Chance, Model, ModelError, Undecided, all_different
from puzzlekit.deadline import Deadline
from puzzlekit.generating import sampling


def test_the_stream_is_pinned():
    chance = Chance(1)
    assert (chance.pick(range(1000)), "".join(chance.shuffled("abcdef")), chance.pick("xyz", [1, 5, 2])) == (
        478,
        "feabdc",
        "y",
    )


def test_picks_follow_their_weights():
    chance = Chance(2)
    counts = Counter(chance.pick("abcd", [1, 0, 3, 0]) for _ in range(2000))
    assert counts.keys() == {"a", "c"}
    assert 420 < counts["a"] < 580
    with pytest.raises(ModelError, match="at least one"):
        chance.pick([])


def test_a_hook_that_only_draws_is_stopped():
    with pytest.raises(Undecided):
        Chance(1, Deadline(0)).fraction()


def test_every_solution_can_be_drawn():
    model, chance = Model(), Chance(3)
    order = model.answer("order", 4, range(4), given={0: 2})
    model.rule("they differ", all_different(order))
    drawn = {tuple(chance.solution(model)["order"].tolist()) for _ in range(60)}
    assert drawn == {each for each in permutations(range(4)) if each[0] == 2}


def test_wide_domains_are_drawn_from():
    model, chance = Model(), Chance(4)
    parts = model.answer("parts", 2, range(10**9))
    model.rule("they add up", parts.sum() == 10**9)
    assert len({int(chance.solution(model)["parts"][0]) for _ in range(5)}) == 5


def test_no_solution():
    assert Chance(1).solution(puzzlekit.load("queens", n=3)) is None


def test_clauses_finish_what_search_cannot(monkeypatch):
    monkeypatch.setattr(sampling, "SEARCH_STEPS", 1)
    monkeypatch.setattr(sampling, "_guesses", lambda *_: [(0, 0)])  # no solution starts in a corner
    columns = Chance(1).solution(puzzlekit.load("queens", n=6))["columns"].tolist()
    assert columns in ([1, 3, 5, 0, 2, 4], [2, 5, 1, 4, 0, 3], [3, 0, 4, 1, 5, 2], [4, 2, 0, 5, 3, 1])
