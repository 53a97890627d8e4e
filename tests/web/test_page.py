"""Each style of input in a real browser, from the first move to a win."""

from playwright.sync_api import expect

from puzzlekit import registry
from tests.web.player import titled


def test_the_gallery_leads_to_a_game_that_the_keyboard_can_reach(page):
    page.tab.goto("")
    for entry in registry.entries():
        expect(page.tab.locator(f'.gallery a[href="#/{entry.name}"]')).to_have_count(int(entry.role == "puzzle"))
    page.tab.get_by_role("link", name="Lights Out").press("Enter")
    expect(page["board"]).to_be_visible()
    page.keys("Tab ArrowDown ArrowRight Space")
    expect(page.cell("r2c2")).to_be_focused()
    page.reads(moves=1)


def test_numbers_too_many_to_picture_are_typed(page):
    page.open("fillomino", puzzle="10x10:4b7b7e3a77b2b36a5b42a346a65f4b3436b5144b6f42a777a54b2a77b6b53a5e4b3b1")
    page.click("r1c2")
    page.keys("1 2")
    page.shows("r1c2", "12")
    page.keys("Backspace 4")
    page.shows("r1c2", "4")


def test_digits_pencil_marks_broken_rules_and_hints(page):
    page.open("sudoku", puzzle="..34/3412/2143/432.")
    page.click("r1c1")
    page.keys("Space 1 2 Space")
    page.shows("r1c1", "pencil marks 1 2")
    page.keys("ArrowRight 3")
    page.says("Row 1 must hold each", "broken")
    page.shows("r1c3", "3, given, breaks a rule")
    expect(page.tab.locator("#board .pk-broken").first).to_be_visible()
    page.keys("ArrowRight 1 Control+z")
    page.shows("r1c3", "3, given")
    page.shows("r1c2", "empty")
    page.tab.reload()
    page.shows("r1c1", "pencil marks 1 2")
    page["redo"].click()
    page.shows("r1c2", "3")
    page.tab.touchscreen.tap(*page.middle("r1c2"))
    page["keypad"].get_by_role("button", name="2").tap()
    page.keys("ArrowLeft 1 ?")
    page.says("r4c4 is 1")
    expect(page.tab.locator("#board .pk-conclusion")).to_be_visible()
    page.tab.get_by_role("button", name="Fill it in").click()
    page.says("Solved")


def test_a_letter_is_typed_once_for_all_its_places(page):
    page.open("alphametic", puzzle="TO + GO = OUT")
    for letter, digit in {"T": "2", "O": "1", "G": "8", "U": "0"}.items():
        page.cell(letter).first.click()
        page.keys(digit)
    expect(page.tab.get_by_label("O, 1")).to_have_count(3)
    page.says("Solved in 4 moves")


def test_shading_is_dragged_by_touch_and_one_drag_is_one_move(page):
    page.open("nonogram", puzzle="width 3\nheight 2\nrows\n3\n1\ncolumns\n2\n1\n1")
    page.click("r2c3", button="right")
    page.shows("r2c3", "ruled out, left clue 1, top clue 1")
    page.swipe(page.middle("r1c1"), page.middle("r1c3"))
    page.shows("r1c2", "shaded")
    page["undo"].click()
    page.shows("r1c1", "empty")
    page["redo"].click()
    page.click("r2c1")
    page.says("Solved in 3 moves")


def test_a_loop_is_drawn_in_one_drag_or_by_keyboard(page):
    page.open("slitherlink", puzzle="33/..")
    (left, _), (right, _) = page.middle("the left of r1c1"), page.middle("the right of r1c2")
    (_, top), (_, bottom) = page.middle("the top of r1c1"), page.middle("the top of r2c1")
    page.drag((left, top), (right, top), (right, bottom), (left, bottom), (left, top))
    page.says("Solved in 1 move")
    page["restart"].click()
    page.cell("the top of r1c1").focus()
    page.keys("Space ArrowDown Space ArrowDown Space ArrowRight Space ArrowUp ArrowRight Space ArrowUp Space")
    page.says("Solved in 6 moves")


def test_a_path_is_dragged_from_cell_to_cell(page):
    page.open("tour")
    page.shows("horizontal r1c1", "empty, r1c1 has a black circle")
    (left, _), (right, _) = page.middle("vertical r1c1"), page.middle("vertical r1c3")
    (_, top), (_, bottom) = page.middle("horizontal r1c1"), page.middle("horizontal r2c1")
    page.drag((left, top), (right, top), (right, bottom), (left, bottom), (left, top))
    page.says("Solved in 1 move")


def test_bridges_are_dragged_from_island_to_island_or_clicked(page):
    page.open("hashi", puzzle="3.2/.../1..")
    across, down = (cell.bounding_box() for cell in page.tab.get_by_role("gridcell").all())
    island = down["x"] + down["width"] / 2, across["y"] + across["height"] / 2
    page.drag(island, (island[0], down["y"] + down["height"] + 20))
    page.tab.get_by_role("gridcell").first.dblclick()
    page.says("Solved in 3 moves")


def test_symbols_cycle_and_any_right_answer_wins(page):
    page.open("queens", puzzle="..../..../..../....")
    page.click("r1c2", "r2c4", "r3c1", "r4c4")
    page.shows("r4c4", "queen, breaks a rule")
    page.click("r4c3")
    page.says("Solved")
    page["restart"].click()
    page.click("r1c3", "r2c1", "r3c4", "r4c2")
    page.says("Solved in 4 moves")
    page.open("akari", puzzle="../..")
    page.click("r1c2", "r1c2")
    page.shows("r1c2", "ruled out")
    page.click("r1c1", "r2c2")
    page.says("Solved in 4 moves")


def test_a_pasted_title_is_quoted_as_text(page):
    page.open("sudoku")
    page.tab.locator("#paste").evaluate("box => box.open = true")
    page["pasted"].fill("Renban <b>sudoku</b>\n123.\n3412\n2143\n4321")
    page.tab.get_by_role("button", name="Play it").click()
    page.says("Skipped as a title: 'Renban <b>sudoku</b>'", "alerts")


def test_a_plugin_with_only_rules_is_playable_and_pasted_text_stays_text(page):
    page.open("stranger")
    page.says("<b>150</b>", "guide")
    page["pasted"].fill("<script>alert(1)</script>")
    page.tab.get_by_role("button", name="Play it").click()
    page.says("has no text form", "alerts")
    page["pasted"].fill(titled("stranger", "<img src=y>"))
    page.tab.get_by_role("button", name="Play it").click()
    expect(page.cell("pair 1")).to_be_focused()
    page.keys("4 5 ArrowRight 9")
    page.says("<img src=y> must add up", "broken")
    assert page["view"].locator("img, b, script").count() == 0
    page.keys("Delete 1 0 5")
    page.says("Solved")


def test_a_wait_is_announced_and_can_be_cancelled(page, tmp_path):
    page.open("stuck", puzzle=titled("stuck", tmp_path / "pid"))
    page["hint"].click()
    page.says("Looking for a hint", "waiting")
    page.tab.get_by_role("button", name="Cancel").click()
    page.reads(waiting="", alerts="")


def test_pointing_at_a_step_of_a_hint_shows_its_marks(page):
    page.open("sudoku", puzzle="001060802020000006000204300697000400150093068083006009008657000700000050509012687")
    page["hint"].click()
    steps = page["message"].locator(".step")
    steps.first.hover()
    expect(page.tab.locator("#board .pk-strike")).to_have_count(1)
    expect(page.tab.locator("#board .pk-numbering text")).to_have_count(18)
    first = page.tab.locator("#board").inner_html()
    steps.last.focus()
    assert page.tab.locator("#board").inner_html() != first
