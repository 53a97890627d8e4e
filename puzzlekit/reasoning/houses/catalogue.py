"""Which techniques can arise among some houses and cages, and the function that looks for each."""

from collections.abc import Sequence
from functools import partial

from .almost_locked_sets import almost_locked_sets
from .cages import Cage
from .chains import chains
from .combinations import cage_combinations, locked_combinations
from .fish import fish
from .implied_sums import ImpliedSums
from .intersections import locked_candidates
from .layout import Layout
from .pattern import Finder
from .singles import hidden_singles, naked_singles
from .subsets import hidden_subsets, naked_subsets
from .turbot_fish import grouped_turbot_fish, turbot_fish
from .wings import pivot_wings, w_wings

_SUBSETS = {"pair": 2, "triple": 3, "quad": 4}
_FISH = {"x-wing": 2, "swordfish": 3, "jellyfish": 4}


def techniques_for(layout: Layout, cages: Sequence[Cage]) -> dict[str, Finder]:
    """A finder for each technique that the houses and cages allow."""
    found: dict[str, Finder] = {"hidden-single": hidden_singles, "naked-single": naked_singles}
    found |= {f"naked-{name}": partial(naked_subsets, size) for name, size in _SUBSETS.items()}
    # Where sums do the work and few houses are full, as in Kakuro, a short trial is easier than any wing or chain.
    is_latin = not cages or any(sum(house.cells for house in layer) == layout.all_cells for layer in layout.layers)
    if is_latin and layout.full:
        found |= {f"hidden-{name}": partial(hidden_subsets, size) for name, size in _SUBSETS.items()}
    if is_latin and layout.crossings:
        found |= {name: partial(fish, size) for name, size in _FISH.items()}
        found |= {"skyscraper": partial(turbot_fish, "skyscraper"), "two-string-kite": partial(turbot_fish, "kite")}
    if is_latin and layout.has_overlap:
        found |= {
            "xy-wing": partial(pivot_wings, 2),
            "xyz-wing": partial(pivot_wings, 3),
            "wxyz-wing": partial(almost_locked_sets, 3),
            "vwxyz-wing": partial(almost_locked_sets, 4),
            "xy-chain": partial(chains, in_cells=True, in_houses=False),
        }
    if is_latin and layout.has_overlap and layout.full:
        found |= {
            "locked-candidates": locked_candidates,
            "w-wing": w_wings,
            "turbot-fish": partial(turbot_fish, "other"),
            "grouped-turbot-fish": grouped_turbot_fish,
            "x-chain": partial(chains, in_cells=False, in_houses=True),
            "alternating-chain": partial(chains, in_cells=True, in_houses=True),
        }
    for name, is_line in ("cage-combination", False), ("line-combination", True):
        if chosen := [cage for cage in cages if cage.is_line == is_line]:
            found[name] = partial(cage_combinations, chosen)
    if cages:
        found["locked-combination"] = partial(locked_combinations, cages)
    if any(cage.total is not None for cage in cages):
        found["implied-sum"] = ImpliedSums(layout, cages)
    return found
