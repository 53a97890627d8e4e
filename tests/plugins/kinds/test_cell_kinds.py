"""The kinds that shade or fill single cells, against brute force with a judge written from their rules."""

import random
from itertools import product, takewhile

import numpy as np
import pytest

from puzzlekit import InputError, check, convert, hint, load, render, scene_of, solve

WAYS = [(-1, 0), (1, 0), (0, -1), (0, 1)]
SQUARE = [(0, 0), (0, 1), (1, 0), (1, 1)]


def near(cell, among, steps=WAYS):
    return {(cell[0] + down, cell[1] + right) for down, right in steps} & among


def parts(cells):
    found = []
    for cell in cells:
        touched = [part for part in found if near(cell, part)]
        found = [part for part in found if part not in touched] + [{cell}.union(*touched)]
    return found


def seen(cell, through):
    rays = ([(cell[0] + down * far, cell[1] + right * far) for far in range(1, 9)] for down, right in WAYS)
    return sum(len(list(takewhile(through.__contains__, ray))) for ray in rays)


def has_pool(cells):
    return any(len(near(cell, cells, SQUARE)) == 4 for cell in cells)


def counted(puzzle, measure):
    return all(number in ("?", measure(cell)) for cell, number in puzzle.clues)


def cave(puzzle, on, off):
    walls_get_out = all(any(len(near(cell, on | off)) < 4 for cell in part) for part in parts(on))
    return on and len(parts(off)) <= 1 and walls_get_out and counted(puzzle, lambda cell: seen(cell, off) + 1)


def canal_view(puzzle, on, off):
    return len(parts(on)) <= 1 and not has_pool(on) and counted(puzzle, lambda cell: seen(cell, on))


def creek(puzzle, on, off):
    return on and len(parts(off)) <= 1 and counted(puzzle, lambda at: len(near((at[0] - 1, at[1] - 1), on, SQUARE)))


def kurotto(puzzle, on, off):
    return on and counted(puzzle, lambda cell: sum(len(part) for part in parts(on) if near(cell, part)))


def minesweeper(puzzle, on, off):
    return counted(puzzle, lambda cell: len(near(cell, on, list(product((-1, 0, 1), repeat=2)))))


def nurimisaki(puzzle, on, off):
    is_maze = on and len(parts(off)) <= 1 and not has_pool(on) and not has_pool(off)
    ends = {cell for cell in off if len(near(cell, off)) == 1}
    return is_maze and ends == set(puzzle.circles) and counted(puzzle, lambda cell: seen(cell, off) + 1)


def snake(puzzle, on, off):
    degree = {cell: len(near(cell, on)) for cell in on}
    is_path = len(parts(on)) == 1 and max(degree.values()) <= 2 and min(degree.values()) < 2
    corners = [(a, b) for a in on for b in near(a, on, [(1, 1), (1, -1)])]
    return (
        is_path
        and all(near(a, on) & near(b, on) for a, b in corners)
        and all(degree.get(cell) == (1 if look == "black" else 2) for cell, look in puzzle.circles)
        and all(sum(cell[side == "top"] == line for cell in on) == number for side, line, number in puzzle.counts)
    )


def yin_yang(puzzle, on, off):
    is_sound = all(len(parts(colour)) <= 1 and not has_pool(colour) for colour in (on, off))
    return is_sound and all((cell in on) == value for cell, value in puzzle.givens)


BOARDS = {
    cave: [".../.../...", "3.../..?./....", ".9/..", "..2.."],
    canal_view: [".../.../...", "3.../..?./...0", "..2.."],
    creek: ["..../..../..../....", ".1.../..3../...?./0....", "3./.."],
    kurotto: ["..../.4../....", "3.../..?./.2.0", ".../.8./...", "..3..", ". 99/. ."],
    minesweeper: ["1.../..3./?...", "../..", "4./.."],
    nurimisaki: [".../.../...", "o.../..../...3", "o..o", "2../.../o.o"],
    snake: [
        "..../..../..../....",
        "...../.b.../...../....b",
        "..2../3..w./...../.b...",
        ".../.bb",
        "..../.b.b/..../.b..",
    ],
    yin_yang: ["..../..../....", "b.../..w./...b", "....."],
}


@pytest.mark.slow
@pytest.mark.parametrize(("judge", "text"), [(judge, text) for judge in BOARDS for text in BOARDS[judge]])
def test_a_shading_has_the_solutions_of_brute_force(judge, text):
    puzzle = load(judge.__name__.replace("_", "-"), text)
    cells = list(puzzle.grid)
    closed = set() if judge in (creek, snake, yin_yang) else set(puzzle.clues.cells)
    expected = set()
    for values in product((0, 1), repeat=len(cells)):
        on = {cell for cell, value in zip(cells, values, strict=True) if value}
        if not on & closed and judge(puzzle, on, set(cells) - on):
            expected.add(values)
    for backend in "sat", "backtracking":
        assert {tuple(each["cells"].flat) for each in solve(puzzle, backend, limit=5000).solutions} == expected


@pytest.mark.slow
@pytest.mark.parametrize(("n", "letters"), [(3, 2), (3, 3), (4, 2), (4, 1), (2, 3)])
def test_easy_as_abc_has_the_solutions_of_brute_force(n, letters):
    def is_full(line):
        return sorted(filter(None, line)) == list(range(1, letters + 1))

    rows = list(filter(is_full, product(range(letters + 1), repeat=n)))
    boards = [np.array(each) for each in product(rows, repeat=n) if all(map(is_full, zip(*each, strict=True)))]
    turned = {"left": lambda x: x, "right": np.fliplr, "top": np.transpose, "bottom": lambda x: x[::-1].T}
    chance = random.Random(n)
    for sides in [], ["left", "bottom"], ["top", "right"]:
        clues = [(side, chance.randrange(n), chance.randint(1, letters)) for side in sides]
        fitting = [x for x in boards if all(next(filter(None, turned[side](x)[at])) == v for side, at, v in clues)]
        found = solve(type(load("easy-as-abc"))(n, letters, clues), limit=5000).solutions
        assert {tuple(each["cells"].flat) for each in found} == {tuple(each.flat) for each in fitting}


ABC = "letters: 2\n. . . A .\n. . . . .\n. . . B .\n. . . . .\n. . . . ."


def test_letters_are_typed_drawn_and_spoken_as_letters():
    puzzle = load("easy-as-abc", ABC.lower())
    assert convert(puzzle, "text") == ABC
    assert not any(map(str.isdigit, render.text(scene_of(puzzle, solve(puzzle).solution))))
    assert " is A" in hint(puzzle).steps[-1].sentence


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("B.A/A.B/...", "wrong"),
        (".BA/A.B/BA.", "correct"),
        ("x b a\na x b\nb a x", "correct"),
        ("021/102/210", "correct"),
        ("-BA/..B/...", "incomplete"),
        ("?BA/A.B/BA.", "incomplete"),
        ("letters: 2\n. . . A .\n. . B A .\n. A . B .\n. B A . .\n. . . . .", "correct"),
    ],
)
def test_an_answer_of_letters_is_read_as_people_type_it(answer, status):
    assert check(load("easy-as-abc", ABC), answer=answer).status == status


def test_a_letter_past_the_last_has_no_solution():
    for text in ABC.replace("A", "C"), ABC.replace("B", "D"):
        assert check(load("easy-as-abc", text)).status == "unsolvable"
    with pytest.raises(InputError, match="'X' is not a cell"):
        load("easy-as-abc", ABC.replace("B", "X"))


def test_stones_are_written_as_stones():
    assert convert(load("yin-yang", "●./0."), "text") == "b.\nw."


def test_a_question_mark_in_a_link_is_a_cell_with_some_letter():
    puzzle = load("easy-as-abc", "https://puzz.link/p?easyasabc/2/2/1/n.i")
    assert [each["cells"].tolist() for each in solve(puzzle, limit=5).solutions] == [[[1, 0], [0, 1]]]
    assert convert(puzzle, "puzzlink").endswith("/1/n.i")
