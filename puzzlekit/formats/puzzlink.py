"""The parts from which the bodies of puzz.link links are built. Each `read_` has its `write_`.

A `read_` takes the whole text; a `take_` takes the start of it and also returns the rest. Where a format has `?`
clues, `unknown` is the value that stands for one, and without it they are refused.
"""

from puzzlekit.formats.link_cells import (
    read_base36,
    read_numbers,
    read_small_numbers,
    take_numbers,
    write_base36,
    write_numbers,
    write_small_numbers,
)
from puzzlekit.formats.link_layouts import (
    read_regions,
    read_run_clues,
    read_signs,
    read_sums,
    take_regions,
    write_regions,
    write_run_clues,
    write_signs,
    write_sums,
)

__all__ = [
    "read_base36",
    "read_numbers",
    "read_regions",
    "read_run_clues",
    "read_signs",
    "read_small_numbers",
    "read_sums",
    "take_numbers",
    "take_regions",
    "write_base36",
    "write_numbers",
    "write_regions",
    "write_run_clues",
    "write_signs",
    "write_small_numbers",
    "write_sums",
]
