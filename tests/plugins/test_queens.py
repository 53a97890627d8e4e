import itertools
import json

import pytest

from puzzlekit import InputError, check, convert, count, load, solutions


def test_the_solutions_are_those_of_brute_force():
    def safe(columns):
        return all(abs(columns[a] - columns[b]) != b - a for a, b in itertools.combinations(range(7), 2))

    found = sorted(tuple(each["columns"].tolist()) for each in solutions(load("queens", n=7)))
    assert found == list(filter(safe, itertools.permutations(range(7))))


def test_counts(tier):
    assert [count(load("queens", n=n)).count for n in range(1, 9)] == [1, 0, 0, 2, 10, 4, 40, 92]  # OEIS A000170


def test_placed_queens_read_back_and_narrow_it_down():
    puzzle = load("queens", ".q../..../..../....")
    assert load("queens", convert(puzzle)) == puzzle
    assert check(puzzle).solution["columns"].tolist() == [1, 3, 0, 2]
    assert check(puzzle, answer=".Q../...Q/Q.../..Q.").status == "correct"
    assert "the queen of row 1, the queen of row 3" in check(puzzle, answer=".Q../..../.Q../....").broken[0]
    with pytest.raises(InputError, match="row 1 already has a queen"):
        load("queens", "QQ/..")


@pytest.mark.parametrize(("givens", "says"), [([[0, 4]], "r1c5 is off the board"), ([[1, 0], [1, 2]], "row 2 has two")])
def test_stored_queens_are_checked(givens, says):
    stored = {"format": "puzzlekit", "version": 1, "puzzle": "queens", "data": {"n": 4, "givens": givens}}
    with pytest.raises(InputError, match=says):
        load("queens", json.dumps(stored))
