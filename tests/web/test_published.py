"""A published site, opened from the disk in a real browser, with no server."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import puzzlekit
from puzzlekit.cli import main
from tests.web.player import Player

TITLE = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    (folder / "sudokus.txt").write_text(
        f"# title: {TITLE}\n12..\n3412\n2143\n4321\n\n# Second\n.234\n3412\n2143\n4321\n"
    )
    lamps = ["lights-out", "mod: 4\ntorus: yes\n1101/1000/0000/1000"]
    given = ["sudoku", str(folder / "sudokus.txt"), "hashi", "3.2/.../1..", *lamps]
    assert main(["publish", *given, "--title", TITLE, "-o", str(folder / "site")]) == 0
    assert main(["publish", "akari", ".../.4./...", "-o", str(folder / "one.html")]) == 0
    return folder


@pytest.fixture
def reader(browser, site):
    context = browser.new_context(base_url=(site / "site" / "index.html").as_uri(), offline=True)
    player, faults = Player(context.new_page()), []
    player.tab.on("pageerror", faults.append)
    player.tab.on("dialog", faults.append)
    player.tab.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
    yield player
    context.close()
    assert faults == []


def test_it_knows_a_win_keeps_the_game_and_the_record_and_goes_on_to_the_next(reader):
    reader.tab.goto("")
    expect(reader.tab.locator(".brand")).to_have_text(TITLE)
    reader.tab.get_by_role("link", name="Sudoku").click()
    reader.says(TITLE, "credit")
    reader.click("r1c3")
    reader.keys("3")
    reader.tab.reload()
    reader.click("r1c4")
    reader.keys("4")
    reader.says("New record")
    reader.tab.get_by_role("button", name="Play another").click()
    reader.says("2. Second", "credit")


def test_mistakes_are_shown_unless_that_is_switched_off_and_hints_give_reasons(reader):
    reader.open("sudoku")
    reader["checking"].uncheck()
    reader.click("r1c3")
    reader.keys("4")
    reader.shows("r1c3", "4")
    reader.reads(broken="")
    reader["checking"].check()
    reader.says("a mistake at r1c3", "broken")
    reader.says("so it sets none", "record")
    reader.click("r1c3")
    reader.keys("Delete ?")
    reader.says("only")
    reader.tab.get_by_role("button", name="Fill it in").click()
    reader.shows("r1c3", "3")


def test_the_first_of_two_bridges_is_no_mistake(reader):
    reader.open("hashi")
    reader.tab.get_by_role("gridcell").first.click()
    reader.reads(moves=1, broken="")
    reader["solve"].click()
    reader.says("Solved")


@pytest.mark.parametrize(
    ("level", "options"),
    [
        ("medium", {"n": 5}),
        ("hard", {"n": 9}),
        ("easy", {"n": 5, "mod": 4}),
        ("hard", {"n": 4, "mod": 4, "torus": "true"}),
        ("medium", {"n": 6, "torus": "true"}),
    ],
    ids=str,
)
def test_lamps_are_dealt_and_solved_in_the_page_as_the_library_would(reader, level, options):
    reader.open("lights-out", difficulty=level, seed=3, **options)
    puzzle = puzzlekit.load("lights-out", reader.puzzle)
    assert (puzzle.rows, puzzle.mod, puzzlekit.grade(puzzle).difficulty) == (options["n"], options.get("mod", 2), level)
    reader.tab.reload()
    reader.reads(left=puzzlekit.solve(puzzle, best=True).objective)


def test_an_edited_board_is_solved_or_found_hopeless(reader):
    reader.open("lights-out", n=5)
    reader["edit"].click()
    reader["edit-clear"].click()
    reader.click("r1c1")
    reader["edit-done"].click()
    reader.reads(left="no way")
    reader["edit"].click()
    reader.click("r1c2", "r2c1")
    reader["edit-done"].click()
    reader.says("takes 1 press, in any order: r1c1.")


def test_one_puzzle_in_one_file_can_be_embedded(reader, site):
    (site / "blog.html").write_text('<h1>Today</h1><iframe src="one.html" width="420" height="640"></iframe>')
    reader.tab.goto((site / "blog.html").as_uri())
    frame = reader.tab.frame_locator("iframe")
    for name in "r1c2", "r2c1", "r2c3", "r3c2":
        frame.locator(f'[role=gridcell][aria-label^="{name},"]').click()
    expect(frame.locator("#message")).to_contain_text("Solved in 4 moves")
    expect(frame.locator("header")).to_be_hidden()


def test_a_board_of_hexagons_is_played_to_the_end(reader, tmp_path):
    rikudo = str(Path(__file__).parents[2] / "examples" / "rikudo" / "rikudo.py")
    assert main(["publish", rikudo, "-o", str(tmp_path / "rikudo.html")]) == 0
    puzzle = puzzlekit.load(rikudo)
    reader.tab.goto((tmp_path / "rikudo.html").as_uri())
    cells = puzzlekit.solve(puzzle).solution["cells"]
    for cell in puzzle.grid:
        if cells[cell] and cell not in puzzle.givens.cells:
            reader.click(str(cell))
            reader.keys(" ".join(str(cells[cell])))
    reader.says("Solved")
