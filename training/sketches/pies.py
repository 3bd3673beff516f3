"""Flat pies and donuts, with the ornaments that could be taken for depth."""

import math

import numpy as np

from training import solids, wording
from training.pages import Kind, Role
from training.sketches import legends
from training.sketches.canvas import Box, hull, lit
from training.sketches.easel import BLACK, WHITE, Easel, any_colour


def pie_plan(easel: Easel) -> list[solids.Coordinates]:
    rng = easel.rng
    count = rng.choice([2, 3, 3, 4, 5, rng.randint(4, 9), rng.randint(5, 12), rng.randint(8, 22)])
    sizes, shifts = easel.values(count), [rng.choice([0] * 5 + [rng.uniform(0.03, 0.2)])] * count
    if easel.chance(0.15):
        shifts[rng.randrange(count)] = rng.uniform(0.1, 0.3)
    start, hole = rng.choice([math.pi / 2, rng.uniform(0, math.tau)]), rng.choice([0] * 4 + [rng.uniform(0.3, 0.75)])
    return solids.wedges([size / sum(sizes) for size in sizes], start, hole, shifts)


def label_slices(easel: Easel, centre: solids.Coordinates, slices: list[solids.Coordinates]) -> None:
    """`slices` are in pixels."""
    inside, outside, led, pen = (
        easel.chance(0.5),
        easel.chance(0.4),
        easel.chance(0.4),
        easel.rng.choice([WHITE, BLACK]),
    )
    digits = easel.rng.randint(0, 2)
    for outline in slices[:10]:
        x, y = way = outline.mean(0) - centre
        if inside:
            easel.caption(f"{easel.rng.uniform(1, 60):.{digits}f}%", tuple(centre + 0.75 * way), colour=pen)
        if outside:
            name = wording.name(easel.rng)[:12] + ("" if inside else f" {easel.rng.randint(1, 60)}%")
            easel.caption(name, tuple(centre + (1.4 * x, 1.4 * y)), Role.LEGEND if inside else Role.VALUE, anchor=x < 0)
        if outside and led:
            easel.canvas.line([centre + way, centre + 1.35 * way], easel.pen)


def pie(easel: Easel, box: Box) -> None:
    rng, outlines = easel.rng, pie_plan(easel)
    box = legends.series(easel, box, len(outlines), 0.55)
    radius, centre = min(box.width, box.height) * rng.uniform(0.26, 0.48), np.array(box.centre)
    # A picture is often stretched a little, which is no tilt.
    stretch = np.array([rng.choice([1, 1, rng.uniform(0.92, 1.1)]), -1]) * radius
    rose, ring = easel.chance(0.07), easel.chance(0.15)
    if ring:
        easel.marks.disc(box.centre, radius * rng.uniform(1.03, 1.12), rng.choice([WHITE, easel.grid, any_colour(rng)]))
    slices = [centre + outline * stretch * (rng.uniform(0.6, 1) if rose else 1) for outline in outlines]
    for index, outline in enumerate(slices):
        easel.marks.polygon(outline, easel.colour(index), easel.outline(easel.colour(index)), easel.weight)
    if easel.chance(0.12):
        # Shading towards the rim, or an inner ring.
        inner, shade = rng.uniform(0.5, 0.92), rng.choice([0.8, 1.2, 1.3])
        for index, outline in enumerate(slices):
            easel.marks.polygon(centre + (outline - centre) * inner, lit(easel.colour(index), shade))
    label_slices(easel, centre, slices)
    easel.plot(hull(np.vstack(slices)), Kind.PIE)
