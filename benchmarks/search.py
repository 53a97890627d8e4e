"""The backtracking backend beside CP-SAT and a loop in C."""

import ctypes
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from ortools.sat.python import cp_model

import puzzlekit
from benchmarks.timing import Figure, corpus, seconds
from puzzlekit.backends.backtracking import Backtracking
from puzzlekit.kernels import pinned
from puzzlekit.model.lowering.rules import lower
from puzzlekit.puzzle.declaring import model_of

REPEATS = 200
FILL_IN_C = """
static int d[9];
static int place(int at, int unused) {
    int found = 0;
    for (int digit = 1; digit <= 9; digit++) {
        if (!(unused >> digit & 1)) continue;
        d[at] = digit;
        if (at == 4 && (10 * d[0] + d[1]) * d[2] != 10 * d[3] + d[4]) continue;
        if (at == 8) found += 10 * (d[3] + d[5]) + d[4] + d[6] == 10 * d[7] + d[8];
        else found += place(at + 1, unused ^ 1 << digit);
    }
    return found;
}
int fill_in(int repeats) {
    int found = 0;
    while (repeats--) found += place(0, 0x3fe);
    return found;
}
"""


def measure() -> Iterator[Figure]:
    with pinned("compiled"):
        assert queens(11) == 2680
        ours, theirs = seconds(lambda: queens(11)), seconds(lambda: queens_directly(11), repeat=1, warm_up=False)
        yield Figure("count 11 queens", ours, "CP-SAT", theirs, 1 / 100)
        if shutil.which("gcc"):
            yield Figure("the search alone on the fill-in", fill_in_search(), "a C loop", fill_in_loop(), 2)
        if folder := corpus():
            lines = (folder / "sudoku" / "17-clue.txt").read_text().splitlines()
            boards = [line[:81].replace(".", "0") for line in lines if not line.startswith("#")]
            grids = np.array([list(map(int, board)) for board in boards])
            theirs = seconds(lambda: [sudoku_directly(grid) for grid in grids[:20]], repeat=1) / 20
            yield Figure("the search alone to prove a 17-clue sudoku unique", sudoku_search(grids), "CP-SAT", theirs)


def queens(n: int) -> int | None:
    return puzzlekit.count(puzzlekit.load("queens", n=n), "backtracking").count


def queens_directly(n: int) -> int:
    model = cp_model.CpModel()
    columns = [model.new_int_var(0, n - 1, "") for _ in range(n)]
    for slope in (-1, 0, 1):
        model.add_all_different(column + slope * row for row, column in enumerate(columns))
    return count_directly(model)


def sudoku_directly(grid: np.ndarray) -> int:
    model = cp_model.CpModel()
    cells = np.array([model.new_int_var(given or 1, given or 9, "") for given in grid.tolist()]).reshape(9, 9)
    for house in (*cells, *cells.T, *cells.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)):
        model.add_all_different(list(house))
    return count_directly(model)


def count_directly(model: cp_model.CpModel) -> int:
    class Counter(cp_model.CpSolverSolutionCallback):
        found = 0

        def on_solution_callback(self) -> None:
            self.found += 1

    solver, counter = cp_model.CpSolver(), Counter()
    solver.parameters.num_workers, solver.parameters.enumerate_all_solutions = 1, True
    solver.solve(model, counter)
    return counter.found


def search_seconds(puzzle: puzzlekit.Puzzle, grids: np.ndarray) -> float:
    """The time to prove one job unique, in a batch so large that only the search shows. A 0 is no given."""
    backend = Backtracking(lower(model_of(puzzle)))
    assert (backend.solve_batch(grids, grids > 0, wanted=2).counts == 1).all()
    return seconds(lambda: backend.solve_batch(grids, grids > 0, wanted=2)) / len(grids)


def sudoku_search(grids: np.ndarray) -> float:
    return search_seconds(puzzlekit.load("sudoku", "." * 81), grids)


def fill_in_search() -> float:
    return search_seconds(puzzlekit.load("fill-in"), np.zeros((REPEATS, 9), np.int64))


def fill_in_loop() -> float:
    with tempfile.TemporaryDirectory() as folder:
        library = str(Path(folder, "fill_in.so"))
        command = ["gcc", "-O2", "-shared", "-fPIC", "-o", library, "-xc", "-"]
        subprocess.run(command, input=FILL_IN_C, text=True, check=True)
        loop = ctypes.CDLL(library).fill_in
        assert loop(1) == 1
        return seconds(lambda: loop(REPEATS)) / REPEATS
