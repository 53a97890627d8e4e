"""Run the Python and the commands that the docs show, and follow their links."""

import doctest
import re
import runpy
import shutil
from pathlib import Path

import pytest

from tests.terminal import Terminal, commands

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")), *sorted((ROOT / "examples").rglob("*.md"))]
TUTORIAL = ROOT / "docs" / "writing-a-puzzle.md"
RUN_ELSEWHERE = ("python3 -m venv", "python -m examples.")
""".ci/run makes the README's environments, and test_examples.py runs the measurements at a small size."""


def blocks(page):
    return re.findall(r"^```(\w*).*\n((?s:.*?))^```", page.read_text(encoding="utf-8"), re.MULTILINE)


def pages_with(*languages):
    found = [page for page in PAGES if any(language in languages for language, _ in blocks(page))]
    return [pytest.param(page, id=str(page.relative_to(ROOT))) for page in found if page != TUTORIAL]


def code(page, wanted):
    return "\n".join(block for language, block in blocks(page) if language == wanted)


@pytest.mark.slow
@pytest.mark.parametrize("page", pages_with("python"))
def test_the_python_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(compile(code(page, "python"), page.name, "exec"), {"__name__": __name__})


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_the_prompt_says_what_is_shown(page):
    session = doctest.DocTestParser().get_doctest(code(page, "pycon"), {}, page.name, None, None)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session)
    assert attempted
    assert not failed


@pytest.mark.parametrize("page", pages_with("sh", "console"))
@pytest.mark.slow
def test_the_commands_run(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    terminal = Terminal(tmp_path)
    for language, block in blocks(page):
        if named := re.match(r"# (\w+\.py)\n", block):
            (tmp_path / named[1]).write_text(block, encoding="utf-8")
        for command, shown in commands(language, block) if language in ("sh", "console") else ():
            if not command.startswith(RUN_ELSEWHERE):
                terminal.type(command, shown)


def test_every_block_names_a_language_so_that_none_escapes_those_tests():
    known = ("python", "pycon", "sh", "console", "text", "json", "toml")
    assert [page.name for page in PAGES for language, _ in blocks(page) if language not in known] == []


def test_the_page_of_limits_is_what_the_code_holds():
    page = runpy.run_path(str(ROOT / "docs" / "list_limits.py"))["page"]()
    assert (ROOT / "docs" / "limits.md").read_text(encoding="utf-8") == page, "run python docs/list_limits.py"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    dead, pattern = [], re.compile(r"\]\(([^)#:]*)(?:#([^)]+))?\)")
    links = [(page, *link) for page in PAGES for link in pattern.findall(page.read_text(encoding="utf-8"))]
    for page, path, anchor in links:
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            dead.append(f"{page.name}: {path}#{anchor}")
    assert links
    assert dead == []
