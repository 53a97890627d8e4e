"""Declare a puzzle's rules once; solve, count, check, generate, explain, draw and play it.

Each name is imported when it is first used, so that a small job starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from puzzlekit import display as _display

_HOMES = {
    "errors": "InputError InternalFault ModelError PuzzlekitError Undecided Unsupported",
    "generating.chance": "Chance",
    "hooks": "hookimpl",
    "registry": "extensions",
    "kernels": "warm",
    "model.constraints.all_different": "all_different",
    "model.constraints.automaton": "automaton",
    "model.constraints.connected": "connected",
    "model.constraints.cycles": "acyclic single_cycle",
    "model.constraints.distinct_sum": "distinct_sum",
    "model.constraints.linear_mod": "linear_mod",
    "model.constraints.permutation": "permutation",
    "model.constraints.pieces": "Pieces division pieces",
    "model.constraints.predicate": "predicate",
    "model.constraints.runs": "runs",
    "model.constraints.table": "table",
    "model.constraints.loop": "single_loop",
    "model.expr": "Expr",
    "model.functions": "element implies maximum minimum stack where",
    "model.model": "Model",
    "model.places": "Cell Groups",
    "pencil.puzzle": "PencilPuzzle",
    "puzzle.base": "Puzzle",
    "puzzle.grid": "Grid",
    "puzzle.marks": "Answer",
    "puzzle.layers": "Slot",
    "blocks.placements": "Placements",
    "blocks.planarity": "one_run_on_rim unchequered",
    "blocks.room_changes": "MovingRooms",
    "blocks.tours": "Tour",
    "blocks.rooms": "RoomLayout",
    "blocks.sight": "around at_corners first_seen rays run_length runs_around sees",
    "puzzle.scene": "Scene",
    "puzzle.zones": "Zone",
    "scaffold": "new",
    "tasks.batches": "batch",
    "tasks.candidates": "Candidates candidates",
    "tasks.comparing": "compare compare_all",
    "tasks.standings": "Standings",
    "tasks.comparisons": "Comparison",
    "puzzle.steps": "Explanation Fact Grade Step",
    "tasks.explaining": "explain hint",
    "tasks.generating": "Generated generate",
    "tasks.grading": "grade",
    "tasks.inventory": "installed",
    "tasks.judging": "Verdict",
    "tasks.loading": "convert load load_all",
    "tasks.needless": "Needless needless",
    "tasks.packs": "generate_pack",
    "tasks.results": "Result",
    "tasks.solving": "check count quiet_patterns solutions solve",
    "tasks.viewing": "scene_of",
}
_HOME_OF = {name: module for module, names in _HOMES.items() for name in names.split()}
_MODULES = ("answers", "backends", "codes", "fields", "formats", "limits", "linalg", "render", "testing")

_display.install(lambda form, thing: getattr(import_module("puzzlekit.notebook"), form)(thing))

if TYPE_CHECKING:
    from puzzlekit import answers as answers
    from puzzlekit import backends as backends
    from puzzlekit import codes as codes
    from puzzlekit import fields as fields
    from puzzlekit import formats as formats
    from puzzlekit import limits as limits
    from puzzlekit import linalg as linalg
    from puzzlekit import render as render
    from puzzlekit import testing as testing
    from puzzlekit.blocks.placements import Placements as Placements
    from puzzlekit.blocks.planarity import one_run_on_rim as one_run_on_rim
    from puzzlekit.blocks.planarity import unchequered as unchequered
    from puzzlekit.blocks.room_changes import MovingRooms as MovingRooms
    from puzzlekit.blocks.rooms import RoomLayout as RoomLayout
    from puzzlekit.blocks.sight import around as around
    from puzzlekit.blocks.sight import at_corners as at_corners
    from puzzlekit.blocks.sight import first_seen as first_seen
    from puzzlekit.blocks.sight import rays as rays
    from puzzlekit.blocks.sight import run_length as run_length
    from puzzlekit.blocks.sight import runs_around as runs_around
    from puzzlekit.blocks.sight import sees as sees
    from puzzlekit.blocks.tours import Tour as Tour
    from puzzlekit.errors import InputError as InputError
    from puzzlekit.errors import InternalFault as InternalFault
    from puzzlekit.errors import ModelError as ModelError
    from puzzlekit.errors import PuzzlekitError as PuzzlekitError
    from puzzlekit.errors import Undecided as Undecided
    from puzzlekit.errors import Unsupported as Unsupported
    from puzzlekit.generating.chance import Chance as Chance
    from puzzlekit.hooks import hookimpl as hookimpl
    from puzzlekit.kernels import warm as warm
    from puzzlekit.model.constraints.all_different import all_different as all_different
    from puzzlekit.model.constraints.automaton import automaton as automaton
    from puzzlekit.model.constraints.connected import connected as connected
    from puzzlekit.model.constraints.cycles import acyclic as acyclic
    from puzzlekit.model.constraints.cycles import single_cycle as single_cycle
    from puzzlekit.model.constraints.distinct_sum import distinct_sum as distinct_sum
    from puzzlekit.model.constraints.linear_mod import linear_mod as linear_mod
    from puzzlekit.model.constraints.loop import single_loop as single_loop
    from puzzlekit.model.constraints.permutation import permutation as permutation
    from puzzlekit.model.constraints.pieces import Pieces as Pieces
    from puzzlekit.model.constraints.pieces import division as division
    from puzzlekit.model.constraints.pieces import pieces as pieces
    from puzzlekit.model.constraints.predicate import predicate as predicate
    from puzzlekit.model.constraints.runs import runs as runs
    from puzzlekit.model.constraints.table import table as table
    from puzzlekit.model.expr import Expr as Expr
    from puzzlekit.model.functions import element as element
    from puzzlekit.model.functions import implies as implies
    from puzzlekit.model.functions import maximum as maximum
    from puzzlekit.model.functions import minimum as minimum
    from puzzlekit.model.functions import stack as stack
    from puzzlekit.model.functions import where as where
    from puzzlekit.model.model import Model as Model
    from puzzlekit.model.places import Cell as Cell
    from puzzlekit.model.places import Groups as Groups
    from puzzlekit.pencil.puzzle import PencilPuzzle as PencilPuzzle
    from puzzlekit.puzzle.base import Puzzle as Puzzle
    from puzzlekit.puzzle.grid import Grid as Grid
    from puzzlekit.puzzle.layers import Slot as Slot
    from puzzlekit.puzzle.marks import Answer as Answer
    from puzzlekit.puzzle.scene import Scene as Scene
    from puzzlekit.puzzle.steps import Explanation as Explanation
    from puzzlekit.puzzle.steps import Fact as Fact
    from puzzlekit.puzzle.steps import Grade as Grade
    from puzzlekit.puzzle.steps import Step as Step
    from puzzlekit.puzzle.zones import Zone as Zone
    from puzzlekit.registry import extensions as extensions
    from puzzlekit.scaffold import new as new
    from puzzlekit.tasks.batches import batch as batch
    from puzzlekit.tasks.candidates import Candidates as Candidates
    from puzzlekit.tasks.candidates import candidates as candidates
    from puzzlekit.tasks.comparing import compare as compare
    from puzzlekit.tasks.comparing import compare_all as compare_all
    from puzzlekit.tasks.comparisons import Comparison as Comparison
    from puzzlekit.tasks.explaining import explain as explain
    from puzzlekit.tasks.explaining import hint as hint
    from puzzlekit.tasks.generating import Generated as Generated
    from puzzlekit.tasks.generating import generate as generate
    from puzzlekit.tasks.grading import grade as grade
    from puzzlekit.tasks.inventory import installed as installed
    from puzzlekit.tasks.judging import Verdict as Verdict
    from puzzlekit.tasks.loading import convert as convert
    from puzzlekit.tasks.loading import load as load
    from puzzlekit.tasks.loading import load_all as load_all
    from puzzlekit.tasks.needless import Needless as Needless
    from puzzlekit.tasks.needless import needless as needless
    from puzzlekit.tasks.packs import generate_pack as generate_pack
    from puzzlekit.tasks.results import Result as Result
    from puzzlekit.tasks.solving import check as check
    from puzzlekit.tasks.solving import count as count
    from puzzlekit.tasks.solving import quiet_patterns as quiet_patterns
    from puzzlekit.tasks.solving import solutions as solutions
    from puzzlekit.tasks.solving import solve as solve
    from puzzlekit.tasks.standings import Standings as Standings
    from puzzlekit.tasks.viewing import scene_of as scene_of
else:
    __all__ = sorted(_HOME_OF)  # out of a type checker's sight, which would take it for empty

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return import_module(f"{__name__}.{name}")
        if name not in _HOME_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_HOME_OF[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, *_MODULES]
