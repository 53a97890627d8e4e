"""What each release left in a browser's storage. Every later one must pass on these very files."""

import json
from pathlib import Path

import pytest

STORED = Path(__file__).parent.parent / "stored"


def restored(page, release):
    saved = json.loads((STORED / release / "browser.json").read_text("utf-8"))
    page.tab.goto("")
    page.tab.evaluate("(items) => Object.assign(localStorage, items)", saved["storage"])
    return saved


@pytest.mark.parametrize("release", ["v1", "v2"])
def test_each_unfinished_game_goes_on_and_the_record_stands(page, release):
    saved = restored(page, release)
    for kind, shown in saved["shown"].items():
        page.open(kind, **shown.get("address", {}))
        page.reads(moves=shown["moves"])
        for name, said in shown["cells"].items():
            page.shows(name, said)
        page["redo"].click()
        page.reads(moves=shown["moves"] + 1)
    (record,) = (json.loads(text) for key, text in saved["storage"].items() if ".record." in key)
    page.open("lights-out", **saved.get("won", {"n": 3, "difficulty": "medium", "seed": 2}))
    page.says(f"Best: {record['moves']} moves", "record")
    assert not page.stored("damaged")


def test_a_restart_and_the_help_with_a_dropped_game_are_remembered(page):
    saved = restored(page, "v2")
    page.open("lights-out", **saved["restarted"])
    page.reads(moves=0)
    page["undo"].click()
    page.reads(moves=2)
    page.open("lights-out", **saved["dropped"])
    page.click("r1c1")
    page.reads(moves=1)
    (game,) = page.stored(f"lights-out:{saved['dropped']['puzzle']}").values()
    assert json.loads(game)["assisted"]
