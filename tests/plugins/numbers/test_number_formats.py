"""The number puzzles' text forms, game IDs and links."""

import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puzzlekit
from puzzlekit import Grid, InputError, convert, load
from puzzlekit.formats.records import records
from puzzlekit_plugins.numbers.futoshiki import Futoshiki
from puzzlekit_plugins.numbers.kakuro import Kakuro
from puzzlekit_plugins.numbers.kenken import KenKen
from puzzlekit_plugins.numbers.skyscrapers import Skyscrapers
from puzzlekit_plugins.numbers.sudoku import Sudoku

SIDES = ("top", "bottom", "left", "right")
KINDS = [Sudoku, KenKen, Futoshiki, Skyscrapers, Kakuro]
LINE = Sudoku.example().write().replace("\n", "")


def drawn(kind, chance):
    """A random puzzle, which need have no solution."""
    n = chance.choice([4, 6, 9, 12, 16] if kind is Sudoku else [3, 4, 6, 9] + [11] * (kind is not Kakuro))
    grid = Grid(n, n)

    def some(items, share=0.3):
        return tuple(item for item in items if chance.random() < share)

    givens = some(((cell, chance.randint(1, n)) for cell in grid), chance.choice([0, 0.3]))
    areas = some(grid.regions([[row * n + (col + row) // 2 for col in range(n)] for row in range(n)]), 0.97)
    if kind is Sudoku:
        regions = tuple((row,) * n for row in range(n)) if some([1]) else ()
        cages = tuple((area, chance.randint(1, 2 * n)) for area in areas) if some([1]) else ()
        return Sudoku(
            n, givens, None if regions or n != 6 else chance.choice([None, 3]), bool(some([1])), regions, cages
        )
    if kind is KenKen:
        signs = chance.choice(["+-*/", "*", ["", "+"]])
        return KenKen(n, tuple((area, chance.randint(1, 300), chance.choice(signs)) for area in areas))
    if kind is Futoshiki:
        pairs = tuple(pair[:: chance.choice([1, -1])] for pair in some(grid.pairs()))
        return Futoshiki(n, givens, adjacent=True, bars=pairs) if some([1]) else Futoshiki(n, givens, pairs)
    if kind is Skyscrapers:
        return Skyscrapers(n, some((side, line, chance.randint(1, n)) for side in SIDES for line in range(n)), givens)
    walls = tuple(cell for cell in Grid(n, n + 1) if 0 in cell or some([1]))
    clues = some(((wall, way, chance.randint(1, 45)) for wall, way, _ in Kakuro(n, n + 1, walls).runs()), 0.8)
    return Kakuro(n, n + 1, walls, clues, tuple(item for item in givens if item[0] not in walls))


def written(puzzle):
    forms = {form: convert(puzzle, form) for form in ("text", "json")}
    for form in ("tatham", "puzzlink"):
        with suppress(InputError):
            forms[form] = convert(puzzle, form)
    return forms


def read_file(kind, text):
    return [load(kind, record.text) for record in records(text.splitlines(), kind.split)]


@pytest.mark.parametrize("kind", KINDS)
def test_the_example_has_one_solution(kind):
    assert puzzlekit.check(kind.example(), backend="sat").status == "unique"


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@given(seed=st.integers(0, 10**6))
def test_every_format_reads_back_or_is_refused(kind, seed):
    puzzle = drawn(kind, random.Random(seed))
    for text in written(puzzle).values():
        assert read_file(kind, text) == [puzzle]


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_may_hold_several(kind):
    puzzle = kind.example()
    assert read_file(kind, "\n\n".join([puzzle.write()] * 3)) == [puzzle] * 3


@pytest.mark.parametrize("kind", KINDS)
def test_damaged_text_is_a_puzzle_or_an_input_error(kind):
    chance, refused = random.Random(1), 0
    for _ in range(20):
        for text in [*written(drawn(kind, chance)).values()] * 4:
            start = chance.randrange(len(text))
            damaged = text[:start] + chance.choice(["", *"019.,/\\<v|#x: \n-é"]) + text[start + chance.randrange(3) :]
            try:
                assert all(isinstance(each, kind) for each in read_file(kind, damaged))
            except InputError:
                refused += 1
    assert refused


@pytest.mark.parametrize(
    "text",
    [
        f"00fa9d7acd2f {LINE.replace('.', '0')}  6.4",
        f"{LINE}:1",
        f"quizzes,rating\n{LINE},3",
        f"\ufeff#ASomeone\n#S3\n{Sudoku.example().write()}",
        f"{Sudoku.example().write()}\n\nI001\nE450023",
        "\n".join(",".join(row).replace(".", "") for row in Sudoku.example().write().split()),
    ],
)
def test_sudoku_files(text):
    assert read_file(Sudoku, text) == [Sudoku.example()]


@pytest.mark.parametrize("symbols", ["123456789ABCDEFG", "123456789abcdef0", "ABCDEFGHIJKLMNOP"])
@pytest.mark.parametrize("joint", ["", "\n"])
def test_sudoku_letters(symbols, joint):
    rows = ["." * row + symbol + "." * (15 - row) for row, symbol in enumerate(symbols)]
    assert read_file(Sudoku, joint.join(rows)) == [Sudoku(16, tuple(((k, k), k + 1) for k in range(16)))]


def test_a_damaged_line_is_its_own_record():
    found = list(records([LINE, f"{LINE[:70]}:1:{'1' * 81}", LINE], Sudoku.split))
    assert [record.line for record in found] == [1, 2, 3]
    with pytest.raises(InputError, match="70 cells"):
        Sudoku.read(found[1].text)


@pytest.mark.parametrize("text", [".<..\n   v\n. 2.\n...", ".<../..v/.2./...", ".,<,.,,.\n,,,,v\n.,,2,,.\n.,,.,,."])
def test_futoshiki_as_typed(text):
    assert read_file(Futoshiki, text) == [Futoshiki(3, (((1, 1), 2),), (((0, 0), (0, 1)), ((1, 2), (0, 2))))]


def test_a_link_has_the_signs_between_columns_first():
    assert load(Futoshiki, "https://puzz.link/p?minarism/2/2/gjh").signs == (((0, 0), (0, 1)), ((1, 1), (0, 1)))


def test_skyscrapers_need_no_corners():
    wanted = Skyscrapers(2, (("top", 0, 2), ("right", 1, 2)))
    assert read_file(Skyscrapers, "  2 .\n. . . .\n. . . 2\n  . .") == [wanted]


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        (Sudoku, f"{LINE}\nantibishop: yes", "antibishop"),
        (Sudoku, "1..5/..../..../....", "r1c4"),
        (Sudoku, "/".join(["....."] * 5), "jigsaw"),
        (KenKen, "AA\nAB\nclues: A=1- B=2", "more than two"),
        (KenKen, "AB\nBA\nclues: A=2+ B=4+", "more than one piece"),
        (KenKen, "AA\nBB\nclues: A=3+", "B has no clue"),
        (Futoshiki, ". < .\n  v\n.   .", "not under a cell"),
        (Futoshiki, ". | .\n.   .", "adjacent"),
        (Futoshiki, "https://puzz.link/p?minarism/2/2/2k", "difference clues"),
        (Kakuro, "https://puzz.link/p?kakuro/1/1/k3", "cut short"),
        (KenKen, "https://puzz.link/p?factors/3/2/00", "not square"),
        (KenKen, "17:a,a1", "from 1 to 16"),
        (Skyscrapers, "1 . .\n. . .\n. . .", "corner"),
        (Kakuro, r"# \3 / \3 .", "no run"),
    ],
)
def test_refusals_name_the_cause(kind, text, cause):
    with pytest.raises(InputError, match=cause):
        read_file(kind, text)
