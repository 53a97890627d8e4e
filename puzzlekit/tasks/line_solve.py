"""Search many one-line puzzles without making a `Puzzle` for each.

A kind that declares `line_symbols` has its lines decoded into one array of givens. Only the first line of each length
goes through the plugin's reader, which gives the shared model and confirms the declaration.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from puzzlekit.errors import InputError, ModelError
from puzzlekit.model.blocks import Block, Flags, Ints
from puzzlekit.model.model import place_givens
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import frame_of
from puzzlekit.tasks.batch_solve import FEWEST, Found, SharedSearch
from puzzlekit.tasks.loading import load

Symbols = Mapping[str, int | None]


def line_symbols(kind: type[Puzzle]) -> Mapping[int, Symbols]:
    """They are not inherited, since a subclass may read or check the same line in another way."""
    return kind.line_symbols if "line_symbols" in vars(kind) and kind.rules_ignore_givens else {}


def solve_lines(
    search: SharedSearch, kind: type[Puzzle], options: Mapping[str, Any], texts: Sequence[str]
) -> Iterator[tuple[Ints, Found]]:
    """For each length of line, the places among `texts` of those that were searched, and what was found for them."""
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    for length, symbols in line_symbols(kind).items():
        places = np.flatnonzero(lengths == length)
        values, given, known = _decoded([texts[place] for place in places.tolist()], length, symbols)
        if np.count_nonzero(known) < FEWEST:
            continue
        places, values, given = places[known], values[known], given[known]
        try:
            first = load(kind, texts[places[0]], **options)
        except InputError:  # it is reported in its own turn
            continue
        if shared := frame_of(first):
            frame, block = shared
            _confirm(first, block, values[0], given[0])
            fits = (_allowed(block, values) | ~given).all(axis=1)
            if found := search.on_arrays(frame, block, values[fits], given[fits]):
                yield places[fits], found


def _decoded(lines: list[str], length: int, symbols: Symbols) -> tuple[Ints, Flags, Flags]:
    """Each character's value, whether it is a given, and whether each line holds only known symbols."""
    codes = np.frombuffer("".join(lines).encode("utf-32-le", "surrogatepass"), "<u4").reshape(len(lines), length)
    unknown = max(map(ord, symbols)) + 1
    values, given, known = np.zeros(unknown + 1, np.int64), np.zeros(unknown + 1, bool), np.zeros(unknown + 1, bool)
    for symbol, value in symbols.items():
        values[ord(symbol)], given[ord(symbol)], known[ord(symbol)] = value or 0, value is not None, True
    index = np.minimum(codes, unknown).astype(np.intp)
    return values.take(index), given.take(index), known.take(index).all(axis=1)


def _confirm(puzzle: Any, block: Block, values: Ints, given: Flags) -> None:
    decoded = dict(zip((np.flatnonzero(given) + block.start).tolist(), values[given].tolist(), strict=True))
    if block.size != len(values) or place_givens(block, puzzle.givens) != decoded:
        raise ModelError(f"{type(puzzle).__name__}.line_symbols and read() give one line different givens")


def _allowed(block: Block, values: Ints) -> Flags:
    """Whether each value is in the domain of its column's variable."""
    allowed = np.empty(values.shape, bool)
    domains = [block.values(variable) for variable in range(block.start, block.stop)]
    for domain in set(domains):
        columns = [column for column, each in enumerate(domains) if each == domain]
        some = values[:, columns]
        if isinstance(domain, range) and domain.step == 1:
            allowed[:, columns] = (some >= domain.start) & (some < domain.stop)
        else:
            allowed[:, columns] = np.isin(some, domain)
    return allowed
