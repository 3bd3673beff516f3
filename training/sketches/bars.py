"""Flat bars, histograms, and the boxes that float. Each painter fills a frame, and gives its plot."""

import math

import numpy as np

from training import wording
from training.pages import Kind, Plot, Role
from training.sketches import stock, varnish
from training.sketches.canvas import Box, Colour, hull, lit, mixed
from training.sketches.easel import BLACK, WHITE, Easel, any_colour

LOOKS = {
    "plain": 100, "fade": 8, "tube": 4, "icons": 2, "round": 4, "cornered": 10, "arrow": 1, "slanted": 0.5,
    "hatched": 8, "hollow": 4,
}  # fmt: skip


def turned(frame: Box, part: Box, lying: bool) -> Box:
    """A part of the frame that is given in shares: across as left and right, along as top and bottom."""
    left, start, right, end = part
    return frame.part(start, left, end, right) if lying else frame.part(left, start, right, end)


def bar_boxes(easel: Easel, keys: int, series: int, stacked: bool, width: float) -> list[tuple[int, Box]]:
    """Each bar's colour index and its part of the frame, as `turned` takes it."""
    varied, boxes, levels = series == 1 and easel.styled(0.3), [], [0.0] * keys
    values = np.array([easel.values(keys) for _ in range(series)])
    if stacked:
        values /= values.sum(0) if easel.styled(0.4) else 1.03 * values.sum(0).max()
    for index, key in np.ndindex(series, keys):
        lane, lanes = (0, 1) if stacked else (index, series)
        left, start = (key + 0.5 + width * (lane / lanes - 0.5)) / keys, levels[key] if stacked else 0
        levels[key] = start + values[index, key]
        boxes.append((key if varied else index, Box(left, start, left + width / lanes / keys, levels[key])))
    return sorted(boxes, key=lambda it: it[1])


def bar(easel: Easel, box: Box, colour: Colour, look: str, lying: bool, art: stock.Pixels | None = None) -> None:
    marks, girth = easel.marks, box.height if lying else box.width
    if look in ("fade", "tube"):
        stops = [1.35, 0.75] if look == "fade" else [0.75, 1.3, 0.95, 0.7]
        marks.gradient(box, [lit(colour, it) for it in stops], upright=lying == (look == "tube"))
        marks.rectangle(box, None, easel.edge, easel.weight)
    elif look == "cornered":
        marks.polygon(box.rounded(min(easel.corner, girth / 4)), colour, easel.outline(colour), easel.weight)
    elif art is not None:
        count = max(1, round(max(box.width, box.height) / max(girth, 14)))
        for cell in box.cells(count, 1) if lying else box.cells(1, count):
            marks.paste(art, cell)
    elif look in ("round", "arrow", "slanted"):
        tip = min(0.9, girth / 2 / max(1, box.width if lying else box.height))
        turns = np.linspace(0, math.pi, {"round": 12, "arrow": 3, "slanted": 2}[look])
        end = [
            (0.5 + 0.5 * math.cos(it), 1 - tip + tip * math.sin(it * (0.5 if look == "slanted" else 1))) for it in turns
        ]
        marks.polygon([box.at(*it[:: -1 if lying else 1]) for it in [(0, 0), (1, 0), *end]], colour, easel.edge)
    elif look == "hollow":
        marks.rectangle(box, None, colour, easel.weight)
    elif look == "hatched":
        marks.rectangle(box, colour if easel.seed < 0.6 else easel.paper, easel.pen)
        view, slope = marks.view(box), (1, -1, 0)[sum(colour) % 3]
        stripes = np.add.outer(np.arange(view.shape[0]), slope * np.arange(view.shape[1])) % (6 + int(easel.corner)) < 2
        view[stripes | (stripes[:, ::-1] & (sum(colour) % 4 == 0))] = (*easel.pen, 255)
    else:
        marks.rectangle(box, colour, easel.outline(colour) if girth > 5 else None, easel.weight)


def whisker(easel: Easel, frame: Box, across: float, span: tuple[float, float], cap: float, lying: bool) -> None:
    way = -1 if lying else 1
    strokes = [[(across, span[0]), (across, span[1])], *([(across - cap, end), (across + cap, end)] for end in span)]
    for stroke in strokes:
        easel.marks.line([frame.at(*it[::way]) for it in stroke], easel.pen, easel.weight)


def print_value(easel: Easel, text: str, box: Box, fill: Colour, place: str, lying: bool) -> None:
    """`place` is `beyond` the bar's end, just inside its `end`, or in its `middle`."""
    em, on_fill = easel.em, WHITE if sum(fill) < 450 else BLACK
    x, y = box.centre if place == "middle" else box.at(1, 0.5) if lying else box.at(0.5, 1)
    out, upright = {"beyond": 1, "end": -1, "middle": 0}[place], not lying and easel.width(text) > 1.5 * box.width
    at = (x + 0.4 * em * out, y) if lying else (x, y - (0.4 if upright else 0.9) * em * out)
    if place == "beyond" or (box.width > 0.8 * easel.width(text) and box.height > em):
        anchor = (1 - out) / 2 if lying or upright else 0.5
        easel.caption(text, at, Role.VALUE, None if place == "beyond" else on_fill, anchor, 90 * upright)


def bars(easel: Easel, frame: Box, keys: int, series: int, lying: bool = False, bare: bool = False) -> Plot:
    """`bare` bars have no value axis, so they all bear their values."""
    rng, look = easel.rng, easel.look
    stacked = series > 1 and (easel.styled(0.65 if lying else 0.35) or keys * series > 70)
    form = look.choices(list(LOOKS), list(LOOKS.values()))[0]
    form = "plain" if stacked and form in ("icons", "round", "arrow", "slanted") else form
    art, whiskers = stock.clip_art(rng) if form == "icons" else None, easel.styled(0.14) and not stacked and not bare
    girth = (frame.height if lying else frame.width) / keys / (1 if stacked else series)
    labelled = easel.styled(0.9 if bare else 0.35) and girth > 0.9 * easel.em
    place = "middle" if stacked else look.choice(["beyond"] * 5 + ["end", "middle"])
    floor, margin = (
        look.choice([0] * (4 if bare else 7) + [0.045, 0.045, look.uniform(0.2, 0.6), 1]),
        0.92 if labelled else 1,
    )
    floor = 0 if floor == 1 and (stacked or easel.styled(0.6)) else floor
    parts = bar_boxes(easel, keys, series, stacked, look.choice([0.8, 0.9, 0.7, 0.4, look.uniform(0.15, 1)]))
    firsts = [part.bottom for index, part in parts if index == 0]
    boxes = []
    for at, ((index, part), text) in enumerate(zip(parts, wording.values(rng, len(parts)), strict=True)):
        if stacked and floor > 0.1:
            # They diverge from the end of their first part.
            start, end = (0.5 + 0.5 * (it - firsts[at // series]) for it in (part.top, part.bottom))
        else:
            reach = -floor if floor == 1 or (floor > 0.1 and easel.chance(0.4)) else 1 - floor
            start, end = (floor + reach * margin * it for it in (part.top, part.bottom))
        boxes.append(turned(frame, part._replace(top=start, bottom=end), lying))
        bar(easel, boxes[-1], easel.colour(index), form, lying, art)
        if whiskers:
            spread = rng.uniform(0.01, 0.08)
            whisker(easel, frame, part.centre[0], (end - spread, min(1, end + spread)), part.width / 6, lying)
        if labelled and girth * len(parts) < 4000:
            print_value(easel, text, boxes[-1], easel.colour(index), place, lying)
    if easel.styled(0.15) and not lying:
        trace = [frame.at((at + 0.5) / keys, value) for at, value in enumerate(easel.values(keys))]
        easel.marks.line(trace, easel.colour(series), look.randint(2, 4))
    plot = easel.plot(hull(boxes) if bare else frame, Kind.HORIZONTAL_BARS if lying else Kind.BARS)
    plot.bars += boxes
    return plot


def few(easel: Easel, box: Box) -> None:
    """Two to five broad bars with a large value each and no axis, as in a broadcast or an advertisement."""
    rng, count, lying = easel.rng, easel.rng.choice([2, 2, 2, 3, 3, 4, 5]), easel.chance(0.25)
    em, easel.em = easel.em, min(easel.em * rng.choice([1, 1, 1.5, 2]), box.height / 9)
    frame = box.inset(7 * easel.em * lying + 4, 4, 4, 3 * easel.em * (not lying) + 4)
    frame = frame.somewhere(rng, rng.uniform(0.6, 1), rng.uniform(0.7, 1))
    is_named = easel.chance(0.8)
    if easel.chance(0.45):
        easel.canvas.line([frame.at(0, 0), frame.at(0, 1) if lying else frame.at(1, 0)], easel.pen, easel.weight)
    if easel.chance(0.15):
        easel.canvas.rectangle(frame, None, easel.pen)
    bars(easel, frame, count, 1, lying, bare=True)
    for at, name in enumerate(rng.choice([wording.names, wording.times, wording.terse])(rng, count) * is_named):
        x, y = frame.at(*[(at + 0.5) / count] * 2)
        if lying:
            easel.write(name[:11], (frame.left - easel.em / 2, y), Role.LEFT_TICK, 1)
        else:
            fitting = name[: max(2, int(1.6 * frame.width / count / easel.em))]
            easel.write(fitting, (x, frame.bottom + 1.1 * easel.em), Role.BOTTOM_TICK)
    varnish.finish(easel)
    easel.em = em


def histogram(easel: Easel, frame: Box, _: int, series: int) -> Plot:
    rng, look, plot = easel.rng, easel.look, easel.plot(frame, Kind.BARS)
    count = min(look.choice([6, 10, 10, 15, 20, 30, 30, 50, 100, 250]), int(frame.width / 2))
    widths = easel.noise().choice([1, 1, 2, 4], count) if easel.styled(0.08) else np.ones(count)
    margin, floor = look.choice([0, 0.045, 0.045, 0.15]), look.choice([0, 0, 0.045])
    edges = margin + (1 - 2 * margin) * np.cumsum([0, *widths]) / widths.sum()
    width, form = look.choice([1, 1, 1, 0.9, 0.6]), look.choice(["plain"] * 12 + ["hollow"])
    for index in range(min(series, look.choice([1, 1, 3]))):
        middle, spread = rng.choice([0, rng.random(), rng.uniform(0.3, 0.7)]), rng.uniform(0.04, 0.5)
        curve = np.exp(-(np.abs((edges[:-1] - middle) / spread) ** rng.uniform(1, 2))) + 1e-9
        heights = np.abs(curve * easel.noise().normal(1, rng.uniform(0.02, 0.3), count))
        heights *= (0.95 - floor) / heights.max()
        for left, right, height in zip(edges, edges[1:], heights, strict=False):
            if height > 0.004:
                own = frame.part(left, floor, left + width * (right - left), floor + height)
                bar(easel, own, easel.colour(index), form, False)
                plot.bars.append(own)
        if easel.styled(0.15):
            smooth = floor + 0.85 * curve / curve.max()
            easel.marks.line(np.stack(frame.at(edges[:-1], smooth), 1), any_colour(rng), 2)  # type: ignore[arg-type]
    return plot


def ranges(easel: Easel, frame: Box, keys: int, series: int, lying: bool = False) -> Plot:
    """Box plots, violins, candles, waterfalls and Gantt bars."""
    rng, look, way = easel.rng, easel.look, -1 if lying else 1
    form = look.choice(["box", "box", "box", "box", "violin", "violin", "candle", "steps", "span"])
    lanes, hollow, cap = min(series, 3) if keys < 8 else 1, easel.styled(0.4), look.choice([0, 0.25])
    half, level, varied = look.uniform(0.2, 0.45) / keys / lanes, rng.uniform(0.1, 0.5), easel.styled(0.5)
    for key, lane in np.ndindex(keys, lanes):
        middle, low = (key + 0.5) / keys + (2 * lane + 1 - lanes) * 1.1 * half, rng.uniform(0.12, 0.6)
        high, colour = low + rng.uniform(0.03, 0.28), easel.colour(lane if lanes > 1 else key * varied)
        if form in ("steps", "candle"):
            low, level = level, min(0.92, max(0.08, level + rng.gauss(0.3 / keys, 0.5 / keys**0.5 / 2)))
            low, high, colour = min(low, level), max(low, level), easel.colour(low > level)
        own = turned(frame, Box(middle - half, low, middle + half, high), lying)
        span = max(0.02, low - rng.uniform(0, 0.15)), min(0.98, high + rng.uniform(0, 0.2))
        if form == "violin":
            along = np.linspace(0, 1, 16)
            bulge = half * np.sin(math.pi * along ** rng.uniform(0.5, 1.5)) ** 2
            side = np.stack([bulge, np.interp(along, (0, 1), span)], 1)
            outline = np.vstack([side, side[::-1] * (-1, 1)]) + (middle, 0)
            easel.marks.polygon([frame.at(*it[::way]) for it in outline], mixed(colour, easel.paper, 0.3), easel.edge)
        if form in ("box", "violin", "candle"):
            whisker(easel, frame, middle, span, cap * 2 * half, lying)
        if form != "violin":
            is_box = form == "box"
            fill = easel.paper if is_box and hollow else colour
            easel.marks.rectangle(own, fill, easel.pen if is_box else easel.edge, easel.weight)
        if form == "box":
            median = rng.uniform(low, high)
            easel.marks.line([frame.at(*(middle + it, median)[::way]) for it in (-half, half)], easel.pen, 2)
            for _ in range(rng.choice([0, 0, 2, 8])):
                easel.marker(frame.at(*(middle, rng.uniform(span[1], 0.98))[::way]), 2.5, 0, easel.pen, hollow)
    return easel.plot(frame, Kind.RANGES)
