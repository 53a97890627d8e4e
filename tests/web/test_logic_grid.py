"""Ticks and crosses on a staircase grid, with its clues under it."""

from playwright.sync_api import expect

PUZZLE = "name: Ann, <i>Bob\npet: cat, dog\nseat: 1, 2\n<i>Bob is not cat\ncat is left of dog"


def test_a_logic_grid_is_ticked_and_crossed_until_it_is_won(page):
    page.open("logic-grid", puzzle=PUZZLE)
    expect(page["captions"]).to_contain_text("1. <i>Bob is not cat")
    page.click("Ann–dog", button="right")
    page.shows("Ann–dog", "ruled out")
    page.click("<i>Bob–cat")
    page.says("lue 1", where="broken")
    page.click("<i>Bob–cat", "Ann–cat", "<i>Bob–dog", "Ann–seat 1", "<i>Bob–seat 2", "cat–seat 1", "dog–seat 2")
    page.says("Solved")
