"""Plays in a browser tab, finding cells by the labels that a screen reader gets."""

import json
import re
from itertools import pairwise
from urllib.parse import parse_qs, urlencode

from playwright.sync_api import expect


def titled(kind, title):
    """The text of a puzzle of one of the two plugins that only the tests have."""
    return json.dumps({"format": "puzzlekit", "version": 1, "puzzle": kind, "data": {"title": str(title)}})


class Player:
    def __init__(self, tab):
        self.tab = tab

    def __getitem__(self, name):
        return self.tab.locator(f"#{name}")

    def open(self, kind, **query):
        self.tab.goto(f"#/{kind}?{urlencode(query)}")
        expect(self["board"]).to_be_visible()

    @property
    def puzzle(self):
        """The text of the puzzle in the address."""
        return parse_qs(self.tab.evaluate("location.hash").partition("?")[2])["puzzle"][0]

    def cell(self, name):
        return self.tab.locator(f'[role=gridcell][aria-label^="{name},"]')

    def shows(self, name, said):
        expect(self.cell(name).first).to_have_attribute("aria-label", re.compile(f"^{name}, {said}(,|$)"))

    def middle(self, name):
        box = self.cell(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, *names, button="left"):
        for name in names:
            self.tab.mouse.click(*self.middle(name), button=button)

    def drag(self, first, *others, button="left"):
        self.tab.mouse.move(*first)
        self.tab.mouse.down(button=button)
        for point in others:
            self.tab.mouse.move(*point, steps=2)
        self.tab.mouse.up(button=button)

    def swipe(self, first, last):
        self.touch([first], [last])

    def touch(self, *moments):
        """Each moment lists where the fingers are. Playwright has no call of its own for this."""
        session = self.tab.context.new_cdp_session(self.tab)
        for before, points in pairwise([[], *moments, []]):
            kind = "touchEnd" if not points else "touchStart" if len(points) > len(before) else "touchMove"
            fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def another_tab(self):
        tab = self.tab.context.new_page()
        tab.goto(self.tab.url)
        expect(tab.locator("#board")).to_be_visible()
        return Player(tab)

    def keys(self, keys):
        for key in keys.split():
            self.tab.keyboard.press(key)

    def reads(self, **texts):
        for name, text in texts.items():
            expect(self[name]).to_have_text(str(text))

    def says(self, text, where="message"):
        expect(self[where]).to_contain_text(text)

    def stored(self, part):
        return {key: value for key, value in self.tab.evaluate("({...localStorage})").items() if part in key}
