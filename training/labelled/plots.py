"""Lays out the figures that have axes: bars, lines, areas and dots."""

import math
from itertools import accumulate, pairwise

import numpy as np

from training import palettes, solids
from training.labelled.figure import BARS, MOST_LABELS
from training.labelled.page import Page
from training.labelled.scale import Scale
from training.spec import Axis, Label, Points, Series, Shape
from training.tools.render import FRAMED_TOOLS


def key_axis(page: Page, lying: bool) -> tuple[Axis, list[float]]:
    """The axis, and the place of each key of the table."""
    figure, table, count = page.figure, page.table, len(page.table.keys)
    title = table.key_title if table.key in ("number", "bins") or page.lot("key title").random() < 0.5 else ""
    if figure.key_scale:
        labels = figure.key_scale.labels(page.grouped and table.key != "year")
        axis = Axis(labels, list(figure.key_scale.places), title)
        places = [figure.key_scale.place(value) for value in table.places]
    else:
        order = list(figure.order or range(count))[:: -1 if lying else 1]
        banded = figure.kind not in ("line", "area") or (figure.kind == "line" and page.lot("bands").random() < 0.5)
        edge = 0.5 / count if banded else 0 if figure.kind == "area" else 0.04
        slots = [edge + (1 - 2 * edge) * at / (count - 1) for at in range(count)]
        stride = math.ceil(count / MOST_LABELS)
        axis = Axis([table.keys[at] for at in order][::stride], slots[::stride], title)
        places = [slots[order.index(at)] for at in range(count)]
    if not lying:
        room = page.size()[0] * min(abs(b - a) for a, b in zip(axis.places, axis.places[1:], strict=False))
        wrapped = [label.replace(" ", "\n", 1) for label in axis.labels]
        if max(map(page.spec.text_width, axis.labels)) + page.em > room:
            if table.key == "category" and max(map(page.spec.text_width, wrapped)) + page.em < room:
                axis.labels = wrapped
            else:
                axis.rotation = page.lot("turn").choice([45, 45, 90]) if room > 2 * page.em else 90
    return axis, places


def value_axis(page: Page, scale: Scale, title: str) -> Axis:
    return Axis(scale.labels(page.grouped), list(scale.places), title)


def set_axes(page: Page, scale: Scale, lying: bool) -> list[float]:
    figure, table, panel = page.figure, page.table, page.panel
    title = table.names[0] if figure.second_series else table.value_title
    values = value_axis(page, scale, title) if figure.value_axis else Axis([], [], "")
    panel.y2 = value_axis(page, figure.second, figure.second_title) if figure.second else None
    panel.y1 = values
    keys, places = key_axis(page, lying)
    panel.x, panel.y1 = (values, keys) if lying else (keys, values)
    return places


def bar_spans(page: Page, places: list[float], index: int, count: int) -> list[tuple[float, float]]:
    """Where each bar of one of `count` series starts and ends across the axis that it stands on."""
    if page.figure.kind == "histogram":
        return list(pairwise(places))
    width = page.lot("bars").uniform(0.55, 0.85) / len(places)
    lane, lanes = (0, 1) if page.figure.stacked else (index, count)
    lane = lanes - 1 - lane if page.figure.kind == "horizontal-bar" else lane
    return [(it + width * (lane / lanes - 0.5), it + width * ((lane + 1) / lanes - 0.5)) for it in places]


def label_marks(page: Page, index: int, spots: Points, starts: list[float], colour: str) -> None:
    """`spots` are the ends of the marks, across and along the value axis."""
    figure, lying, (wide, high) = page.figure, page.figure.kind == "horizontal-bar", page.size()
    counted = figure.printed == "count"
    texts = [f"n={it}" for it in page.table.counts] if counted else list(map(page.number, page.table.series[index]))
    em, longest = page.em / (wide if lying else high), max(map(page.spec.text_width, texts))
    needed = longest / wide + em if lying else 2.2 * em
    fit = all(abs(end - start) > needed for (_, end), start in zip(spots, starts, strict=True))
    fit &= lying or longest < 0.5 * wide / len(page.table.values)
    # The other tools choose the bars' colours themselves, so no pen is sure to show on them.
    inside = figure.kind in BARS and fit and page.style.tool in FRAMED_TOOLS and page.lot("labels").random() < 0.4
    pen = palettes.legible_on(colour) if inside else page.spec.pen
    lifted = 0.9 * em if figure.effect == "depth" and not inside else 0
    for text, (across, end), start in zip(texts, spots, starts, strict=True):
        way = (1 if end >= start else -1) * (-1 if inside else 1)
        if lying:
            anchor = "start" if way > 0 else "end"
            page.panel.labels.append(Label(end + way * (0.4 * em + lifted), across, text, pen, anchor))
        else:
            page.panel.labels.append(Label(across, end + way * (0.9 * em + lifted), text, pen))


def give_depth(page: Page) -> None:
    """Turns the flat marks into bodies whose fronts stay where the axes put them."""
    rng, size, lying = page.lot("depth"), np.array(page.size()), page.figure.kind == "horizontal-bar"
    camera = solids.Camera(slant=(rng.uniform(0.5, 0.8), rng.uniform(0.4, 0.7)), contrast=rng.uniform(0.4, 0.7))
    depth, sides = rng.uniform(1.1, 1.6) * page.em, rng.choice([4, 4, 4, 24])
    bodies: list[tuple[tuple[float, float], list[solids.Face]]] = []
    for index, series in enumerate(page.panel.series):
        points = np.array(series.points) * size
        if series.form == "area":
            outline = np.vstack([points, [[points[-1, 0], 0], [points[0, 0], 0]]])
            bodies.append(((0, 0), solids.slab(camera, outline, 0, 2 * depth, index)))
        for low, high in points[:, :: -1 if lying else 1].reshape(-1, 2, 2) if series.form == "boxes" else []:
            centre, girth = ((low[0] + high[0]) / 2, depth / 2), (high[0] - low[0], depth)
            faces = solids.column(camera, centre, girth, (low[1], high[1]), index, sides, lying=lying)
            bodies.append(((low[0], low[1]), faces))
        series.points = []
    for face in (face for _, faces in sorted(bodies, key=lambda body: body[0]) for face in faces):
        fill = palettes.shaded(page.panel.series[face.body].colour, face.shade)
        page.panel.shapes.append(Shape((face.points / size).tolist(), fill, fill))


def cast_shadows(page: Page) -> None:
    wide, high = page.size()
    grey, right, down = palettes.shaded(page.spec.panel_colour, 0.75), 4 / wide, 4 / high
    for (left, bottom), (edge, top) in page.panel.series[0].boxes:
        top = max(bottom, top - down)
        outline = [(left + right, bottom), (edge + right, bottom), (edge + right, top), (left + right, top)]
        page.panel.shapes.append(Shape(outline, grey, grey))


def add_series(page: Page, scale: Scale, places: list[float], index: int) -> None:
    figure, table, colour = page.figure, page.table, page.colours[index]
    on_second = figure.second_series and index == len(table.series) - 1
    kind, own = ("line", figure.second or scale) if on_second else (figure.kind, scale)
    values, starts = figure.drawn or table.series[index], [scale.floor] * len(table.keys)
    if figure.stacked:
        stacks = [[scale.floor, *accumulate(stack)] for stack in zip(*table.series, strict=True)]
        starts, values = [stack[index] for stack in stacks], tuple(stack[index + 1] for stack in stacks)
    elif kind == "range-bar":
        starts, values = list(table.series[0]), table.series[1]
    bases, ends = [scale.place(it) for it in starts], [own.place(it) for it in values]
    series = Series("boxes", [], colour, table.names[index])
    if kind in (*BARS, "range-bar"):
        count = 1 if figure.second_series or kind == "range-bar" else len(table.series)
        spans = bar_spans(page, places, index, count)
        for (left, right), base, end in zip(spans, bases, ends, strict=True):
            series.points += [(base, left), (end, right)] if kind == "horizontal-bar" else [(left, base), (right, end)]
        spots = [((left + right) / 2, end) for (left, right), end in zip(spans, ends, strict=True)]
    else:
        spots = [(place, end) for place, end in zip(places, ends, strict=True) if not math.isnan(end)]
        series.points, series.form = sorted(spots), kind if kind in ("line", "area") else "points"
        marked = series.form == "points" or (kind == "line" and page.lot("markers").random() < 0.55)
        series.marker = "os^D"[index % 4 if page.lot("shapes").random() < 0.4 else 0] if marked else ""
    if kind == "area" and figure.effect != "depth" and (figure.stacked or bases[0] != 0):
        outline = series.points + sorted(zip(places, bases, strict=True), reverse=True)
        page.panel.shapes.append(Shape(outline, colour, colour))
        series.points = []
    page.panel.series.append(series)
    if figure.printed:
        # A point's label stands on the side away from its neighbours, where the line does not cross it.
        around = [(before + after) / 2 for before, after in zip([ends[1], *ends], [*ends[1:], ends[-2]], strict=False)]
        clear = [it if end > 0.08 else 0 for it, end in zip(around, ends, strict=True)]
        label_marks(page, index, spots, bases if kind in BARS else clear, colour)


def lay_out(page: Page) -> None:
    figure, table = page.figure, page.table
    assert figure.scale
    count = 1 if figure.kind == "range-bar" else len(table.series)
    if count > 1:
        page.make_room_for_legend(list(table.names))
    places = set_axes(page, figure.scale, figure.kind == "horizontal-bar")
    for index in range(count):
        add_series(page, figure.scale, places, index)
    if figure.effect == "depth":
        give_depth(page)
    elif figure.effect == "shadow":
        cast_shadows(page)
