"""Flat bars, pies and lines, with the ornaments that could be taken for depth."""

import math

import numpy as np

from training import solids
from training.sketches import stock
from training.sketches.canvas import Box, Colour, lit, mixed
from training.sketches.easel import BLACK, WHITE, Easel, any_colour


def bar_counts(easel: Easel) -> tuple[int, int, bool]:
    """How many keys and series, and whether they are stacked."""
    rng = easel.rng
    keys = rng.choice([rng.randint(2, 4), rng.randint(2, 6), rng.randint(4, 9), rng.randint(6, 14)])
    series, stacked = rng.choice([1, 1, 1, 1, 2, 2, 3, 4]), easel.chance(0.4)
    return (keys if stacked else min(keys, max(2, 20 // series))), series, stacked and series > 1


def bar_boxes(easel: Easel, keys: int, series: int, stacked: bool, width: float) -> list[tuple[int, Box]]:
    """Each bar's colour index and extent, in shares of the panel: across as left and right, along as top and bottom."""
    varied, boxes, levels = series == 1 and easel.chance(0.4), [], [0.0] * keys
    for index in range(series):
        for key, value in enumerate(easel.values(keys)):
            lane, lanes = (0, 1) if stacked else (index, series)
            left, start = (key + 0.5 + width * (lane / lanes - 0.5)) / keys, levels[key] if stacked else 0
            levels[key] = start + value / (0.5 + series * 0.6 if stacked else 1)
            boxes.append((key if varied else index, Box(left, start, left + width / lanes / keys, min(1, levels[key]))))
    return sorted(boxes, key=lambda it: it[1])


def bar(easel: Easel, box: Box, colour: Colour, look: str, lying: bool, art: stock.Pixels, whiskers: bool) -> None:
    marks, girth = easel.marks, box.height if lying else box.width
    if look in ("fade", "tube"):
        stops = [1.35, 0.75] if look == "fade" else [0.75, 1.3, 0.95, 0.7]
        marks.gradient(box, [lit(colour, it) for it in stops], upright=lying == (look == "tube"))
        marks.polygon(box.corners(), None, easel.edge, easel.weight)
    elif look == "cornered":
        marks.polygon(box.rounded(easel.corner), colour, easel.outline(colour), easel.weight)
    elif look == "icons":
        count = max(1, round(max(box.width, box.height) / max(girth, 14)))
        for low, high in ((at / count, (at + 1) / count) for at in range(count)):
            marks.paste(art, box.part(low, 0, high, 1) if lying else box.part(0, low, 1, high))
    elif look in ("round", "arrow", "slanted"):
        tip = min(0.9, girth / 2 / max(1, box.width if lying else box.height))
        turns = np.linspace(0, math.pi, {"round": 12, "arrow": 3, "slanted": 2}[look])
        end = [
            (0.5 + 0.5 * math.cos(it), 1 - tip + tip * math.sin(it * (0.5 if look == "slanted" else 1))) for it in turns
        ]
        marks.polygon([box.at(*it[:: -1 if lying else 1]) for it in [(0, 0), (1, 0), *end]], colour, easel.edge)
    else:
        marks.polygon(box.corners(), colour, easel.outline(colour), easel.weight)
    if look == "hatched":
        view = marks.view(box)
        view[np.add.outer(np.arange(view.shape[0]), np.arange(view.shape[1])) % 9 < 2] = (*(easel.edge or BLACK), 255)
    if whiskers:
        reach = easel.rng.uniform(3, 20) / max(8, box.width if lying else box.height)
        capped = [(0.5, 1 - reach), (0.5, 1 + reach), (0.25, 1 + reach), (0.75, 1 + reach)]
        marks.line([box.at(*it[:: -1 if lying else 1]) for it in capped], easel.pen, easel.weight)


def bars(easel: Easel, box: Box) -> None:
    rng, lying, (keys, series, stacked) = easel.rng, easel.chance(0.25), bar_counts(easel)
    keys = rng.randint(12, 60 // series) if easel.chance(0.2) else keys
    box = easel.maybe_legend(box, series, 0.7 if series > 1 else 0.1)
    panel = easel.axes(box, keys, lying) if easel.chance(0.85) else box.part(0.05, 0.05, 0.95, 0.95)
    looks = {
        "plain": 55,
        "fade": 14,
        "tube": 8,
        "icons": 3,
        "round": 5,
        "cornered": 18,
        "arrow": 2,
        "slanted": 1,
        "hatched": 4,
    }
    look, art = rng.choices(list(looks), list(looks.values()))[0], stock.clip_art(rng)
    whiskers, floating = easel.chance(0.12), easel.chance(0.06)
    labelled, floor = easel.chance(0.5) and keys * series < 40, rng.choice([0] * 8 + [0.35])
    for index, (left, start, right, end) in bar_boxes(
        easel, keys, series, stacked, rng.choice([1, *[rng.uniform(0.35, 0.92)] * 5])
    ):
        way = -0.5 if floor and not stacked and easel.chance(0.3) else 1
        start, end = (floor + way * (1 - floor) * it for it in (start, end))
        start = end * rng.uniform(0.4, 0.95) if floating else start
        own = panel.part(start, left, end, right) if lying else panel.part(left, start, right, end)
        bar(easel, own, easel.colour(index), look, lying, art, whiskers)
        if labelled:
            x, y = own.at(1, 0.5) if lying else own.at(0.5, 1)
            easel.caption("number", own.centre if stacked else (x + 2 * easel.em * lying, y - easel.em * (not lying)))
    if easel.chance(0.15) and not lying:
        count = rng.choice([2, keys])
        trace = [panel.at((at + 0.5) / count, value) for at, value in enumerate(easel.values(count))]
        easel.marks.line(trace, any_colour(rng), rng.randint(2, 6))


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
    for outline in slices[:10]:
        x, y = way = outline.mean(0) - centre
        if inside:
            easel.caption("number", tuple(centre + 0.75 * way), pen)
        if outside:
            easel.caption("name", tuple(centre + (1.55 * x, 1.5 * y)))
        if outside and led:
            easel.canvas.line([centre + way, centre + 1.35 * way], easel.pen)


def pie(easel: Easel, box: Box) -> None:
    rng, outlines = easel.rng, pie_plan(easel)
    box = easel.maybe_legend(box, len(outlines), 0.55)
    radius, centre = min(box.width, box.height) * rng.uniform(0.3, 0.5), np.array(box.centre)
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


def walk(easel: Easel, count: int) -> solids.Coordinates:
    """Levels between 0 and 1."""
    rng, along = easel.rng, np.linspace(0, 1, count)
    noise = np.random.default_rng(rng.getrandbits(32)).normal(rng.gauss(0, 0.4), 1, count)
    smooth = rng.choice(
        [along ** rng.uniform(1, 6), np.exp(-along * rng.uniform(4, 40)), np.sin(along * rng.uniform(3, 20))]
    )
    levels = np.cumsum(noise) if easel.chance(0.65) else smooth + noise * rng.choice([0, 0, 0.05])
    low = rng.uniform(0.03, 0.5)
    return low + (levels - levels.min()) / (np.ptp(levels) + 1e-9) * rng.uniform(0.15, 0.97 - low)


def lines(easel: Easel, box: Box) -> None:
    rng = easel.rng
    series, count = rng.choice([1, 1, 2, 2, 3, 5, 8]), rng.choice([2, 4, 6, 8, 12, 25, 60, 200])
    panel = easel.axes(easel.maybe_legend(box, series, 0.4), min(count, 12))
    xs, look = np.linspace(panel.left, panel.right, count), rng.choice(["line"] * 5 + ["area", "stack", "band"])
    weight, dot, floor = rng.choice([1, 2, 2, 3, 4, 6, 9]), rng.choice([0, 0, 3, 5, 7]), np.full(count, panel.bottom)
    hollow = easel.chance(0.3)
    for index in range(series):
        rise, colour = walk(easel, count) * panel.height, easel.colour(index)
        ys = floor - rise / series if look == "stack" else panel.bottom - rise
        trace = np.stack([xs, ys], 1)
        if look == "band":
            spread = np.linspace(rng.uniform(2, 15), rng.uniform(5, 30), count)[:, None] * (0, 1)
            easel.marks.polygon(np.vstack([trace + spread, (trace - spread)[::-1]]), mixed(colour, easel.paper, 0.7))
        elif look != "line":
            easel.marks.polygon(np.vstack([trace, np.stack([xs, floor], 1)[::-1]]), colour, easel.edge)
            floor = ys if look == "stack" else floor
            continue
        easel.marks.line(trace, colour, weight)
        corners = np.linspace(0, math.tau, rng.choice([3, 4, 10, 10]), endpoint=False) + rng.choice([0, math.pi / 4])
        for x, y in trace if dot and count < 30 else []:
            size = dot + weight / 2
            marker = [(x + size * math.cos(it), y + size * math.sin(it)) for it in corners]
            easel.marks.polygon(marker, None if hollow else colour, colour, 2)
            if series == 1 and dot > 4:
                easel.caption("number", (x, y - 1.4 * easel.em))
