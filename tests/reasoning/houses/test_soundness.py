"""Every finding on random pencil marks follows from just the rules and the candidates that it names, by brute force."""

from collections import Counter
from functools import partial
from itertools import accumulate, combinations, islice, product
from math import prod
from random import Random

import pytest

import puzzlekit as pk
from puzzlekit.reasoning.grading import reasoner_of
from puzzlekit.reasoning.houses.finders import house_finders
from puzzlekit.reasoning.state import State
from puzzlekit.reasoning.wording import Wording

N = 6
ROWS = [list(range(row * N, row * N + N)) for row in range(N)]
COLUMNS = [list(range(col, N * N, N)) for col in range(N)]
BOXES = [[(top + r) * N + left + c for r in range(2) for c in range(3)] for top in (0, 2, 4) for left in (0, 3)]


def differ(values):
    return len(set(values)) == len(values)


class Board:
    """A model, and each of its rules again as cells and a plain test of their values."""

    def __init__(self, random, least):
        self.random, self.values = random, range(least, least + N)
        digits = random.sample(self.values, N)
        rows = [2 * band + row for band in random.sample(range(3), 3) for row in random.sample(range(2), 2)]
        cols = [3 * stack + col for stack in random.sample(range(2), 2) for col in random.sample(range(3), 3)]
        self.solution = [digits[(3 * row + row // 2 + col) % N] for row, col in product(rows, cols)]
        self.model, self.rules = pk.Model(), []
        self.cells = self.model.answer("cells", (N, N), self.values).ravel()

    def add(self, cells, condition, holds):
        self.model.rule(f"rule {len(self.rules)} holds", condition)
        self.rules.append((cells, holds))

    def houses(self, groups):
        for cells in groups:
            self.add(cells, pk.all_different(self.cells[cells]), differ)

    def pairs(self, groups):
        for one, other in sorted({pair for cells in groups for pair in combinations(cells, 2)}):
            self.add([one, other], self.cells[one] != self.cells[other], differ)

    def total(self, cells, distinct):
        total, terms = sum(self.solution[cell] for cell in cells), self.cells[cells]
        condition = pk.distinct_sum(terms, total) if distinct else terms.sum() == total
        self.add(cells, condition, lambda values: sum(values) == total and (differ(values) or not distinct))

    def cages(self):
        areas = pk.Grid(N, N).random_cages(pk.Chance(self.random.random()), (2, 2, 3, 4))
        return [[row * N + col for row, col in area] for area in areas]


def sudoku(board):
    board.houses(ROWS + COLUMNS + BOXES)


def in_pairs(board):
    board.houses(ROWS)
    board.pairs(COLUMNS + BOXES)


def killer(board):
    sudoku(board)
    for cells in board.cages():
        board.total(cells, distinct=differ([board.solution[cell] for cell in cells]))


def kenken(board):
    board.houses(ROWS + COLUMNS)
    for cells in board.cages():
        target = prod(board.solution[cell] for cell in cells)
        rows = [row for row in product(board.values, repeat=len(cells)) if prod(row) == target]
        board.add(cells, pk.table(board.cells[cells], rows), partial(lambda t, values: prod(values) == t, target))


def kakuro(board):
    for line in ROWS + COLUMNS:
        cut = board.random.choice([2, 3, 3, 4])
        board.total(line[:cut], distinct=True)
        board.total(line[cut:], distinct=True)


def skyscrapers(board):
    def seen(values):
        return len(set(accumulate(values, max)))

    board.houses(ROWS + COLUMNS)
    moves = {
        ((tallest, count), height): (max(tallest, height), count + (height > tallest))
        for tallest, count, height in product([-99, *board.values], range(N), board.values)
    }
    for line in ROWS[:3] + COLUMNS[:3]:
        clue = seen([board.solution[cell] for cell in line])
        condition = pk.automaton(board.cells[line], moves, (-99, 0), [(board.values[-1], clue)])
        board.add(line, condition, partial(lambda c, values: seen(values) == c, clue))


def can_hold(rules, domains, first):
    """Search the cells of the rules, those in `first` before the rest. Only an all-different is tested half full."""
    cells = {cell for scope, _ in rules for cell in scope}
    on = {cell: [rule for rule in rules if cell in rule[0]] for cell in cells}

    def fits(values, cell):
        known = (([values[each] for each in scope if each in values], scope, holds) for scope, holds in on[cell])
        return all(holds(held) for held, scope, holds in known if holds is differ or len(held) == len(scope))

    def search(values):
        choices = {cell: [v for v in domains[cell] if fits(values | {cell: v}, cell)] for cell in cells - set(values)}
        if not choices:
            return True
        for scope, holds in rules:
            left = [choices[cell] for cell in scope if cell in choices]
            if holds is differ and len(set().union(*left)) < len(left):
                return False
        cell = min(choices, key=lambda each: (len(choices[each]) > 1, each not in first, len(choices[each]), each))
        return any(search(values | {cell: value}) for value in choices[cell])

    return all(domains.values()) and search({})


def check(kind, seed, each):
    """Return the techniques of the findings that were checked."""
    random = Random(seed)
    kind(board := Board(random, least=random.choice([1, 1, 0, -2, 100])))
    placed = {cell: board.solution[cell] for cell in random.sample(range(N * N), random.choice([6, 10, 14]))}
    state = State(reasoner_of(board.model), placed)
    state.strike_placed()
    share = random.choice([0.1, 0.3, 0.45])
    wrong = [(cell, value) for cell in range(N * N) for value in board.values if value != board.solution[cell]]
    for cell, value in wrong:
        if random.random() < share and len(state.values(cell)) > 2:
            state.remove([(cell, value)])
    placed |= {cell: state.value(cell) for cell in range(N * N) if state.is_fixed(cell)}
    wording, checked = Wording(None, board.model, board.model._blocks[0].place), []
    for finder in house_finders(state.reasoner).values():
        for finding in islice(finder(state), each):
            text = finding.words(wording, "")
            assert len(text.split()) <= 85, text
            assert all(value in state.values(cell) for cell, value in (*finding.removed, *finding.candidates)), text
            assert all(value not in state.values(cell) for cell, value in finding.absent), text
            assert all(board.solution[cell] != value for cell, value in finding.removed), text
            assert all(board.solution[cell] == value for cell, value in finding.placed), text
            domains = {cell: [v for v in board.values if (cell, v) not in finding.absent] for cell in range(N * N)}
            domains |= {cell: [value] for cell, value in placed.items() if cell not in dict(finding.placed)}
            denials = [{cell: [value]} for cell, value in finding.removed[:2]]
            denials += [{cell: [v for v in domains[cell] if v != value]} for cell, value in finding.placed]
            assert denials
            if finding.technique != "implied-sum" or len(finding.members) < 7:  # brute force is too slow past that
                rules = [board.rules[member] for member in finding.members]
                assert not any(can_hold(rules, domains | denial, finding.involved) for denial in denials), text
                checked.append(finding.technique)
    return checked


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (sudoku, "locked-candidates hidden-pair x-wing xy-wing w-wing wxyz-wing alternating-chain"),
        (in_pairs, "hidden-single locked-candidates naked-pair x-chain"),
        (killer, "cage-combination locked-combination implied-sum"),
        (kenken, "cage-combination locked-combination"),
        (kakuro, "cage-combination"),
        (skyscrapers, "line-combination"),
    ],
)
@pytest.mark.slow
def test_a_finding_follows_from_what_it_names(kind, expected):
    checked = Counter(name for seed in range(3) for name in check(kind, seed, each=1))
    assert set(expected.split()) <= set(checked)
