"""Plain CP-SAT models of four pencil puzzles, as a user of OR-Tools would write them. Each says if it is unique."""

from collections import defaultdict
from itertools import product
from typing import Any

from ortools.sat.python import cp_model

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def slitherlink(puzzle: Any) -> str:
    """A circuit through the dots, in which a dot that is left out has an arc to itself."""
    model = cp_model.CpModel()
    dots = {dot: node for node, dot in enumerate(product(range(puzzle.rows + 1), range(puzzle.cols + 1)))}
    arcs, lines = [(node, node, model.new_bool_var("")) for node in dots.values()], {}
    for (row, col), (down, right) in product(dots, STEPS[:2]):
        if (end := (row + down, col + right)) in dots:
            line, forth, back = (model.new_bool_var("") for _ in range(3))
            model.add(forth + back == line)
            arcs += [(dots[row, col], dots[end], forth), (dots[end], dots[row, col], back)]
            lines[row, col, down] = line
    model.add_circuit(arcs)
    model.add_bool_or(list(lines.values()))
    for (row, col), number in puzzle.clues:
        model.add(lines[row, col, 0] + lines[row + 1, col, 0] + lines[row, col, 1] + lines[row, col + 1, 1] == number)
    return _status(model, list(lines.values()))


def nonogram(puzzle: Any) -> str:
    """An automaton for each line."""
    model = cp_model.CpModel()
    rows = [[model.new_bool_var("") for _ in range(puzzle.cols)] for _ in range(puzzle.rows)]
    for line, clue in zip([*rows, *zip(*rows, strict=True)], puzzle.row_clues + puzzle.col_clues, strict=True):
        tightest = [0, *(cell for length in clue for cell in [1] * length + [0])]
        moves = [(state, cell, state + 1) for state, cell in enumerate(tightest[1:])]
        moves += [(state, 0, state) for state, cell in enumerate(tightest) if not cell]
        model.add_automaton(list(line), 0, range(len(tightest))[-2:], moves)
    return _status(model, [cell for row in rows for cell in row])


def hitori(puzzle: Any) -> str:
    """Every unshaded cell but a root has an unshaded neighbour of lower rank."""
    model = cp_model.CpModel()
    shaded = {cell: model.new_bool_var("") for cell in product(range(puzzle.rows), range(puzzle.cols))}
    rank = {cell: model.new_int_var(0, len(shaded), "") for cell in shaded}
    twins = defaultdict(list)
    for (row, col), cell in shaded.items():
        twins["row", row, puzzle.numbers[row][col]].append(~cell)
        twins["column", col, puzzle.numbers[row][col]].append(~cell)
        # The root is the first cell, or the second if the first is shaded.
        excuses = [cell, shaded[0, 0]] if (row, col) == (0, 1) else [cell]
        for other in ((row + down, col + right) for down, right in STEPS):
            if other in shaded:
                model.add_bool_or(~cell, ~shaded[other])
                excuses.append(parent := model.new_bool_var(""))
                model.add_implication(parent, ~shaded[other])
                model.add(rank[other] < rank[row, col]).only_enforce_if(parent)
        if row or col:
            model.add_bool_or(excuses)
    for group in twins.values():
        model.add_at_most_one(group)
    return _status(model, list(shaded.values()))


def akari(puzzle: Any) -> str:
    model, walls = cp_model.CpModel(), set(puzzle.walls)
    cells = product(range(puzzle.rows), range(puzzle.cols))
    bulbs = {cell: model.new_bool_var("") for cell in cells if cell not in walls}

    def ray(row: int, col: int, down: int, right: int) -> list[Any]:
        seen = []
        while (row := row + down, col := col + right) in bulbs:
            seen.append(bulbs[row, col])
        return seen

    for (row, col), bulb in bulbs.items():
        rays = [ray(row, col, *step) for step in STEPS]
        model.add_bool_or([bulb, *(seen for way in rays for seen in way)])
        for ahead, behind in zip(rays[:2], rays[2:], strict=True):
            if not behind:
                model.add_at_most_one([bulb, *ahead])
    for (row, col), number in puzzle.clues:
        model.add(sum(bulbs.get((row + down, col + right), 0) for down, right in STEPS) == number)
    return _status(model, list(bulbs.values()))


def _status(model: cp_model.CpModel, answer: list[Any]) -> str:
    """Solve, rule that answer out, and solve again."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    if solver.solve(model) == cp_model.INFEASIBLE:
        return "unsolvable"
    model.add_bool_or([~cell if solver.value(cell) else cell for cell in answer])
    return "unique" if solver.solve(model) == cp_model.INFEASIBLE else "multiple"
