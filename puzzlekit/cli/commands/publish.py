"""The `publish` command."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import click

from puzzlekit import limits
from puzzlekit.cleaning.notes import Skipped
from puzzlekit.cli import exits, flags
from puzzlekit.cli.files import ending, replacing
from puzzlekit.cli.help_format import Command
from puzzlekit.cli.progress import Progress, showing_progress
from puzzlekit.errors import InputError, Undecided
from puzzlekit.publishing.entries import Chapter, Entry, chapters, proved
from puzzlekit.publishing.overwriting import check_free, write_folder
from puzzlekit.render.characters import harmless

EXAMPLES = [
    "puzzlekit publish sudoku:difficulty=easy,count=4 akari:n=7,count=2 -o worksheet.pdf",
    "puzzlekit publish 'https://puzz.link/p?slither/4/4/878d667c' lights-out --title 'Two games' -o site",
]


@click.command("publish", cls=Command, examples=EXAMPLES, short_help="Make a book or a web site of puzzles.")
@click.argument(
    "sources", metavar="INPUT...", nargs=-1, required=True, type=click.Path(readable=False, allow_dash=True)
)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(readable=False, path_type=Path),
    metavar="FILE",
    help="A .pdf is a book. A name with no ending is a folder that holds a site, and an .html is a site in one file.",
)
@click.option("--title", default="Puzzles", metavar="TEXT", help="The title of the book or the site.")
@click.option(
    "--per-page", type=flags.Whole(1, 24), metavar="N", help="By default, as many as are large enough to fill in."
)
@click.option("--paper", type=flags.one_of("a4", "letter", "6x9"), help="By default, a4.")
@click.option("--seed", type=flags.Whole(0), metavar="S", help="The same seed makes the same new puzzles.")
@flags.timeout()
def command(
    sources: tuple[str, ...],
    output: Path,
    title: str,
    per_page: int | None,
    paper: Any,
    seed: int | None,
    timeout: float | None,
) -> None:
    """Publish puzzles of any kinds, with their titles, authors and levels. Each must have just one solution.

    An INPUT is a link, a file or a folder. Put the name of a kind before typed puzzles, which do not say what they
    are. KIND:KEY=VALUE,... makes new ones, with count and the options of `generate`.
    """
    if ending(output) not in ("pdf", "html", "") and not output.is_dir():
        raise InputError(
            f"cannot write {output}; end its name with .pdf or .html, or give a folder's name with no ending"
        )
    is_book = ending(output) == "pdf" and not output.is_dir()
    if (per_page or paper) and not is_book:
        raise InputError("--per-page and --paper are for a book, so the name after -o must end with .pdf")
    if len(title) > 200:
        raise InputError("that title is past the limit of 200 characters")
    title = harmless(title)  # an argument that is not UTF-8 has characters that no file can hold
    check_free(output)
    with showing_progress() as progress:
        found = chapters(_entries(sources, seed, timeout, progress))
        if is_book:
            _write_book(found, output, title, paper or "a4", per_page, progress)
        else:
            _write_site(found, output, title, timeout, progress)


def _entries(sources: Sequence[str], seed: int | None, timeout: float | None, progress: Progress) -> list[Entry]:
    """Everything is read before anything is proved, so that a slip in the last file is reported at once."""
    from puzzlekit.cli.publishing import gathered
    from puzzlekit.tasks.generating import settled_seed

    found, entries = [], []
    with Skipped() as skipped:
        for each in gathered(sources, settled_seed(seed), timeout):
            found.append(each)
            progress.advance(f"{len(found):,} puzzles gathered", None)
            if len(found) > limits.PRINTED_PUZZLES:
                raise InputError(f"that is past the limit: at most {limits.PRINTED_PUZZLES:,} puzzles are published")
    kept = {words for each in found for words in each.credits if words}
    skipped.titles = tuple(title for title in skipped.titles if not any(words[:60] in title for words in kept))
    if skipped.titles:
        exits.note(skipped.note)
    for puzzle, credits, where in found:
        try:
            entries.append(proved(puzzle, credits, timeout))
        except (InputError, Undecided) as error:
            raise type(error)(f"{where}: {error}") from None
        progress.advance(f"{len(entries):,} of {len(found):,} proved", len(entries) / len(found))
    return entries


def _write_book(
    found: list[Chapter], path: Path, title: str, paper: Any, per_page: int | None, progress: Progress
) -> None:
    from puzzlekit.publishing.book import Book

    done, total = count(1), 2 * sum(len(entries) for _, entries in found)
    book = Book(title, paper, per_page, lambda: progress.advance("drawing the pages", next(done) / total))
    written = book.written(found)
    progress.clear()
    if lacking := "".join(sorted(book.pdf.lacking)):
        exits.note(f"No font here has {lacking[:40]}, so the book shows boxes for those; install one that has them.")
    with replacing(path) as file:
        file.write(written)


def _write_site(found: list[Chapter], path: Path, title: str, timeout: float | None, progress: Progress) -> None:
    from puzzlekit.publishing import site

    done, total = count(1), sum(len(entries) for _, entries in found)
    data = site.data(found, timeout, lambda: progress.advance("working out the hints", next(done) / total))
    progress.clear()
    if ending(path) == "html" and not path.is_dir():
        with replacing(path, "w") as file:
            file.write(site.in_one_file(title, data))
    else:
        write_folder(path, site.in_a_folder(title, data))
        exits.note(f"Wrote {path / 'index.html'}")
