"""What the page asks for when a player wants help: a hint, or the way to a solution."""

from puzzlekit import limits
from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError, Undecided
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.steps import Explanation
from puzzlekit.tasks.entries import Entries, possible
from puzzlekit.tasks.explaining import reasoned
from puzzlekit.tasks.solving import solve
from puzzlekit.tasks.step_pictures import leading_to
from puzzlekit.web.board import Board
from puzzlekit.web.hint_marks import hint_marks
from puzzlekit.web.lamps import Wiring
from puzzlekit.web.requests import Reply, RequestBody


def hint(kind: type[Puzzle], body: RequestBody) -> Reply:
    board, entries = body.position(kind)
    if board.wiring:  # a button that was left alone is not undecided, and needs no hint
        entries = board.blanks | entries
    elif growing := board.growing(entries):  # a bridge that still lacks its twin is no mistake, but is not decided
        whole = dict(_values(board, {})["moves"] or ())
        entries = {at: value for at, value in entries.items() if at not in growing or whole.get(at, 0) <= value}
    told = reasoned(board.puzzle, board.model, entries, Deadline(limits.REQUEST_SECONDS), whole=False)
    return hint_in_page(board, told, entries)


def hint_in_page(board: Board, told: Explanation, entries: Entries) -> Reply:
    steps = told.mistakes or told.steps
    facts = [fact for step in told.steps for fact in step.facts]
    placed = {board.variable(fact.array, fact.index): fact.value for fact in facts if fact.op == "="}
    moves = {at: board.model._block_of(at).number(value) for at, value in placed.items()}
    said = [*(step.sentence for step in steps), told.summary, *told.conflict]
    return {
        "sentences": list(filter(None, said)),
        "titles": [step.title for step in told.steps],
        "techniques": [step.technique for step in told.steps],
        "marks": hint_marks(board, told, entries, told.mistakes or leading_to(steps)),
        "pictures": [hint_marks(board, told, entries, [step]) for step in steps] if steps[1:] else [],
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
            found, shown = result.solution, board.blanks | model._givens | entries
            arrays = {block.start: block.numbered(found[block.name]) for block in model._blocks if block.is_answer}
            values = [pair for start, array in arrays.items() for pair in enumerate(array.ravel().tolist(), start)]
            return {"moves": [(at, value) for at, value in values if board.values(at)[1:] and shown.get(at) != value]}
    if result.stopped:
        raise Undecided("time ran out")
    return {"moves": None}
