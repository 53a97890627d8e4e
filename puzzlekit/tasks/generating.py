"""Make new puzzles. Each is proved unique by `check` and labelled by `grade`, exactly as a stranger's would be."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, get_args

from puzzlekit.deadline import Deadline
from puzzlekit.errors import Undecided
from puzzlekit.generating.chance import Chance
from puzzlekit.generating.controls import Controls
from puzzlekit.generating.pictures import shaded_cells
from puzzlekit.generating.proposals import Proposer
from puzzlekit.generating.puzzle_search import PuzzleSearch
from puzzlekit.generating.retouching import Retoucher
from puzzlekit.generating.target import scores_of_levels
from puzzlekit.numerals import json_count
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import declared_once, model_of
from puzzlekit.puzzle.making import written
from puzzlekit.puzzle.shown import Shown
from puzzlekit.puzzle.steps import Difficulty
from puzzlekit.reasoning.techniques import ONE_RULE
from puzzlekit.tasks.arguments import check_choice, whole_number
from puzzlekit.tasks.grading import graded
from puzzlekit.tasks.loading import Name, class_of
from puzzlekit.tasks.results import Solution, solution_json
from puzzlekit.tasks.solving import check, solve
from puzzlekit.tasks.time_limit import time_limited

LEVELS: tuple[Difficulty, ...] = get_args(Difficulty)
FRESH_SEEDS = 10**9
"""A seed that is not given is drawn from below this."""


class OutOfAttempts(Undecided):
    """No proposal came to a puzzle of the level that was wanted."""


@dataclass(frozen=True, eq=False, repr=False)
class Generated(Shown):
    """A new puzzle. The same kind, options, level and `seed` make it again."""

    puzzle: Puzzle
    solution: Solution
    difficulty: Difficulty
    seed: int
    changed: int | None = None
    """If it was made from a picture, the number of cells in which its solution differs from that."""

    @property
    def text(self) -> str:
        """What `load` reads back as the puzzle."""
        return written(self.puzzle, "text")

    def to_json(self) -> dict[str, Any]:
        """The record that `--json` prints."""
        return {
            "puzzle": self.puzzle.name,
            "status": "solved",
            "text": self.text,
            "solutions": [solution_json(self.solution)],
            "difficulty": self.difficulty,
            "seed": json_count(self.seed),
        } | ({} if self.changed is None else {"changed": self.changed})

    def __repr__(self) -> str:
        return f"<Generated: {self.difficulty} {self.puzzle!r} from seed {self.seed}>"


@time_limited()
def generate(
    kind: type[Puzzle] | Name,
    /,
    *,
    difficulty: Difficulty | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    **options: Any,
) -> Generated:
    """Make a puzzle with one solution, of the given difficulty or else of whichever comes.

    The keywords `technique`, `clues`, `symmetry` and `picture` say more of what is wanted, unless the puzzle has an
    option of that name. `kind` is as for `load`.
    If time runs out, or the size cannot reach the level, raise `Undecided`.
    """
    cls = class_of(kind)
    if difficulty is not None:
        check_choice(difficulty, LEVELS, "difficulty")
        if difficulty not in cls.generated_levels:
            raise OutOfAttempts(
                f"{cls.name} cannot be generated at {difficulty}; ask for {' or '.join(cls.generated_levels)}"
            )
    controls, options = Controls.split(cls, options)
    if controls.picture is not None:
        return _from_picture(cls, controls.picture, difficulty, settled_seed(seed), Deadline(timeout), options)
    return _generated(cls, difficulty, controls, settled_seed(seed), Deadline(timeout), options)


def _generated(
    cls: type[Puzzle],
    difficulty: Difficulty | None,
    controls: Controls,
    seed: int,
    deadline: Deadline,
    options: Mapping[str, Any],
) -> Generated:
    search = PuzzleSearch(Proposer(cls, options), difficulty, controls, seed, deadline)
    for puzzle in search:
        with declared_once(puzzle):
            if cls.unique and _is_given_away(puzzle):
                continue
            result = (check if cls.unique else solve)(puzzle, "auto", deadline._timeout)
            if result.status in ("multiple", "unsolvable"):
                search.distrust_switches()
            elif result.solution is not None and not result.stopped:
                grade = graded(puzzle, deadline, naming=bool(controls.technique))
                level = grade.difficulty
                if level is not None and difficulty in (None, level) and controls.technique in (None, grade.technique):
                    return Generated(puzzle, result.solution, level, seed)
        deadline.check()
    raise OutOfAttempts(_failure(cls, difficulty, controls, options, search))


def _from_picture(
    cls: type[Puzzle],
    picture: str,
    difficulty: Difficulty | None,
    seed: int,
    deadline: Deadline,
    options: Mapping[str, Any],
) -> Generated:
    shaded = shaded_cells(cls, picture, options)
    by_single_rules = difficulty is not None and scores_of_levels(cls.from_picture(shaded))[difficulty][1] <= ONE_RULE
    puzzle = Retoucher(cls, shaded, by_single_rules, Chance(seed, deadline), deadline).retouched()
    with declared_once(puzzle):
        result, level = check(puzzle, "auto", deadline._timeout), graded(puzzle, deadline, naming=False).difficulty
    deadline.check()
    if result.status != "unique" or result.solution is None or level is None:
        raise OutOfAttempts("the picture's puzzle could not be proved to have one solution; try another size")
    if difficulty not in (None, level):
        raise OutOfAttempts(f"at this size the picture's puzzle is {level}; try another size, or leave out difficulty")
    (cells,) = result.solution.values()
    return Generated(puzzle, result.solution, level, seed, int((cells != shaded).sum()))


def settled_seed(seed: int | None) -> int:
    if seed is None:
        return secrets.randbelow(FRESH_SEEDS)
    return whole_number(seed, 0, "a seed is a whole number from 0 up")


def _is_given_away(puzzle: Puzzle) -> bool:
    model = model_of(puzzle)
    asked = (block.size if block.where is None else block.where.sum() for block in model._blocks if block.is_answer)
    return bool(len(model._givens) >= sum(asked))


def _failure(
    kind: type[Puzzle], level: Difficulty | None, controls: Controls, options: Mapping[str, Any], tried: PuzzleSearch
) -> str:
    set_ = [f"{name} = {' '.join(str(value)[:30].split())}" for name, value in options.items() if value is not None]
    given = ", ".join([*set_, *controls.in_words()])
    what = " ".join(filter(None, [level, kind.name, "puzzle", given and f"with {given}"]))
    return f"found no {what} in {tried.attempts.made} attempts; {tried.shortfall()}"
