from itertools import product

import pytest

import puzzlekit
from puzzlekit_plugins.shading.binairo import Binairo


def good(line):
    text = "".join(map(str, line))
    return 2 * sum(line) == len(line) and "000" not in text and "111" not in text


@pytest.mark.parametrize("distinct", [False, True])
@pytest.mark.parametrize("text", ["../..", "..../..../..../....", "....../......", "1...../..0.../....../.....1"])
def test_solutions_are_those_of_a_brute_force(text, distinct, solved):
    puzzle = puzzlekit.load("binairo", text, distinct=distinct)

    def passes(rows):
        cols = list(zip(*rows, strict=True))
        different = len(set(rows)) == len(rows) and len(set(cols)) == len(cols)
        return all(rows[r][c] == v for (r, c), v in puzzle.givens) and all(map(good, cols)) and different >= distinct

    boards = product(filter(good, product((0, 1), repeat=puzzle.cols)), repeat=puzzle.rows)
    assert solved(puzzle) == [sum(rows, ()) for rows in boards if passes(rows)]


def test_distinct_lines_are_asked_for_in_text_or_in_a_game_id():
    assert Binairo.read("distinct: yes\nx./.o") == puzzlekit.load("binairo", "2x2u:Aca") != Binairo.read("1./.0")


def test_broken_rules_are_named():
    broken = puzzlekit.check(Binairo(2, 4, (), distinct=True), answer="1110/....").broken
    assert broken[0].startswith("row 1 has as many 0s as 1s")
    assert broken[1:] == ["r1c1, r1c2 and r1c3 are not all alike"]
