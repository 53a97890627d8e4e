"""Charts of time taken, on a logarithmic scale: a dot for each method, or a line for each over many puzzles."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, count

from puzzlekit.numerals import spoken_seconds
from puzzlekit.render.vector import escaped

# Okabe and Ito's palette, which colour-blind readers can tell apart. Each line is labelled as well.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#777777", "#7f4f24")
WIDTH, TOP, LINE = 780, 56, 16
DOTS = 40
"""A line through more points than this has a dot only at its end."""


def dots(title: str, times: Mapping[str, float | str]) -> str:
    """A row for each method, with its seconds or the reason that it has none."""
    left, bottom = 230, TOP + 28 * len(times)
    place, ticks = _scale([each for each in times.values() if not isinstance(each, str)], left, WIDTH - 70)
    parts = [_line(place(tick), TOP, place(tick), bottom) for tick in ticks]
    parts += [_text(place(tick), bottom + 18, spoken_seconds(tick), "middle") for tick in ticks]
    for row, (name, seconds) in enumerate(times.items()):
        y = TOP + 28 * row + 14
        parts.append(_text(left - 12, y + 4, name, "end"))
        if isinstance(seconds, str):
            parts.append(_text(left + 6, y + 4, seconds[:80], colour="#777777"))
        else:
            parts += [_line(left, y, place(seconds), y, "#999999"), _dot(place(seconds), y, COLOURS[0], 6)]
            parts.append(_text(place(seconds) + 11, y + 4, spoken_seconds(seconds)))
    return _document(title, parts, bottom + 34)


def lines(title: str, axis: str, steps: Sequence[int], times: Mapping[str, Mapping[int, float]]) -> str:
    """A line for each method, through its seconds at each of the `steps` at which it finished."""
    return _plot(title, axis, sorted(steps), times, math.log)


def cactus(title: str, puzzles: int, times: Mapping[str, Sequence[float]]) -> str:
    """A line for each method through its seconds in rising order, which shows how many it solves within any time."""
    strides = (factor * 10**power for power in count() for factor in (1, 2, 5))
    stride = next(each for each in strides if puzzles <= 12 * each)
    steps = sorted({1, *range(stride, puzzles + 1, stride), puzzles})
    series = {name: dict(enumerate(sorted(seconds), 1)) for name, seconds in times.items()}
    return _plot(title, "puzzles solved, each within this time", steps, series, float)


def stacked(title: str, charts: Sequence[str]) -> str:
    """Several charts in one picture, one under another."""
    tops = [0, *accumulate(int(re.findall(r' height="(\d+)"', chart)[0]) for chart in charts)]
    placed = [f'<g transform="translate(0 {top})">{chart}</g>' for top, chart in zip(tops, charts, strict=False)]
    return _document(title, placed, tops[-1])


def _plot(
    title: str,
    axis: str,
    steps: Sequence[int],
    times: Mapping[str, Mapping[int, float]],
    spacing: Callable[[int], float],
) -> str:
    left, right, bottom = 70, WIDTH - 215, 400
    height, ticks = _scale([seconds for series in times.values() for seconds in series.values()], bottom, TOP)
    low, high = spacing(steps[0]), spacing(steps[-1])

    def across(step: int) -> float:
        return left + 12 + (right - left - 24) * (spacing(step) - low) / (high - low or 1)

    parts = [_line(left, height(tick), right, height(tick)) for tick in ticks]
    parts += [_text(left - 8, height(tick) + 4, spoken_seconds(tick), "end") for tick in ticks]
    labelled = -math.inf
    for step in steps:
        if across(step) - labelled > 9 * len(str(step)) + 6:
            labelled = across(step)
            parts.append(_text(labelled, bottom + 20, str(step), "middle"))
    parts.append(_text((left + right) / 2, bottom + 42, axis, "middle"))
    free = TOP - LINE + 0.0
    # Colours go by the order given, so that a method keeps its colour from one chart to the next.
    drawn = [(number, name, sorted(series.items())) for number, (name, series) in enumerate(times.items()) if series]
    for number, name, series in sorted(drawn, key=lambda each: -each[2][-1][1]):
        colour, points = COLOURS[number % len(COLOURS)], [(across(step), height(seconds)) for step, seconds in series]
        dashes = ' stroke-dasharray="7 3"' * (number // len(COLOURS) % 2)
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"{dashes}/>')
        parts += [_dot(x, y, colour, 3.5) for x, y in (points if len(points) <= DOTS else points[-1:])]
        free = max(free + LINE, points[-1][1])
        parts.append(_line(*points[-1], right + 8, free, colour, 'stroke-dasharray="1 4"'))
        parts.append(_text(right + 12, free + 4, name, colour=colour))
    return _document(title, parts, max(bottom + 56, free + LINE))


def _scale(values: Sequence[float], start: float, end: float) -> tuple[Callable[[float], float], list[float]]:
    """From seconds to a position, and the powers of ten that span them."""
    low = math.floor(math.log10(min(values, default=0.001)))
    high = max(math.ceil(math.log10(max(values, default=1))), low + 1)
    ticks = [10.0**power for power in range(low, high + 1)]
    return lambda seconds: start + (end - start) * (math.log10(seconds) - low) / (high - low), ticks


def _line(x1: float, y1: float, x2: float, y2: float, colour: str = "#e2e2e2", more: str = "") -> str:
    return f'<line x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}" stroke="{colour}" {more}/>'


def _dot(x: float, y: float, colour: str, radius: float) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{colour}"/>'


def _text(x: float, y: float, text: str, anchor: str = "start", colour: str = "#222222") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">{escaped(text)}</text>'


def _document(title: str, parts: Sequence[str], height: float) -> str:
    name, body = escaped(title), "\n".join(parts)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{WIDTH}" height="{height:.0f}" '
        f'viewBox="0 0 {WIDTH} {height:.0f}" font-family="\'Source Sans Pro\', Arial, sans-serif" font-size="13">\n'
        f'<title>{name}</title>\n<rect width="100%" height="100%" fill="white"/>\n'
        f'<text x="20" y="30" font-size="16" font-weight="bold" fill="#222222">{name}</text>\n{body}\n</svg>\n'
    )
