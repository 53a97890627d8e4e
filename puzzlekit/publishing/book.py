"""A book of puzzles: a title page, the contents, a chapter for each kind with its rules, and then the answers."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import ceil, inf
from typing import Any, Literal, NamedTuple, cast

from puzzlekit import registry
from puzzlekit.errors import InputError, Undecided
from puzzlekit.publishing.entries import Chapter, Entry
from puzzlekit.publishing.overwriting import MARK
from puzzlekit.publishing.rows import GUTTER, Sizing, Slot, first_row, fixed_grid, height_of
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.scene import sketch_of
from puzzlekit.render.geometry import CELL
from puzzlekit.render.pdf import POINT, Pdf
from puzzlekit.render.picture import PADDING, Picture, picture
from puzzlekit.render.shapes import Box
from puzzlekit.tasks.generating import generate
from puzzlekit.tasks.results import Solution
from puzzlekit.tasks.solving import solve
from puzzlekit.tasks.viewing import scene_of

Paper = Literal["a4", "letter", "6x9"]
PAPERS: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4), "6x9": (152.4, 228.6)}

PUZZLES = Sizing(columns=3, least_cell=7.5, most_cell=11, caption=9, points=11)
ANSWERS = Sizing(columns=4, least_cell=3.4, most_cell=5, caption=4, points=8.5)
SQUEEZE = 0.85
"""A row may shrink to this share of its size, if it then fits on the page."""
USABLE_CELL = 5.5
EXAMPLE_SIDE, EXAMPLE_CELL, LEGIBLE_CELL, EXAMPLE_SECONDS = 33, 6, 2.8, 2
CONTENTS_LINE = 6.5


class Figure(NamedTuple):
    heading: str
    byline: str
    drawn: Picture


class Book:
    """`advance` is told each time that a puzzle or an answer has been drawn."""

    def __init__(self, title: str, paper: Paper, per_page: int | None, advance: Callable[[], object]) -> None:
        self._title, self._advance = title, advance
        self._sizing, self._per_page = fixed_grid(per_page, PUZZLES) if per_page else PUZZLES, per_page or inf
        self.pdf = pdf = Pdf(PAPERS[paper])
        margin = pdf.w / 13
        self._room = Box(margin, margin, pdf.w - margin, pdf.h - margin - 4)
        self._width = pdf.w - 2 * margin
        self._top, self._on_page = inf, 0
        """How far down the page is filled, and how many figures it has."""
        self._contents: list[tuple[str, int, bool]] = []
        """Each line's text, its page, and whether it is a chapter."""
        pdf.set_title(title)
        pdf.set_creator(MARK)

    def written(self, chapters: Sequence[Chapter]) -> bytes:
        self._title_page(chapters)
        lines = 1 + sum(1 + sum(bool(entry.credits.title) for _, entry in entries) for _, entries in chapters)
        on_a_page = int((self._room.bottom - self._room.top - 16) / CONTENTS_LINE)
        for _ in range(ceil(lines / on_a_page)):  # they are filled in once the page numbers are known
            self._new_page()
        self._top = inf
        for chapter in chapters:
            self._chapter(*chapter)
        self._answers(chapters)
        last = self.pdf.page
        for start in range(0, lines, on_a_page):
            self.pdf.page = 2 + start // on_a_page
            self._contents_page(self._contents[start : start + on_a_page])
        self.pdf.page = last
        return bytes(self.pdf.output())

    def _title_page(self, chapters: Sequence[Chapter]) -> None:
        self.pdf.add_page()
        entries = [entry for _, numbered in chapters for _, entry in numbered]
        authors = list(dict.fromkeys(entry.credits.author for entry in entries if entry.credits.author))
        kinds = ", ".join(registry.title(kind) for kind, _ in chapters)
        top = self._paragraph(self._title, self.pdf.h / 4, 32 if len(self._title) < 60 else 20, bold=True, align="C")
        top = self._paragraph(f"{len(entries):,} puzzle{'s' * (len(entries) > 1)}: {kinds}", top + 10, 13, align="C")
        if 0 < len(authors) <= 12:
            self._paragraph(f"By {', '.join(authors)}"[:400], top + 8, 13, align="C")

    def _contents_page(self, lines: Sequence[tuple[str, int, bool]]) -> None:
        pdf, room = self.pdf, self._room
        pdf.current_font_is_set_on_page = False  # this page was begun before the present font was taken up
        top = self._heading("Contents", room.top)
        for at, (text, page, is_chapter) in enumerate(lines):
            baseline, indent = top + 4 + at * CONTENTS_LINE, 0 if is_chapter else 6
            self._line(text, room.left + indent, baseline, self._width - 20, 11, is_chapter)
            pdf.write_at(room.right - pdf.get_string_width(str(page)), baseline, str(page))
            pdf.link(room.left, baseline - 4.5, self._width, CONTENTS_LINE, pdf.add_link(page=page))

    def _chapter(self, kind: type[Puzzle], entries: Sequence[tuple[int, Entry]]) -> None:
        """It follows the last one on the same page, if its rules and its first puzzles fit there."""
        figures = [Figure(entry.heading(number), entry.byline, _drawn(entry.puzzle)) for number, entry in entries]
        puzzle, solution = small_example(kind, [entry.puzzle for _, entry in entries])
        pair = {"Example": _drawn(puzzle), "Its solution": _drawn(puzzle, solution)}
        wide = max(drawn.view.right - drawn.view.left for drawn in pair.values())
        high = max(drawn.view.bottom - drawn.view.top for drawn in pair.values())
        # A large example goes under the rules, where it has room to be read.
        side = min(EXAMPLE_SIDE, self._width / 5)
        is_beside = side / max(wide, high) * CELL >= LEGIBLE_CELL
        side = side if is_beside else self._width / 2
        scale = min(side / wide, (side if is_beside else self.pdf.h / 4) / high, EXAMPLE_CELL / CELL)
        rules, width = "\n".join(registry.paragraphs(kind)), self._width - is_beside * (2 * side + GUTTER)
        text = self._paragraph(rules, 0, 10, width=width, dry_run=True)
        drop = 0 if is_beside else text + 2
        height = max(text, drop + high * scale + 4)
        if not self._row_here(figures, self._top + 4 + 12 + height, self._sizing):
            self._new_page()
        top = self._start(registry.title(kind))
        self._paragraph(rules, top, 10, width=width)
        for at, (caption, drawn) in enumerate(pair.items()):
            left = self._room.right - (2 - at) * side
            self._line(caption, left + 1.5, top + drop + 2.5, side, 8.5)
            self.pdf.picture(drawn, left, top + drop + 3, scale)
        self._top = top + height
        titled = zip(figures, self._figures(figures, self._sizing), entries, strict=True)
        self._contents += [(figure.heading, page, False) for figure, page, (_, entry) in titled if entry.credits.title]

    def _answers(self, chapters: Sequence[Chapter]) -> None:
        figures = [
            Figure(f"{number}. {registry.title(kind)}", "", _drawn(entry.puzzle, entry.solution))
            for kind, entries in chapters
            for number, entry in entries
        ]
        self._new_page()
        self._top, self._per_page = self._start("Answers"), inf
        self._figures(figures, ANSWERS)

    def _row_here(self, figures: Sequence[Figure], top: float, sizing: Sizing) -> list[Slot]:
        """The slots for the first of the figures in a row at that height, or none if they belong on the next page."""
        if top >= self._room.bottom or self._on_page >= self._per_page:
            return []
        views = [each.drawn.view for each in figures[: int(min(sizing.columns, self._per_page - self._on_page))]]
        whole = first_row(views, self._width, (self._room.bottom - self._room.top) / (sizing.rows or 1), sizing)
        for rows in range(max(1, sizing.rows - self._on_page // sizing.columns), 0, -1):
            slots = first_row(views, self._width, (self._room.bottom - top) / rows, sizing)
            # A row may shrink more to stay with its rules or to keep a count, but not until it is hard to use.
            least = 0.6 if sizing.rows or not self._on_page else SQUEEZE
            floors = [min(max(least * each.scale, USABLE_CELL / CELL), SQUEEZE * each.scale) for each in whole]
            if all(slot.scale >= floor for slot, floor in zip(slots, floors, strict=True)):
                return min(slots, whole, key=lambda row: height_of(views, row, sizing))
        return []

    def _figures(self, figures: Sequence[Figure], sizing: Sizing) -> list[int]:
        """Draw them row by row, and give the page of each."""
        pages: list[int] = []
        while rest := figures[len(pages) : len(pages) + sizing.columns]:
            if not (slots := self._row_here(rest, self._top, sizing)):
                self._new_page()
                continue
            for figure, slot in zip(rest, slots, strict=False):
                self._figure(figure, slot, sizing)
                pages.append(self.pdf.page)
                self._advance()
            self._top += height_of([each.drawn.view for each in rest], slots, sizing) + 2
            self._on_page += len(slots)
        return pages

    def _figure(self, figure: Figure, slot: Slot, sizing: Sizing) -> None:
        left, indent = self._room.left + slot.left, PADDING * slot.scale
        self._line(
            figure.heading, left + indent, self._top + sizing.points * POINT, slot.width - indent, sizing.points, True
        )
        self._line(figure.byline, left + indent, self._top + 8, slot.width - indent, 8.5)
        self.pdf.picture(figure.drawn, left, self._top + sizing.caption - 1, slot.scale)

    def _start(self, heading: str) -> float:
        top = self._top + 4 * bool(self._on_page)
        self.pdf.set_y(top)
        self.pdf.start_section(heading)
        self._contents.append((heading, self.pdf.page, True))
        return self._heading(heading, top)

    def _new_page(self) -> None:
        pdf = self.pdf
        pdf.add_page()
        self._top, self._on_page = self._room.top, 0
        number = pdf.lettered(str(pdf.page), 9)
        pdf.write_at((pdf.w - pdf.get_string_width(number)) / 2, self._room.bottom + 8, number)

    def _heading(self, text: str, top: float) -> float:
        self._line(text, self._room.left, top + 6, self._width, 18, bold=True)
        self.pdf.set_line_width(0.4)
        self.pdf.line(self._room.left, top + 8.5, self._room.right, top + 8.5)
        return top + 12

    def _line(self, text: str, left: float, baseline: float, width: float, points: float, bold: bool = False) -> None:
        """Text that is too wide is made smaller, and then cut short."""
        pdf = self.pdf
        shown = pdf.lettered(text, points, bold)
        if (natural := pdf.get_string_width(shown)) > width:
            pdf.lettered(text, max(6.5, points * width / natural - 0.05), bold)
        while pdf.get_string_width(shown) > width and len(shown) > 1:
            shown = shown[:-2] + "…"
        if shown:
            pdf.write_at(left, baseline, shown)

    def _paragraph(
        self, text: str, top: float, points: float, bold: bool = False, width: float = 0, **more: Any
    ) -> float:
        """Give the height at which it ends."""
        shown = "\n".join(self.pdf.lettered(each, points, bold) for each in text.split("\n"))
        self.pdf.set_xy(self._room.left, top)
        more = {"align": "L", "output": "HEIGHT"} | more
        return top + cast(float, self.pdf.multi_cell(width or self._width, 1.3 * points * POINT, shown, **more))


def small_example(kind: type[Puzzle], published: Sequence[Puzzle]) -> tuple[Puzzle, Solution | None]:
    """A small new puzzle, if the kind can make one quickly, and otherwise its own example."""
    for side in (4, 6) if hasattr(kind.example(), "n") else (5, 6):
        with suppress(InputError, Undecided):
            made = generate(kind, seed=side, timeout=EXAMPLE_SECONDS, n=side)
            if made.puzzle not in published:  # it would give away an answer
                return made.puzzle, made.solution
    return kind.example(), solve(kind.example()).solution


def _drawn(puzzle: Puzzle, solution: Solution | None = None) -> Picture:
    sketch = sketch_of(scene_of(puzzle, solution))
    if solution is not None:  # the clues and rules under a puzzle need not be printed again
        sketch.captions = [each for each in sketch.captions if each not in sketch_of(scene_of(puzzle)).captions]
    return picture(sketch)
