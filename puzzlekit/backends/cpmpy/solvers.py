"""The solvers that CPMpy drives: which are installed, and what each needs. Importing CPMpy is too slow for `list`."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from puzzlekit.backends.options import OpenChoices


class Traits(NamedTuple):
    module: str
    package: str
    """What pip installs to get the module."""
    bits: int = 16
    """The size of the numbers that it holds exactly. The default suits a solver that works in floating point."""
    is_incremental: bool = False
    """Whether it may be solved again after a constraint is added. Otherwise it is built afresh."""
    enumerates: bool = False
    """Whether it lists solutions by itself, faster than by ruling out each in turn."""
    parameters: Mapping[str, object] = {}


SOLVERS = {
    # Only one worker makes CP-SAT repeatable, and lets it list every solution.
    "ortools": Traits("ortools", "ortools", 52, True, True, {"num_workers": 1}),
    "z3": Traits("z3", "z3-solver", 52, True),
    "choco": Traits("pychoco", "pychoco", 24, False, True),
    "exact": Traits("exact", "exact", 52, True, True),
    "pumpkin": Traits("pumpkin_solver", "pumpkin-solver", 30, True),
    "pysat": Traits("pysat", "python-sat", 16, True),
    "pindakaas": Traits("pindakaas", "pindakaas"),
    "pysdd": Traits("pysdd", "pysdd"),
    "gcs": Traits("gcspy", "gcspy", 30),
    "minizinc": Traits("minizinc", "minizinc", 30),
    "cpo": Traits("docplex", "docplex", 30),
    "cplex": Traits("cplex", "cplex"),
    "gurobi": Traits("gurobipy", "gurobipy"),
    "hexaly": Traits("hexaly", "hexaly"),
    "highs": Traits("highspy", "highspy"),
    "scip": Traits("pyscipopt", "pyscipopt"),
}
"""CPMpy's rc2 is left out, since it solves nothing without an objective."""


def choices() -> OpenChoices:
    """The solvers that are installed. Any other that CPMpy has may be named too, as may `minizinc:gecode`."""
    present = [name for name, solver in SOLVERS.items() if find_spec(solver.module)]
    return OpenChoices(present or ["ortools"], _is_known)


def traits(name: str) -> Traits:
    """A solver within another, and one that a later CPMpy adds, get the cautious defaults."""
    solver = SOLVERS.get(name.partition(":")[0], Traits("cpmpy", "cpmpy"))
    return solver._replace(is_incremental=False) if ":" in name else solver


def missing(name: str) -> str | None:
    solver = traits(name)
    return None if find_spec(solver.module) else f"{name} is not installed; run pip install {solver.package}"


def _is_known(name: str) -> bool:
    name, spec = name.partition(":")[0], find_spec("cpmpy")
    folders = (spec and spec.submodule_search_locations) or ()
    return name in SOLVERS or (name.isalnum() and any(Path(each, "solvers", f"{name}.py").exists() for each in folders))
