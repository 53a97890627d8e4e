"""The best solution that a backend reaches, kept however the search ends."""

from puzzlekit.model import evaluator
from puzzlekit.model.blocks import Ints
from puzzlekit.tasks.attempt import Attempt, answers
from puzzlekit.tasks.results import Interrupted, Result


def optimise(attempt: Attempt, prove: bool) -> Result:
    """Without `prove`, stop after a small fixed amount of work."""
    best: tuple[Ints, bool] | None = None
    try:
        with attempt.running(), attempt.search(lambda backend: backend.optimise(attempt.job, prove)) as improvements:
            for best in improvements:  # noqa: B007
                pass
    except KeyboardInterrupt:
        attempt.stopped = True
        raise Interrupted(_best_result(attempt, best)) from None
    if best is not None and not prove and attempt.job.steps <= 0:
        attempt.stopped = False  # the fixed amount of work is done
    return _best_result(attempt, best)


def _best_result(attempt: Attempt, best: tuple[Ints, bool] | None) -> Result:
    if best is None:
        if attempt.stopped:
            return attempt.result("solve", "unknown")
        return attempt.result("solve", "unsolvable", complete=True, count=0)
    (values,), model, total = attempt.verified(best[0]), attempt.model, attempt.job.count
    facts = {"objective": evaluator.objective_value(model, values), "optimal": bool(best[1]), "count": total}
    return attempt.result("solve", "solved", solutions=[answers(model, values)], complete=total == 1, **facts)
