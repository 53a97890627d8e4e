"""A site that needs no server: the page of `play`, with a module that answers its requests from data."""

import base64
import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from puzzlekit.publishing.entries import Chapter
from puzzlekit.publishing.overwriting import MARK
from puzzlekit.publishing.site_data import Parts, kind_in_index
from puzzlekit.render.vector import escaped, stylesheet
from puzzlekit.web.catalogue import PAGE

OWN_PAGE = Path(__file__).with_name("page")


def data(chapters: Sequence[Chapter], timeout: float | None, advance: Callable[[], object]) -> Parts:
    """The part called `index` lists the others, which are loaded when they are played."""
    parts: Parts = {}
    index = [kind_in_index(chapter, parts, timeout, advance) for chapter in chapters]
    return parts | {"index": index}


def in_one_file(title: str, parts: Parts) -> str:
    return _page(title, parts)


def in_a_folder(title: str, parts: Parts) -> dict[str, str]:
    """The text of each file, by its path. The front page is last, so it never names a file that is not yet there."""
    files = {f"puzzles/{key}.js": f"// Written by {MARK}\n{_script({key: part})}\n" for key, part in parts.items()}
    del files["puzzles/index.js"]
    return files | {"index.html": _page(title, {"index": parts["index"]})}


def _page(title: str, parts: Parts) -> str:
    """A browser loads no module from a file on the disk, but it does from the data URLs of an import map."""
    sources = {path.name: path.read_text("utf-8") for folder in (PAGE, OWN_PAGE) for path in sorted(folder.iterdir())}
    modules = {
        name: _data_url("text/javascript", text.replace('from "./', 'from "'))
        for name, text in sources.items()
        if name.endswith(".js")
    }
    styles = "\n".join([stylesheet(), *(sources[f"{name}.css"] for name in ("page", "board", "site"))])
    head = [
        f"<style>{styles}</style>",
        f"<script>{_script(parts)}</script>",
        f'<script type="importmap">{json.dumps({"imports": modules})}</script>',
        '<script type="module">import "main.js";</script>',
    ]
    page = re.sub(r' *<link rel="stylesheet".*\n', "", sources["index.html"])
    page = page.replace("icon.svg", _data_url("image/svg+xml", sources["icon.svg"]))
    page = page.replace("<html", f"<!-- Written by {MARK} -->\n<html", 1)
    # In one pass, so that nothing in a title or a puzzle is taken for a place to fill.
    filled = {"<script": "\n".join(head), ">puzzle": f">{escaped(title)}<"}
    return re.sub(r"<script.*</script>|>puzzlekit<", lambda found: filled[found[0][:7]], page)


def _script(parts: Mapping[str, Any]) -> str:
    """No text in the data can end the script, since it has no `<` left."""
    packed = json.dumps(parts, separators=(",", ":")).replace("<", "\\u003c")
    return f"Object.assign((globalThis.puzzlekitParts ??= {{}}), {packed});"


def _data_url(media_type: str, text: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(text.encode()).decode()}"
