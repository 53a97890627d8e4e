"""How a game stands after a move: whether it is won, which rules the entries break, and which clues they meet."""

from puzzlekit import limits
from puzzlekit.deadline import Deadline
from puzzlekit.errors import Undecided
from puzzlekit.model import evaluator
from puzzlekit.model.constraints.cycles import SingleCycle
from puzzlekit.model.constraints.loop import Loop
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.entries import Entries, possible
from puzzlekit.tasks.judging import is_correct, verdict_on
from puzzlekit.web.board import Board
from puzzlekit.web.requests import Reply, RequestBody

_CLEAR: Reply = {"won": False, "broken": [], "faults": [], "marks": "", "culprits": [], "met": []}


def judge(kind: type[Puzzle], body: RequestBody) -> Reply:
    """The game is won if the entries are right with all else left empty. Only the entries themselves break rules."""
    board, entries = body.position(kind)
    model, deadline = board.model, Deadline(limits.REQUEST_SECONDS)
    if is_correct(model, board.blanks | model._givens | entries, "auto", deadline):
        return _CLEAR | {"won": True, "left": 0, "proven": True}
    if board.wiring:
        plan = board.wiring.shortest(entries)
        return _CLEAR | {"left": plan and int(plan.presses.sum()), "proven": plan is None or plan.proven}
    verdict = verdict_on(board.puzzle, model, entries, "auto", deadline, at_least=board.growing(entries))
    if verdict.status == "unknown":
        raise Undecided("time ran out")
    decided = possible(model, entries) | model._givens
    met = set(evaluator.Standing(model, board.blanks | decided).met())
    broken, faults, scopes = verdict.broken, verdict.faults, verdict._culprits
    if not broken:
        faults, scopes = _closed_too_early(board, decided, met, deadline)
    culprits = sorted({each for scope in scopes for each in _worth_marking(scope, decided, board.blanks)})
    dimmed = [
        clue.box for clue in board.clues if met.issuperset(clue.members) and not clue.variables.isdisjoint(entries)
    ]
    marks = board.marks(board.places(culprits, decided), "broken")
    return _CLEAR | {"broken": broken or faults, "faults": faults, "marks": marks, "culprits": culprits, "met": dimmed}


def _closed_too_early(
    board: Board, decided: Entries, met: set[int], deadline: Deadline
) -> tuple[list[str], list[list[int]]]:
    """Once the lines are one loop, no more can be drawn. So a rule that needs another line is already broken."""
    for rule in board.model._rules:
        if isinstance(rule.condition, Loop | SingleCycle) and rule.start in met:
            edges = evaluator.scope(board.model, rule.start)
            empty = {edge: board.blanks[edge] for edge in edges if edge in board.blanks}
            drawn = [edge for edge in empty if decided.get(edge, empty[edge]) != empty[edge]]
            if drawn and (unmet := verdict_on(board.puzzle, board.model, empty | decided, "auto", deadline).faults):
                return [f"this loop has closed too early: {unmet[0]}"], [drawn]
    return [], []


def _worth_marking(scope: list[int], decided: Entries, blanks: Entries) -> list[int]:
    """Of a broken rule's variables, those that show something; failing that, those crossed out."""
    entered = [each for each in scope if each in decided]
    return [each for each in entered if decided[each] != blanks.get(each)] or entered
