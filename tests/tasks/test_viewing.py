import re

import pytest

import puzzlekit as pk
from puzzlekit.tasks.step_pictures import last_picture, pictures_of
from puzzlekit.tasks.viewing import verdict_scene

SUDOKU = pk.load("sudoku", "123./3412/2143/432.")


@pytest.mark.parametrize(
    ("answer", "marked"),
    [("423./3412/2143/432.", "4"), ("723./3412/2143/432.", "7"), ("1239/3412/2143/432.", "9")],
)
def test_a_mistake_is_drawn_as_it_was_written(answer, marked):
    for scene in verdict_scene(pk.check(SUDOKU, answer=answer)), *last_picture(pk.hint(SUDOKU, answer)):
        assert re.findall(r"!(\d)!", pk.render.text(scene)) == [marked]


@pytest.mark.parametrize("answer", [None, "1231/3412/2143/4324"])
def test_the_last_picture_is_the_last_of_them_all(answer):
    told = pk.explain(SUDOKU if answer else pk.load("futoshiki"), answer)
    first, *_, last = (pk.render.text(scene) for _, scene in pictures_of(told))
    assert list(map(pk.render.text, last_picture(told))) == [last] != [first]
