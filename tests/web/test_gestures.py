"""Drags, pinches and scrolls, by mouse and by touch, on a screen the size of a phone's."""

import pytest
from playwright.sync_api import expect

NONOGRAM = "rows: 1 1 / 2 / 1 / 3; columns: 1 / 2 1 / 2 / 1 1"


@pytest.fixture
def phone(page):
    page.tab.set_viewport_size({"width": 375, "height": 667})
    return page


def moved(point, right, down):
    return point[0] + right, point[1] + down


def test_a_pinch_zooms_and_pans_and_never_paints(phone):
    phone.open("nonogram")
    width, first = phone["board"].bounding_box()["width"], phone.middle("r5c5")
    slid, second = moved(first, -30, 0), moved(first, 40, 0)  # the first finger has begun a drag by then
    phone.touch(
        [first], [slid], [slid, second], *([moved(slid, -gap, 0), moved(second, gap, 0)] for gap in (20, 40, 60))
    )
    assert phone["board"].bounding_box()["width"] > 1.5 * width
    left = phone["board"].bounding_box()["x"]
    phone.touch([first], *([moved(first, shift, 0), moved(second, shift, 0)] for shift in (0, -25, -50)))
    assert phone["board"].bounding_box()["x"] < left - 30
    phone.reads(moves=0)
    expect(phone["redo"]).to_have_attribute("aria-disabled", "true")


@pytest.mark.parametrize("kind", ["nonogram", "akari"])
def test_one_finger_scrolls_without_painting(phone, kind):
    phone.open(kind, n=10, seed=1)
    if kind == "nonogram":
        phone["scroll-mode"].click()
    box = phone["board"].bounding_box()
    start = box["x"] + box["width"] * 0.7, box["y"] + box["height"] * 0.8
    phone.touch(*([moved(start, 0, -up)] for up in range(0, 160, 20)))
    phone.tab.wait_for_function("() => scrollY > 50")
    phone.reads(moves=0)


def test_a_drag_in_a_nonogram_keeps_to_its_row(page):
    page.open("nonogram", puzzle=NONOGRAM)
    page.drag(page.middle("r2c1"), page.middle("r2c2"), page.middle("r3c3"), page.middle("r1c4"))
    expect(page.tab.locator('[aria-label*=", shaded"]')).to_have_count(4)
    page.shows("r2c4", "shaded")


def test_a_right_drag_crosses_out_a_run_and_passes_over_what_is_placed(page):
    page.open("akari", puzzle="..../..../...#")
    page.click("r1c3")
    page.drag(page.middle("r1c1"), page.middle("r1c4"), button="right")
    for name, said in ("r1c1", "ruled out"), ("r1c2", "ruled out"), ("r1c3", "bulb"), ("r1c4", "ruled out"):
        page.shows(name, said)
    page.reads(moves=2)
    assert page.tab.locator(".light rect").count() == 2


def test_a_finger_has_a_mode_for_crosses(phone):
    phone.open("nonogram", puzzle=NONOGRAM)
    phone["cross-mode"].click()
    phone.swipe(phone.middle("r1c1"), phone.middle("r1c3"))
    phone.shows("r1c2", "ruled out")


def test_clicking_a_line_erases_it_and_a_met_clue_dims(page):
    page.open("slitherlink", puzzle="1./.3")
    page.click("the top of r1c1")
    expect(page.tab.locator(".met")).to_have_text("1")
    page.click("the top of r1c1")
    page.shows("the top of r1c1", "empty")
    expect(page.tab.locator(".met")).to_have_count(0)


def test_typing_reaches_the_board_after_a_click_on_a_button(page):
    page.open("sudoku", puzzle="12../3412/2143/4321")
    for button in "hint", "undo":
        page.click("r1c3")
        page[button].click()
        page.keys("3")
        expect(page.tab.locator('[aria-label^="r1c"][aria-label*=", 3"]').first).to_be_visible()
        page.keys("Delete")
    page["undo"].focus()
    page.keys("4")
    page.shows("r1c3", "4")


@pytest.mark.parametrize("size", [(375, 667), (1280, 720)])
def test_a_hint_is_in_view_together_with_the_board(page, size):
    page.tab.set_viewport_size({"width": size[0], "height": size[1]})
    page.open("sudoku")
    page["hint"].click()
    expect(page["message"]).to_be_in_viewport(ratio=0.99)
    expect(page["board"]).to_be_in_viewport(ratio=0.99)
    board, message = page["board"].bounding_box(), page["message"].bounding_box()
    assert message["y"] >= board["y"] + board["height"] or message["x"] >= board["x"] + board["width"]
