"""No way of using the page loses a move."""

import json

from playwright.sync_api import expect

GAME = {"n": 5, "difficulty": "hard", "seed": 1}


def test_tabs_follow_each_other_and_closing_one_loses_nothing(page):
    page.open("lights-out", **GAME)
    other = page.another_tab()
    other.click("r1c1", "r2c2")
    other["hint"].click()
    other.says("Press")
    page.reads(moves=2)
    page.says("so it sets none", "record")
    page.click("r3c3")
    other.reads(moves=3)
    other.tab.close()
    page.tab.reload()
    page.reads(moves=3)
    page.says("so it sets none", "record")


def test_a_tab_that_was_told_nothing_does_not_write_over_newer_moves(page):
    page.open("lights-out", **GAME)
    page.click("r1c1")
    # A page hears of changes only from other tabs, so this is as if it had been frozen while they were made.
    ((key, text),) = page.stored(".game.").items()
    page.tab.evaluate(
        "([key, text]) => localStorage.setItem(key, text)", [key, text.replace('"done":[', '"done":[[[7,null,1]],')]
    )
    page.tab.reload()
    page.reads(moves=2)


def test_an_address_with_a_seed_goes_on_with_its_game_and_a_restart_can_be_undone(page):
    page.open("lights-out", **GAME)
    page.click("r1c1", "r2c2")
    page.tab.goto("")
    page.open("lights-out", **GAME)
    page.reads(moves=2)
    page["restart"].click()
    page.reads(moves=0)
    page.tab.reload()
    page["undo"].click()
    page.reads(moves=2)
    page["redo"].click()
    page.reads(moves=0)


def test_new_deals_never_push_out_an_unfinished_game(page):
    page.open("lights-out", **GAME)
    page.click("r1c1")
    bare = {"done": [], "undone": [], "time": 0, "choice": None, "saved": 2**50}
    deals = {f"puzzlekit.v1.game.queens:{at}": json.dumps(bare | {"text": str(at)}) for at in range(300)}
    page.tab.evaluate("(items) => Object.assign(localStorage, items)", deals)
    page["new"].click()
    page.reads(moves=0)
    assert len(page.stored("queens")) < 50
    page["unfinished"].locator("summary").click()
    page["unfinished"].get_by_role("link", name="5 × 5, hard").click()
    page.reads(moves=1)


def test_a_game_with_help_sets_no_record_even_after_it_was_dropped(page):
    page.open("lights-out", **GAME)
    page["hint"].click()
    page.says("Press")
    page.tab.goto("")
    expect(page["sought"]).to_be_visible()
    bare = {"done": [], "undone": [], "time": 0, "choice": None, "saved": 2**50}
    deals = {f"puzzlekit.v1.game.queens:{at}": json.dumps(bare | {"text": str(at)}) for at in range(30)}
    page.tab.evaluate("(items) => Object.assign(localStorage, items)", deals)
    page.open("queens", n=4)
    assert not page.stored("game.lights-out")
    page.open("lights-out", **GAME)
    page.says("so it sets none", "record")


def test_a_pasted_puzzle_with_no_solution_or_several_says_so(page):
    page.open("sudoku", puzzle="12../..../..../....")
    page.says("several solutions", "caution")
    page.open("sudoku", puzzle="123./...4/..../....")
    page.says("no solution", "caution")
    page.tab.wait_for_timeout(1300)
    page.reads(time="0:00")
