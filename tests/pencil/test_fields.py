import pickle
import random
from contextlib import suppress
from xml.etree import ElementTree

import pytest

from puzzlekit import Chance, InputError, ModelError, PencilPuzzle, answers, convert, fields, load, load_all, render
from puzzlekit.tasks.viewing import scene_of
from tests.pencil.samples import KINDS, Caged, Counted, Dotted, Marks, Pointing, Roomy, Slanted, random_puzzle


def forms(puzzle):
    return [convert(puzzle, form) for form in ("text", "json", *["puzzlink"] * bool(puzzle.puzzlink))]


@pytest.mark.parametrize("kind", KINDS)
def test_every_form_reads_back_and_every_puzzle_draws(kind):
    for seed in range(40):
        puzzle = random_puzzle(kind, Chance(seed))
        for text in forms(puzzle):
            assert list(load_all(kind, text)) == [puzzle], text
        assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert ElementTree.fromstring(render.svg(scene_of(puzzle))).tag.endswith("svg")


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_damaged_text_is_an_input_error_or_a_puzzle_that_reads_back(kind):
    chance, read = random.Random(kind.name), 0
    for seed in range(25):
        for text in forms(random_puzzle(kind, Chance(seed))) * 4:
            at = chance.randrange(len(text))
            damaged = text[:at] + chance.choice(["", *"019.,/\\<v?#x: \n-é", "null"]) + text[at + chance.randrange(3) :]
            with suppress(InputError):
                puzzle = load(kind, damaged)
                read += 1
                assert load(kind, convert(puzzle)) == puzzle, damaged
                render.text(scene_of(puzzle))
    assert read


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        ("#3w/?>.", Marks(2, 3, [(0, 0)], [((0, 1), 3), ((1, 0), "?")], [((0, 2), "white")], [((1, 1), ("right",))])),
        ("2> . / . ↑0", Pointing(2, 2, [((0, 0), ("right", 2)), ((1, 1), ("up", 0))])),
        ("1../..4", Slanted(1, 2, [((0, 0), 1), ((1, 2), 4)])),
        (". 1 ./0 T ./. . .", Counted(2, 2, [(0, 0)], [("top", 0, 1), ("left", 0, 0)])),
        ("1 ./0 T ./. . .", Counted(2, 2, [(0, 0)], [("top", 0, 1), ("left", 0, 0)])),
        ("Open: yes\n.5/..\nrooms:\nxx\nyy", Roomy(2, 2, [[0, 0], [1, 1]], [((0, 0), 5)], True)),
        ("A title\nrooms: xx/yy", Roomy(2, 2, [[0, 0], [1, 1]])),
        ("https://puzz.link/p?country/eb/2/2/0o5.", Roomy(2, 2, [[0, 0], [1, 1]], [((0, 0), 5)], True)),
        ("size: 1x2; dots: r1c2 r1c1; across: 0", Dotted(1, 2, [((0, 0), (0, 1))], across=[()])),
        ("1./..; cages: AA/..; sums: A=3", Caged(2, [((0, 0), 1)], [([(0, 0), (0, 1)], 3)])),
    ],
)
def test_what_is_typed_has_the_values_that_the_docs_give(text, puzzle):
    assert load(type(puzzle), text) == puzzle


@pytest.mark.parametrize(
    ("kind", "text", "says"),
    [
        (Marks, "20 .\n. .", "line 1.*not a cell"),
        (Pointing, "12> .", "from 0 to 11"),
        (Counted, "1 . ./. T .", "corner must be blank"),
        (Counted, ". T ./. . .", "only a number"),
        (Counted, ". . ./. 3 .", "only in the margin"),
        (Roomy, "12/..; rooms: AA/BB", "two numbers"),
        (Roomy, "../..; rooms: AAA/BBB", "must have 2 rows of 2"),
        (Roomy, "../..", "rooms is missing"),
        (Roomy, "https://puzz.link/p?country/z/2/2/0oh", "flag 'z'"),
        (Dotted, "dots: r1c1 r1c2", "size is missing"),
        (Dotted, "size: 2x2\nacross: 0/0\ndots: r1c1 r2c2", "not neighbours"),
        (Dotted, "size: 1x3\nacross: 0\nlines: r1c1 r1c3", "jumps"),
        (Dotted, "size: 1x2\n12\nacross: 0", "line 2"),
        (Dotted, "size: 1x2; across: 0; dots: r1c1 r1c2; less: r1c2 r1c1", "two marks between r1c1 and r1c2"),
        (Dotted, "size: 1x2; across: 0; dotts: r1c1 r1c2", "did you mean dots"),
        (Dotted, "size: 9999x2", "limit"),
        (Caged, "3./..", "too large"),
        (Caged, "../..; cages: AA/..; sums: A=3x", "sign"),
    ],
)
def test_a_refusal_names_its_cause(kind, text, says):
    with pytest.raises(InputError, match=says):
        load(kind, text)


def test_two_clues_cannot_share_a_cell_of_the_main_board():
    with pytest.raises(InputError, match="r1c1 has a wall, and cannot hold a clue too"):
        Marks(1, 1, [(0, 0)], [((0, 0), 1)])


def test_a_fields_numbers_must_be_a_range():
    with pytest.raises(ModelError, match="are a range"):
        fields.Margins(100)


def test_clues_list_their_cells_and_values():
    clues = load(Marks, "3?/.3").clues
    assert (clues.cells, clues.values) == ([(0, 0), (0, 1), (1, 1)], [3, "?", 3])
    assert clues.known.cells == clues.of(3) == [(0, 0), (1, 1)]


def test_givens_are_dropped_first_and_walls_never():
    assert (Caged.droppable, Marks.droppable) == (("givens", "second"), ("clues", "pearls", "arrows"))


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ({"one": fields.Numbers(), "two": fields.Numbers()}, "apart=True"),
        ({"one": fields.Cells("#"), "two": fields.Cells("#", "hole")}, "apart=True"),
        ({"grid": fields.Numbers()}, "every puzzle uses"),
        ({"fixed": fields.Givens()}, "called givens"),
        ({"givens": fields.Givens(), "answer": answers.Edges()}, "its answer must be"),
        ({"clues": fields.Numbers}, "needs brackets"),
        ({"answer": answers.Shading(), "rules": lambda self, model: None}, "rules.self, model, cells"),
        ({"answer": answers.Shading}, "kind of answer"),
        ({"answer": (answers.Shading(), answers.Numbers())}, "same array"),
    ],
)
def test_a_wrong_declaration_says_how_to_mend_it(body, says):
    with pytest.raises(ModelError, match=says):
        type("Wrong", (PencilPuzzle,), body).read("..")
