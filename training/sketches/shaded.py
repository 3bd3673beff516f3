"""Maps and heat maps, coloured in steps or continuously. Each painter says whether it used steps."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from training import atlas
from training.sketches.canvas import Box, Colour, mixed
from training.sketches.easel import BLACK, WHITE, Easel, ramp

# Each pixel's region, counted from 1, or 0 outside all of them.
Regions = NDArray[np.uint16]
SHADES = 64


@cache
def whole_map(level: str, place: int | None = None) -> Regions:
    """All regions of a level, or the largest outline of one of them."""
    regions = [rings for _, rings in atlas.regions(level)]
    regions = regions if place is None else [[max(regions[place], key=len)]]
    points = np.vstack([ring for rings in regions for ring in rings])
    zoom = (1400 if place is None else 400) / np.ptp(points, axis=0).max()
    width, height = (np.ptp(points, axis=0) * zoom).astype(int) + 1
    sheet = np.zeros((height, width), np.uint16)
    for index, rings in enumerate(regions):
        cv2.fillPoly(sheet, [((ring - points.min(0)) * zoom).astype(np.int32) for ring in rings], (index + 1,))
    return np.ascontiguousarray(sheet[::-1])


def stretched(regions: Regions, width: float, height: float) -> Regions:
    size = max(2, round(width)), max(2, round(height))
    return np.asarray(cv2.resize(regions, size, interpolation=cv2.INTER_NEAREST), np.uint16)


def window(easel: Easel, regions: Regions, share: float) -> Regions:
    """A part with a fair amount of land."""
    side = int(share * regions.shape[0])
    while True:
        top, left = (easel.rng.randint(0, length - side) for length in regions.shape)
        part = regions[top : top + side, left : left + int(1.3 * side)]
        if (part[::8, ::8] > 0).mean() > 0.4:
            return part


def some_land(easel: Easel) -> Regions:
    """The United States, the world, a part of it, or one country's outline cut up by borders from elsewhere."""
    rng, lot = easel.rng, easel.rng.random()
    if lot < 0.5:
        return whole_map(rng.choice(["states", "states", "states", "counties", "countries", "countries"]))
    if lot < 0.62:
        return window(easel, whole_map("countries"), rng.uniform(0.25, 0.5))
    detailed = [at for at, (_, rings) in enumerate(atlas.regions("countries")) if max(map(len, rings)) > 40]
    outline = np.rot90(whole_map("countries", rng.choice(detailed)), rng.randrange(4))
    borders = window(easel, whole_map("counties"), rng.choice([0.05, 0.07, 0.1, 0.2]))
    return np.asarray((stretched(borders, *outline.shape[::-1]) + 1) * outline, np.uint16)


def colour_bar(easel: Easel, box: Box, colours: list[Colour]) -> Box:
    """What is left of the box beside it."""
    rng, upright = easel.rng, easel.chance(0.55)
    girth, length, start = rng.uniform(0.02, 0.045), rng.uniform(0.25, 0.75), rng.uniform(0.05, 0.2)
    bar = (
        box.part(0.87, start, 0.87 + girth, start + length)
        if upright
        else box.part(start, 0.07, start + length, 0.07 + girth)
    )
    for at, colour in enumerate(colours):
        low, high = at / len(colours), (at + 1) / len(colours)
        easel.canvas.polygon((bar.part(0, low, 1, high) if upright else bar.part(low, 0, high, 1)).corners(), colour)
    for share in np.linspace(0, 1, rng.randint(2, 5)):
        x, y = bar.at(1, share) if upright else bar.at(share, 0)
        easel.write("number", (x + 3, y) if upright else (x, y + 0.7 * easel.em), 0 if upright else 0.5, scale=0.85)
    return box.part(0, 0, 0.85, 1) if upright else box.part(0, 0.13, 1, 1)


def colour_scale(easel: Easel, box: Box) -> tuple[Box, list[Colour], bool]:
    """Draws the legend, and gives the room that is left, the colours, and whether they are steps."""
    rng, stepped = easel.rng, easel.chance(0.6)
    count = rng.randint(2, 8) if stepped else SHADES
    colours = [easel.colour(at) for at in range(count)] if stepped and easel.chance(0.4) else ramp(rng, count)
    if easel.chance(0.06):
        return box, colours, stepped
    listed = stepped and easel.chance(0.72)
    if listed and easel.chance(0.4):
        easel.legend(box.part(0, 0, 0.3, 0.45) if easel.chance(0.3) else box.part(0, 0, 1, 0.5), colours)
        return box.part(0.1, 0.1, 0.88, 1), colours, stepped
    return (easel.legend(box, colours) if listed else colour_bar(easel, box, colours)), colours, stepped


def paint(
    easel: Easel, view: NDArray[np.uint8], regions: Regions, fills: NDArray[np.uint8], edge: Colour | None
) -> None:
    """`fills` is the RGB of each region."""
    regions = stretched(regions, *view.shape[1::-1])[: view.shape[0], : view.shape[1]]
    table = np.insert(fills, 3, 255, 1)
    table[0] = 0
    view[:] = np.take(table, regions, 0)
    if edge:
        weight = min(2, easel.weight) + 1
        view[cv2.morphologyEx(regions, cv2.MORPH_GRADIENT, np.ones((weight, weight), np.uint8)) > 0] = (*edge, 255)


def choropleth(easel: Easel, box: Box) -> bool:
    rng, land = easel.rng, some_land(easel)
    box, colours, stepped = colour_scale(easel, box)
    zoom = min(box.width / land.shape[1], box.height / land.shape[0]) * rng.uniform(0.8, 0.98)
    own = box.somewhere(rng, land.shape[1] * zoom / box.width, land.shape[0] * zoom / box.height)
    noise = np.random.default_rng(rng.getrandbits(32))
    fills = np.array(colours, np.uint8)[(noise.random(4000) ** rng.choice([1, 1, 2, 3]) * len(colours)).astype(int)]
    fills[noise.random(4000) < rng.choice([0, 0, 0, 0.15, 0.5, 0.8])] = mixed(
        easel.paper, easel.pen, rng.uniform(0.08, 0.25)
    )
    if easel.chance(0.15):
        easel.canvas.polygon(own.corners(), rng.choice([(170, 211, 223), (220, 235, 245), easel.grid]))
    paint(easel, easel.marks.view(own), land, fills, rng.choice([None, WHITE, WHITE, BLACK, (110, 110, 110)]))
    for _ in range(rng.choice([0, 0, 0, 5, 15])):
        easel.caption(rng.choice(["name", "number"]), own.at(rng.uniform(0.15, 0.85), rng.uniform(0.2, 0.8)))
    return stepped


def heatmap(easel: Easel, box: Box) -> bool:
    rng, (box, colours, stepped) = easel.rng, colour_scale(easel, box)
    rows, columns = (rng.choice([rng.randint(3, 12), rng.randint(3, 12), rng.randint(10, 40)]) for _ in range(2))
    levels = np.random.default_rng(rng.getrandbits(32)).random((rows, columns))
    edge = rng.choice([None, None, WHITE])
    if easel.chance(0.35):
        # A smooth field, whose contours could pass for coasts.
        levels, edge = np.clip(cv2.resize(levels[:7, :7], (120, 120), interpolation=cv2.INTER_CUBIC), 0, 0.999), None
    fills = np.array(colours, np.uint8)[(np.insert(levels.ravel(), 0, 0) * len(colours)).astype(int)]
    cells = np.arange(1, levels.size + 1, dtype=np.uint16).reshape(levels.shape)
    paint(easel, easel.marks.view(easel.axes(box, columns)), cells, fills, edge)
    return stepped
