"""Lays out pies and donuts, flat or with depth."""

import math

import numpy as np

from training import palettes, solids
from training.labelled.page import Page
from training.spec import Label, Shape

# A slice of this share has room for its value inside.
ROOMY = 0.07


def lay_out(page: Page) -> None:
    figure, table, rng = page.figure, page.table, page.lot("pie")
    hole, listed, inside = rng.choice([0, 0, rng.uniform(0.4, 0.6)]), rng.random() < 0.55, rng.random() < 0.6
    start, edge = rng.choice([math.pi / 2, math.pi / 2, rng.uniform(0, math.tau)]), rng.random() < 0.6
    sizes = figure.drawn or table.series[0]
    shares = [size / sum(sizes) for size in sizes]
    page.panel.bare = True
    if listed or table.key == "bins":
        page.list_in_legend(list(table.keys), page.colours)
    size = np.array(page.size())
    radius = min(size[1] / 2 - 1.2 * page.em, size[0] / 2 - (3 if page.panel.legend else 10) * page.em)
    solid = figure.effect == "depth"
    pitch, height = (rng.uniform(0.5, 0.85), rng.uniform(0.15, 0.3)) if solid else (math.pi / 2, 0)
    camera = solids.Camera(pitch=pitch, light=(-0.4, 0.6, -0.1) if solid else (0, 0, 0))

    def placed(points: solids.Coordinates) -> list[tuple[float, float]]:
        return [(x, y) for x, y in 0.5 + points * radius / size]

    outlines = solids.wedges(shares, start, hole, [0] * len(shares))
    if figure.effect == "shadow":
        grey = palettes.shaded(page.spec.paper, 0.75)
        page.panel.shapes += [Shape(placed(outline + (0.025, -0.025)), grey, grey) for outline in outlines]
    flat = [solids.Face(outline, body, 1, 0) for body, outline in enumerate(outlines)]
    for face in solids.raised(camera, outlines, [height] * len(shares)) if solid else flat:
        lid = len(face.points) > 4 or not solid
        fill = palettes.shaded(page.colours[face.body], 1 if lid else 0.7 * face.shade)
        page.panel.shapes.append(Shape(placed(face.points), fill, page.spec.paper if edge and not solid else fill))

    def label(text: str, turn: float, reach: float, pen: str) -> None:
        level = 0 if reach > 1 and math.sin(turn) < 0 else height
        [(x, y)] = placed(camera.project([(reach * math.cos(turn), level, reach * math.sin(turn))])[:, :2])
        anchor = "middle" if reach < 1 or abs(math.cos(turn)) < 0.1 else "start" if math.cos(turn) > 0 else "end"
        page.panel.labels.append(Label(x, y, text, pen, anchor))

    inside &= min(shares) > ROOMY or not solid
    for at, (key, value) in enumerate(zip(table.keys, table.series[0], strict=True)):
        turn = start - math.tau * (sum(shares[:at]) + shares[at] / 2)
        printed = page.number(value) + ("%" if figure.printed == "percent" else "")
        if inside:
            label(printed, turn, (1 + hole) / 2 if hole else 0.68, palettes.legible_on(page.colours[at]))
        if outside := ": ".join([key] * (not page.panel.legend) + [printed] * (not inside)):
            label(
                outside, turn, 1 + (0.6 + 0.5 * abs(math.sin(turn)) / math.sin(pitch)) * page.em / radius, page.spec.pen
            )
