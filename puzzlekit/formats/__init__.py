"""The parts from which plugins build their readers, writers and checks of fields. See docs/reading.md."""

from puzzlekit.cleaning.characters import plain_text
from puzzlekit.cleaning.lines import clean_line, skip_title
from puzzlekit.cleaning.notes import note_unapplied
from puzzlekit.formats import puzzlink, tatham
from puzzlekit.formats.addresses import GameId, Link
from puzzlekit.formats.board import Board
from puzzlekit.formats.board_text import read_board, write_board
from puzzlekit.formats.cages import read_cages, write_cages
from puzzlekit.formats.checks import checked_areas, checked_cells, checked_clues, checked_number, checked_regions
from puzzlekit.formats.items import read_items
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
from puzzlekit.formats.records import Record
from puzzlekit.formats.regions import read_regions, write_regions
from puzzlekit.formats.splitting import split_boards, split_lines

__all__ = [
    "Board",
    "GameId",
    "Legend",
    "Link",
    "Record",
    "checked_areas",
    "checked_cells",
    "checked_clues",
    "checked_number",
    "checked_regions",
    "clean_line",
    "note_unapplied",
    "plain_text",
    "puzzlink",
    "read_board",
    "read_cages",
    "read_cells",
    "read_items",
    "read_lines",
    "read_number",
    "read_numbers",
    "read_parts",
    "read_regions",
    "read_switch",
    "skip_title",
    "split_boards",
    "split_lines",
    "tatham",
    "write_board",
    "write_cages",
    "write_parts",
    "write_regions",
]
