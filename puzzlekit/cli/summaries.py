"""A result in words, and its exit status."""

from puzzlekit.cli import exits
from puzzlekit.numerals import digits, spoken_count, spoken_seconds
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.tasks.results import Result


def solutions(count: int) -> str:
    return {0: "no solution", 1: "1 solution"}.get(count) or f"{spoken_count(count)} solutions"


def summary(result: Result) -> str:
    """One line for `run`: how good the solution is, and how many there are."""
    if result.status == "unknown":
        return "Undecided: stopped before any solution was found."
    parts = []
    if result.objective is not None:
        label, value = model_of(result.puzzle)._objective_label, digits(result.objective)
        hint = "" if result.stopped else "; --best goes on until it is"
        parts.append(f"{label}: {value}" if result.optimal else f"{label} found: {value}, not proven{hint}")
    if result.count is not None:
        parts.append(solutions(result.count))
    elif result.stopped and result.objective is None:
        parts.append(f"stopped after {solutions(result.at_least)}; there may be more")
    elif result.objective is None:
        parts.append("solved" if result.at_least == 1 else f"the first {solutions(result.at_least)}")
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts)


def credited(sentence: str, result: Result, with_stats: bool) -> str:
    """The sentence and, if --stats asks for it, which backend found the result and at what cost."""
    if not with_stats:
        return sentence
    stats, seconds = result.stats, result.stats["seconds"]
    facts = [result.backend + (f", because {stats['why']}" if "why" in stats else "")]
    facts += [f"{stats['method']} method"] if "method" in stats else []
    facts += [f"{stats['nodes']:,} nodes"] if "nodes" in stats else []
    facts += [f"{stats['parts']:,} parts"] if "parts" in stats else []
    facts.append(spoken_seconds(seconds))
    return f"{sentence} ({'; '.join(facts)})"


def status(result: Result) -> int:
    if result.stopped:
        return exits.UNDECIDED
    return exits.NO if result.task != "count" and result.status in ("unsolvable", "multiple") else exits.YES
