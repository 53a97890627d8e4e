"""The text and link codecs from which plugins build their readers and writers. See docs/reading.md."""

from puzzlekit.formats import puzzlink, tatham
from puzzlekit.formats.addresses import GameId, Link
from puzzlekit.formats.board import Board
from puzzlekit.formats.boards import read_board, write_board
from puzzlekit.formats.cages import read_cages, write_cages
from puzzlekit.formats.checks import checked_areas, checked_cell, checked_givens, checked_size
from puzzlekit.formats.jsonform import from_json, to_json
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
from puzzlekit.formats.records import Record, records
from puzzlekit.formats.regions import Regions, canonical, checked_regions, read_regions, region_name, write_regions
from puzzlekit.formats.splits import split_boards, split_lines, split_whole

__all__ = [
    "Board",
    "GameId",
    "Legend",
    "Link",
    "Record",
    "Regions",
    "canonical",
    "checked_areas",
    "checked_cell",
    "checked_givens",
    "checked_regions",
    "checked_size",
    "from_json",
    "puzzlink",
    "read_board",
    "read_cages",
    "read_cells",
    "read_lines",
    "read_number",
    "read_numbers",
    "read_parts",
    "read_regions",
    "read_switch",
    "records",
    "region_name",
    "split_boards",
    "split_lines",
    "split_whole",
    "tatham",
    "to_json",
    "write_board",
    "write_cages",
    "write_parts",
    "write_regions",
]
