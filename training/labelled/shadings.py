"""Lays out the figures that show values as colours: maps and heat maps."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from training import atlas, palettes
from training.labelled import plots
from training.labelled.page import Page
from training.labelled.scale import covering, evenly
from training.spec import Axis, Label, Shape

# A colour bar of this many bands looks continuous.
BANDS = 96
NO_DATA = "#d0d0d0"


def box(left: float, bottom: float, right: float, top: float, fill: str, edge: str = "") -> Shape:
    return Shape([(left, bottom), (right, bottom), (right, top), (left, top)], fill, edge or fill)


def colour_bar(page: Page, colours: list[str], labels: list[str]) -> None:
    """Its bands and its labels are each evenly spaced."""
    page.finish.legend, page.finish.room = "right", max(map(page.spec.text_width, labels)) + 3.5 * page.em
    em, low, span = page.em / page.size()[0], 0.15, 0.7
    for at, colour in enumerate(colours):
        bottom, top = (low + span * it / len(colours) for it in (at, at + 1))
        page.panel.shapes.append(box(1 + 1.5 * em, bottom, 1 + 2.9 * em, top, colour))
    for at, text in enumerate(labels):
        page.panel.labels.append(Label(1 + 3.4 * em, low + span * at / (len(labels) - 1), text, page.spec.pen, "start"))


def colouring(page: Page) -> Callable[[float], str]:
    """Adds the legend, and gives the colour of a value."""
    figure, ramp, rng = page.figure, page.style.ramp, page.lot("steps")
    if figure.classes:
        page.list_in_legend(list(figure.classes), page.colours)
        return lambda value: page.colours[int(value)]
    if not figure.steps:
        scale = covering(min(page.table.values), max(page.table.values), 5)
        colour_bar(page, [palettes.on_ramp(ramp, at / (BANDS - 1)) for at in range(BANDS)], scale.labels(page.grouped))
        return lambda value: palettes.on_ramp(ramp, scale.place(value))
    edges, joint = evenly(list(figure.steps)).labels(page.grouped), rng.choice(["–", " – ", " - ", " to "])
    colours = [palettes.on_ramp(ramp, at / (len(edges) - 2)) for at in range(len(edges) - 1)]
    if rng.random() < 0.3:
        colour_bar(page, colours, edges)
    else:
        page.list_in_legend([f"{low}{joint}{high}" for low, high in pairwise(edges)], colours)
    return lambda value: colours[min(bisect_right(figure.steps, value), len(colours)) - 1]


def lay_out_map(page: Page) -> None:
    page.panel.bare = True
    colour, values = colouring(page), dict(zip(page.table.keys, page.table.series[0], strict=True))
    regions = max(map(atlas.regions, ("states", "countries")), key=lambda it: sum(name in values for name, _ in it))
    points, size = np.vstack([ring for _, rings in regions for ring in rings]), np.array(page.size())
    middle, zoom = (points.min(0) + points.max(0)) / 2, min(size / np.ptp(points, axis=0))
    edge = page.lot("borders").choice([page.spec.paper, "#666666"])
    for name, rings in regions:
        fill = colour(values[name]) if name in values else NO_DATA
        page.panel.shapes += [Shape((0.5 + (ring - middle) * zoom / size).tolist(), fill, edge) for ring in rings]


def lay_out_heatmap(page: Page) -> None:
    table, rows, columns = page.table, len(page.table.series), len(page.table.keys)
    page.spec.grid = None
    page.panel.y1 = Axis(list(table.names[::-1]), [(at + 0.5) / rows for at in range(rows)], "")
    colour, edge = colouring(page), page.lot("borders").choice(["", page.spec.paper])
    page.panel.x, places = plots.key_axis(page, lying=False)
    for row, values in enumerate(table.series[::-1]):
        for place, value in zip(places, values, strict=True):
            left, right = place - 0.5 / columns, place + 0.5 / columns
            page.panel.shapes.append(box(left, row / rows, right, (row + 1) / rows, colour(value), edge))
