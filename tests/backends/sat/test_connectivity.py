"""The lazy cuts for connectivity, against every shading of a small board."""

from itertools import product

import numpy as np

from puzzlekit.backends.sat.cnf import TRUE
from puzzlekit.backends.sat.connectivity import Connectivity
from puzzlekit.deadline import Deadline
from puzzlekit.model.places import side_by_side

FIRST = 2  # the literal of the first cell


def cuts(board):
    edges, positive = side_by_side(*board.shape), np.append(True, board)
    literals = np.append(np.arange(board.size) + FIRST, np.full(len(edges), TRUE))
    model = np.concatenate([[False], positive, ~positive[::-1]])
    return Connectivity(literals, edges, TRUE).cuts(model, np.arange(len(model)) == TRUE, Deadline())


def meets(board, clause):
    return any(board.flat[abs(literal) - FIRST] == (literal > 0) for literal in clause)


def is_connected(board):
    left = set(map(tuple, np.argwhere(board).tolist()))
    for row, col in (reached := [left.pop()] if left else []):
        reached += (near := left & {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)})
        left -= near
    return not left


def test_a_cut_is_broken_by_its_board_and_met_by_every_connected_one():
    boards = [np.reshape(flags, (3, 3)) for flags in product((False, True), repeat=9)]
    connected, clauses = list(filter(is_connected, boards)), set()
    for board in boards:
        found = cuts(board)
        assert bool(found) != is_connected(board)
        assert not any(meets(board, clause) for clause in found)
        clauses.update(map(tuple, found))
    assert all(meets(board, clause) for clause in clauses for board in connected)


def test_a_hole_in_a_piece_is_no_way_out():
    board = np.array([[mark == "#" for mark in row] for row in ("###.###", "#.#.###", "###.###")])
    (clause,) = cuts(board)
    assert [literal - FIRST for literal in clause if literal > 0] == [3, 10, 17]
