"""The game of lamps in a real browser, and the records that it keeps."""

import json
import signal
from itertools import product

import numpy as np
from playwright.sync_api import expect

import puzzlekit

GAME = {"n": 3, "difficulty": "medium", "seed": 1}
RECORD = "puzzlekit.v1.record.lights-out:difficulty=medium&mod=2&n=3&pattern=cross"
FILL = """() => {
  for (let size = 1 << 22, key = 0; size; ) {
    try { localStorage.setItem(`${key++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


def presses(page):
    """A shortest solution, by trying every set of presses on a 3×3 board."""
    lights, cells = puzzlekit.load("lights-out", page.puzzle).lights, list(product(range(3), repeat=2))
    reach = np.array([[abs(r - row) + abs(c - col) <= 1 for r, c in cells] for row, col in cells], int)
    best = min((each for each in product((0, 1), repeat=9) if not ((each @ reach + lights.ravel()) % 2).any()), key=sum)
    return [f"r{row + 1}c{col + 1}" for (row, col), pressed in zip(cells, best, strict=True) if pressed]


def test_a_win_by_clicking_survives_a_reload_and_sets_a_record(page):
    page.open("lights-out", **GAME)
    first, *rest = presses(page)
    page.reads(moves=0, left=len(rest) + 1, lit=page.puzzle.count("1"))
    page.click(first, first, first)
    page["undo"].click()
    page.reads(moves=2, left=len(rest) + 1)
    page["redo"].click()
    page.tab.reload()
    page.reads(moves=3, left=len(rest))
    page.click(*rest)
    page.says("New record: fewest moves and best time")
    page.reads(lit=0, left=0)
    assert json.loads(page.stored(".record.")[RECORD])["moves"] == len(rest) + 3

    page["restart"].click()
    page.click(first, *rest)
    page.says("so no record")
    page.says(f"3 × 3, medium. Best: {len(rest) + 3} moves", "record")
    page.tab.get_by_role("button", name="Clear").click()
    assert not page.stored(".record.")
    page.tab.get_by_role("button", name="Put it back").click()
    assert json.loads(page.stored(".record.")[RECORD])["moves"] == len(rest) + 3


def test_a_hint_forfeits_the_record_even_after_a_restart_and_a_reload(page):
    page.open("lights-out", **GAME)
    page["hint"].click()
    page.says(f"Press {presses(page)[0]}.")
    expect(page.tab.locator(".ring")).to_have_count(1)
    page["restart"].click()
    page.tab.reload()
    page.click(*presses(page))
    page.says("With help, so no record")
    assert not page.stored(".record.")


def test_solve_plays_step_by_step_and_can_be_stopped(page):
    page.open("lights-out", **GAME)
    fewest = len(presses(page))
    page.tab.clock.install(time=0)
    page.tab.clock.pause_at(60)
    page["solve"].click()
    expect(page.tab.locator(".ring")).to_have_count(1)
    page.tab.clock.run_for(600)
    page.reads(moves=1, solve="Stop")
    page["solve"].click()
    page.tab.clock.run_for(3000)
    page.reads(moves=1, solve="Solve", left=fewest - 1)
    page.tab.clock.resume()
    page["solve"].click()
    page.says(f"Solved in {fewest} moves")
    assert not page.stored(".record.")


def test_an_edited_board_gets_its_shortest_solution_or_the_reason_for_none(page):
    page.open("lights-out", n=5)
    page["edit"].click()
    page["edit-clear"].click()
    page.click("r1c1")
    page["edit-done"].click()
    page.says("Every press changes an even number")
    page.reads(left="no way")
    page["edit"].click()
    page.click("r1c2", "r2c1")
    page["edit-done"].click()
    page.says("A shortest solution takes 1 press, in any order: r1c1.")


def test_the_rings_of_a_solution_stay_until_each_is_pressed(page):
    page.open("lights-out", **GAME)
    first, *rest = presses(page)
    page.click(first)
    page["edit"].click()
    page["edit-done"].click()
    for done, press in enumerate(rest):
        expect(page.tab.locator(".ring")).to_have_count(len(rest) - done)
        page.click(press)
    page.says("Solved")
    page.open("lights-out", **GAME)
    page.reads(moves=1)
    page.click(*rest)
    page.says("so no record")


def test_editing_loses_neither_the_draft_nor_the_moves(page):
    page.open("lights-out", puzzle="110/100/000")
    page.click("r3c3", "r3c3")
    page["edit"].click()
    page.click("r2c2")
    page.tab.reload()
    page.shows("r2c2", "on")
    page.click("r2c2")
    page["edit-done"].click()
    page.says("takes 1 press")
    page["undo"].click()
    page.reads(moves=2)


def test_a_right_click_takes_a_press_back_and_a_hint_counts_the_presses(page):
    page.open("lights-out", puzzle="mod: 3\n110/100/000")
    page["hint"].click()
    expect(page.tab.locator(".ring")).to_have_text("×2")
    page.click("r1c1", button="right")
    page.says("Solved in 1 move")


def test_the_chooser_follows_the_open_game_and_offers_only_what_can_be_dealt(page):
    page.open("lights-out", puzzle="torus: yes\npattern: square\n111/111/111")
    expect(page.tab.get_by_label("Size")).to_have_value("3")
    expect(page.tab.get_by_label("Torus")).to_be_checked()
    expect(page.tab.locator("option[value=medium]")).to_be_disabled()
    page["new"].click()
    page.says("3 × 3, hard", "record")


def test_the_chasing_table_is_for_the_size_that_is_open(page):
    page.open("lights-out", n=5)
    page.says("Chasing on 5×5", "guide-pictures")
    page["paste"].locator("summary").click()
    page["pasted"].fill("http://another.example:8631/#/lights-out?n=6&seed=1")
    page.tab.get_by_role("button", name="Play it").click()
    page.says("Chasing on 6×6", "guide-pictures")


def test_a_variant_is_chosen_and_its_presses_wrap_round(page):
    page.open("lights-out", puzzle="000/000/001")
    page.tab.get_by_label("Size").select_option("4")
    page.tab.get_by_label("States").select_option("3")
    page.tab.get_by_label("Torus").check()
    page["new"].click()
    expect(page.tab.get_by_role("gridcell")).to_have_count(16)
    before = int(puzzlekit.load("lights-out", page.puzzle).lights[3, 0])
    page.click("r1c1", "r1c1")
    page.shows("r4c1", f"state {(before + 2) % 3}")


def test_damaged_or_full_storage_is_reported_and_loses_no_record(page):
    page.open("lights-out", **GAME)
    other = {"puzzlekit.v1.record.sudoku:n=4": '{"moves":9,"time":5}'}
    damaged = {RECORD: '{"moves":3,', "puzzlekit.v1.game.lights-out:1": '{"done":7}'}
    page.tab.evaluate("(items) => Object.assign(localStorage, items)", other | damaged)
    page.tab.reload()
    page.says("No record here yet", "record")
    page.says("damaged and has been set aside", "alerts")
    assert sorted(page.stored("damaged").values()) == sorted(damaged.values())

    page.tab.evaluate(FILL)
    page.click(*presses(page))
    page.says("New record")
    page.says("storage is full", "alerts")
    records = page.stored("puzzlekit.v1.record.")
    assert other.items() <= records.items()
    assert json.loads(records[RECORD])["moves"] == len(presses(page))


def test_with_the_server_stopped_a_move_still_shows_and_the_game_is_judged_later(page, play):
    process, address = play("lights-out", "110/100/000", "--port", 0)
    page.tab.goto(address)
    page.reads(left=1)
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 130
    page.click("r1c1")
    page.reads(lit=0)
    page.says("The server is not answering", "alerts")
    play("--port", address.split(":")[2].split("/")[0])
    page.tab.get_by_role("button", name="Try again").click()
    page.says("Solved in 1 move")


def test_a_board_is_won_in_any_one_state(page):
    page.open("lights-out", puzzle="mod: 4\nfrom-one: yes\n334\ntarget: same")
    page.reads(lit=1, left=1)
    expect(page.tab.locator(".lamp text")).to_have_text(["3", "3", "4"])
    page.click("r1c1")
    expect(page.tab.locator(".lamp text")).to_have_text(["4", "4", "4"])
    page.reads(lit=0, left=0)
    page.says("Solved")
