"""A whole picture drawn by lot, with what is true of it: a figure, a slide, a dashboard, a paper's page or no chart."""

import math
from collections.abc import Callable
from random import Random

import cv2
import numpy as np

from training.pages import Page
from training.sketches import documents, drawings, setting
from training.sketches.canvas import Box, Canvas, Colour, hull, mixed
from training.sketches.easel import WHITE, Easel
from training.sketches.figure import figure, news_figure, pick

NO_CHARTS: dict[Callable[[Easel, Box], None], float] = {
    documents.table: 24, documents.prose: 8, documents.code: 6, documents.form: 6, drawings.diagram: 24,
    drawings.strips: 5, drawings.geometry: 6, drawings.logo: 8, drawings.pictures: 11, drawings.blobs: 2,
    drawings.schedule: 5, drawings.tensors: 10, drawings.tree: 4, drawings.network: 4,
}  # fmt: skip


def easel_for(canvas: Canvas, paper: Colour, rng: Random, usual: float) -> Easel:
    """With text of about that share of the canvas."""
    size = math.sqrt(canvas.box.width * canvas.box.height)
    return Easel(canvas, paper, max(6, size * usual * math.exp(rng.gauss(0, 0.3))), rng)


def lone_figure(canvas: Canvas, paper: Colour, rng: Random) -> None:
    margins = [rng.choice([0.01, 0.02, rng.uniform(0, 0.08)]) for _ in range(4)]
    box = canvas.box.part(margins[0], margins[1], 1 - margins[2], 1 - margins[3])
    figure(easel_for(canvas, paper, rng, 0.024), box)


def news(canvas: Canvas, paper: Colour, rng: Random) -> None:
    easel = easel_for(canvas, paper, rng, 0.032)
    easel.em = min(easel.em, canvas.box.height / 20)
    for level in (0.01, 0.99) if easel.chance(0.5) else ():
        canvas.line([canvas.box.at(0, level), canvas.box.at(1, level)], easel.grid, 3)
    news_figure(easel, canvas.box.inset(4, 1.5 * easel.em, 4, 1.5 * easel.em))


def no_chart(canvas: Canvas, paper: Colour, rng: Random) -> None:
    easel = easel_for(canvas, paper, rng, 0.024)
    box = documents.window(easel, canvas.box) if easel.chance(0.25) else easel.titled(canvas.box)
    for part in box.cells(*rng.choice([(1, 1)] * 4 + [(2, 1), (1, 2)])):
        pick(easel, NO_CHARTS)(easel, part)


def slide(canvas: Canvas, paper: Colour, rng: Random) -> None:
    """Or a poster, or a broadcast."""
    box = canvas.box.somewhere(rng, rng.uniform(0.5, 0.95), rng.uniform(0.5, 0.9))
    setting.surround(canvas, paper, box, rng)
    paper = setting.backdrop(canvas, box, rng, 0.5) if rng.random() < 0.5 else paper
    canvas.lines[:] = [line for line in canvas.lines if not box.holds(line.x, line.y)]
    figure(easel_for(canvas, paper, rng, 0.024), box, single=rng.random() < 0.8)


def dashboard(canvas: Canvas, paper: Colour, rng: Random) -> None:
    """Cards in rows, or a chart that lies on a spreadsheet."""
    easel = easel_for(canvas, paper, rng, 0.014)
    box = documents.window(easel, canvas.box) if easel.chance(0.7) else easel.titled(canvas.box)
    card, edge = rng.choice([paper, mixed(paper, WHITE, 0.1 if easel.dark else 1)]), rng.choice([None, easel.grid])
    if easel.chance(0.25):
        documents.table(easel, box)
        cells = [box.somewhere(rng, rng.uniform(0.4, 0.7), rng.uniform(0.45, 0.8))]
    else:
        if easel.chance(0.5):
            for cell in box.part(0, 0.83, 1, 1).cells(rng.randint(3, 6), 1):
                canvas.rectangle(cell.shrunk(4), card, edge)
                documents.indicator(easel, cell)
            box = box.part(0, 0, 1, 0.83)
        rows = box.cells(1, rng.randint(1, max(1, int(box.height / 170))))
        cells = [cell for row in rows for cell in row.cells(rng.randint(1, max(1, int(row.width / 230))), 1)]
    for cell in cells:
        canvas.cover(cell.shrunk(4), card, edge)
        own = Easel(canvas, card, easel.em, rng)
        if len(cells) == 1 or easel.chance(0.75):
            figure(own, cell.shrunk(8), single=True)
        else:
            rng.choice([documents.table, documents.table, documents.indicator, documents.form])(own, cell.shrunk(8))


def article(canvas: Canvas, paper: Colour, rng: Random) -> None:
    """Columns of prose around a figure."""
    easel = easel_for(canvas, paper, rng, 0.015)
    columns = canvas.box.part(0.05, 0.04, 0.95, 0.96).cells(rng.choice([1, 2]), 1)
    for column in columns:
        start, height = rng.uniform(0.1, 0.5), rng.uniform(0.35, 0.5)
        for part in (column.part(0, 0, 1, start), column.part(0, start + height, 1, 1)):
            documents.prose(easel, part)
        room = column.part(0.03, start, 0.97, start + height)
        if easel.chance(0.75):
            figure(Easel(canvas, paper, easel.em, rng), room)
        else:
            pick(easel, NO_CHARTS)(easel, room)


SETTINGS = {lone_figure: 55, no_chart: 21, news: 9, slide: 10, dashboard: 6, article: 2}


def photographed(page: Page, rng: Random) -> Page:
    """As a camera sees it from a little to one side."""
    size = page.pixels.shape[1::-1]
    view = setting.askew(size, rng)

    def moved(points: list[tuple[float, float]]) -> np.ndarray:
        return cv2.perspectiveTransform(np.array([points], float), view)[0]

    for line in page.lines:
        half = np.array([math.cos(line.angle), math.sin(line.angle)]) * line.length / 2
        start, end = moved([tuple((line.x, line.y) - half), tuple((line.x, line.y) + half)])
        (line.x, line.y), (right, down) = ((start + end) / 2).tolist(), (end - start).tolist()
        zoom = math.hypot(right, down) / line.length
        line.length, line.height, line.angle = line.length * zoom, line.height * zoom, math.atan2(down, right)
    for plot in page.plots or []:
        plot.box = hull(moved(Box(*plot.box).corners()))
        plot.bars = [hull(moved(Box(*it).corners())) for it in plot.bars]
    pixels = cv2.warpPerspective(page.pixels, view, size, borderValue=[rng.randint(0, 120)] * 3)
    return Page(np.asarray(pixels, np.uint8), page.lines, page.plots)


def sketch(size: tuple[int, int], rng: Random) -> Page:
    canvas, lay_out = Canvas(*size), rng.choices(list(SETTINGS), list(SETTINGS.values()))[0]
    paper = setting.backdrop(canvas, canvas.box, rng, {slide: 0.4, dashboard: 0.4, article: 0.95}.get(lay_out, 0.76))
    lay_out(canvas, paper, rng)
    setting.overprint(canvas, rng)
    page = Page(np.asarray(cv2.cvtColor(canvas.pixels, cv2.COLOR_RGBA2RGB)), canvas.lines, canvas.plots)
    return photographed(page, rng) if rng.random() < (0.2 if lay_out is slide else 0.02) else page
