"""What a prompt and a notebook show, asked for as IPython asks."""

from dataclasses import dataclass, field
from io import BytesIO
from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter
from PIL import Image

import puzzlekit
from puzzlekit import Model, Puzzle, load, render

SUDOKU = load("sudoku", "..34/3412/2143/432.")
MISTAKE = "11../..../..../...."


def displayed(thing, capsys):
    shown = DisplayFormatter().format(thing)[0]
    assert capsys.readouterr() == ("", "")  # IPython prints the traceback of a method that fails, and goes on
    return shown


def page(thing, capsys):
    return ElementTree.fromstring(f"<div>{displayed(thing, capsys)['text/html'].replace('<br>', '<br/>')}</div>")


def pictures(tree):
    return tree.findall(".//{*}svg")


@dataclass(frozen=True)
class Named(Puzzle):
    """One of two."""

    title: str = "<script>alert(1)</script>"
    numbers: tuple[int, ...] = ()
    secret: int = field(default=0, repr=False)

    def declare(self, model):
        model.rule(f"{self.title} is 1", model.answer("x") == 1)


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (lambda: SUDOKU, "Sudoku(n=4, givens=<13 items>)"),
        (lambda: load("queens"), "Queens(n=8)"),
        (lambda: load("lights-out", n=20_000, mod=3), "LightsOut(lights=<20000×20000 array>, mod=3)"),
        (lambda: Named(numbers=(1, 2), secret=3), "Named(numbers=(1, 2))"),
        (lambda: Named("x" * 99), f"Named(title='{'x' * 59}...)"),
        (
            lambda: puzzlekit.solve(load("lights-out", n=5)),
            "<Result of lights-out: solved; count 4; objective 15, optimal; by elimination>",
        ),
        (
            lambda: puzzlekit.check(Named(), answer={"x": 0}),
            "<Verdict on named: wrong; broken: <script>alert(1)</script> is 1: see x>",
        ),
        (
            lambda: puzzlekit.hint(load("sudoku", "123./3412/2143/4321")),
            "<Explanation of sudoku: r1c4 is 4: it is the only place for a 4 in row 1.>",
        ),
        (lambda: puzzlekit.grade(load("queens", n=3)), "<Grade of queens: No solution, so no grade.>"),
    ],
)
def test_a_repr_is_one_short_line(make, text):
    assert repr(make()) == text


def test_a_plugin_keeps_its_own_repr_and_hands_it_down():
    @dataclass(frozen=True)
    class Own(Named):
        def __repr__(self):
            return "mine"

    @dataclass(frozen=True)
    class Heir(Own):
        more: int = 1

    assert repr(Own()) == repr(Heir()) == "mine"


@pytest.mark.parametrize("name", [each["name"] for each in puzzlekit.installed()["puzzles"]])
def test_each_puzzle_and_its_result_draw_themselves(name, capsys):
    puzzle = load(name)
    result = puzzlekit.solve(puzzle)
    assert displayed(puzzle, capsys)["image/svg+xml"] == render.svg(puzzlekit.scene_of(puzzle))
    assert render.svg(puzzlekit.scene_of(puzzle, result.solution)) in displayed(result, capsys)["text/html"]
    assert len(repr(puzzle)) < 120


def test_many_solutions_are_counted_not_drawn(capsys):
    tree = page(puzzlekit.solve(load("queens", n=7), limit=None), capsys)
    assert len(pictures(tree)) == 8
    assert "32 more are not drawn." in tree.itertext()


def test_verdicts_explanations_and_new_puzzles_have_pictures_and_words(capsys):
    verdict = puzzlekit.check(SUDOKU, answer=MISTAKE)
    assert [item.text for item in page(verdict, capsys).iter("li")] == verdict.broken
    told = puzzlekit.explain(load("futoshiki"))
    tree = page(told, capsys)
    assert [item.text for item in tree.iter("li")] == [step.sentence for step in told.steps]
    assert len(pictures(tree)) == 8
    for thing, words in [
        (puzzlekit.hint(SUDOKU, "2.../..../..../...."), "A mistake"),
        (puzzlekit.explain(load("sudoku", MISTAKE)), "row 1 holds each number once"),
        (puzzlekit.explain(load("lights-out", n=4)), "Press r1c"),
        (puzzlekit.generate("sudoku", n=4, seed=7), "from seed 7"),
    ]:
        tree = page(thing, capsys)
        assert pictures(tree)
        assert words in " ".join(tree.itertext())


def test_a_comparison_is_a_table(capsys):
    comparison = puzzlekit.compare(SUDOKU, ["elimination"])
    assert repr(comparison) == "<Comparison on sudoku: solve, agree; elimination skipped>"
    assert [cell.text.split(":")[0] for cell in page(comparison, capsys).iter("td")] == ["elimination", "skipped"]


def test_a_large_board_is_a_bitmap_and_a_huge_one_only_words(capsys):
    large = displayed(load("lights-out", n=100), capsys)
    assert set(large) == {"text/plain", "image/png"}
    assert Image.open(BytesIO(load("lights-out", n=100)._repr_png_())).width % 100 == 0
    assert set(displayed(load("lights-out", n=5000), capsys)) == {"text/plain"}


def test_users_text_stays_text(capsys):
    tree = page(puzzlekit.check(Named(), answer={"x": 0}), capsys)
    assert not tree.findall(".//script")
    assert tree.find(".//li").text == "<script>alert(1)</script> is 1: see x"


def test_a_bare_model_draws_its_arrays(capsys):
    model = Model()
    model.rule("it is seven", model.answer("x", (), range(9)) == 7)
    assert "7" in pictures(page(puzzlekit.solve(model), capsys))[0].itertext()


def test_a_scene_shows_a_players_position():
    typed = puzzlekit.scene_of(SUDOKU, "1.../..../..../....")
    listed = puzzlekit.scene_of(SUDOKU, {"cells": [[1, None, None, None], *[[None] * 4] * 3]})
    assert render.text(typed) == render.text(listed)
    assert [letter for letter in render.text(typed) if letter.isdigit()] == list("134" + "3412" + "2143" + "432")


def test_a_result_is_true_only_for_yes():
    none, several = load("sudoku", MISTAKE), load("queens", n=4)
    assert [bool(puzzlekit.check(each)) for each in (none, SUDOKU, several)] == [False, True, False]
    assert [bool(puzzlekit.solve(each)) for each in (none, several)] == [False, True]
    answers = MISTAKE, "1.../..../..../....", "1234/3412/2143/4321"
    assert [bool(puzzlekit.check(SUDOKU, answer=each)) for each in answers] == [False, False, True]


def test_a_script_draws_a_hint_on_a_sheet():
    (step,) = puzzlekit.hint(SUDOKU).steps
    scene = puzzlekit.scene_of(SUDOKU).highlight(step.facts, "conclusion")
    assert render.text(scene).splitlines()[1].startswith("┃[·]")
    assert render.html([scene]) == render.html([("1", scene)])
