"""A whole picture drawn by lot, with what is true of it."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from training.sketches import deep, flat, setting, shaded, sundry, varnish
from training.sketches.canvas import Box, Canvas
from training.sketches.easel import Easel
from training.sketches.stock import Pixels

# A painter, how often it is chosen, and the looks that it shows. One that returns true has used steps of colour.
Painter = tuple[Callable[[Easel, Box], bool | None], float, set[str]]
PAINTERS: list[Painter] = [
    (deep.bars, 22, {"depth", "bars"}),
    (deep.pie, 9, {"depth", "pie"}),
    (deep.ribbons, 2.5, {"depth", "line"}),
    (deep.pyramid, 0.7, {"depth"}),
    (deep.surface, 3.5, {"surface"}),
    (flat.bars, 22, {"bars"}),
    (flat.pie, 9, {"pie"}),
    (flat.lines, 9, {"line"}),
    (shaded.choropleth, 8, {"map"}),
    (shaded.heatmap, 3, set()),
    (sundry.scatter, 2, set()),
    (sundry.distributions, 1, set()),
    (sundry.radar, 0.6, set()),
    (sundry.blocks, 1, set()),
    (sundry.diagram, 3, {"no_chart"}),
    (sundry.prose, 1, {"no_chart"}),
    (sundry.picture, 3, {"no_chart"}),
    (sundry.blobs, 0.7, {"no_chart"}),
]


@dataclass
class Sketch:
    """`bodies` is 255 where marks with depth are, or `None` if that is not known."""

    pixels: Pixels
    looks: set[str]
    bodies: Pixels | None


def panels(box: Box, rng: Random, few: bool) -> list[Box]:
    grids = [(2, 1), (2, 1), (1, 2)] + ([] if few else [(2, 2), (3, 2)])
    columns, rows = rng.choice(grids) if rng.random() < 0.1 else (1, 1)
    return [box.part(x / columns, y / rows, (x + 1) / columns, (y + 1) / rows) for x, y in np.ndindex(columns, rows)]


def sketch(size: tuple[int, int], rng: Random, painters: list[Painter] = PAINTERS) -> Sketch:
    canvas = Canvas(2 * size[0], 2 * size[1])
    paper, box = setting.backdrop(canvas, canvas.box, rng, 0.55), canvas.box
    if (lot := rng.random()) < 0.27:
        box = box.somewhere(rng, rng.uniform(0.5, 0.95), rng.uniform(0.5, 0.9))
        setting.surround(canvas, paper, box, rng)
        paper = setting.backdrop(canvas, box, rng, 0.5) if rng.random() < 0.5 else paper
    elif lot < 0.55:
        # A closer look, since pictures are read at a larger size than they are trained at.
        box = box.somewhere(rng, rng.uniform(1, 1.3), rng.uniform(1, 1.25))
    first = rng.choices(painters, [it[1] for it in painters])[0]
    # Depth cannot be seen in a smaller panel than a half.
    boxes = panels(box, rng, few="depth" in first[2])
    looks: set[str] = set()
    bodies = np.zeros(canvas.pixels.shape[:2], np.uint8)
    em = max(6, rng.uniform(0.016, 0.042) * max(boxes[0].width, boxes[0].height))
    for own in boxes:
        other = rng.choice([it for it in painters if it[0] in (flat.bars, flat.lines, sundry.scatter)])
        paint, _, shown = first if own is boxes[0] or rng.random() < 0.6 else other
        easel = Easel(canvas, paper, em, rng)
        looks |= shown | ({"stepped"} if paint(easel, easel.titled(own)) else set())
        varnish.lay_down(easel, plain=paint in (shaded.choropleth, shaded.heatmap))
        bodies |= easel.marks.pixels[..., 3] if "depth" in shown else 0
    setting.overprint(canvas, rng)
    pixels = cv2.cvtColor(canvas.pixels, cv2.COLOR_RGBA2RGB)
    if rng.random() < 0.1:
        view, whole = setting.askew(pixels.shape[1::-1], rng), pixels.shape[1::-1]
        pixels = cv2.warpPerspective(pixels, view, whole, borderValue=[rng.randint(0, 120)] * 3)
        bodies = np.asarray(cv2.warpPerspective(bodies, view, whole, flags=cv2.INTER_NEAREST), np.uint8)
    looks -= {"no_chart"} if len(looks) > 1 else set()
    bodies = np.asarray(cv2.resize(bodies, size, interpolation=cv2.INTER_NEAREST), np.uint8)
    return Sketch(setting.worn(np.asarray(pixels, np.uint8), size, rng), looks, bodies)
