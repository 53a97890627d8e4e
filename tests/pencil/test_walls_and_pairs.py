"""A puzzle that has both walls and marks between cells."""

from puzzlekit import Chance, PencilPuzzle, answers, fields
from puzzlekit.deadline import NEVER


class Walled(PencilPuzzle):
    walls = fields.Cells("#", "wall")
    dots = fields.Pairs("white")
    answer = answers.Numbers(outside=walls)

    def rules(self, model, cells):
        ends = cells[self.dots]
        model.rule("{} and {} differ by 1", abs(ends[:, 0] - ends[:, 1]) == 1, each=self.dots)


def test_rows_that_start_with_a_wall_are_no_comment_when_a_part_follows_them():
    assert Walled.read("# . / . .; dots: r1c2 r2c2") == Walled(2, 2, [(0, 0)], [((0, 1), (1, 1))])
    assert Walled.read("# 12/03; dots: r1c2 r2c2\n#.\n..") == Walled(2, 2, [(0, 0)])
    assert Walled.read("# seen in a book; dots: r1c2 r2c2\n#.\n..") == Walled(2, 2, [(0, 0)])


def test_no_mark_is_made_beside_a_wall():
    puzzle, _ = Chance(0, NEVER).clued(Walled(2, 2, [(0, 0)]), {"cells": [[0, 1], [1, 2]]})
    assert puzzle.dots == (((0, 1), (1, 1)), ((1, 0), (1, 1)))
