import pytest

import puzzlekit as pk
from puzzlekit.puzzle.answers import decided_in
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.scene import sketch_of
from puzzlekit.tasks.step_pictures import last_picture, pictures_of
from puzzlekit.tasks.step_working import add_working

SUDOKU = pk.load("sudoku", "1.../..../..../....")


def cell(row, col, op, value):
    return pk.Fact("cells", (row, col), op, value)


WING = pk.Step(
    "r2c2 is not 3.",
    (cell(1, 1, "!=", 3),),
    _candidates=(cell(0, 1, "=", 2), cell(0, 1, "=", 3), cell(0, 3, "=", 2)),
    _links=((cell(0, 1, "!=", 3), cell(0, 1, "=", 2)), (cell(0, 1, "=", 2), cell(0, 3, "!=", 2))),
)
SINGLE = pk.Step("r2c1 is 3.", (cell(1, 0, "=", 3),), involved=(("cells", (1, 1)),))
TOLD = pk.Explanation("solved", (WING, SINGLE), puzzle=SUDOKU)


def test_the_terminal_shows_the_candidates_and_numbers_the_lines():
    (scene,) = last_picture(TOLD)
    lines = ["".join(line.replace("┃", "").split()) for line in pk.render.text(scene).splitlines()]
    assert lines[0] == "c1c2c3c4"
    assert lines[2:4] == ["r11₂₃·₂", "r2[3]{✗₃}··"]
    assert "✗ruledout" in lines[-1]


def test_a_pasted_picture_reads_as_its_position():
    (scene,) = last_picture(TOLD)
    assert decided_in(SUDOKU, model_of(SUDOKU), pk.render.text(scene)) == {0: 1, 4: 3}


def test_narrow_columns_are_numbered_downwards():
    puzzle = pk.load("sudoku", n=16)
    ((_, scene),) = pictures_of(
        pk.Explanation("solved", (pk.Step("r1c1 is 1.", (cell(0, 0, "=", 1),)),), puzzle=puzzle)
    )
    text = pk.render.text(scene, width=60)
    assert ["".join(line.split()) for line in text.splitlines()[:2]] == ["c1111111", "c1234567890123456"]
    assert decided_in(puzzle, model_of(puzzle), text) == {0: 1}


def test_each_step_has_its_own_marks():
    wing, single = (pk.render.svg(scene) for _, scene in pictures_of(TOLD))
    assert all(f'class="pk-{style}"' in wing for style in ("struck", "strike", "weak-link", "numbering"))
    assert 'class="pk-strike"' in single  # the single rests on the 3 that has gone
    assert 'class="pk-link-head"' not in single


@pytest.mark.parametrize(("sentence", "numbered"), [("Row 2 is full.", True), ("r1c2 is 4.", True), ("Done.", False)])
def test_the_lines_are_numbered_if_a_step_names_one(sentence, numbered):
    scene = pk.scene_of(SUDOKU)
    told = pk.Explanation("solved", (pk.Step(sentence), pk.Step(sentence, scene=scene)), puzzle=SUDOKU)
    assert [">r4<" in pk.render.svg(each) for _, each in pictures_of(told)] == [numbered] * 2
    assert ">r4<" not in pk.render.svg(scene)


def test_a_chain_of_lines_shows_what_is_supposed():
    puzzle = pk.load("slitherlink")
    sketch = sketch_of(pk.scene_of(puzzle))
    line, cross = pk.Fact("horizontal", (0, 0), "=", 1), pk.Fact("vertical", (1, 0), "!=", 1)
    add_working(sketch, model_of(puzzle), [pk.Step("", _links=((line, cross),))])
    assert [(bound.index, bound.look) for bound in sketch.working.supposed] == [((0, 0), "line"), ((1, 0), "empty")]
    assert [(arrow.start.place.kind, arrow.holds) for arrow in sketch.working.arrows] == [("edge", False)]
    assert not sketch.pencil_marks
