import re

from puzzlekit import render
from puzzlekit.puzzle.scene import Scene
from puzzlekit.render import pages
from puzzlekit.render.pages import step_list
from tests.render.samples import sample


def sheets(page):
    """The heading and the captions of each sheet."""
    return [re.findall("<(?:h1|figcaption)>(.*?)<", section) for section in page.split("<section>")[1:]]


def steps_html(steps, title="Steps", rules=""):
    return pages.page(title, step_list(title, rules, steps, ()))


def test_answers_are_smaller_and_on_sheets_of_their_own():
    puzzles, answers = ([(name, sample("sudoku", known)) for name in "abcde"] for known in ("none", "all"))
    page = render.html(puzzles, answers, title="Week")
    assert sheets(page) == [["Week", *"abcd"], ["Week", "e"], ["Answers", *"abcde"]]


def test_a_large_board_has_a_sheet_to_itself():
    assert sheets(render.html([(name, Scene(30, 20)) for name in "ab"])) == [["Puzzles", "a"], ["Puzzles", "b"]]


def test_each_step_has_a_picture_and_its_sentence():
    page = steps_html((sentence, sample("queens")) for sentence in ("first", "second"))
    assert re.findall("</svg>\n<p>(.*?)</p>", page) == ["first", "second"]


def test_users_text_stays_text():
    tag = "<script>"
    for write in (render.html, steps_html):
        page = write([(tag, Scene(1, 1).caption(tag))], title=tag, rules=tag)
        assert tag not in page
        assert "&lt;script&gt;" in page
