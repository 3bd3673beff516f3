"""Charts of random words and numbers, with every part chosen at random."""

import math
from random import Random

from training import fonts, wording
from training.palettes import any_colour
from training.spec import MARKERS, Axis, Panel, Points, Series, Spec

KINDS = {"bar": 5, "horizontal-bar": 3, "histogram": 1, "line": 6, "scatter": 4, "area": 1.5, "box": 1, "heatmap": 0.8}


def axis(rng: Random, spec: Spec, room: float, horizontal: bool, banded: bool) -> Axis:
    """An axis with a random number of tick labels, at most as many as fit in `room`. At times they nearly touch."""
    kinds = [wording.numbers, wording.powers, wording.times, wording.bins, wording.names]
    weights = [2, 0.2, 3, 1, 6] if banded else [10, 1.3, 5 if horizontal else 0.2, 0, 0]
    if spec.terse:
        kinds, weights = [*kinds, wording.terse], [*weights, sum(weights)]
    labels = rng.choices(kinds, weights)[0](
        rng, rng.choice([rng.randint(3, 8), rng.randint(5, 12), rng.randint(8, 40)])
    )
    labels = [label if spec.text_width(label) < 0.3 * spec.height else label[:7] + "…" for label in labels]
    labels = [
        label if fonts.coverage(spec.font).issuperset(label) else label.encode("ascii", "ignore").decode()
        for label in labels
    ]
    if horizontal and rng.random() < 0.15:
        labels = [label.replace(" ", "\n", 1) for label in labels]
    flat = max(map(spec.text_width, labels)) + 0.25 * spec.font_size
    crowded = flat * len(labels) > room and max(map(len, labels)) > 3
    turned = rng.random() < (0.55 if crowded else 0.16 if spec.terse else 0.08) and not any(
        "\n" in label for label in labels
    )
    rotation = 0 if not turned else rng.choice([90, 90, 90, -90, 45, 45, 45, -45, 30, 60, rng.randint(15, 75)])
    if not horizontal:
        rotation = 90 if turned and not banded and rng.random() < 0.7 else 0
    if rotation == (0 if horizontal else 90):
        pitch = flat
    else:
        pitch = spec.font_size / (abs(math.sin(math.radians(rotation))) if horizontal else 1)
    labels = labels[: max(2, int(room / pitch) - 1)]
    count = len(labels)
    first, last = (0.5 / count, 1 - 0.5 / count) if banded else (rng.choice([0, 0, 0.05]), rng.choice([1, 1, 0.95]))
    places = [first + (last - first) * i / (count - 1) for i in range(count)]
    return Axis(labels, places, wording.title(rng) if rng.random() < 0.7 else "", rotation)


def walk(rng: Random, count: int) -> Points:
    level, drift, noise = rng.uniform(0.1, 0.9), rng.gauss(0, 0.5) / count, rng.uniform(0.02, 0.6) / count**0.5
    points = []
    for i in range(count):
        level = min(0.99, max(0.01, level + rng.gauss(drift, noise)))
        points.append((i / (count - 1), level))
    return points


def marks(rng: Random, kind: str, bands: list[float], index: int, count: int) -> tuple[str, Points]:
    """The form and the points of one of `count` series."""
    if kind in ("line", "area"):
        return kind, walk(rng, rng.choice([5, 8, 12, 20, 40, 200]))
    if kind == "scatter":
        x, y, spread = rng.random(), rng.random(), rng.uniform(0.05, 0.5)
        cloud = [(rng.gauss(x, spread), rng.gauss(y, spread)) for _ in range(rng.choice([10, 30, 100, 250]))]
        return "points", [(x, y) for x, y in cloud if 0 < x < 1 and 0 < y < 1] or [(0.5, 0.5)]
    corners: Points = []
    if kind == "histogram":
        for x, y in walk(rng, 25)[:-1]:
            corners += [(x, 0), (x + 1 / 24, y)]
        return "boxes", corners
    width = (1 if kind == "heatmap" else 0.75) / len(bands)
    for band in bands:
        left, top = band - width / 2, rng.uniform(0.08, 0.92)
        if kind == "heatmap":
            for row in range(8):
                if index == 0 or rng.random() < 0.4:
                    corners += [(left, row / 8), (left + width, (row + 1) / 8)]
        else:
            bottom = top * rng.uniform(0.3, 0.9) if kind == "box" else 0
            corners += [(left + width * index / count, bottom), (left + width * (index + 1) / count, top)]
    return "boxes", [(y, x) for x, y in corners] if kind == "horizontal-bar" else corners


def panel(rng: Random, spec: Spec, width: float, height: float) -> Panel:
    kind = rng.choices(list(KINDS), list(KINDS.values()))[0]
    banded = kind in ("bar", "box", "heatmap") or (kind == "line" and rng.random() < 0.25)
    x = axis(rng, spec, width, True, banded)
    y1 = axis(rng, spec, height, False, kind in ("horizontal-bar", "heatmap"))
    y2 = axis(rng, spec, height, False, False) if rng.random() < 0.15 else None
    bands = y1.places if kind == "horizontal-bar" else x.places
    count, plain, marked = rng.choice([1, 1, 2, 3, 5]), rng.random() < 0.2, rng.random() < 0.5
    series = []
    for index in range(count):
        form, points = marks(rng, kind, bands, index, count)
        marker = rng.choice(MARKERS) if form == "points" or (form == "line" and marked and len(points) < 50) else ""
        shade = spec.pen if plain and form in ("line", "points") else any_colour(rng)
        series.append(Series(form, points, shade, wording.name(rng), marker, rng.random() < 0.25))
    result = Panel(kind, x, y1, y2, series, wording.title(rng) if rng.random() < 0.5 else "", rng.random() < 0.5)
    if rng.random() < 0.35:
        spots = series[0].points
        if series[0].form == "boxes":
            spots = [((a[0] + b[0]) / 2, b[1] + rng.choice([0.04, 0.04, -0.05])) for a, b in series[0].boxes]
        texts = rng.choice([wording.numbers, wording.numbers, wording.names])(rng, 10)
        for (across, up), text in zip(spots, texts, strict=False):
            wide, high = (spec.text_width(text) + 2 * spec.font_size) / width, 1.3 * spec.font_size / height
            if wide / 2 < across < 1 - wide / 2 and all(
                abs(across - a) > wide or abs(up - b) > high for a, b, _ in result.notes
            ):
                result.notes.append((across, min(up, 0.97), text))
    return result


def chart(rng: Random, single: bool, terse: bool) -> Spec:
    width = rng.randint(420, 900)
    height = round(width * rng.uniform(0.55, 0.9))
    size = min(height / 15, math.exp(rng.gauss(math.log(12.5), 0.33)))
    dark, grey = rng.random() < 0.08, any_colour(rng, 0.88, 0.95)
    paper = any_colour(rng, 0.03, 0.2) if dark else rng.choice(["#ffffff"] * 7 + [grey, any_colour(rng, 0.7, 0.9)])
    pen = (
        any_colour(rng, 0.6, 1)
        if dark
        else rng.choice(["#000000", "#000000", any_colour(rng, 0.1, 0.4), any_colour(rng, 0.3, 0.65)])
    )
    inner = rng.choice([paper] * 5 + [paper if dark else grey])
    faint = any_colour(rng, 0.3, 0.5) if dark else any_colour(rng, 0.65, 0.92)
    grid = rng.choice([None, None, faint, pen if rng.random() < 0.4 else None])
    columns, rows = (
        (1, 1) if single or size > 13 or rng.random() < 0.6 else rng.choice([(2, 1), (2, 2), (1, 2), (3, 2)])
    )
    spec = Spec(width, height, columns, fonts.pick_face(rng).path, max(size, 7), paper, inner, pen, grid, terse)
    room = (width / columns - 8 * size, height / rows - 7 * size)
    spec.panels = [panel(rng, spec, max(room[0], 60), max(room[1], 60)) for _ in range(columns * rows)]
    return spec
