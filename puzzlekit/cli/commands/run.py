"""The `run` command."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import click

from puzzlekit import limits
from puzzlekit.cli import flags, summaries
from puzzlekit.cli.driver import FastPath, drive
from puzzlekit.cli.output import Output
from puzzlekit.cli.request import PuzzleCommand, Request
from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.plain import plain_scene
from puzzlekit.puzzle.scene import Scene
from puzzlekit.tasks.attempt import Attempt
from puzzlekit.tasks.enumeration import Enumeration
from puzzlekit.tasks.results import Interrupted, Result, Solution, solution_json
from puzzlekit.tasks.solving import quiet_patterns, solve
from puzzlekit.tasks.viewing import scene_of, scenes_of

EXAMPLES = [
    "puzzlekit run lights-out --n 5",
    'puzzlekit run alphametic "SEND + MORE = MONEY" --all',
    "puzzlekit run kenken -o kenken.svg",
]


@click.command("run", cls=PuzzleCommand, examples=EXAMPLES, short_help="Solve a puzzle.")
@click.option("--all", "every", is_flag=True, help="List every solution, as it is found.")
@click.option("--limit", type=flags.Whole(1), metavar="K", help="List at most K solutions.")
@click.option("--best", is_flag=True, help="Go on until the best solution is proven.")
@click.option("--quiet-patterns", "quiet", is_flag=True, help="Show the moves of a linear puzzle that change nothing.")
@flags.backend()
@flags.stats
@flags.per_puzzle("svg", "png", "html")
def command(
    request: Request, every: bool, limit: int | None, best: bool, quiet: bool, backend: str, stats: bool = False
) -> int:
    """Solve PUZZLE: a name that `puzzlekit list` shows, or a one-file plugin. With PUZZLE, this help shows its options.

    INPUT is a file, a folder, - for standard input, or the puzzle itself: a board with / between its rows, an equation,
    a link or a game ID. Without it, the puzzle is built from its options, or is the plugin's example.
    """
    if every + best + (limit is not None) > 1:
        raise InputError("give only one of --all, --limit and --best")
    reply = _Run(backend, every or limit is not None, limit, best, quiet, stats)
    fast_path = None if reply.listing or best or quiet or stats else FastPath("solve", backend)
    # A proof by elimination runs on every core by itself, so it has no need of the workers that --jobs asks for.
    return drive(request, reply, fast_path, parallel=reply if best and request.cluster is None else None)


@dataclass(frozen=True)
class _Run:
    backend: str
    listing: bool
    limit: int | None
    best: bool
    quiet: bool
    stats: bool

    def __call__(self, puzzle: Puzzle, out: Output, ready: Result | None = None) -> int:
        patterns = quiet_patterns(puzzle, out.time_limit.remaining) if self.quiet else []
        extra = {"quiet_patterns": list(map(solution_json, patterns))} if self.quiet and out.as_json else {}
        scenes: Sequence[Scene] = ()
        try:
            if self.listing:
                result = self._list(puzzle, out, extra)
            else:
                result = (
                    solve(puzzle, self.backend, out.time_limit.remaining, best=self.best) if ready is None else ready
                )
                scenes = self._write(result, out, extra)
        except Interrupted as interruption:
            self._write(interruption.result, out, extra)
            raise
        if self.quiet and not out.as_json:
            out.say(f"Independent quiet patterns, which change nothing: {len(patterns)}.")
            for start in range(0, len(patterns), 4):
                out.show(partial(_pattern_scenes, patterns[start : start + 4]))
        shown = result.solutions or result.certificate is not None
        out.picture(lambda: scene_of(puzzle), lambda: (scenes or scenes_of(result)) if shown else [])
        out.outcome = result.status
        return summaries.status(result)

    def _write(self, result: Result, out: Output, extra: dict[str, Any]) -> Sequence[Scene]:
        """Return the scenes that were shown, for a picture to use again."""
        if out.as_json:
            out.record(result.to_json() | extra)
            return []
        scenes = out.show(partial(scenes_of, result))
        out.say(self._summary(result))
        return scenes

    def _summary(self, result: Result) -> str:
        return summaries.credited(summaries.summary(result), result, self.stats)

    def _list(self, puzzle: Puzzle, out: Output, extra: dict[str, Any]) -> Result:
        """Write each solution as it comes. Whatever ends the search, what was written is finished properly."""
        attempt = Attempt(puzzle, self.backend, out.time_limit.remaining)
        listing, kept, number, interrupted = Enumeration(attempt, self.limit), [], 0, False
        opening = f'{{"puzzle": {json.dumps(puzzle.name)}, "solutions": ['
        try:
            for number, solution in enumerate(listing.until_stopped(), 1):
                if out.as_json:
                    out.write((opening if number == 1 else ", ") + json.dumps(solution_json(solution)))
                else:
                    out.show(partial(_solution_scenes, puzzle, solution), titles=[f"Solution {number:,}"])
                out.flush()
                if out.pictures and number <= (limits.PICTURED_SOLUTIONS if out.paged else 1):
                    kept.append(solution)
        except KeyboardInterrupt:
            attempt.stopped = interrupted = True
        result = listing.result()
        if not number:
            self._write(result, out, extra)
        elif out.as_json:
            rest = {key: value for key, value in result.to_json().items() if key not in ("puzzle", "solutions")}
            out.write(f"], {json.dumps(rest | extra)[1:]}\n")
        else:
            out.say(self._summary(result))
        if interrupted:
            raise KeyboardInterrupt
        if kept and number > len(kept):
            out.note(f"The file shows only the first {len(kept):,} of the solutions.")
        return replace(result, solutions=kept)


def _solution_scenes(puzzle: Puzzle, solution: Solution) -> list[Scene]:
    return [scene_of(puzzle, solution)]


def _pattern_scenes(patterns: list[Any]) -> list[Scene]:
    return [plain_scene(pattern) for pattern in patterns]
