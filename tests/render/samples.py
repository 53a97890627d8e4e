"""A scene of every kind, drawn from its whole answer, from none of it or from half of it."""

import numpy as np

from puzzlekit.puzzle.layers import Slot
from puzzlekit.puzzle.plain import plain_scene
from puzzlekit.puzzle.scene import Scene, sketch_of

ROW, COL = np.indices((9, 9))
SUDOKU = (3 * ROW + ROW // 3 + COL) % 9 + 1
BOXES = ROW // 3 * 3 + COL // 3
LATIN = np.array([[1, 2, 3, 4], [3, 4, 1, 2], [4, 3, 2, 1], [2, 1, 4, 3]])
CAGES = np.array([[0, 0, 1, 1], [0, 2, 2, 3], [4, 4, 2, 3], [5, 4, 6, 6]])
ISLANDS = {(0, 0): 3, (0, 3): 3, (2, 0): 4, (2, 2): 3, (3, 3): 1}
GIVENS = {(row, col): SUDOKU[row, col] for row in range(9) for col in range(9) if (row * col + row) % 3 == 1}

SLANT = {(-0.5, -0.5): 1, (0.5, 0.5): 4, (1.5, 2.5): 0, (2.5, 0.5): 1}
TRIANGLES = dict(enumerate((f"triangle-{at}" for at in ("top-left", "top-right", "bottom-right", "bottom-left")), 1))


def bits(text):
    return np.array([[int(char) for char in row] for row in text.split()])


def given(scene, indexes):
    (layer,) = sketch_of(scene).layers
    givens = np.ma.masked_all(layer.values.shape, int)
    for index in indexes:
        givens[index] = 0
    sketch_of(scene).mark_givens({layer.array: givens})
    return scene


def word(letters):
    return [Slot(letter, label=letter) for letter in letters]


def blanks(*indexes):
    return [Slot("digits", index) for index in indexes]


MONEY = dict(zip("SENDMORY", (9, 5, 6, 7, 1, 0, 8, 2), strict=True))
FIVE = {"cells": bits("01010 11111 11111 01110 00100")}

KINDS = {
    "sudoku": ({"cells": SUDOKU}, lambda a: given(Scene(9, 9).regions(BOXES).diagonals().digits(a), GIVENS)),
    "killer": (
        {"cells": LATIN},
        lambda a: (
            Scene(4, 4).regions(ROW[:4, :4] // 2 * 2 + COL[:4, :4] // 2).cages(CAGES, [6, 7, 7, 3, 8, 2, 17]).digits(a)
        ),
    ),
    "kenken": (
        {"cells": LATIN},
        lambda a: Scene(4, 4).regions(CAGES, ["6×", "1−", "7+", "2÷", "120×", 2, "7+"]).digits(a),
    ),
    "futoshiki": (
        {"cells": LATIN},
        lambda a: (
            Scene(4, 4, "boxes")
            .signs([((0, 0), (0, 1)), ((2, 1), (2, 0)), ((0, 1), (1, 1)), ((3, 0), (2, 0))])
            .signs([((2, 2), (2, 3)), ((1, 3), (2, 3))], "bar")
            .digits(a)
        ),
    ),
    "skyscrapers": (
        {"cells": LATIN},
        lambda a: (
            Scene(4, 4)
            .margin("top", [3, None, 2, 1])
            .margin("left", [4, 2, None, 2])
            .margin("right", [1, None, 4, 2])
            .margin("bottom", [2, 3, 1, None])
            .digits(a)
        ),
    ),
    "kakuro": (
        {"cells": bits("0000 0970 0812")},
        lambda a: (
            Scene(3, 4)
            .walls([(0, 0), (0, 3)])
            .splits({(1, 0): 16, (2, 0): 11}, {(0, 1): 17, (0, 2): 8, (1, 3): 2})
            .digits(a)
        ),
    ),
    "nonogram": (
        {"cells": np.tile(FIVE["cells"], (2, 2))},
        lambda a: (
            Scene(10, 10, heavy=5)
            .margin("left", [[1, 1, 1, 1], [10], [10], [3, 3], [1, 1]] * 2)
            .margin("top", [[2, 2], [4, 4], [4, 4], [4, 4], [2, 2]] * 2)
            .shading(a)
        ),
    ),
    "akari": (
        {"cells": bits("0100 1000 0001")},
        lambda a: Scene(3, 4).walls([(1, 1), (1, 2)]).clues({(1, 1): 2}).symbols(a, "bulb"),
    ),
    "binairo": (
        {"cells": LATIN % 2},
        lambda a: given(Scene(4, 4).symbols(a, {0: "white", 1: "black"}), [(0, 0), (0, 1)]),
    ),
    "stars": ({"cells": LATIN == 1}, lambda a: Scene(4, 4).regions(CAGES // 2).symbols(a, "star")),
    "hitori": ({"cells": LATIN == 2}, lambda a: Scene(4, 4).clues(LATIN).shading(a)),
    "slitherlink": (
        {"horizontal": bits("110 001 100 011"), "vertical": bits("1010 1001 0101")},
        lambda a: Scene(3, 3, "dots").clues([[2, None, 2], [None, 0, 2], [2, None, None]]).edges(a),
    ),
    "hashi": (
        {"right": bits("2000 0000 3000 0000"), "down": bits("1001 0000 0000 0000")},
        lambda a: Scene(4, 4, "none").islands(ISLANDS).bridges(a, most=3),
    ),
    "masyu": (
        {"horizontal": bits("111 010 101"), "vertical": bits("1001 1111")},
        lambda a: Scene(3, 4).circles([(0, 1), (1, 3)]).circles([(0, 0)], "black").paths(a),
    ),
    "shikaku": (
        {"right": bits("010 010 001"), "below": bits("0000 1111")},
        lambda a: Scene(3, 4).clues({(0, 0): 4, (1, 3): 4, (2, 1): 3, (2, 3): 1}).borders(a),
    ),
    "yajilin": (
        {
            "horizontal": bits("110 100 010 000"),
            "vertical": bits("1010 0110 0000"),
            "cells": bits("0001 0000 1000 0010"),
        },
        lambda a: Scene(4, 4).clues({(1, 3): "1↑", (3, 0): "1→", (3, 3): "10←", (3, 1): "0↓"}).shading(a).paths(a),
    ),
    "country-road": (
        {"horizontal": bits("111 010 101"), "vertical": bits("1001 1111")},
        lambda a: Scene(3, 4).regions(CAGES[:3] // 2, [4, 12]).circles([(0, 2)], "black").clues({(0, 2): 3}).paths(a),
    ),
    "castle-wall": (
        {"horizontal": bits("110 000 110"), "vertical": bits("1010 1010")},
        lambda a: (
            Scene(3, 4)
            .regions([[(1, 1)], [(0, 3)], [(2, 3)]])
            .tints([(1, 1)], "white")
            .tints([(0, 3)], "black")
            .tints([(2, 3)])
            .clues({(1, 1): "0↑", (0, 3): "2←", (2, 3): "2←"})
            .paths(a)
        ),
    ),
    "tapa": (
        {"cells": bits("1110 0011 1010")},
        lambda a: Scene(3, 4).clues({(1, 1): (1, 5), (0, 3): 3, (2, 3): (1, 2, "?"), (1, 0): [1, 1, 1, 1]}).shading(a),
    ),
    "slant": (
        {"cells": bits("011 100 001")},
        lambda a: Scene(3, 3).shapes(SLANT, "circle", scale=0.6).labels(SLANT).symbols(a, {0: "backslash", 1: "slash"}),
    ),
    "galaxies": (
        {"right": bits("010 010 001"), "below": bits("0011 1111")},
        lambda a: (
            Scene(3, 4)
            .shapes([(0.5, 0.5), (0, 2.5), (1, 2.5), (2, 1)], "white", scale=0.5)
            .shapes([(2, 3)], "black", scale=0.5)
            .tints([(2, 0), (2, 1)], "blue")
            .borders(a)
        ),
    ),
    "tents": (
        {"cells": bits("0100 0001 1000")},
        lambda a: Scene(3, 4).shapes([(0, 0), (0, 3), (2, 1)], "tree").margin("left", [1, 1, 1]).symbols(a, "tent"),
    ),
    "battleship": (
        {"cells": bits("1110 0000 1011 1001")},
        lambda a: given(
            Scene(4, 4).shapes([(0, 0)], "ship-left").shapes([(1, 2)], "water").symbols(a, "ship"), [(0, 0), (1, 2)]
        ),
    ),
    "shakashaka": (
        {"cells": bits("120 430 000")},
        lambda a: Scene(3, 3).walls([(0, 2), (2, 0)]).clues({(0, 2): 1}).symbols(a, {0: "empty", **TRIANGLES}),
    ),
    "makaro": (
        {"cells": LATIN[:3]},
        lambda a: (
            Scene(3, 4)
            .walls([(1, 1)])
            .shapes([(1, 1)], "arrow-left")
            .circles([(0, 0)])
            .circles([(0, 2)], "black")
            .shapes([(2, 2)], "square", colour="grey")
            .digits(a)
        ),
    ),
    "variant": (
        {"cells": LATIN},
        lambda a: (
            Scene(4, 4)
            .regions(ROW[:4, :4] // 2 * 2 + COL[:4, :4] // 2)
            .lines([[(0, 0), (0, 1), (1, 0), (2, 0)]], width=0.3, colour="grey")
            .shapes([(0, 0)], "circle", colour="grey")
            .lines([[(3, 3), (2, 3), (1, 3)]], arrow=True, colour="blue")
            .shapes([(3, 3)], "circle")
            .shapes([(0, 2.5)], "white", scale=0.35)
            .shapes([(3, 0.5)], "black", scale=0.35)
            .shapes([(1.5, 1.5)], "circle", scale=0.8)
            .labels({(1.5, 1.5): (1, 2, 3, 4), (3, 1.5): "V", (2.5, 0): "X", (-1, 1): "5↘", (4, 4): "10↖"})
            .digits(a)
        ),
    ),
    "queens": ({"columns": [1, 3, 0, 2]}, lambda a: given(Scene(4, 4).queens(a), [0])),
    "lights": (
        {"presses": FIVE["cells"] * (ROW[:5, :5] % 2)},
        lambda a: Scene(5, 5).lamps(FIVE["cells"].T).holes([(0, 0), (2, 2)]).presses(a),
    ),
    "three-states": ({"presses": LATIN % 3}, lambda a: Scene(4, 4).lamps(LATIN.T % 3, 3).presses(a)),
    "buttons": (
        {"presses": [1, 0, 1]},
        lambda a: Scene(3, 4).lamps([1, 0, 1, 1]).holes([(1, 0), (1, 1), (1, 2), (1, 3), (2, 3)]).presses(a, at=(2, 0)),
    ),
    "letters": (MONEY, lambda a: Scene.column_sum(a, [word("SEND"), ["+", *word("MORE")], "---", word("MONEY")])),
    "worked": (
        {"digits": [1, 7, 4, 6, 8, 2, 5, 9, 3]},
        lambda a: Scene.column_sum(
            a, [blanks(0, 1), ["×", *blanks(2)], "---", blanks(3, 4), ["+", *blanks(5, 6)], "---", blanks(7, 8)]
        ).caption("Each □ is a digit from 1 to 9: × ÷ − Ж α"),
    ),
    "equation": (
        {"digits": [8, 4], "春": 2},
        lambda a: Scene.equations(a, [[*blanks(0), " ÷ ", *blanks(1), " + 10 = 1", *word("春")]]),
    ),
    "plain": ({"cells": LATIN}, plain_scene),
    "plain-mixed": ({"shade": LATIN[:2] % 2, "order": [30, 1, -2], "total": 1234}, plain_scene),
}


def sample(kind, known="all"):
    arrays, draw = KINDS[kind]
    answer = {}
    for count, (name, values) in enumerate(arrays.items()):
        values = np.asarray(values, dtype=np.int64)
        later = np.arange(values.size).reshape(values.shape) >= (values.size + count % 2) // 2
        answer[name] = np.ma.array(values, mask={"all": False, "none": True, "half": later}[known])
    return draw(answer)


def highlighted(kind):
    """Half an answer, with one variable singled out in each way."""
    scene = sample(kind, "half")
    variables = list(dict.fromkeys((bound.layer.array, bound.index) for bound in sketch_of(scene).bindings()))
    scene.highlight(variables[:3], "reason")
    for variable, emphasis in zip(variables[::-1], ("conclusion", "differs", "broken"), strict=False):
        scene.highlight([variable], emphasis)
    return scene
