"""General marks in the page, and boards on which both cells and lines are entered."""

from playwright.sync_api import expect


def test_a_drag_through_cells_draws_a_path_and_a_click_shades(page):
    page.open("marked")
    page.shows("cells r1c1", "empty, circle at its bottom right, clue 2 at its bottom right")
    expect(page.tab.locator("#board .pk-blue-tint")).to_be_visible()
    page.drag(page.middle("cells r1c1"), page.middle("cells r1c2"))
    page.shows("cells r1c1", "empty")
    page.click("cells r2c3")
    page.shows("cells r2c3", "shaded, a blue tint")
    page.says("Solved in 2 moves")


def test_a_border_is_dragged_along_the_grid_and_a_symbol_is_clicked(page):
    page.open("parted")
    (left, top), (right, bottom) = page.middle("cells r1c1"), page.middle("cells r2c2")
    line, reach = (left + right) / 2, (bottom - top) / 2
    page.drag((line, top - reach), (line, bottom + reach))
    page.click("cells r1c1")
    page.shows("cells r1c1", "tent")
    page.says("Solved in 2 moves")
