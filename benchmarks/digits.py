"""Digit puzzles beside CP-SAT and python-constraint, each used directly. Reading and model building are included."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import puzzlekit
from benchmarks.timing import Figure, corpus, seconds
from puzzlekit.kernels import pinned


def measure() -> Iterator[Figure]:
    with pinned("compiled"):
        assert fill_in() == fill_in_directly()
        yield Figure(
            "all solutions of the fill-in",
            seconds(fill_in, 51),
            "python-constraint",
            seconds(fill_in_directly, 51),
            0.1,
        )
        if folder := corpus():
            sums = read_sums(folder / "alphametic")
            assert list(map(prove, sums)) == list(map(prove_directly, sums))
            ours = seconds(lambda: list(map(prove, sums)))
            theirs = seconds(lambda: list(map(prove_directly, sums)), repeat=3)
            yield Figure(f"prove {len(sums)} alphametics unique or impossible", ours, "CP-SAT", theirs, 1 / 3)


def read_sums(folder: Path) -> list[str]:
    exercises = [json.loads(line)["puzzle"] for line in (folder / "exercism.jsonl").read_text().splitlines()]
    return exercises + [line for line in (folder / "unique.txt").read_text().splitlines() if not line.startswith("#")]


def fill_in() -> list[list[int]]:
    return [solution["digits"].tolist() for solution in puzzlekit.solutions(puzzlekit.load("fill-in"))]


def fill_in_directly() -> list[list[int]]:
    from constraint import AllDifferentConstraint, Problem

    problem = Problem()
    problem.addVariables("abcdefghi", range(1, 10))
    problem.addConstraint(AllDifferentConstraint())
    problem.addConstraint(lambda a, b, c, d, e: (10 * a + b) * c == 10 * d + e, "abcde")
    problem.addConstraint(lambda d, e, f, g, h, i: 10 * d + e + 10 * f + g == 10 * h + i, "defghi")
    return [[solution[name] for name in "abcdefghi"] for solution in problem.getSolutions()]


def prove(text: str) -> int:
    """How many solutions there are, up to two."""
    return len(puzzlekit.check(puzzlekit.load("alphametic", text)).solutions)


def prove_directly(text: str) -> int:
    """The same on one worker, from the usual model: all different, and one equation with like terms collected."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    leading = {word[0] for word in re.findall("[A-Z]{2,}", text)}
    digit = {name: model.new_int_var(name in leading, 9, name) for name in sorted(set(re.findall("[A-Z]", text)))}
    model.add_all_different(digit.values())

    def total(words):
        weights = Counter()
        for word in words:
            for place, letter in enumerate(reversed(word.strip())):
                weights[letter] += 10**place
        return sum(weight * digit[letter] for letter, weight in weights.items())

    def value(side):
        if "*" not in side:
            return total(side.split("+"))
        product = model.new_int_var(0, 10 ** len(side.replace("*", "")), side)
        model.add_multiplication_equality(product, [total([word]) for word in side.split("*")])
        return product

    left, right = re.split("=+", text)
    if "/" in text:
        (top, bottom), (other_top, other_bottom) = left.split("/"), right.split("/")
        left, right = f"{top}*{other_bottom}", f"{other_top}*{bottom}"
    model.add(value(left) == value(right))

    class UpToTwo(cp_model.CpSolverSolutionCallback):
        found = 0

        def on_solution_callback(self):
            self.found += 1
            if self.found == 2:
                self.stop_search()

    solver, counter = cp_model.CpSolver(), UpToTwo()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, counter)
    return counter.found
