"""Maps and heat maps, coloured in steps or continuously."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from training import atlas, wording
from training.pages import Kind, Plot, Role
from training.sketches import legends, stock
from training.sketches.canvas import Box, Colour, mixed
from training.sketches.easel import BLACK, WHITE, Easel, ramp

# Each pixel's region, counted from 1, or 0 outside all of them.
Regions = NDArray[np.uint16]
SHADES = 64
GREYS = [mixed(WHITE, BLACK, at / (SHADES - 1)) for at in range(SHADES)]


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


def colour_scale(easel: Easel, box: Box, stepped: bool) -> tuple[Box, list[Colour]]:
    """Draws the legend, and gives the room that is left and the colours."""
    rng, count = easel.rng, easel.rng.randint(2, 8) if stepped else SHADES
    named = stepped and easel.chance(0.35)
    colours = [easel.colour(at) for at in range(count)] if named else ramp(rng, count)
    if easel.chance(0.15):
        return box, colours
    if stepped and easel.chance(0.72):
        return legends.outside(easel, box, colours, "swatch", ranges=not named), colours
    return legends.colour_bar(easel, box, colours), colours


def paint(
    easel: Easel, view: NDArray[np.uint8], regions: Regions, fills: NDArray[np.uint8], edge: Colour | None
) -> None:
    """`fills` is the RGB of each region."""
    regions = stretched(regions, *view.shape[1::-1])[: view.shape[0], : view.shape[1]]
    table = np.insert(fills, 3, 255, 1)
    view = view[: regions.shape[0], : regions.shape[1]]
    cv2.copyTo(np.take(table, regions, 0), (regions > 0).view(np.uint8), view)
    if edge:
        weight = min(2, easel.weight) + 1
        view[cv2.morphologyEx(regions, cv2.MORPH_GRADIENT, np.ones((weight, weight), np.uint8)) > 0] = (*edge, 255)


def choropleth(easel: Easel, box: Box) -> None:
    rng, land, stepped = easel.rng, some_land(easel), easel.chance(0.6)
    box, colours = colour_scale(easel, box, stepped)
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
        label = rng.choice([wording.names, wording.values])(rng, 1)[0][:10]
        easel.caption(label, own.at(rng.uniform(0.15, 0.85), rng.uniform(0.2, 0.8)), Role.OTHER)
    easel.plot(own, Kind.MAP, stepped=stepped)


def heatmap(easel: Easel, frame: Box, columns: int, rows: int, colours: list[Colour]) -> Plot:
    """Cells if the axes are banded, and otherwise a smooth field, a fine grid, contours, a scan or a photograph."""
    rng, noise, edge = easel.rng, easel.noise(), easel.look.choice([None, None, easel.paper])
    form = "cells" if columns else easel.look.choice(["field", "fine", "blob", "contours", "photo", "scan", "scan"])
    levels = noise.random((rows, columns) if columns else (rng.randint(3, 7), rng.randint(3, 7)))
    if form == "cells":
        diagonal = np.abs(np.linspace(0, 1, rows)[:, None] - np.linspace(0, 1, columns)) < 0.5 / max(rows, columns)
        levels = rng.choice([levels, levels**3, np.where(diagonal, 0.7 + 0.29 * levels, 0.15 * levels)])
    elif form == "scan":
        levels, edge = stock.scan(rng, easel.look), None
        colours = easel.look.choice([colours, colours, GREYS, GREYS[::-1]])
    else:
        size, edge = (rng.randint(12, 90),) * 2 if form in ("fine", "blob") else (120, 120), None
        levels = np.asarray(cv2.resize(levels, size, interpolation=cv2.INTER_CUBIC), np.float64)
        levels = np.clip(levels + noise.normal(0, 0.15 * (form in ("fine", "blob")), size), 0, 0.999)
    steps = (levels * len(colours)).astype(int)
    fills = np.array(colours, np.uint8)[np.insert(steps.ravel(), 0, 0)]
    cells = np.arange(1, levels.size + 1, dtype=np.uint16).reshape(levels.shape)
    if form == "blob":
        fills[1:][levels.ravel() < 0.5] = easel.paper
    elif form == "cells" and min(rows, columns) > 3 and easel.styled(0.12):
        cells = np.tril(cells)
    if form == "contours":
        for step in range(1, 8):
            above = stretched((levels > step / 8).astype(np.uint16), frame.width, frame.height).astype(np.uint8)
            for ring in cv2.findContours(above, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
                easel.marks.line(ring[:, 0] + frame[:2], colours[step * len(colours) // 8], 2)
    elif form == "photo":
        easel.canvas.paste(stock.photo(rng, 200, 200), frame)
    elif form == "cells" and easel.styled(0.12):
        for cell, level, fill in zip(frame.cells(columns, rows), levels.flat, fills[1:].tolist(), strict=True):
            easel.marks.disc(cell.centre, cell.square().width / 2 * level**0.5, tuple(fill))
    elif (view := easel.canvas.view(frame)).size:
        paint(easel, view, cells, fills, edge)
    roomy = frame.width > 2.2 * easel.em * columns and frame.height > 1.2 * easel.em * rows
    for at, cell in enumerate(frame.cells(columns, rows) if columns and roomy and easel.styled(0.6) else []):
        if cells.flat[at]:
            pen = WHITE if fills[at + 1].sum() < 400 else BLACK
            easel.caption(f"{levels.flat[at]:.2f}"[-2 - 2 * (easel.seed < 0.5) :], cell.centre, colour=pen)
    return easel.plot(frame, Kind.HEATMAP, stepped=len(colours) < SHADES)
