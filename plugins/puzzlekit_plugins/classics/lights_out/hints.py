"""Grades, hints and explanations. No press is ever forced, so they all come from a shortest solution."""

import math
import time
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from puzzlekit import Answer, Cell, Explanation, Fact, Grade, InputError, Result, Step, Undecided, solve
from puzzlekit_plugins import limits
from puzzlekit_plugins.classics.lights_out import chasing, drawing, goals, wiring
from puzzlekit_plugins.classics.lights_out.wiring import Lights

if TYPE_CHECKING:
    from puzzlekit_plugins.classics.lights_out import LightsOut

PROVEN_SOLUTIONS = 2**32
"""Among more solutions than this, the shortest that a fixed amount of work finds has to do."""
SINGLE_PRESSES = 30
"""With more buttons to press than this, a step is a row of them."""
PICTURED_LIGHTS = 2500
TECHNIQUE = "fewest-presses"


def grade(puzzle: "LightsOut", timeout: float | None) -> Grade:
    """The score is the fewest presses as a share of the most that the board's independent buttons can take."""
    result = _shortest(puzzle, timeout)
    if result.solution is None or result.objective is None:
        return Grade("unsolvable", summary="No solution, so no grade.")
    pressable = puzzle.pressable()
    buttons = result.solution["presses"].size if pressable is None else int(pressable.sum())
    independent = buttons - math.log(result.count or 1, puzzle.mod)
    score = round(result.objective / max(independent * (puzzle.mod - 1), 1), 3)
    medium, hard = puzzle.bands
    summary = f"It takes {'' if result.optimal else 'at most '}{_presses(result.objective)}."
    level: Literal["easy", "medium", "hard"] = "easy" if score < medium else "medium" if score < hard else "hard"
    return Grade("solved", level, score, summary, technique=TECHNIQUE)


def advise(puzzle: "LightsOut", answer: Answer, timeout: float | None, whole: bool) -> Explanation:
    """The next press, or all of them, after those in the answer."""
    if whole and puzzle.lights.size > limits.GENERAL_VARIABLES:
        raise InputError(f"an explanation takes at most {limits.GENERAL_VARIABLES:,} lights; `run` solves any board")
    made = answer["presses"].filled(0)
    pressable = puzzle.pressable()
    wrong = np.argwhere((made < 0) | (made != 0) & (False if pressable is None else ~pressable)).tolist()
    present = puzzle if wrong else after(puzzle, made % puzzle.mod)
    result = _shortest(present, timeout)
    if result.solution is None:
        return _no_solution(present, answer, result)
    if wrong:
        return Explanation("solved", mistakes=tuple(_mistake(puzzle, tuple(at), made) for at in wrong))
    left, steps = result.solution["presses"], []
    for buttons in _batches(left, whole):
        steps.append(_step(present, buttons, left, made))
        if whole and puzzle.lights.size <= PICTURED_LIGHTS:
            present = after(present, _only(left, buttons))
    if not steps and answer["presses"].count() and (rest := _unpressed(puzzle, answer)):
        return Explanation("solved", (rest,), summary="That finishes the puzzle.")
    method = chasing.method(after(puzzle, made % puzzle.mod)) if whole else ()
    return Explanation("solved", tuple(steps), summary=_summary(result, whole), method=method)


def _shortest(puzzle: "LightsOut", timeout: float | None) -> Result:
    start = time.monotonic()
    result = solve(puzzle, "elimination", timeout)
    if result.solution and not result.optimal and not result.stopped and (result.count or 0) <= PROVEN_SOLUTIONS:
        left = None if timeout is None else max(0, start + timeout - time.monotonic())
        result = solve(puzzle, "elimination", left, best=True)
    if result.stopped:
        raise Undecided("time ran out")
    return result


def after(puzzle: "LightsOut", presses: Lights) -> "LightsOut":
    if not presses.any():
        return puzzle
    entries = wiring.entries(puzzle.matrix())
    lights = puzzle.lights.astype(np.int64).ravel()
    np.add.at(lights, entries.rows, entries.values * presses.ravel()[entries.cols].astype(np.int64) % puzzle.mod)
    return replace(puzzle, lights=lights.reshape(puzzle.shape) % puzzle.mod)


def _batches(presses: Lights, whole: bool) -> list[list[tuple[int, ...]]]:
    """The buttons of each step."""
    if not whole:
        return [[tuple(map(int, np.unravel_index((presses != 0).argmax(), presses.shape)))]] if presses.any() else []
    if presses.ndim == 1 or np.count_nonzero(presses) <= SINGLE_PRESSES:
        return [[tuple(at)] for at in np.argwhere(presses).tolist()]
    return [[(row, col) for col in np.flatnonzero(line).tolist()] for row, line in enumerate(presses) if line.any()]


def _only(presses: Lights, buttons: list[tuple[int, ...]]) -> Lights:
    chosen = np.zeros(presses.shape, np.int64)
    for at in buttons:
        chosen[at] = presses[at]
    return chosen


def _step(puzzle: "LightsOut", buttons: list[tuple[int, ...]], left: Lights, made: Lights) -> Step:
    """A fact is how often its button will have been pressed in all, which wraps round as the lights do."""
    named = [_name(puzzle, at) + {1: "", 2: " twice"}.get(int(left[at]), f" {left[at]} times") for at in buttons]
    facts = tuple(Fact("presses", at, "=", (int(made[at]) + int(left[at])) % puzzle.mod) for at in buttons)
    scene = None
    if puzzle.lights.size <= PICTURED_LIGHTS:
        scene = drawing.board(puzzle, {"presses": np.ma.asarray(_only(left, buttons))})
    return Step(f"Press {', '.join(named)}.", facts, (_goal(puzzle),), scene=scene, technique=TECHNIQUE)


def _unpressed(puzzle: "LightsOut", answer: Answer) -> Step | None:
    """An answer is complete only once it has a number for every button, so the last step gives the rest their 0."""
    undecided, pressable = np.ma.getmaskarray(answer["presses"]), puzzle.pressable()
    buttons = np.argwhere(undecided if pressable is None else undecided & pressable).tolist()
    facts = tuple(Fact("presses", tuple(at), "=", 0) for at in buttons)
    sentence = "The lights are right, so leave the other buttons unpressed."
    return Step(sentence, facts, (_goal(puzzle),), technique=TECHNIQUE) if facts else None


def _goal(puzzle: "LightsOut") -> str:
    return f"every light {goals.ending(puzzle)}"


def _mistake(puzzle: "LightsOut", at: tuple[int, ...], made: Lights) -> Step:
    fault = f"cannot be pressed {made[at]} times" if made[at] < 0 else "has no button"
    return Step(f"A mistake: {_name(puzzle, at)} {fault}.", involved=(("presses", at),), technique="mistake")


def _no_solution(puzzle: "LightsOut", answer: Answer, result: Result) -> Explanation:
    assert result.certificate is not None
    unpressed = {"presses": np.ma.MaskedArray(np.zeros(answer["presses"].shape, np.uint8), mask=True)}
    scene = drawing.no_solution(puzzle, unpressed, result.certificate)
    conflict = tuple(drawing.reason(puzzle, result.certificate))
    return Explanation("unsolvable", conflict=conflict, summary="No solution.", scene=scene)


def _summary(result: Result, whole: bool) -> str:
    if not result.objective:
        return "The puzzle is finished: there is nothing left to press."
    which = "a shortest solution" if result.optimal else "the shortest solution that was found"
    if whole:
        return f"That is {which}: {_presses(result.objective)}, in any order."
    return f"That is part of {which}, which takes {_presses(result.objective)} from here."


def _name(puzzle: "LightsOut", at: tuple[int, ...]) -> str:
    return puzzle.place("presses", at) or str(Cell(*at))


def _presses(count: int) -> str:
    return f"{count:,} press{'es' * (count != 1)}"
