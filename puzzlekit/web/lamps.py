"""A game of lamps: a sketch whose lamps are the equations of one linear rule over its presses."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from puzzlekit import limits
from puzzlekit.errors import Undecided
from puzzlekit.linalg.matrices import listed
from puzzlekit.model.blocks import Block, Ints
from puzzlekit.model.constraints.linear_mod import LinearMod, linear_mod
from puzzlekit.model.model import Model
from puzzlekit.puzzle.marks import Lamps
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.tasks.solving import solve

PROOF_SECONDS = 1
"""The time spent on proving that a way out is the shortest."""


@dataclass(frozen=True)
class Plan:
    """How often to press each button, and whether no fewer presses would do."""

    presses: Ints
    proven: bool


@dataclass(frozen=True)
class Wiring:
    states: Ints
    buttons: Block
    rule: LinearMod
    lamps: Lamps

    @classmethod
    def of(cls, model: Model, sketch: Sketch) -> Self | None:
        if sketch.lights is None or [layer.entry for layer in sketch.layers] != ["press"] or model._givens:
            return None
        if len(model._rules) != 1 or len(model._blocks) != 1:
            return None
        rule, (buttons,), (states, modulus, *_) = model._rules[0].condition, model._blocks, sketch.lights
        if not isinstance(rule, LinearMod) or rule.matrix.shape != (states.size, buttons.size):
            return None
        is_free = buttons.domain == range(modulus) and buttons.domains is None
        return cls(states, buttons, rule, sketch.lights) if rule.modulus == modulus and is_free else None

    def to_json(self) -> dict[str, Any]:
        """`effects` has, for each button, the lamps that it changes and what it adds to each.

        `goal` is null if the lamps must only end alike.
        """
        states, modulus, compares = (
            self.states.ravel().astype(np.int64),
            self.rule.modulus,
            self.lamps.effects is not None,
        )
        matrix = listed(self.lamps.effects if compares else self.rule.matrix)
        effects: list[list[tuple[int, int]]] = [[] for _ in range(self.buttons.size)]
        for lamp, button, added in np.column_stack([matrix.rows, matrix.cols, matrix.values % modulus]).tolist():
            effects[button].append((lamp, added))
        goal = None if compares else ((states + self.rule.target.ravel()) % modulus).tolist()
        numbering = {"first": self.lamps.first} if self.lamps.first else {}
        return {"states": states.tolist(), "goal": goal, "modulus": modulus, "effects": effects, **numbering}

    def shortest(self, made: Mapping[int, int]) -> Plan | None:
        """The fewest further presses, or None if the board has no solution."""
        matrix, modulus = listed(self.rule.matrix), self.rule.modulus
        pressed = np.array([made.get(button, 0) % modulus for button in range(self.buttons.size)])
        needed = self.rule.target.astype(np.int64).ravel()
        np.subtract.at(needed, matrix.rows, matrix.values % modulus * pressed[matrix.cols] % modulus)
        rest = Model()
        presses = rest.answer("presses", self.buttons.size, range(modulus), where=self.buttons.where)
        rest.rule("lamp {} ends right", linear_mod(self.rule.matrix, presses, needed % modulus, modulus))
        rest.minimise(presses.sum(), "fewest presses")
        result = solve(rest, "elimination", limits.REQUEST_SECONDS - PROOF_SECONDS)
        if result.status == "unsolvable":
            return None
        if result.solution is None:
            raise Undecided("time ran out")
        if not result.optimal and (best := solve(rest, "elimination", PROOF_SECONDS, best=True)).optimal:
            result = best
        return Plan(result.solutions[0]["presses"], bool(result.optimal))
