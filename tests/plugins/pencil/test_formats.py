"""What holds for the formats of all seven puzzles."""

import json
import random
import shutil
import subprocess
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puzzlekit
from puzzlekit import Grid, InputError, convert, load, render
from puzzlekit.formats.records import records
from puzzlekit.puzzle.declaring import declared
from puzzlekit.tasks.viewing import scene_of

FORMS = {
    "slitherlink": ["tatham", "puzzlink"],
    "nonogram": ["tatham", "puzzlink"],
    "hitori": ["tatham", "puzzlink"],
    "akari": ["tatham", "puzzlink"],
    "hashi": ["tatham", "puzzlink"],
    "binairo": ["tatham"],
    "star-battle": ["puzzlink"],
}
LEAST_IN_A_GAME_ID = {"slitherlink": 3, "hashi": 3, "akari": 2, "hitori": 2, "binairo": 6}


@st.composite
def puzzles(draw, name):
    """A puzzle, and the formats that cannot hold it."""
    kind, rows, cols = type(load(name)), draw(st.integers(1, 7)), draw(st.integers(1, 7))

    def some(values, least=0):
        return tuple(draw(st.dictionaries(st.sampled_from(list(Grid(rows, cols))), values, min_size=least)).items())

    def grid(values):
        return draw(st.tuples(*[st.tuples(*[values] * cols)] * rows))

    match name:
        case "slitherlink":
            return kind(rows, cols, some(st.integers(0, 4))), {}
        case "akari":
            return kind(rows, cols, tuple(dict(some(st.none()))), some(st.integers(0, 4))), {}
        case "binairo":
            rows, cols = 2 * rows, 2 * cols
            return kind(rows, cols, some(st.integers(0, 1)), draw(st.booleans())), {}
        case "hitori":
            numbers = grid(draw(st.sampled_from([st.integers(1, max(rows, cols)), st.none() | st.integers(0, 40)])))
            usual = all(number in range(1, max(rows, cols) + 1) for row in numbers for number in row)
            return kind(rows, cols, numbers), {"tatham": not usual}
        case "nonogram":
            drawn = kind.read(json.dumps(grid(st.integers(0, 1))))
            givens = some(st.integers(0, 1)) * draw(st.booleans())
            return kind(rows, cols, drawn.row_clues, drawn.col_clues, givens), {"puzzlink": bool(givens)}
        case "hashi":
            bare, clues = dict(some(st.none()) * draw(st.booleans())), some(st.integers(1, 16), 1)
            puzzle = kind(rows, cols, tuple(bare), clues, draw(st.sampled_from([2, 1, 3, 4])))
            touching = any(abs(a - c) + abs(b - d) == 1 for a, b in puzzle.islands for c, d in puzzle.islands)
            unfit = touching or not 1 < len(puzzle.islands) == len(clues)
            return puzzle, {"tatham": unfit, "puzzlink": puzzle.bridges != 2}
    # Cut a path that snakes through the board into n pieces.
    cuts = draw(st.permutations(range(1, rows * rows)))[: rows - 1]
    snake = [[sum(cut <= r * rows + c for cut in cuts) for c in range(rows)][:: (-1) ** r] for r in range(rows)]
    return kind(rows, tuple(map(tuple, snake)), draw(st.integers(1, 3))), {}


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMS)
@given(data=st.data())
def test_every_format_reads_back_or_is_refused(name, data):
    puzzle, unfit = data.draw(puzzles(name))
    if min(puzzle.grid.shape) < LEAST_IN_A_GAME_ID.get(name, 1):
        unfit["tatham"] = True
    for form in ("text", "json", *FORMS[name]):
        if unfit.get(form):
            with pytest.raises(InputError):
                convert(puzzle, form)
        else:
            found = records(convert(puzzle, form).split("\n"), puzzle.split)
            assert [load(name, record.text) for record in found] == [puzzle]


@pytest.mark.parametrize("name", FORMS)
def test_the_example_has_one_solution_and_draws(name):
    puzzle = load(name)
    result = puzzlekit.check(puzzle)
    assert result.status == "unique"
    assert render.svg(scene_of(puzzle)) != render.svg(scene_of(puzzle, result.solution))


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMS)
def test_damaged_text_gives_a_puzzle_or_an_input_error(name):
    puzzle, chance = load(name), random.Random(name)
    drawing = render.text(scene_of(puzzle, puzzlekit.solve(puzzle).solution))
    texts = [convert(puzzle, form) for form in ("text", "json", *FORMS[name])]
    pieces = [*"0123456789azAG.,/-+|#?:x \n²٣", "", "99999", "null", "rows", "-1", "\n\n"]

    def damaged(text):
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(pieces) + text[at + chance.choice([0, 1, 1, 1, 5, 999]) :]
        return text

    for text in texts * 100:
        with suppress(InputError):
            puzzle.read_answer(damaged(drawing))
        try:
            found = load(name, damaged(text))
        except InputError:
            continue
        declared(found)
        assert load(name, convert(found)) == found


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("slitherlink", "3x3t2:i", "tiling t2"),
        ("slitherlink", "https://puzz.link/p?slither/f/2/2/j", "visit every dot"),
        ("slitherlink", "https://puzz.link/p?akari/2/2/j", "is for akari"),
        ("hashi", "3x3m2L:2a2c2a2", "no loops"),
        ("binairo", ".../.../...", "odd side"),
        ("star-battle", "AAB/AAB/AAB", "3 regions, not 2"),
        ("star-battle", "https://puzz.link/p?starbattle/3/2/1/00", "not square"),
    ],
)
def test_variants_are_refused_by_name(name, text, message):
    with pytest.raises(InputError, match=message):
        load(name, text)


@pytest.mark.parametrize("name", ["hitori", "nonogram", "hashi", "star-battle"])
def test_a_size_alone_is_no_puzzle(name):
    with pytest.raises(InputError, match="generate"):
        load(name, n=4)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((name, None) for name, forms in FORMS.items() if "tatham" in forms),
        ("nonogram", "rows: 1/0/1; columns: 1/1\ngivens:\n../../.#"),
        ("nonogram", "rows: 1/0/1; columns: 1/1\ngivens:\nx./../.."),
    ],
)
def test_tathams_programs_take_our_game_ids(name, text, tmp_path):
    puzzle = load(name, text)
    if not (program := shutil.which(f"sgt-{puzzle.tatham}", path="/usr/games")):
        pytest.skip("Simon Tatham's puzzles are not installed")
    line = convert(puzzle, "tatham") + "\n"
    subprocess.run([program, "--save", "game"], input=line, text=True, cwd=tmp_path, check=True, timeout=60)
    saved = {key.strip(): value for key, _, value in (row.split(":", 2) for row in (tmp_path / "game0").open())}
    assert load(name, f"{saved['PARAMS'].strip()}:{saved['DESC']}") == puzzle
