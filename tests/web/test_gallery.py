"""Finding a kind on the front page, and opening a link without choosing its kind."""

import re

from playwright.sync_api import expect

LOOP = "https://puzz.link/p?slither/3/3/8dgc"


def test_another_name_finds_a_kind_under_its_family(page):
    page.tab.goto("")
    page["sought"].fill("gokigen nan")
    expect(page.tab.locator(".family:visible h2")).to_have_text(re.compile("^Objects"))
    page["sought"].press("Enter")
    expect(page["title"]).to_have_text("Slant")


def test_the_front_page_opens_a_link_or_says_why_not(page):
    page.tab.goto("")
    for link in "https://puzz.link/p?wagiri/5/5/abc", LOOP:
        page["sought"].fill(link)
        page["sought"].press("Enter")
        expect(page["title" if link == LOOP else "alerts"]).to_contain_text("Slitherlink" if link == LOOP else "wagiri")
    expect(page.tab).to_have_url(re.compile("#/slitherlink.puzzle=3"))


def test_the_paste_box_of_one_kind_takes_a_link_of_another(page):
    page.open("queens", n=4)
    page["paste"].locator("summary").click()
    page["pasted"].fill(LOOP)
    page.tab.get_by_role("button", name="Play it").click()
    expect(page["title"]).to_have_text("Slitherlink")
    expect(page["board"]).to_be_visible()


def test_the_server_names_the_kind_of_a_link(play):
    _, address = play("--port", 0, LOOP)
    assert "#/slitherlink?puzzle=" in address
