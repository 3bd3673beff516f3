"""Lines, areas and points. Each painter fills a frame, and gives its plot."""

import numpy as np

from training import wording
from training.pages import Kind, Plot, Role
from training.sketches.bars import whisker
from training.sketches.canvas import Box, mixed
from training.sketches.easel import Easel, ramp
from training.solids import Coordinates


def walk(easel: Easel, count: int) -> Coordinates:
    """Levels between 0 and 1."""
    rng, along = easel.rng, np.linspace(0, 1, count)
    noise = easel.noise().normal(rng.gauss(0, 0.4), 1, count)
    shapes = [
        along ** rng.uniform(0.2, 6), np.exp(-along * rng.uniform(2, 40)), np.sin(along * rng.uniform(3, 30)),
        np.exp(-(((along - rng.random()) / rng.uniform(0.02, 0.3)) ** 2)),
        np.tanh((along - 0.5) * rng.uniform(-20, 20)),
    ]  # fmt: skip
    smooth = rng.choice(shapes) + noise * rng.choice([0, 0, 0.05])
    levels = rng.choices([np.cumsum(noise), smooth, noise ** rng.choice([1, 4])], [4, 5, 1])[0]
    low = rng.choice([0.045, rng.uniform(0.03, 0.6)])
    swing = rng.uniform(0, 0.08) if easel.styled(0.08) else rng.choice([1, rng.uniform(0.1, 1)])
    return low + (levels - levels.min()) / (np.ptp(levels) + 1e-9) * swing * (0.96 - low)


def placed(frame: Box, xs: Coordinates, ys: Coordinates) -> Coordinates:
    return np.stack([frame.left + xs * frame.width, frame.bottom - ys * frame.height], 1)


def places(easel: Easel, keys: int) -> Coordinates:
    """Where the points of a series stand: in the middle of each band, if there are bands."""
    if keys:
        return (np.arange(keys) + 0.5) / keys
    margin = easel.look.choice([0, 0.045, 0.045])
    return np.linspace(margin, 1 - margin, easel.look.choice([4, 6, 8, 12, 25, 60, 60, 200, 500]))


def annotate(easel: Easel, frame: Box) -> None:
    """At times a reference line, a shaded period or a remark."""
    rng, lot, place = easel.rng, easel.rng.random(), easel.rng.uniform(0.1, 0.8)
    if lot < 0.15:
        way = rng.choice([1, -1])
        easel.marks.dashes([frame.at(*(end, place)[::way]) for end in (0, 1)], easel.pen, 1, rng.choice([0, 9]))
    for _ in range(rng.randint(1, 5) if 0.15 < lot < 0.2 else 0):
        start = rng.uniform(0, 0.85)
        easel.canvas.wash(frame.part(start, 0, start + rng.uniform(0.02, 0.15), 1).corners(), easel.pen, 0.18)
    for row in range(rng.choice([0] * 8 + [1, 3])):
        x, y = frame.at(0.7 * place, 0.9)
        easel.caption(easel.words(0.25 * frame.width), (x, y + 1.3 * row * easel.em), Role.OTHER, anchor=0)


def lines(easel: Easel, frame: Box, keys: int, series: int) -> Plot:
    rng, look, xs = easel.rng, easel.look, places(easel, keys)
    weight = min(look.choice([1, 1, 2, 2, 2, 3, 4, 6]), 1 + int(easel.em / 5))
    radius, hollow = look.choice([0, look.uniform(0.15, 0.45)]) * easel.em * (len(xs) < 40), easel.styled(0.25)
    banded, stepped, dashed, whiskers = easel.styled(0.16), easel.styled(0.1), easel.styled(0.25), easel.styled(0.08)
    labelled, named = easel.styled(0.3) and series < 3 and frame.width > 2.5 * easel.em * len(xs), easel.styled(0.1)
    first, alike = walk(easel, len(xs)), easel.styled(0.5)
    for index in range(series * look.choice([1] * 12 + [6])):
        colour = easel.colour(index % series)
        ys = first * rng.uniform(0.4, 1) + 0.03 * walk(easel, len(xs)) if alike and index else walk(easel, len(xs))
        ys = ys if index else first
        trace = placed(frame, xs, ys)
        if banded and index < 3:
            spread = np.linspace(rng.uniform(0.01, 0.1), rng.uniform(0.02, 0.25), len(xs))
            upper, lower = (placed(frame, xs, np.clip(ys + it, 0, 1)) for it in (spread, -spread))
            easel.canvas.wash(np.vstack([upper, lower[::-1]]), colour, 0.3)
        stairs = np.stack([np.repeat(trace[:, 0], 2)[1:], np.repeat(trace[:, 1], 2)[:-1]], 1)
        easel.marks.dashes(stairs if stepped else trace, colour, weight, 12 * (dashed and index % 2))
        for x, y in trace if radius and index < series else []:
            easel.marker((x, y), radius, (0, 4, 3)[index % 3], colour, hollow)
        for x, y in zip(xs, ys, strict=True) if whiskers and len(xs) < 15 and index < 2 else []:
            whisker(easel, frame, x, (max(0, y - 0.05), min(1, y + 0.05)), 0.008, False)
        for (x, y), text in zip(trace, wording.values(rng, len(xs)), strict=True) if labelled and index < 2 else []:
            easel.caption(text, (x, y - 1.1 * easel.em))
        if named and index < series:
            easel.caption(wording.name(rng)[:9], (trace[-1, 0], trace[-1, 1] - easel.em), Role.LEGEND, colour, 0.8)
    annotate(easel, frame)
    return easel.plot(frame, Kind.LINES)


def areas(easel: Easel, frame: Box, keys: int, series: int) -> Plot:
    look, xs, stacked = easel.look, places(easel, keys), easel.styled(0.55)
    rises = np.array([walk(easel, len(xs)) for _ in range(series)])
    if stacked:
        rises /= rises.sum(0) if series > 1 and easel.styled(0.3) else 1.05 * rises.sum(0).max()
    opacity, floor = look.choice([1, 1, 0.7, 0.45, 0.25]), np.full(len(xs), look.choice([0, 0, 0.03]))
    for index, rise in enumerate(rises):
        top = np.minimum(floor + rise, 1)
        outline = np.vstack([placed(frame, xs, top), placed(frame, xs, floor)[::-1]])
        easel.canvas.wash(outline, easel.colour(index), opacity)
        easel.marks.line(outline[: len(xs)], easel.edge or easel.colour(index), 1 + (opacity < 1))
        floor = top if stacked else floor
    return easel.plot(frame, Kind.AREAS)


def scatter(easel: Easel, frame: Box, _: int, series: int) -> Plot:
    rng, look = easel.rng, easel.look
    count, bubbles, hollow = look.choice([6, 12, 25, 50, 120, 400, 1200]), easel.styled(0.12), easel.styled(0.25)
    radius = max(1, look.uniform(0.1, 0.45) * easel.em * (0.6 if count > 200 else look.choice([1, 1, 1, 1.8])))
    fitted, named, shades = easel.styled(0.35), easel.styled(0.25) and count < 30, ramp(rng, 16)
    shaded, shaped = easel.styled(0.1), easel.styled(0.3) and count < 200
    for index in range(series):
        noise, colour = easel.noise(), easel.colour(index)
        xs = rng.choice([noise.random(count), noise.normal(rng.random(), 0.15, count), noise.random(count) ** 3])
        xs = xs[: max(3, count // series)]
        curve = np.linspace(rng.random(), rng.random(), 40) if easel.chance(0.6) else walk(easel, 40)
        along = np.linspace(0.03, 0.97, 40)
        ys = np.interp(xs, along, curve) + noise.normal(0, rng.uniform(0.02, 0.25), len(xs))
        inside = (abs(xs - 0.5) < 0.48) & (abs(ys - 0.5) < 0.48)
        for (x, y), level in zip(placed(frame, xs[inside], ys[inside]).tolist(), ys[inside], strict=True):
            size = radius * (rng.uniform(1, 5) if bubbles and count < 60 else 1)
            own = shades[int(16 * level)] if shaded else colour
            easel.marker((x, y), size, (0, 4, 3)[index % 3] * shaped, own, hollow)
            if named:
                easel.caption(wording.name(rng)[:9], (x + size + 2, y), Role.OTHER, anchor=0)
        if fitted and index < 2:
            if easel.seed < 0.4:
                upper, lower = (placed(frame, along, np.clip(curve + it, 0, 1)) for it in (0.05, -0.05))
                easel.canvas.wash(np.vstack([upper, lower[::-1]]), easel.pen, 0.2)
            easel.marks.line(placed(frame, along, curve), easel.colour(index + 1), 2)
    annotate(easel, frame)
    return easel.plot(frame, Kind.POINTS)


def clusters(easel: Easel, frame: Box, _: int, series: int) -> Plot:
    """So many points that they run together, at times over the regions of a classifier."""
    rng, noise, view = easel.rng, easel.noise(), easel.canvas.view(frame)
    count, radius = easel.look.choice([60, 400, 1500]), max(1, easel.look.uniform(0.08, 0.35) * easel.em)
    centres = noise.uniform(0.2, 0.8, (series + easel.look.choice([0, 1, 6]), 2))
    if easel.styled(0.25) and view.size:
        grid = np.stack(np.meshgrid(np.linspace(0, 1, 90), np.linspace(1, 0, 90)), 2)
        nearest = np.linalg.norm(grid[:, :, None] - centres, axis=3).argmin(2)
        fills = [(*mixed(easel.colour(at), easel.paper, 0.6), 255) for at in range(len(centres))]
        easel.canvas.paste(np.array(fills, np.uint8)[nearest], frame)
    edged = easel.styled(0.3) and radius > 2
    for index, centre in enumerate(centres):
        spots = centre + noise.normal(size=(count // len(centres), 2)) @ noise.normal(0, rng.uniform(0.03, 0.1), (2, 2))
        for x, y in placed(frame, *spots[(abs(spots - 0.5) < 0.48).all(1)].T).tolist():
            easel.marks.disc((x, y), radius, easel.colour(index))
            if edged:
                easel.marks.disc((x, y), radius, easel.edge or easel.paper, 1)
    return easel.plot(frame, Kind.POINTS)


def dots(easel: Easel, frame: Box, keys: int, series: int, lying: bool = False) -> Plot:
    """Points over categories: plain, with intervals, on stalks, in pairs or in swarms."""
    rng, look, way = easel.rng, easel.look, -1 if lying else 1
    form, radius = look.choice(["plain", "interval", "interval", "stalk", "pair", "swarm"]), look.uniform(0.2, 0.5)
    cap, jitter = look.choice([0, 0.1 / keys]), look.choice([0, 0.25 / keys])
    for key, value in enumerate(easel.values(keys)):
        across, other = (key + 0.5) / keys, value * rng.uniform(0.3, 0.9)
        spots = [(across, value, 0)]
        if form == "interval":
            spread = rng.uniform(0.02, 0.2)
            whisker(easel, frame, across, (max(0, value - spread), min(1, value + spread)), cap, lying)
        elif form in ("stalk", "pair"):
            ends = [frame.at(*(across, it)[::way]) for it in (value, other * (form == "pair"))]
            easel.marks.line(ends, mixed(easel.pen, easel.paper, 0.5), 2)
            spots += [(across, other, 1)] * (form == "pair")
        elif form == "swarm":
            levels = np.clip(easel.noise().normal(0.1 + 0.7 * value, 0.12, 5 + 150 // keys), 0.02, 0.98)
            spots = [(across + rng.uniform(-jitter, jitter), it, key % series) for it in levels]
        for x, y, index in spots:
            size = max(1.5, radius * easel.em * (0.5 if form == "swarm" else 1))
            easel.marker(frame.at(*(x, y)[::way]), size, 0, easel.colour(index), False)
    return easel.plot(frame, Kind.POINTS)
