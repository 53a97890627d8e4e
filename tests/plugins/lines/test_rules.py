"""Masyu, Yajilin, Numberlink and Slant: every solution of small boards, against a plain reading of their rules."""

from itertools import product

import numpy as np
import pytest

import puzzlekit
from puzzlekit import Chance, Grid, check, convert, load
from puzzlekit.fields import Arrow
from puzzlekit_plugins.lines.masyu import Masyu
from puzzlekit_plugins.lines.yajilin import Yajilin
from puzzlekit_plugins.objects.slant import Slant

WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def loops(grid):
    """Every loop, as its cells in order from the least."""
    found, walks = [], [[cell] for cell in grid]
    while walks:
        walk = walks.pop()
        if len(walk) > 3 and walk[0] in grid.beside(walk[-1]) and walk[1] < walk[-1]:
            found.append(walk)
        walks += [[*walk, to] for to in grid.beside(walk[-1]) if to > walk[0] and to not in walk]
    return found


GRID = Grid(4, 4)
LOOPS = loops(GRID)


def flat(loop):
    steps = {frozenset(step) for step in zip(loop, [*loop[1:], loop[0]], strict=True)}
    return tuple(int(frozenset(pair) in steps) for pair in GRID.pairs())


def solved(puzzle):
    return sorted(tuple(np.concatenate([*map(np.ravel, one.values())]).tolist()) for one in puzzlekit.solutions(puzzle))


@pytest.mark.parametrize("seed", range(12))
def test_masyu(seed):
    chance = Chance(seed)
    circles = [(cell, chance.pick(["white", "black"])) for cell in chance.shuffled(GRID)[: 1 + seed % 2]]

    def passes(loop, cell, colour):
        def turns(at):
            (a, b), (c, d) = loop[(at - 1) % len(loop)], loop[(at + 1) % len(loop)]
            return a != c and b != d

        before, here, after = (turns(loop.index(cell) + step) for step in (-1, 0, 1))
        return (not here and (before or after)) if colour == "white" else (here and not before and not after)

    right = [loop for loop in LOOPS if all(cell in loop and passes(loop, cell, colour) for cell, colour in circles)]
    assert solved(Masyu(4, 4, circles)) == sorted(map(flat, right))


@pytest.mark.parametrize("seed", range(12))
def test_yajilin(seed):
    chance = Chance(seed)
    greys = chance.shuffled(GRID)[: 1 + seed % 2]
    way, number, right = chance.pick(list(WAYS)), chance.pick([0, 0, 1]), []
    for loop in LOOPS:
        shaded = set(GRID) - {*loop, *greys}
        seen = sum(tuple(greys[0] + steps * np.array(WAYS[way])) in shaded for steps in range(4))
        if seen == number and set(greys).isdisjoint(loop) and not any(shaded >= set(pair) for pair in GRID.pairs()):
            right.append((*flat(loop), *(int(cell in shaded) for cell in GRID)))
    assert solved(Yajilin(4, 4, greys, [(greys[0], Arrow(way, number))])) == sorted(right)


@pytest.mark.parametrize("clues", [{}, {(1, 1): 2}, {(0, 1): 1, (2, 2): 3}, {(0, 0): 0, (1, 2): "?"}, {(3, 3): 2}])
def test_slant(clues):
    right = []
    for slashes in product((0, 1), repeat=9):
        lines = [((r, c + s), (r + 1, c + 1 - s)) for (r, c), s in zip(Grid(3, 3), slashes, strict=True)]
        trees = [{corner} for corner in Grid(4, 4)]
        for line in lines:
            met = [tree for tree in trees if not tree.isdisjoint(line)]
            trees = [tree for tree in trees if tree not in met] + [set().union(*met)]
        if len(trees) == 16 - 9 and all(n in ("?", sum(at in line for line in lines)) for at, n in clues.items()):
            right.append(slashes)
    assert solved(Slant(3, 3, clues.items())) == right


@pytest.mark.parametrize(
    ("kind", "text", "count"),
    [
        ("yajilin", ". ? .", 1),  # no line at all
        ("yajilin", ". . ?", 0),
        ("yajilin", ". . 0/. . ?", 0),  # a number with no arrow
        ("yajilin", ". . ?</. . ?", 1),
        ("yajilin", ". . 20</. . ?", 0),
        ("masyu", "w./..", 0),
        ("numberlink", "../..", 0),
        ("numberlink", "1./..", 0),
        ("numberlink", "11/11", 2),
        ("numberlink", "?1/?1", 1),
        ("numberlink", "?1", 0),
    ],
)
def test_unusual_boards_are_counted_and_survive_a_link(kind, text, count):
    puzzle = load(kind, text)
    assert puzzlekit.count(puzzle).count == count
    assert load(kind, convert(puzzle, "puzzlink")) == load(kind, convert(puzzle, "json")) == puzzle


def test_the_arrows_of_a_link():
    puzzle = load("yajilin", "https://puzz.link/p?yajilin/b/6/1/1f71f-412c0.3.a")
    assert puzzle.write().split() == ["15^", "31v", "300>", "?", "?<", "."]


@pytest.mark.parametrize(("link", "plain", "flagged"), [("masyu/f/4/4/", 213, 6), ("yajilin/o/3/3/", 5, 4)])
def test_a_flag_adds_its_rule(link, plain, flagged):
    puzzle = load(f"https://puzz.link/p?{link}")
    assert load(convert(puzzle, "puzzlink")) == puzzle
    assert puzzlekit.count(puzzle).count == flagged
    assert puzzlekit.count(type(puzzle)(puzzle.rows, puzzle.cols)).count == plain


@pytest.mark.parametrize(
    ("kind", "text", "answer"),
    [
        ("masyu", "bw./.../...", "b-w-o\n|   |\no o-o\n| |\no-o o"),
        ("masyu", "bw./.../...", "+-+-+\n|   |\n+ +-+\n| |\n+-+ +"),
        ("yajilin", ". . ./. . 1^", "o-o #\n| |\no-o 1"),
        ("numberlink", "1.1/2.2", "1-o-1\n\n2-o-2"),
        ("numberlink", "?.?/2.2", "?-o-?\n\n2-o-2"),
        ("numberlink", "1.1/...", "o-o-o\n\no o o"),
        ("slant", "0../...", "/\\"),
    ],
)
def test_a_typed_answer(kind, text, answer):
    assert check(load(kind, text), answer=answer).status == "correct"
