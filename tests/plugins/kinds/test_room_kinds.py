"""The kinds with rooms that are shaded or numbered, against judges that try every answer on a tiny board."""

from itertools import combinations, groupby, product

import pytest

import puzzlekit
from puzzlekit import InputError, check, convert, load


def room(puzzle, cell):
    return puzzle.rooms[cell[0]][cell[1]]


def rooms(puzzle):
    labels = sorted({room(puzzle, cell) for cell in puzzle.grid} - {-1})
    return [[cell for cell in puzzle.grid if room(puzzle, cell) == label] for label in labels]


def sides(puzzle):
    return [(a, b) for a, b in combinations(puzzle.grid, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]


def borders(puzzle):
    loose = getattr(puzzle, "loose", ())
    return [(a, b) for a, b in sides(puzzle) if room(puzzle, a) != room(puzzle, b) or (a, b) in loose]


def lines(puzzle):
    return [*puzzle.grid.from_margin("top"), *puzzle.grid.from_margin("left")]


def pieces(puzzle, x):
    return puzzle.grid.pieces([cell for cell in x if x[cell]])


def total(x, cells):
    return sum(x[cell] for cell in cells)


def counted(puzzle, x):
    return all(total(x, rooms(puzzle)[room(puzzle, cell)]) == number for cell, number in puzzle.clues)


def line_of(puzzle, clue):
    return lines(puzzle)[clue.line + puzzle.cols * (clue.side == "left")]


def numbered(puzzle, x):
    is_full = all(sorted(map(x.get, cells)) == list(range(1, len(cells) + 1)) for cells in rooms(puzzle))
    return is_full and all(x[cell] == number for cell, number in puzzle.givens)


def norinori(puzzle, x):
    return {*map(len, pieces(puzzle, x))} == {total(x, cells) for cells in rooms(puzzle)} == {2}


def shimaguni(puzzle, x):
    sizes, owners = [total(x, cells) for cells in rooms(puzzle)], [room(puzzle, each[0]) for each in pieces(puzzle, x)]
    facing = [(room(puzzle, a), room(puzzle, b), x[a] and x[b]) for a, b in borders(puzzle)]
    is_apart = all(not both and (one == other or sizes[one] != sizes[other]) for one, other, both in facing)
    return is_apart and sorted(owners) == list(range(len(sizes))) and counted(puzzle, x)


def aqre(puzzle, x):
    longest = max(len(list(run)) for line in lines(puzzle) for _, run in groupby(map(x.get, line)))
    contrasts = not puzzle.contrast or all(x[a] != x[b] for a, b in borders(puzzle))
    return longest < 4 and len(pieces(puzzle, x)) < 2 and contrasts and counted(puzzle, x)


def chocona(puzzle, x):
    areas = [len({row for row, _ in each}) * len({col for _, col in each}) for each in pieces(puzzle, x)]
    return 0 < sum(areas) == sum(x.values()) and counted(puzzle, x)


def tile_paint(puzzle, x):
    def before_a_wall(cells):
        return total(x, next(groupby(cells, puzzle.walls.__contains__))[1])

    starts = [(line_of(puzzle, clue), clue.number) for clue in puzzle.counts]
    for wall, way, number in puzzle.sums:
        line = lines(puzzle)[wall.col if way == "down" else puzzle.cols + wall.row]
        starts.append((line[line.index(wall) + 1 :], number))
    is_whole = all(total(x, cells) in (0, len(cells)) for cells in rooms(puzzle))
    return is_whole and any(x.values()) and all(before_a_wall(cells) == number for cells, number in starts)


def aquarium(puzzle, x):
    joins = set(sides(puzzle)) - set(borders(puzzle))
    for start in filter(x.get, x):  # water spreads to wherever it can reach without rising above where it started
        pool = [start]
        for cell in pool:
            pool += [to for to in x if to.row >= start.row and to not in pool and {(cell, to), (to, cell)} & joins]
        pool += [to for to in x if puzzle.one_level and to.row >= start.row and room(puzzle, to) == room(puzzle, start)]
        if not all(map(x.get, pool)):
            return False
    return any(x.values()) and all(total(x, line_of(puzzle, clue)) == clue.number for clue in puzzle.counts)


def ripple_effect(puzzle, x):
    equal = [(a, b) for line in lines(puzzle) for a, b in combinations(line, 2) if x[a] == x[b] > 0]
    return numbered(puzzle, x) and all(sum(b) - sum(a) > x[a] for a, b in equal)


def suguru(puzzle, x):
    equal = [(a, b) for a, b in combinations(x, 2) if x[a] == x[b] > 0]
    return numbered(puzzle, x) and all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1 for a, b in equal)


def makaro(puzzle, x):
    for (row, col), arrow in puzzle.arrows:
        beside = {"up": (row - 1, col), "down": (row + 1, col), "left": (row, col - 1), "right": (row, col + 1)}
        if x.get(beside.pop(arrow.direction), 0) <= max(x.get(cell, 0) for cell in beside.values()):
            return False
    return numbered(puzzle, x) and not any(x[a] == x[b] > 0 for a, b in sides(puzzle))


def nanro(puzzle, x):
    written = [[x[cell] for cell in cells if x[cell]] for cells in rooms(puzzle)]
    blocks = [[x.get((row + down, col + right)) for down in (0, 1) for right in (0, 1)] for row, col in x]
    return (
        all(set(numbers) == {len(numbers)} for numbers in written)
        and not any(map(all, blocks))
        and not any(x[a] == x[b] > 0 for a, b in borders(puzzle))
        and len(pieces(puzzle, x)) == 1
        and all(map(x.get, puzzle.circles))
        and all(x[cell] == number for cell, number in puzzle.givens)
    )


SHADED = [
    (norinori, "AABB/ACCB/CCCC"),
    (shimaguni, "..../..../...1; rooms: AAAB/AAAB/CCCC; loose: r1c1 r1c2"),
    (aqre, "3..../.....; rooms: AAABB/AACBB"),
    (aqre, "contrast: yes; rooms: AAABB/AAABB"),
    (chocona, "2.../..../....; rooms: AABB/AABB/ACCC"),
    (tile_paint, r". . . . . / 1 . . \1 . / . . . . . / . # . . .; rooms: AB.C/ADDE/.FGG"),
    (aquarium, ". . . . . / . . . . . / 2 . . . . / . . . . .; rooms: AAAB/ACAB/AAAA"),
    (aquarium, "rooms: AAA/ABA/ABA"),
    (aquarium, "one_level: yes; rooms: AAA/ABA/ABA"),
    (aquarium, "rooms: AAA/AAA/AAB; loose: r3c1 r3c2 r1c3 r2c3"),
]
NUMBERED = [
    (ripple_effect, "rooms: AAA.B/.CCC."),
    (suguru, "..../..#3; rooms: AABB/AA.B"),
    (makaro, "..v./....; rooms: AA.B/ABBB"),
    (nanro, "?.../...2; rooms: AABB/ACCB"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("judge", "text"), SHADED + NUMBERED, ids=lambda each: getattr(each, "__name__", ""))
def test_the_solutions_are_those_that_the_judge_accepts(judge, text):
    puzzle = load(judge.__name__.replace("_", "-"), text)
    most = [len(cells) if (judge, text) in NUMBERED else 1 for cells in rooms(puzzle)] + [0]
    answers = product(*(range(most[room(puzzle, cell)] + 1) for cell in puzzle.grid))
    expected = [list(each) for each in answers if judge(puzzle, dict(zip(puzzle.grid, each, strict=True)))]
    assert expected
    for backend in ("sat", "backtracking"):
        assert sorted(each["cells"].ravel().tolist() for each in puzzlekit.solutions(puzzle, backend)) == expected
    assert load(convert(puzzle, "puzzlink")) == load(puzzle.name, convert(puzzle, "text")) == puzzle


@pytest.mark.parametrize(
    ("link", "text"),
    [
        ("makaro/3/1/o-10ac", "11 # v; rooms: A.."),
        ("nanro/2/1/0.2", "?2; rooms: AA"),
        ("ripple/3/1/0.h8", ".#.; rooms: A.B"),
        ("tilepaint/2/1/g+10.g-11.0", ". 17 . / 0 16\\ .; rooms: .A"),
        ("aquarium/r/2/1/0/g10", "one_level: yes\n. . 1 / 0 . .; rooms: AA"),
    ],
)
def test_a_link_has_the_clues_of_its_text(link, text):
    puzzle = load(f"https://puzz.link/p?{link}")
    assert puzzle == load(puzzle.name, text) == load(convert(puzzle, "puzzlink"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("suguru", "3.; rooms: AA"),
        ("nanro", "255 .; rooms: AA"),
        ("makaro", "<.; rooms: .A"),
        ("aqre", "9999 .; rooms: AA"),
        ("norinori", "ABB"),
    ],
)
def test_a_clue_that_cannot_be_met_leaves_no_solution(name, text):
    assert check(load(name, text)).status == "unsolvable"


def test_a_shimaguni_room_with_a_zero_stays_empty():
    assert check(load("shimaguni", "00.; rooms: ABC")).solution["cells"].tolist() == [[0, 0, 1]]


def test_a_room_that_is_too_large_to_number_is_refused():
    with pytest.raises(InputError, match="400 cells"):
        check(load("https://puzz.link/p?suguru/20/20/" + "0" * 152))
