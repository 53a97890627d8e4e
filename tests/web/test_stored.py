"""What the first release left in a browser's storage. Every later one must pass on this very file."""

import json
from pathlib import Path

SAVED = json.loads((Path(__file__).parent.parent / "stored/v1/browser.json").read_text("utf-8"))


def test_each_unfinished_game_goes_on_and_the_record_stands(page):
    page.tab.goto("")
    page.tab.evaluate("(items) => Object.assign(localStorage, items)", SAVED["storage"])
    for kind, shown in SAVED["shown"].items():
        page.open(kind)
        page.reads(moves=shown["moves"])
        for name, said in shown["cells"].items():
            page.shows(name, said)
        page["redo"].click()
        page.reads(moves=shown["moves"] + 1)
    (record,) = (json.loads(text) for key, text in SAVED["storage"].items() if ".record." in key)
    page.open("lights-out", n=3, difficulty="medium", seed=2)
    page.says(f"Best: {record['moves']} moves", "record")
    assert not page.stored("damaged")
