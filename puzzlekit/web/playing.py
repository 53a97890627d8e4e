"""What the page asks during a game: how the entries stand, a hint, and the way to a solution."""

from collections.abc import Iterable

from puzzlekit import limits
from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError, Undecided
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.marks import Emphasis, Place
from puzzlekit.puzzle.scene import sketch_of
from puzzlekit.render.highlight_shapes import highlight_shapes
from puzzlekit.render.vector import elements
from puzzlekit.tasks.entries import Entries, possible
from puzzlekit.tasks.explaining import reasoned
from puzzlekit.tasks.judging import is_correct, verdict_on
from puzzlekit.tasks.solving import solve
from puzzlekit.web.board import Board
from puzzlekit.web.lamps import Wiring
from puzzlekit.web.requests import Reply, RequestBody


def judge(kind: type[Puzzle], body: RequestBody) -> Reply:
    """The game is won if the entries are right with all else left empty. Only the entries themselves break rules."""
    board, entries = body.position(kind)
    model, blanks, deadline = board.model, board.blanks(), Deadline(limits.REQUEST_SECONDS)
    if is_correct(model, blanks | model._givens | entries, "auto", deadline):
        return {"won": True, "broken": [], "marks": "", "culprits": [], "left": 0, "proven": True}
    if board.wiring:
        plan = board.wiring.shortest(entries)
        left = {"left": plan and int(plan.presses.sum()), "proven": plan is None or plan.proven}
        return {"won": False, "broken": [], "marks": "", "culprits": [], **left}
    verdict = verdict_on(board.puzzle, model, entries, "auto", deadline)
    if verdict.status == "unknown":
        raise Undecided("time ran out")
    decided = possible(model, entries) | model._givens
    culprits = sorted({each for scope in verdict._culprits for each in _worth_marking(scope, decided, blanks)})
    marks = _marks(board, _places(board, culprits, decided), "broken")
    return {"won": False, "broken": verdict.broken, "marks": marks, "culprits": culprits}


def hint(kind: type[Puzzle], body: RequestBody) -> Reply:
    board, entries = body.position(kind)
    if board.wiring:  # a button that was left alone is not undecided, and needs no hint
        entries = board.blanks() | entries
    told = reasoned(board.puzzle, board.model, entries, Deadline(limits.REQUEST_SECONDS), whole=False)
    steps = told.mistakes or told.steps
    involved = [board.variable(*each) for each in (*told.involved, *(at for step in steps for at in step.involved))]
    facts = [fact for step in told.steps for fact in step.facts]
    placed = {board.variable(fact.array, fact.index): fact.value for fact in facts if fact.op == "="}
    moves = {at: board.model._block_of(at).number(value) for at, value in placed.items()}
    concluded = _places(board, moves or [board.variable(fact.array, fact.index) for fact in facts], moves)
    reasons = (
        list(sketch_of(told.scene).highlights)
        if told.scene
        else _places(board, involved, board.model._givens | entries)
    )
    said = [*(step.sentence for step in steps), told.summary, *told.conflict]
    return {
        "sentences": list(filter(None, said)),
        "titles": [step.title for step in told.steps],
        "techniques": [step.technique for step in told.steps],
        "marks": _marks(board, reasons, "broken" if told.mistakes else "reason") + _marks(board, concluded),
        "moves": list(moves.items()),
    }


def solution(kind: type[Puzzle], body: RequestBody) -> Reply:
    """The moves from here to a solution, which keeps the player's entries if it can; null if there is none."""
    board, entries = body.position(kind)
    return _presses(board.wiring, entries) if board.wiring else _values(board, entries)


def _presses(wiring: Wiring, entries: Entries) -> Reply:
    if (plan := wiring.shortest(entries)) is None:
        return {"moves": None}
    if plan.presses.sum() > limits.PLAYED_PRESSES:
        raise InputError(f"the solution has {plan.presses.sum():,} presses, which is too many to play out")
    modulus, times = wiring.rule.modulus, plan.presses.tolist()
    presses = [(at, (entries.get(at, 0) + k + 1) % modulus) for at, count in enumerate(times) for k in range(count)]
    return {"moves": presses, "proven": plan.proven}


def _values(board: Board, entries: Entries) -> Reply:
    model = board.model
    for kept in (possible(model, entries), {}):
        result = solve(model._with_givens(kept | model._givens), "auto", limits.REQUEST_SECONDS / 2)
        if result.solution is not None:
            found, shown = result.solution, board.blanks() | model._givens | entries
            arrays = {block.start: block.numbered(found[block.name]) for block in model._blocks if block.is_answer}
            values = [pair for start, array in arrays.items() for pair in enumerate(array.ravel().tolist(), start)]
            return {"moves": [(at, value) for at, value in values if board.values(at)[1:] and shown.get(at) != value]}
    if result.stopped:
        raise Undecided("time ran out")
    return {"moves": None}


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
