"""The text and link codecs from which plugins build their readers and writers. See docs/reading.md."""

from puzzlekit.formats import puzzlink, tatham
from puzzlekit.formats.addresses import GameId, Link
from puzzlekit.formats.board import Board
from puzzlekit.formats.boards import read_board, write_board
from puzzlekit.formats.legend import Legend
from puzzlekit.formats.parts import (
    read_cells,
    read_lines,
    read_number,
    read_numbers,
    read_parts,
    read_switch,
    write_parts,
)
from puzzlekit.formats.regions import Regions, canonical, read_regions, region_name, write_regions

__all__ = [
    "Board",
    "GameId",
    "Legend",
    "Link",
    "Regions",
    "canonical",
    "puzzlink",
    "read_board",
    "read_cells",
    "read_lines",
    "read_number",
    "read_numbers",
    "read_parts",
    "read_regions",
    "read_switch",
    "region_name",
    "tatham",
    "write_board",
    "write_parts",
    "write_regions",
]
