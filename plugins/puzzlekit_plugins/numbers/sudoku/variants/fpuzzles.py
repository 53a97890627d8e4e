"""A sudoku from f-puzzles' JSON, and back. Each rule reads and writes its own items, and this does the rest."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import product
from typing import TYPE_CHECKING, Any

from puzzlekit import Cell, Grid, InputError, formats
from puzzlekit_plugins.numbers.sudoku.boxes import usual_height
from puzzlekit_plugins.numbers.sudoku.marks import Mark
from puzzlekit_plugins.numbers.sudoku.variants import catalogue, marked
from puzzlekit_plugins.numbers.sudoku.variants.drawings import UNAPPLIED, Drawing, DrawnColour, Words, drawing
from puzzlekit_plugins.numbers.sudoku.variants.entries import Entry, names
from puzzlekit_plugins.numbers.sudoku.variants.layout import Cells
from puzzlekit_plugins.numbers.sudoku.variants.places import Switch
from puzzlekit_plugins.numbers.sudoku.variants.rules.areas import Cage, Region
from puzzlekit_plugins.numbers.sudoku.variants.rules.cells import Candidates
from puzzlekit_plugins.numbers.sudoku.variants.rules.pairs import Negative
from puzzlekit_plugins.numbers.sudoku.variants.rules.whole_board import FallingDiagonal, NoBoxes, RisingDiagonal

if TYPE_CHECKING:
    from puzzlekit_plugins.numbers.sudoku import Sudoku

_NO_RULES = {
    "size",
    "grid",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
}
"""Keys that are read elsewhere, or that only set up an editor or a solver."""
_CELL_KEYS = {"value", "given", "region", "givenPencilMarks", "parity", "c", "cArray"}
_PLAYERS_KEYS = {"centerPencilMarks", "cornerPencilMarks", "highlight", "highlightArray", "candidates"}
_DIAGONALS = [Mark(FallingDiagonal.name), Mark(RisingDiagonal.name)]


def read(cls: type[Sudoku], document: Any) -> Sudoku:
    cells = _cells(document, cls.largest)
    n, marks = len(document["grid"]), [*_marks(document), *_cell_marks(cells)]
    numbered = {cell: numbers[0] for cell, entry in cells.items() if (numbers := entry.numbers()) and numbers[0]}
    givens = [(cell, number) for cell, number in numbered.items() if cells[cell].values.get("given")]
    fields = _boxes(n, cells)
    marks += fields.pop("variants", [])
    if all(mark in marks for mark in _DIAGONALS):
        fields["diagonal"], marks = True, [mark for mark in marks if mark not in _DIAGONALS]
    if _is_killer(cages := [mark for mark in marks if mark.rule == Cage.name], n):
        fields["cages"] = [(cage.cells, *cage.numbers) for cage in cages]
        marks = [mark for mark in marks if mark.rule != Cage.name]
    puzzle = cls(n, givens, **fields, variants=tuple(marks))
    if marked.is_partly_unapplied(puzzle.variants):
        formats.note_unapplied(UNAPPLIED)
    if len(givens) < len(numbered):
        formats.note_unapplied("Numbers that a player entered are not givens, and were left out.")
    return puzzle


def _cells(document: Any, largest: int) -> dict[Cell, Entry]:
    rows = document.get("grid") if isinstance(document, dict) else None
    if not isinstance(rows, list) or not all(isinstance(row, list) and len(row) == len(rows) for row in rows):
        raise InputError("the f-puzzles data needs a square grid: a list of rows, with an object for each cell")
    n = formats.checked_number(len(rows), range(2, largest + 1), "the size")
    if document.get("size", n) not in (n, str(n)):
        raise InputError(f"the f-puzzles data has the size {document['size']!r:.20}, but a grid of {n} rows")
    cells = {cell: Entry("grid", rows[cell.row][cell.col]) for cell in Grid(n, n)}
    for cell, entry in cells.items():
        if unknown := [key for key, value in entry.values.items() if value and key not in _CELL_KEYS | _PLAYERS_KEYS]:
            raise InputError(f"{cell} has {unknown[0][:40]!r} in the f-puzzles data, which is not supported")
    return cells


def _marks(document: Mapping[str, Any]) -> list[Mark]:
    marks: list[Mark] = []
    stand_ins: list[Entry] = []
    for key, value in document.items():
        readers = [rule for rule in catalogue.rules().values() if key and rule.key == key and rule is not DrawnColour]
        if key in _NO_RULES or not value:
            continue
        if key == "negative":
            marks += _negatives(value)
        elif not readers:
            raise _unknown(key)
        elif issubclass(readers[0], Switch):
            if value not in (True, "true"):
                raise InputError(f"{key} in the f-puzzles data must be true or false, not {value!r:.30}")
            marks.append(Mark(readers[0].name))
        elif issubclass(readers[0], Words) and not issubclass(readers[0], Drawing):
            marks.append(Mark(readers[0].name, text=str(value)))
        elif not isinstance(value, list):
            raise InputError(f"{key} in the f-puzzles data must be a list, not {value!r:.30}")
        else:
            for entry in (Entry(key, item) for item in value):
                if not readers[0].is_binding and entry.values.keys() & {"fromConstraint", "isNewConstraint"}:
                    stand_ins.append(entry)
                else:
                    marks += [mark for rule in readers for mark in rule.from_fpuzzles(entry)]
    # A drawing that stands in for a rule is left out, since the rule draws itself. If the rule is absent, it stays.
    ruled = {name for mark in marks if _has_stand_in(mark) for name in names(mark.cells)}
    return marks + [drawing(each.key, each.values) for each in stand_ins if not ruled.issuperset(_cell_names(each))]


def _has_stand_in(mark: Mark) -> bool:
    return getattr(catalogue.rule_named(mark.rule), "stand_in", "") is not None


def _cell_names(entry: Entry) -> list[str]:
    return names([cell for line in entry.lines() for cell in line] if "lines" in entry.values else entry.cells())


def _negatives(value: object) -> Iterator[Mark]:
    known = {rule.negative: rule for rule in catalogue.rules().values() if issubclass(rule, Negative)}
    for name in map(str, value if isinstance(value, list) else [value]):
        if name not in known:
            raise _unknown(f"negative {name}")
        yield Mark(known[name].name)


def _unknown(key: str) -> InputError:
    return InputError(
        f"the f-puzzles data uses the rule {key[:40]!r}, which is not supported; "
        "a package can add it, as docs/variant-sudoku.md explains"
    )


def _cell_marks(cells: Mapping[Cell, Entry]) -> Iterator[Mark]:
    coloured: dict[str, list[Cell]] = {}
    for cell, entry in cells.items():
        if allowed := entry.numbers("givenPencilMarks"):
            yield Mark(Candidates.name, (cell,), allowed)
        if parity := entry.values.get("parity"):  # the older form of the keys odd and even
            if parity not in ("Odd", "Even"):
                raise entry.error(f"has the parity {parity!r:.30}, which is neither Odd nor Even")
            yield Mark(parity.lower(), (cell,))
        if colour := entry.values.get("c"):
            coloured.setdefault(str(colour), []).append(cell)
    yield from (drawing(DrawnColour.key, {"cells": names(own), "c": colour}) for colour, own in coloured.items())


def _usual_region(cell: Cell, n: int) -> int:
    """Where no boxes tile the board, f-puzzles starts with the rows as its regions."""
    height = usual_height(n)
    return cell.row // height * height + cell.col // (n // height)


def _boxes(n: int, cells: Mapping[Cell, Entry]) -> dict[str, Any]:
    """The fields that give the puzzle its regions: as boxes if they are, or as a jigsaw, or else as marks."""
    grid, areas = Grid(n, n), dict[int, list[Cell]]()
    for cell, entry in cells.items():
        for label in entry.numbers("region")[:1] if "region" in entry.values else [_usual_region(cell, n)]:
            areas.setdefault(label, []).append(cell)
    regions: list[Cells] = sorted(map(tuple, areas.values()))
    for height in (height for height in range(2, n) if n % height == 0):
        if regions == sorted(grid.boxes(height, n // height)):
            return {"box_rows": height}
    if regions in ([], sorted(grid.boxes(1, n))):
        return {"variants": [Mark(NoBoxes.name)]}
    if sum(map(len, regions)) == n * n and not any(grid.pieces(region)[1:] for region in regions):
        return {"regions": grid.labels(regions)}
    return {"variants": [Mark(Region.name, region) for region in regions]}


def _is_killer(cages: list[Mark], n: int) -> bool:
    """Whether cages with totals cover the board, so that the puzzle is one that Tatham's Solo may hold too."""
    try:
        areas = formats.checked_areas([cage.cells for cage in cages], (n, n), corners=True)
    except InputError:
        return False
    return sum(map(len, areas)) == n * n and all(len(cage.numbers) == 1 for cage in cages)


def written(puzzle: Sudoku) -> dict[str, Any]:
    if puzzle.grids:
        raise InputError("f-puzzles cannot hold overlapping grids; convert to text or json")
    n, board = puzzle.n, marked.layout_of(puzzle)
    cells: dict[Cell, dict[str, Any]] = {Cell(*cell): {} for cell in product(range(n), repeat=2)}
    for cell, number in puzzle.givens:
        cells[cell] |= {"value": number, "given": True}
    labels = {cell: label for label, box in enumerate(board.boxes) for cell in box}
    for cell, values in cells.items():
        if labels.get(cell) != _usual_region(cell, n):
            values["region"] = labels.get(cell)
    document: dict[str, Any] = {"size": n, "grid": [[cells[Cell(row, col)] for col in range(n)] for row in range(n)]}
    cages = [Mark(Cage.name, cage.cells, (cage.total,)) for cage in puzzle.cages]
    for mark in (*_DIAGONALS * puzzle.diagonal, *cages, *puzzle.variants):
        rule = catalogue.rule_named(mark.rule)(mark, board)
        if isinstance(rule, Candidates):
            cells[mark.cells[0]]["givenPencilMarks"] = list(mark.numbers)
        elif isinstance(rule, DrawnColour):
            for cell in rule.coloured:
                cells[cell]["c"] = rule.values.get("c")
        elif isinstance(rule, Negative) and rule.negative:
            document.setdefault("negative", []).append(rule.negative)
        elif isinstance(rule, Region | NoBoxes):
            continue  # they are in the grid
        elif isinstance(rule, Switch) or (isinstance(rule, Words) and not isinstance(rule, Drawing)):
            document[rule.key] = mark.text or True
        else:
            for key, item in [(rule.key, rule.to_fpuzzles()), *rule.stand_ins()]:
                document.setdefault(key, []).append(item)
    return document
