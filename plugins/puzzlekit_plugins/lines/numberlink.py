"""Numberlink, also called Arukone."""

from typing import Self

from puzzlekit import Cell, Chance, Grid, Model, PencilPuzzle, answers, codes, fields

CELLS_A_PAIR = {"easy": 5.5, "medium": 7, "hard": 9}
MOVES_A_CELL = 150


class Numberlink(PencilPuzzle):
    """Join each number to an equal one by a line through the middles of cells.

    Lines never cross, branch or pass through a number. Cells may stay empty.
    """

    ends = fields.Numbers(range(1, 1000), unknown=True)
    answer = answers.Paths()

    known_as = ("Arukone",)
    example_text = "1....../2.3..43/.1..5../.6.7.../....4../....6../...27.5"
    puzzlink = codes.PuzzLink("numlin numberlink", codes.HexNumbers(ends))
    droppable = ()
    bands = (2, 4)

    def rules(self, model: Model, lines: answers.Lines) -> None:
        lines.join_pairs(model, self.ends)
        if not self.ends:
            model.rule("some line is drawn", lines.visited.any())

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 8, cols: int = 8, difficulty: str = "medium") -> Self | None:
        """Cover the board with paths, whose ends take cells from each other until few paths are left.

        No path may run beside itself, since a short cut there would be a second solution.
        """
        grid = Grid(rows, cols)
        beside = {cell: grid.beside(cell) for cell in grid}
        path_at: dict[Cell, list[Cell]] = {cell: [cell] for cell in grid}
        paths = list(path_at.values())
        for _ in range(MOVES_A_CELL * rows * cols):
            (path := chance.pick(paths)).reverse()
            other = path_at[to := chance.pick(beside[path[-1]] or path)]
            if other is not path and to in (other[0], other[-1]) and sum(path_at[x] is path for x in beside[to]) == 1:
                other.remove(to)
                path.append(to)
                path_at[to], paths = path, paths if other else list(filter(None, paths))
                if len(paths) <= max(rows * cols / CELLS_A_PAIR[difficulty], 2) and min(map(len, paths)) > 2:
                    pairs = sorted(sorted([path[0], path[-1]]) for path in paths)
                    return cls(rows, cols, [(end, number) for number, pair in enumerate(pairs, 1) for end in pair])
        return None
