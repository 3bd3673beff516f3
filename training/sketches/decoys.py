"""Pictures that are no chart, and that a network which has seen only the other sketches takes for one."""

import string
from collections.abc import Callable
from random import Random

import cv2
import numpy as np

from training import wording
from training.pages import Page
from training.sketches import documents, drawings, setting, stock
from training.sketches.canvas import Box, Canvas, mixed
from training.sketches.easel import BLACK, WHITE, Easel, any_colour, ramp
from training.sketches.figure import figure, pick
from training.sketches.sketch import easel_for


def detections(easel: Easel, box: Box) -> None:
    """A busy photograph with boxes and scores on it, as object detectors draw them."""
    rng, canvas = easel.rng, easel.canvas
    canvas.paste(stock.photo(rng, 320, 240), box)
    # Sky, road and buildings give long straight edges.
    for _ in range(rng.randint(0, 9)):
        part = box.somewhere(rng, rng.uniform(0.05, 1), rng.uniform(0.1, 0.6))
        canvas.paste(stock.photo(rng, *rng.choice([(120, 90), (3, 60), (40, 3), (2, 2)])), part)
    for _ in range(rng.choice([0, 0, 3, 8])):
        canvas.line([box.at(0.5, 0.6), box.at(rng.uniform(0, 1), rng.choice([0, 0.2]))], WHITE, rng.randint(1, 6))
    for _ in range(rng.choice([0, 1, 4, 14])):
        own, colour = box.somewhere(rng, rng.uniform(0.03, 0.4), rng.uniform(0.1, 0.6)), easel.colour(rng.randrange(3))
        label = f"{wording.word(rng)[:8]} {rng.random():.2f}"
        canvas.rectangle(own, None, colour, rng.randint(1, 4))
        if easel.seed < 0.7:
            canvas.cover(Box(own.left, own.top - 1.3 * easel.em, own.left + easel.width(label), own.top), colour)
        easel.write(label, (own.left, own.top - 0.65 * easel.em), anchor=0, colour=WHITE)


def spreadsheet(easel: Easel, box: Box) -> None:
    """Mostly empty, so that its row numbers and its rules look like an axis and its grid. It may hold a chart."""
    rng, canvas = easel.rng, easel.canvas
    box = documents.window(easel, box)
    rows = documents.rows_of(easel, box.inset(0, 0, 0, 2 * easel.em), 1.3, 2.2)
    columns, shade = max(2, int(box.width / easel.em / rng.uniform(4, 9))), mixed(easel.paper, easel.pen, 0.15)
    filled = (rng.choice([0, 1, 2, 4, columns]), rng.choice([2, 5, len(rows)]))
    tints = [None] * 6 + [mixed(easel.colour(at), easel.paper, 0.7) for at in range(rng.choice([0, 0, 2]))] * 4
    for at, row in enumerate(rows):
        head = row._replace(right=row.left + 2.5 * easel.em)
        canvas.rectangle(head, shade, easel.grid)
        easel.write(str(at) * (at > 0), head.centre)
        for column, cell in enumerate(row._replace(left=head.right).cells(columns, 1)):
            is_used = column < filled[0] and 0 < at <= filled[1]
            canvas.rectangle(cell, rng.choice(tints) if is_used else None if at else shade, easel.grid)
            text = (wording.values if column else wording.names)(rng, 1)[0][:7] if is_used else ""
            easel.write(text if at else string.ascii_uppercase[column % 26], cell.centre)
    for tab in box._replace(top=box.bottom - 1.8 * easel.em).cells(6, 1)[1 : rng.randint(2, 6)]:
        canvas.rectangle(tab, shade, easel.grid)
        easel.write(f"Sheet{rng.randint(1, 9)}", tab.centre)
    own = box.somewhere(rng, rng.uniform(0.4, 0.75), rng.uniform(0.3, 0.7))
    if easel.chance(0.5):
        has_chart = easel.chance(0.5) and own.height > 12 * easel.em
        canvas.cover(own, easel.paper if has_chart else rng.choice(tints[-2:]) or easel.paper, easel.pen)
        if has_chart:
            figure(Easel(canvas, easel.paper, easel.em, rng), own.shrunk(6), single=True)
        else:
            easel.write(easel.words(0.5 * own.width), own.centre)


def swatches(easel: Easel, box: Box) -> None:
    """Named strips of colour, or rows of samples of one size: discs, squares and patterns."""
    rng, form, count = easel.rng, easel.rng.choice(["ramp", "steps", "discs", "squares"]), easel.rng.randint(3, 12)
    for row in box.shrunk(easel.em).cells(1, rng.randint(1, 12 if form in ("ramp", "steps") else 4)):
        easel.write(wording.code(rng)[:9], row.at(0.17, 0.5), anchor=1)
        strip, shades = row.part(0.2, 0.1, 1, 0.9), ramp(rng, count)
        if form == "ramp":
            easel.canvas.gradient(strip, shades, False)
            continue
        for cell, shade in zip(strip.cells(count, 1), shades, strict=True):
            own = cell if form == "steps" else cell.part(0.1, 0.3, 0.9, 1).square()
            if form == "discs":
                easel.canvas.disc(own.centre, own.width / 2, shade)
            else:
                easel.canvas.rectangle(own, shade, easel.edge)
            easel.write(wording.terse(rng, 1)[0] * (form != "steps"), (own.centre[0], own.bottom + easel.em))


def slots(easel: Easel, box: Box) -> None:
    """A grid of tiles under counted columns, of which some are lit, as in the drawing of a pipeline's stages."""
    rng, columns, gap = easel.rng, easel.rng.randint(3, 12), easel.rng.choice([0, 2, 6])
    head, *rows = box.shrunk(easel.em).cells(1, rng.randint(4, 9))
    for at, cell in enumerate(head.part(0.22, 0, 1, 1).cells(columns, 1), rng.randrange(2)):
        easel.write(str(at), cell.centre)
    for at, row in enumerate(rows):
        drawings.node(easel, row.part(0, 0.1, 0.2, 0.9), "box", 4, 1 if easel.seed < 0.5 else 0.3)
        for column, cell in enumerate(row.part(0.22, 0, 1, 1).cells(columns, 1)):
            is_lit = 0 <= column - at < 3 if easel.seed < 0.6 else easel.chance(0.4)
            fill = easel.colour((column - at) % 3) if is_lit else mixed(easel.paper, easel.pen, 0.1 * (gap > 0))
            easel.marks.polygon(cell.shrunk(gap).rounded(gap + 1), fill, easel.pen)
            easel.write("ABC"[(column - at) % 3] * (is_lit and easel.seed < 0.8), cell.centre)


def timing(easel: Easel, box: Box) -> None:
    """Blocks of one height on an arrow of time, with measures between dashed lines above them."""
    rng, canvas = easel.rng, easel.canvas
    for lane in box.shrunk(2 * easel.em).cells(1, rng.randint(1, 3)):
        canvas.line([lane.at(0, 0.15), lane.at(1, 0.15)], easel.pen, easel.weight + 1)
        easel.marker(lane.at(1, 0.15), 7, 3, easel.pen, False)
        left, top = 0.0, rng.uniform(0.3, 0.5)
        while (right := left + rng.uniform(0.04, 0.3)) < 0.95:
            fill = rng.choice([None, None, mixed(easel.colour(rng.randrange(3)), easel.paper, 0.6)])
            canvas.rectangle(lane.part(left, 0.15, right, top), fill, easel.pen if fill else None)
            canvas.dashes([lane.at(right, 0.1), lane.at(right, 0.75)], easel.pen, 1, rng.choice([0, 8]))
            canvas.line([lane.at(left, 0.6), lane.at(right, 0.6)], easel.pen)
            easel.write(wording.code(rng)[:10], lane.at((left + right) / 2, rng.choice([0.03, 0.7, 0.9])))
            left = right


def wordmark(easel: Easel, box: Box) -> None:
    """A few huge round letters, which could pass for doughnuts."""
    word = "".join(easel.rng.choices("OOGCDQ08eoa" + string.ascii_letters, k=easel.rng.randint(1, 4)))
    scale = min(0.85 * box.width / easel.width(word), 0.7 * box.height / easel.em)
    easel.write(word, box.centre, scale=scale, colour=any_colour(easel.rng))


def blocks(easel: Easel, box: Box) -> None:
    """A column of named boxes, or like groups of small ones, as in the drawing of a cache or a chip."""
    rng, count = easel.rng, easel.rng.choice([1, 1, 2, 4, 8])
    for group in box.part(0.1, 0.05, 0.9, 0.95).cells(rng.randint(1, 3), 1):
        own = group.shrunk(rng.uniform(1, 3) * easel.em)
        easel.canvas.dashes([*own.corners(), own.corners()[0]], easel.pen, 1, rng.choice([0, 8]))
        for at, row in enumerate(own.shrunk(6).cells(1, rng.randint(2, 7))):
            easel.write(str(at + 1) * (easel.seed < 0.5), (own.left - easel.em, row.centre[1]))
            for cell in row.cells(rng.choice([1, count]), 1):
                form = "rounded" if easel.seed < 0.3 else "box"
                drawings.node(easel, cell.shrunk(3 * (count > 1)), form, at % 2, rng.choice([0, 0.8, 1]))


DECOYS: dict[Callable[[Easel, Box], None], float] = {
    detections: 6, spreadsheet: 6, swatches: 3, slots: 2, timing: 2, wordmark: 1, blocks: 3,
}  # fmt: skip


def decoy(size: tuple[int, int], rng: Random) -> Page:
    canvas = Canvas(*size)
    easel, box = easel_for(canvas, setting.backdrop(canvas, canvas.box, rng, 0.9), rng, 0.022), canvas.box
    draw = pick(easel, DECOYS)
    if draw is spreadsheet and easel.chance(0.5):
        # A window's screenshot has its shadow around it.
        box = box.part(0.08, 0.12, 0.92, 0.94)
        for spread in range(20, 0, -4):
            canvas.wash(box.inset(-spread, -spread / 2, -spread, -1.5 * spread).rounded(spread), BLACK, 0.08)
        canvas.rectangle(box, easel.paper, easel.grid)
    draw(easel, box)
    return Page(np.asarray(cv2.cvtColor(canvas.pixels, cv2.COLOR_RGBA2RGB)), canvas.lines, canvas.plots)
