"""What the page can ask for. The server keeps no game: each request brings the puzzle's text and the entries."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

import numpy as np

from puzzlekit import limits
from puzzlekit.errors import InputError, Undecided
from puzzlekit.formats.records import records
from puzzlekit.model import evaluator
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.marks import Emphasis, Place
from puzzlekit.puzzle.scene import sketch_of
from puzzlekit.render.figures import highlight_shapes
from puzzlekit.render.vector import elements
from puzzlekit.tasks import explaining, judging
from puzzlekit.tasks.generating import generate
from puzzlekit.tasks.loading import load
from puzzlekit.tasks.solving import solve
from puzzlekit.tasks.viewing import masked
from puzzlekit.web import catalogue
from puzzlekit.web.board import Board

T = TypeVar("T")
Reply: TypeAlias = dict[str, Any]
Entries: TypeAlias = dict[int, int]
"""The player's values, by variable."""


@dataclass(frozen=True)
class Order:
    """The body of a request, whose parts are checked as they are taken."""

    body: Mapping[str, Any]

    def part(self, name: str, wanted: type[T]) -> T:
        if not isinstance(value := self.body.get(name), wanted):
            raise InputError(f"the request needs {name}, as a {wanted.__name__}")
        return value

    def position(self, kind: Any) -> tuple[Board, Entries]:
        board, entries = _board(kind, self.part("text", str)), {}
        for entry in self.part("entries", list):
            match entry:
                case [int(variable), int(value)] if 0 <= variable < board.model._size and abs(value) <= limits.VALUE:
                    entries[variable] = value
                case _:
                    raise InputError(f"{entry!r:.40} is not a variable of this puzzle and its value")
        return board, entries


def describe(kind: type[Puzzle], _order: Order) -> Reply:
    return catalogue.description(kind)


def example(kind: type[Puzzle], _order: Order) -> Reply:
    return Board(kind.example()).to_json()


def read(kind: type[Puzzle], order: Order) -> Reply:
    text = order.part("text", str)
    if not text.strip():
        raise InputError("there is nothing to read; paste a puzzle, a link or a game ID")
    found = list(records(text.splitlines(), kind.split))
    if len(found) > 1:
        raise InputError(f"that is {len(found)} puzzles, the second from line {found[1][0]}; paste one at a time")
    return Board(load(kind, found[0][1] if found else text)).to_json()


def new(kind: type[Puzzle], order: Order) -> Reply:
    written = dict(order.part("choice", dict))
    level, seed = written.pop("difficulty", None), str(written.pop("seed", ""))
    if seed and not (seed.isdecimal() and len(seed) < 20):
        raise InputError(f"a seed is a whole number from 0 up, not {seed!r:.40}")
    options = catalogue.chosen(kind, written)
    if options.get("n", 0) ** 2 > limits.PLAYED_CELLS:
        raise InputError(f"that size is too large to play: the limit is {limits.PLAYED_CELLS:,} cells")
    made = generate(kind, difficulty=level, seed=int(seed) if seed else None, timeout=limits.REQUEST_SECONDS, **options)
    return Board(made.puzzle).to_json() | {"difficulty": made.difficulty}


def edit(kind: Any, order: Order) -> Reply:
    board, states = _board(kind, order.part("text", str)), order.part("states", list)
    if (wiring := board.wiring) is None:
        raise InputError(f"{kind.name} has no lamps to edit")
    if len(states) != wiring.states.size or not all(type(each) is int and 0 <= each < 2**62 for each in states):
        raise InputError(f"the board needs a state for each of its {wiring.states.size} lamps")
    if (edited := board.puzzle.with_lamps(np.reshape(states, wiring.states.shape))) is None:
        raise InputError(f"{kind.name} cannot be edited")
    return Board(edited).to_json()


def judge(kind: type[Puzzle], order: Order) -> Reply:
    """The game is won if the entries are right with all else left empty. Only the entries themselves break rules."""
    board, entries = order.position(kind)
    blanks = board.blanks()
    filled = blanks | board.model._givens | entries
    # The first test is quick, and spares a search for the faults of a board that is merely unfinished.
    if not evaluator.broken_members(board.model, filled) and _verdict(board, filled).status == "correct":
        return {"won": True, "broken": [], "marks": "", "culprits": [], "left": 0, "proven": True}
    if board.wiring:
        plan = board.wiring.shortest(entries)
        left = {"left": plan and int(plan.presses.sum()), "proven": plan is None or plan.proven}
        return {"won": False, "broken": [], "marks": "", "culprits": [], **left}
    verdict = _verdict(board, entries)
    culprits = sorted({each for scope in verdict._culprits for each in _worth_marking(scope, verdict._decided, blanks)})
    marks = _marks(board, _places(board, culprits, verdict._decided), "broken")
    return {"won": False, "broken": verdict.broken, "marks": marks, "culprits": culprits}


def hint(kind: type[Puzzle], order: Order) -> Reply:
    board, entries = order.position(kind)
    told = explaining.hint(board.puzzle, _answer(board, entries), limits.REQUEST_SECONDS)
    steps = told.mistakes or told.steps
    involved = [board.variable(*each) for each in (*told.involved, *(at for step in steps for at in step.involved))]
    facts = [fact for step in told.steps for fact in step.facts]
    moves = {board.variable(fact.array, fact.index): fact.value for fact in facts if fact.op == "="}
    concluded = _places(board, moves or [board.variable(fact.array, fact.index) for fact in facts], moves)
    reasons = (
        list(sketch_of(told.scene).highlights)
        if told.scene
        else _places(board, involved, board.model._givens | entries)
    )
    said = [*(step.sentence for step in steps), told.summary, *told.conflict]
    return {
        "sentences": list(filter(None, said)),
        "marks": _marks(board, reasons, "broken" if told.mistakes else "reason") + _marks(board, concluded),
        "moves": list(moves.items()),
    }


def solution(kind: type[Puzzle], order: Order) -> Reply:
    """The moves from here to a solution, which keeps the player's entries if it can; null if there is none."""
    board, entries = order.position(kind)
    if board.wiring:
        if (plan := board.wiring.shortest(entries)) is None:
            return {"moves": None}
        if plan.presses.sum() > limits.PLAYED_PRESSES:
            raise InputError(f"the solution has {plan.presses.sum():,} presses, which is too many to play out")
        modulus, times = board.wiring.rule.modulus, plan.presses.tolist()
        presses = [(at, (entries.get(at, 0) + k + 1) % modulus) for at, count in enumerate(times) for k in range(count)]
        return {"moves": presses, "proven": plan.proven}
    model, legal = board.model, {each: value for each, value in entries.items() if value in board.values(each)}
    for kept in (legal, {}):
        result = solve(model._with_givens(kept | model._givens), "auto", limits.REQUEST_SECONDS / 2)
        if result.solution is not None:
            found, shown = result.solution, board.blanks() | model._givens | entries
            blocks = [block for block in model._blocks if block.is_answer]
            values = [pair for block in blocks for pair in enumerate(found[block.name].ravel().tolist(), block.start)]
            return {"moves": [(at, value) for at, value in values if board.values(at)[1:] and shown.get(at) != value]}
    if result.stopped:
        raise Undecided("time ran out")
    return {"moves": None}


JOBS: dict[str, Callable[[type[Puzzle], Order], Reply]] = {
    job.__name__: job for job in (describe, example, read, new, edit, judge, hint, solution)
}


@lru_cache(maxsize=4)
def _board(kind: type[Puzzle], text: str) -> Board:
    return Board(load(kind, text))


def _answer(board: Board, entries: Entries) -> dict[str, Any]:
    return {name: values.tolist() for name, values in masked(board.model, entries).items()}


def _verdict(board: Board, entries: Entries) -> judging.Verdict:
    verdict = judging.judge(board.puzzle, _answer(board, entries), "auto", limits.REQUEST_SECONDS)
    if verdict.status == "unknown":
        raise Undecided("time ran out")
    return verdict


def _worth_marking(scope: list[int], decided: Entries, blanks: Entries) -> list[int]:
    """Of a broken rule's variables, those that show something; failing that, those crossed out."""
    entered = [each for each in scope if each in decided]
    return [each for each in entered if decided[each] != blanks.get(each)] or entered


def _places(board: Board, variables: Iterable[int], values: Entries) -> list[Place]:
    blocks = ((board.model._block_of(each), each) for each in variables)
    found = (board.sketch.locate(block.name, block.index(each), values.get(each)) for block, each in blocks)
    return list(dict.fromkeys(place for places in found for place in places))


def _marks(board: Board, places: list[Place], kind: Emphasis = "conclusion") -> str:
    return elements(highlight_shapes(board.sketch, places, kind))
