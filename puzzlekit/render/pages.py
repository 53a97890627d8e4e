"""Printable pages: sheets of puzzles with their answers apart, and an explanation step by step."""

from collections.abc import Iterable

from puzzlekit.puzzle.scene import Scene, sketch_of
from puzzlekit.render.picture import picture
from puzzlekit.render.vector import document, escaped, svg

Entry = Scene | tuple[str, Scene]
"""A scene with its heading, which is by default its number."""

_STYLE = """
@page { margin: 14mm }
body { margin: 0 auto; max-width: 182mm; color: #1a1c20; background: #fff;
  font: 12pt/1.4 "Source Sans Pro", "Source Sans 3", "Helvetica Neue", Arial, sans-serif }
h1 { font-size: 20pt; margin: 0 0 3mm; padding-bottom: 1mm; border-bottom: 2px solid }
p { margin: 0 0 3mm; overflow-wrap: anywhere }
svg { display: block; max-width: 100%; height: auto }
.sheet { display: grid; grid-template-columns: repeat(var(--across), minmax(0, 1fr)); gap: 4mm 8mm }
section + section { break-before: page }
figure { margin: 0; break-inside: avoid }
figcaption { font-weight: 700; text-align: center; overflow-wrap: anywhere }
figure svg { margin: 0 auto; width: 100%; max-height: var(--tallest) }
ol { margin: 0; padding: 0; list-style: none; counter-reset: step }
li { display: flex; flex-wrap: wrap; gap: 2mm 6mm; align-items: center; padding: 3mm 0; break-inside: avoid;
  border-bottom: 1px solid #d5d8dd; counter-increment: step }
ol + p, pre + p { margin-top: 4mm }
pre { margin: 0 }
li p { flex: 1 1 50mm }
li p::before { content: counter(step) ". "; font-weight: 700 }
@media screen { body { padding: 8mm 4mm } section + section { margin-top: 14mm } }
@media print { li svg { max-height: 110mm; width: auto } }
"""
_SHEET_MM = 225
"""The height left for pictures on both A4 and US Letter, under a heading and a few lines of rules."""


def html(
    puzzles: Iterable[Entry],
    answers: Iterable[Entry] = (),
    *,
    title: str = "Puzzles",
    rules: str = "",
) -> str:
    """Lay out scenes on sheets, as many to a sheet as stay legible. Answers start a new sheet."""
    return page(title, [*puzzle_sheets(title, rules, puzzles), *answer_sheets("Answers", answers)])


def puzzle_sheets(title: str, rules: str, puzzles: Iterable[Entry]) -> list[str]:
    return _sheets(title, rules, puzzles, 480)


def answer_sheets(title: str, answers: Iterable[Entry]) -> list[str]:
    return _sheets(title, "", answers, 720)


def step_list(title: str, rules: str, steps: Iterable[tuple[str, Scene]], closing: Iterable[str]) -> list[str]:
    """List (sentence, scene) pairs, numbered, with each picture beside its sentence, and then the `closing` lines."""
    items = (
        f"<li>{svg(scene, f'Step {number}')}<p>{escaped(sentence)}</p></li>"
        for number, (sentence, scene) in enumerate(steps, 1)
    )
    lines = (f"<pre>{escaped(line)}</pre>" if line[0] == " " else f"<p>{escaped(line)}</p>" for line in closing if line)
    return [_heading(title, rules), "<ol>", *items, "</ol>", *lines]


def _sheets(title: str, rules: str, entries: Iterable[Entry], column_units: int) -> list[str]:
    """`column_units` is the widest picture that is still legible at half the width of the page."""
    headed = (entry if isinstance(entry, tuple) else (str(at), entry) for at, entry in enumerate(entries, 1))
    pictures = [(heading, picture(sketch_of(scene))) for heading, scene in headed]
    if not pictures:
        return []
    wide = max(drawn.view.right - drawn.view.left for _, drawn in pictures)
    high = max(drawn.view.bottom - drawn.view.top for _, drawn in pictures)
    across = max(1, min(int(2 * column_units / wide), column_units // 240, len(pictures)))
    # A small board is not blown up past about 15 mm a cell.
    tallest = min(high * min(174 / across / wide, 0.38), _SHEET_MM - 10)
    on_sheet = across * int(_SHEET_MM / (tallest + 10))
    figures = [
        f"<figure><figcaption>{escaped(heading)}</figcaption>{document(drawn, heading or title)}</figure>"
        for heading, drawn in pictures
    ]
    return [
        f'<section>{_heading(title, rules)}<div class="sheet" style="--across:{across};--tallest:{tallest:.0f}mm">'
        f"{''.join(figures[start : start + on_sheet])}</div></section>"
        for start in range(0, len(figures), on_sheet)
    ]


def _heading(title: str, rules: str) -> str:
    return f"<h1>{escaped(title)}</h1>" + (f"<p>{escaped(rules)}</p>" if rules else "")


def page(title: str, body: Iterable[str]) -> str:
    head = (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escaped(title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>"
    )
    return "\n".join([head, *body, "</body>\n</html>\n"])
