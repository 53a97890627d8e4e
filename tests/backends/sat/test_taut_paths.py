"""The search among taut paths lists the same solutions as backtracking, which knows nothing of them."""

import pytest

import puzzlekit
from puzzlekit import Chance, Grid
from puzzlekit.backends.sat.taut_paths import Board
from puzzlekit.model.lowering.rules import lower
from puzzlekit.puzzle.declaring import model_of
from puzzlekit_plugins.lines.numberlink import Numberlink


def listed(puzzle, backend):
    return sorted(str(each["horizontal"]) + str(each["vertical"]) for each in puzzlekit.solutions(puzzle, backend))


@pytest.mark.slow
def test_all_solutions_are_those_of_backtracking():
    counts = set()
    for seed in range(40):
        chance = Chance(seed)
        cells = chance.shuffled(Grid(3, 4))[: chance.pick([2, 4, 6])]
        scattered = Numberlink(3, 4, [(cell, 1 + at // 2 % 2) for at, cell in enumerate(cells)])
        puzzle = (seed % 2 and Numberlink.propose(chance, rows=5, cols=4, difficulty="easy")) or scattered
        assert Board.of(lower(model_of(puzzle)))
        found = listed(puzzle, "sat")
        assert found == listed(puzzle, "backtracking")
        counts.add(min(len(found), 2))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("first", [True, False])
def test_a_further_rule_turns_it_off(first):
    class Detour(Numberlink):
        def rules(self, model, lines):
            if not first:
                super().rules(model, lines)
            model.rule("the middle is visited", lines.visited[1, 1])
            if first:
                super().rules(model, lines)

    assert puzzlekit.count(Detour.read("11/.."), "sat").count == 1


@pytest.mark.parametrize(
    ("text", "count"), [("1.1/2.2", 1), ("11./22.", 1), ("11/..", 2), ("1./.1", 2), ("11.22/33.44", 1)]
)
def test_an_empty_cell_gives_more_solutions_only_where_a_line_can_use_it(text, count):
    puzzle = Numberlink.read(text)
    assert listed(puzzle, "sat") == listed(puzzle, "backtracking")
    assert len(listed(puzzle, "sat")) == count
