"""The propagation engine as reasoning sees it, which hides how the backtracking solver keeps its state.

`Engine` loads a program, describes its constraints and searches it. `operations` has what is done to one position:
assume, propagate, undo, ask for a reason and read a domain. Those are kernel functions, so they work in both tiers.
"""

from puzzlekit.backends.engine.loading import Constraint, Engine, Kind

__all__ = ["Constraint", "Engine", "Kind"]
