"""Rooms that are made to fit a loop, by cutting it into stretches, so that it visits each a set number of times."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, NamedTuple, Self

from puzzlekit.blocks.rooms import RoomLayout
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.grid import Grid

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance

Links = Mapping[Cell, Sequence[Cell]]
"""For each cell, those that some lines join it to."""

SMOOTHING_PASSES = 12
TRIES = 150
SPLITTING = 0.4
"""The share of changes that divide one room in two. The rest move the border between two rooms."""


class Visit(NamedTuple):
    """What clues can tell of the lines in a room."""

    crossings: int
    cells: int
    leaves_a_gap: bool
    """Whether the lines miss two cells that face each other across its border."""


class RoomsOnTour:
    """Every change keeps the number of visits to a room, and leaves no gap. Cells that are in no room stay so."""

    def __init__(self, grid: Grid, loop: Links, rooms: Iterable[Iterable[Cell]]) -> None:
        self._grid, self._loop = grid, loop
        self._room_of = {cell: room for room in map(frozenset, rooms) for cell in room}
        self._beside = {cell: [to for to in grid.beside(cell) if to in self._room_of] for cell in sorted(self._room_of)}

    @classmethod
    def cut(cls, grid: Grid, loop: Links, order: list[Cell], chance: "Chance", lengths: range, visits: int) -> Self:
        """With one visit, the cells that the loop misses join a room. With two, they are in none."""
        stretches = _stretches(order, chance, lengths)
        rooms = stretches if visits == 1 else _paired(grid, stretches, chance)
        room_of = {cell: room for room in rooms for cell in room}
        for piece in grid.pieces(set(grid) - set(order)) if visits == 1 and rooms else ():
            chance.pick([room_of[to] for cell in piece for to in grid.beside(cell) if to in room_of]).extend(piece)
        made = cls(grid, loop, rooms)
        for cell in chance.shuffled([*made._beside] * SMOOTHING_PASSES):
            made._smooth(chance, cell)
        return made

    def layout(self) -> RoomLayout:
        return RoomLayout(self._grid.labels(sorted(map(sorted, set(self._room_of.values())))))

    def rule_out(self, chance: "Chance", rival: Links) -> None:
        """Divide a room, or two together, afresh so that the rival visits a part otherwise than the loop does.

        If no such division is found, any other will do.
        """
        doubts, other_way = [cell for cell in self._beside if rival[cell] != self._loop[cell]], None
        splits = chance.fraction() < SPLITTING
        for _ in range(TRIES if doubts else 0):
            room = self._room_of[cell := chance.pick(doubts)]
            whole = room if splits else room | self._room_of[chance.pick(self._beside[cell])]
            part = self._part(chance, whole, cell) if len(whole) > 1 else room
            if part not in (room, whole - room) and self._may_become(room, parts := (part, whole - part)):
                if any(self._visit(each, rival) != self._visit(each, self._loop) for each in parts):
                    return self._take(parts)
                other_way = parts
        return self._take(other_way or ())

    def _smooth(self, chance: "Chance", cell: Cell) -> None:
        """Hand a cell to a room beside it, if that makes the borders no longer."""
        own, near = self._room_of[cell], [self._room_of[to] for to in self._beside[cell]]
        other = chance.pick(near)
        is_smooth = other is not own and near.count(other) >= near.count(own) and len(own) > 2
        if is_smooth and self._may_become(own, parts := (other | {cell}, own - {cell})):
            self._take(parts)

    def _part(self, chance: "Chance", whole: frozenset[Cell], start: Cell) -> frozenset[Cell]:
        """Some of the cells, in one piece. A cell is the likelier to join for each side that it shares."""
        part, border = {start}, [to for to in self._beside[start] if to in whole]
        for _ in range(chance.pick(range(len(whole) - 1))):
            part.add(cell := chance.pick(border))
            border = [to for to in border + self._beside[cell] if to in whole and to not in part]
        return frozenset(part)

    def _may_become(self, room: frozenset[Cell], parts: Sequence[frozenset[Cell]]) -> bool:
        wanted, visits = self._visit(room, self._loop).crossings, (self._visit(part, self._loop) for part in parts)
        fit = all(visit.crossings == wanted and not visit.leaves_a_gap for visit in visits)
        return fit and len(self._grid.pieces(parts[-1])) == 1

    def _visit(self, room: frozenset[Cell], links: Links) -> Visit:
        gaps = (to not in room and not links[to] for cell in room if not links[cell] for to in self._beside[cell])
        crossings = sum(to not in room for cell in room for to in links[cell])
        return Visit(crossings, sum(bool(links[cell]) for cell in room), any(gaps))

    def _take(self, rooms: Iterable[frozenset[Cell]]) -> None:
        self._room_of |= {cell: room for room in rooms for cell in room}


def _stretches(loop: list[Cell], chance: "Chance", lengths: range) -> list[list[Cell]]:
    """Cut the loop into an even number of stretches."""
    start = chance.pick(range(len(loop) or 1))
    loop = loop[start:] + loop[:start]
    cuts = [at for at in accumulate((chance.pick(lengths) for _ in loop), initial=0) if at < len(loop)]
    return [loop[first:last] for first, last in pairwise([*cuts[: len(cuts) // 2 * 2], len(loop)])]


def _paired(grid: Grid, stretches: list[list[Cell]], chance: "Chance") -> list[list[Cell]]:
    """Make a room of each two stretches that touch but do not follow each other. One left over lengthens the last."""
    count, stretch_of = len(stretches), {cell: at for at, cells in enumerate(stretches) for cell in cells}
    touching = [
        {stretch_of.get(to, at) for cell in cells for to in grid.beside(cell)} for at, cells in enumerate(stretches)
    ]
    room_of: dict[int, int] = {}
    for at in chance.shuffled(range(count)):
        free = sorted(other for other in touching[at] - room_of.keys() if 1 < (other - at) % count < count - 1)
        if at not in room_of and free:
            room_of[at] = room_of[chance.pick(free)] = at
    while paired := sorted(room_of):  # two with only leftovers between them would make one visit, so they are parted
        steps = pairwise([*paired, paired[0]])
        if not (joined := [pair for pair in steps if room_of[pair[0]] == room_of[pair[1]]]):
            break
        for at in joined[0]:
            del room_of[at]
    else:
        return []
    rooms: dict[int, list[Cell]] = {}
    label = room_of[paired[-1]]
    for at, cells in enumerate(stretches):
        rooms.setdefault(label := room_of.get(at, label), []).extend(cells)
    return list(rooms.values())
