"""Sudoku as a game ID of Simon Tatham's Solo, and as a puzz.link link."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from puzzlekit import Grid, InputError
from puzzlekit.fields import Cage
from puzzlekit.formats import Board, GameId, Link, checked_number, puzzlink, tatham

if TYPE_CHECKING:
    from puzzlekit_plugins.numbers.sudoku import Sudoku

_KILLER_LARGEST = 9
_LINK_SIZES = (4, 6, 9, 16, 25)  # at any other size the site's boxes are not ours


def from_tatham(cls: type[Sudoku], game: GameId) -> Sudoku:
    options = game.options("jxkarmd")
    width, height = game.shape
    # Solo reads a lone 3 as boxes of 3×3, but 9j as a board of 9. Boxes one cell wide mean a jigsaw too.
    lone = not game.params.lstrip("0123456789").startswith(tuple(f"x{digit}" for digit in range(10)))
    jigsaw = "j" in options or width == 1
    n = checked_number(height if lone and jigsaw else height * width, range(2, cls.largest + 1), "the size")
    givens, *parts = game.fields(1 + jigsaw + 2 * ("k" in options))
    numbers, regions = tatham.read_numbers(givens, (n, n)).items(), tatham.read_regions(parts[0], n) if jigsaw else ()
    cages = tuple(_cages(parts[-2], parts[-1], n)) if "k" in options else ()
    return cls(n, numbers, None if jigsaw else height, "x" in options, regions, cages)


def to_tatham(puzzle: Sudoku) -> GameId:
    n = puzzle.n
    _refuse_variants(puzzle, "a game ID")
    if n < 4 and (puzzle.diagonal or puzzle.cages):
        raise InputError("Solo has no diagonals or cages on a board this small; convert to text or json")
    params = f"{n}j" if puzzle.regions else "{}x{}".format(*puzzle.box_shape)
    parts = [tatham.write_numbers(Board.sparse((n, n), puzzle.givens))]
    if puzzle.regions:
        parts.append(tatham.write_regions(puzzle.regions))
    if puzzle.cages:
        areas = [cage.cells for cage in puzzle.cages]
        if sum(map(len, areas)) < n * n or n > _KILLER_LARGEST or max(map(len, areas)) > n:
            raise InputError(
                "a game ID cannot hold a killer past 9×9, a cell in no cage or a cage larger than a box; "
                "convert to text or json"
            )
        if lone := next((cells[0] for cells in areas if len(cells) == 1), None):
            raise InputError(f"Solo refuses a cage of one cell, such as that at {lone}; convert to text or json")
        if any(len(Grid(n, n).pieces(cells)) > 1 for cells in areas):
            raise InputError("a game ID cannot hold a cage that is joined only at a corner; convert to text or json")
        totals = Board.sparse((n, n), [(cage.cells[0], cage.total) for cage in puzzle.cages])
        parts += [tatham.write_regions(Grid(n, n).labels(areas)), tatham.write_numbers(totals)]
    return GameId(params + "x" * puzzle.diagonal + "k" * bool(puzzle.cages), ",".join(parts))


def from_puzzlink(cls: type[Sudoku], link: Link) -> Sudoku:
    link.check_flags()
    if link.n > cls.largest:
        raise InputError(f"the link's size is {link.n}, past the size limit of {cls.largest} rows and columns")
    if link.n not in _LINK_SIZES:
        raise InputError(f"the link's size is {link.n}, a variant that is not supported; use 4, 6, 9, 16 or 25")
    return cls(link.n, puzzlink.read_numbers(link.body, link.shape).items())


def to_puzzlink(puzzle: Sudoku) -> Link:
    _refuse_variants(puzzle, "a link of puzz.link")
    variants = {
        "diagonals": puzzle.diagonal,
        "jigsaw regions": puzzle.regions,
        "cages": puzzle.cages,
        "boxes of this shape": puzzle.box_rows or puzzle.n not in _LINK_SIZES,
    }
    if used := [name for name, there in variants.items() if there]:
        raise InputError(f"a link cannot hold {used[0]}; convert to text or json")
    n = puzzle.n
    return Link("sudoku", (n, n), puzzlink.write_numbers(Board.sparse((n, n), puzzle.givens)))


def to_fpuzzles(puzzle: Sudoku) -> str:
    from puzzlekit_plugins.numbers.sudoku.variants import addresses, fpuzzles

    return addresses.fpuzzles_link(fpuzzles.written(puzzle))


def to_sudokupad(puzzle: Sudoku) -> str:
    from puzzlekit_plugins.numbers.sudoku.variants import addresses, fpuzzles

    return addresses.sudokupad_link(fpuzzles.written(puzzle))


def _refuse_variants(puzzle: Sudoku, form: str) -> None:
    """A title, words and drawings are no rules, so they are only left out."""
    if puzzle.grids:
        raise InputError(f"{form} cannot hold overlapping grids; convert to text or json")
    if rules := [mark.rule for mark in puzzle.variants if not mark.text]:
        raise InputError(f"{form} cannot hold the rule {rules[0]}; convert to text, json or fpuzzles")


def _cages(walls: str, written: str, n: int) -> Iterator[Cage]:
    totals = dict(tatham.read_numbers(written, (n, n)).items())
    for cells in Grid(n, n).regions(tatham.read_regions(walls, n)):
        if len(found := [totals[cell] for cell in cells if cell in totals]) != 1:
            raise InputError(f"the cage at {cells[0]} needs one total, but the game ID gives it {len(found)}")
        yield Cage(cells, found[0])
