"""The staircase grid, which has a block of cells for each two categories, and the table that sums it up."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from puzzlekit import InputError, Scene
from puzzlekit.formats import plain_text

from .categories import Category, Item
from .vocabulary import vocabulary_of
from .words import shortened, words_of


class Staircase:
    """The first category runs down the left, and the others across the top and then, from the last back, down too."""

    def __init__(self, categories: tuple[Category, ...]) -> None:
        self.categories, self.size, count = categories, len(categories[0].values), len(categories)
        self._down, self._across = [0, *range(count - 1, 1, -1)], list(range(1, count))
        self.side = self.size * (count - 1)
        bands = np.arange(self.side) // self.size
        self.blocks = np.where(bands[:, None] + bands < count - 1, bands[:, None] * count + bands, -1)
        """A label for each block, and -1 beyond the stairs."""

    def cell(self, one: Item, other: Item) -> tuple[int, int]:
        """Where two values of different categories meet."""
        first, second = sorted((one, other))
        row, col = (first, second) if first.category == 0 else (second, first)
        return self._down.index(row.category) * self.size + row.value, (col.category - 1) * self.size + col.value

    def items(self, row: int, col: int) -> tuple[Item, Item]:
        """The two values that meet in a cell, that of the earlier category first."""
        down = Item(self._down[row // self.size], row % self.size)
        across = Item(self._across[col // self.size], col % self.size)
        return min(down, across), max(down, across)

    def block(self, one: int, other: int) -> Any:
        """The flat position of each cell between two categories, with a row for each value of the first."""
        (top, left), (row, _) = (self.cell(Item(one, value), Item(other, 0)) for value in (0, 1))
        cells = (top + np.arange(self.size))[:, None] * self.side + left + np.arange(self.size)
        return cells if row > top else cells.T

    def scene(self) -> Scene:
        scene = Scene(self.side, self.side).holes(self.blocks < 0).regions(self.blocks)
        for side, order in ("left", self._down), ("top", self._across):
            scene.headings(side, [(self.categories[at].name, self.categories[at].values) for at in order])  # type: ignore[arg-type]
        return scene

    def table(self, cells: Any) -> list[list[str]]:
        """A row for each value of the first category, with the values that are ticked for it. Any other is "?"."""
        ticks = np.ma.filled(cells, 0).ravel() == 1
        columns = [list(self.categories[0].values)]
        for at, category in enumerate(self.categories[1:], 1):
            rows = ticks[self.block(0, at)]
            columns.append([category.values[row.argmax()] if row.sum() == 1 else "?" for row in rows])
        return list(map(list, zip(*columns, strict=True)))

    def read_table(self, text: str) -> list[list[int | None]] | None:
        """The grid for lines that each list values that go together, or None if the text is no such table."""
        lines = [[part.strip(' "*') for part in _parts(line)] for line in plain_text(text).split("\n")]
        names = [words_of(category.name) for category in self.categories]
        heads = [at for at, line in enumerate(lines) if sorted(map(words_of, line)) == sorted(names)]
        order = None
        if heads:  # what `run` prints has the grid above the table, and a sentence below it
            order = [names.index(words_of(name)) for name in lines[heads[0]]]
            lines = [line for line in lines[heads[0] + 1 :] if any(map(str.isalnum, "".join(line)))]
            lines = lines[: self.size] if "│" in text else lines
        elif "┃" in text or not re.search(r"[^\W\dxX_]|[2-9]", text):
            return None
        cells: list[list[int | None]] = np.where(self.blocks < 0, 0, None).tolist()  # type: ignore[call-overload]
        pairs = [pair for line in lines for pair in combinations(self._items_in(line, order), 2)]
        for one, other in pairs:
            for value in range(self.size):
                for row, col in (
                    self.cell(one, other._replace(value=value)),
                    self.cell(one._replace(value=value), other),
                ):
                    cells[row][col] = 0
        for row, col in (self.cell(*pair) for pair in pairs):
            cells[row][col] = 1
        return cells

    def _items_in(self, line: Sequence[str], order: Sequence[int] | None) -> Iterator[Item]:
        """In a whole row, a value that two categories have is known by its column."""
        values, used = vocabulary_of(self.categories).values, set[int]()
        columns = (order or range(len(line))) if len(line) == len(self.categories) else [None] * len(line)
        for text, column in zip(line, columns, strict=True):
            if text in ("", "?"):
                continue
            items = values.get(words_of(text), frozenset())
            items = frozenset(item for item in items if item.category == column) or items
            if len(items) != 1:
                raise InputError(f"{shortened(text)} is {'in two categories' if items else 'not a value'}")
            if (item := min(items)).category in used:
                raise InputError(f"a row has two values of {shortened(self.categories[item.category].name)}")
            used.add(item.category)
            yield item


def _parts(line: str) -> list[str]:
    line = line.strip().strip("|")
    return re.split(next((sign for sign in ("│", r"\|", "\t", ";", ", ") if re.search(sign, line)), ","), line)
