from collections import Counter
from itertools import combinations

import pytest

import puzzlekit
from puzzlekit_plugins.objects.star_battle import StarBattle


@pytest.mark.parametrize(
    ("text", "stars"),
    [
        ("A", 1),
        ("AB/AB", 1),
        ("AABB/AABB/CCDD/CCDD", 1),
        ("AAABB/CADBB/CDDDB/CCEDB/EEEEE", 1),
        ("/".join(["ABCDEFGH"] * 8), 2),
    ],
)
def test_solutions_are_those_of_a_brute_force(text, stars, solved):
    names = text.split("/")
    n, placings = len(names), [[]]
    for r in range(n):
        rows = [[(r, c) for c in cols] for cols in combinations(range(n), stars)]
        placings = [
            placed + row
            for placed in placings
            for row in rows
            if all(max(abs(a - c), abs(b - d)) > 1 for (a, b), (c, d) in combinations(placed[-stars:] + row, 2))
            and max(Counter(c for _, c in placed + row).values()) <= stars
        ]
    kept = [placed for placed in placings if set(Counter(names[r][c] for r, c in placed).values()) == {stars}]
    expected = sorted(tuple(int(divmod(cell, n) in placed) for cell in range(n * n)) for placed in kept)
    assert solved(puzzlekit.load("star-battle", text, stars=stars)) == expected


def test_regions_are_equal_however_they_are_labelled():
    assert StarBattle(2, ((7, 7), (3, 3))) == StarBattle.read("stars: 1\nbb\naa")


def test_a_region_in_two_pieces_is_refused():
    with pytest.raises(puzzlekit.InputError, match="r2c1 is in more than one piece"):
        StarBattle(2, ((0, 1), (1, 0)))
