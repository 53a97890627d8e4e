"""The drawing of a puzzle that has no `draw` of its own."""

import numpy as np

from puzzlekit.puzzle.layers import Layer
from puzzlekit.puzzle.marks import Answer, values_of
from puzzlekit.puzzle.scene import Scene, sketch_of


def plain_scene(answer: Answer) -> Scene:
    """Draw an answer with no help from its puzzle: each array as a grid, and named unless one grid is all there is."""
    arrays = {name: values_of(answer, name) for name in answer if np.size(answer[name])}
    widths = [(1, *values.shape)[-1] for values in arrays.values()]
    heights = [values.size // width for values, width in zip(arrays.values(), widths, strict=True)]
    scene = Scene(max(sum(heights) + len(arrays) - 1, 0), max(widths, default=0))
    tops = [sum(heights[:count]) + count for count in range(len(arrays))]
    for (name, values), top in zip(arrays.items(), tops, strict=True):
        # Only a finished grid shows that its values are 0 and 1, rather than digits of which few are known yet.
        shaded = values.ndim == 2 and not np.ma.is_masked(values) and values.min() >= 0 and values.max() == 1
        looks = {1: "shade", 0: "empty"} if shaded else {}
        sketch_of(scene).layers.append(
            Layer(name, values, "cells", "drag" if shaded else "type", looks, origin=(top, 0))
        )
    if [values.ndim for values in arrays.values()] != [2]:
        gaps = np.ones((scene.rows, scene.cols), dtype=bool)
        for top, height, width in zip(tops, heights, widths, strict=True):
            gaps[top : top + height, :width] = False
        names = dict(zip(tops, arrays, strict=True))
        scene.holes(gaps).margin("left", map(names.get, range(scene.rows)))
    return scene
