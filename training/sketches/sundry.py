"""Charts of the kinds that have no output of their own, and pictures that are no chart."""

import math

import cv2
import numpy as np

from training.sketches import stock
from training.sketches.canvas import Box, mixed, some_text
from training.sketches.easel import Easel, any_colour

TURNS = np.linspace(0, math.tau, 40)
CIRCLE = np.stack([np.cos(TURNS), np.sin(TURNS)], 1)


def scatter(easel: Easel, box: Box) -> None:
    rng, series = easel.rng, easel.rng.choice([1, 1, 2, 4])
    panel, bubbles = easel.axes(easel.maybe_legend(box, series, 0.3), 6), easel.chance(0.2)
    radius, weight, count = rng.uniform(2, 7), rng.choice([-1, -1, 2]), rng.choice([8, 20, 60, 150])
    for index in range(series):
        x, y, slope, spread = rng.random(), rng.random(), rng.gauss(0, 0.7), rng.uniform(0.04, 0.3)
        for step in (rng.gauss(0, 0.25) for _ in range(min(count, 12) if bubbles else count)):
            if 0 < x + step < 1 and 0 < (up := y + slope * step + rng.gauss(0, spread)) < 1:
                size = radius * (rng.uniform(1, 6) if bubbles else 1)
                easel.marks.disc(panel.at(x + step, up), size, easel.colour(index), weight)


def distributions(easel: Easel, box: Box) -> None:
    """Boxes or violins."""
    rng, count, violins = easel.rng, easel.rng.randint(2, 9), easel.chance(0.35)
    panel = easel.axes(box, count)
    for at in range(count):
        low = rng.uniform(0.15, 0.5)
        own = panel.part((at + 0.2) / count, low, (at + 0.8) / count, low + rng.uniform(0.1, 0.35))
        easel.marks.line([own.at(0.5, -0.4), own.at(0.5, 1.4)], easel.pen, 2)
        violin = [own.at(0.5 + 0.5 * x**3, 0.5 + 0.9 * y) for x, y in CIRCLE]
        easel.marks.polygon(violin if violins else own.corners(), easel.colour(at), easel.pen, easel.weight)
        easel.marks.line([own.at(0, 0.45), own.at(1, 0.45)], easel.pen, 2)


def radar(easel: Easel, box: Box) -> None:
    rng, count = easel.rng, easel.rng.randint(4, 10)
    turns = np.arange(count) * math.tau / count
    spokes = np.stack([np.sin(turns), -np.cos(turns)], 1) * 0.42 * min(box.width, box.height)
    for share in (0.25, 0.5, 0.75, 1):
        easel.canvas.polygon(box.centre + spokes * share, None, easel.grid)
    for spoke in spokes:
        easel.canvas.line([box.centre, box.centre + spoke], easel.grid)
        easel.write("name", tuple(box.centre + 1.15 * spoke))
    for index in range(rng.randint(1, 3)):
        outline, colour = box.centre + spokes * np.array(easel.values(count))[:, None], easel.colour(index)
        easel.marks.polygon(outline, mixed(colour, easel.paper, 0.6) if easel.chance(0.5) else None, colour, 3)


def blocks(easel: Easel, box: Box) -> None:
    """A treemap, a funnel or a flat pyramid."""
    rng, count, tapered = easel.rng, easel.rng.randint(3, 10), easel.chance(0.5)
    box, flipped = box.part(0.05, 0.05, 0.95, 0.95), easel.chance(0.5)
    for at in range(count):
        if tapered:
            levels = [(at / count, -1), (at / count, 1), ((at + 0.92) / count, 1), ((at + 0.92) / count, -1)]
            outline = [box.at(0.5 + side * 0.4 * (1 - up), 1 - up if flipped else up) for up, side in levels]
        else:
            cut, wide = 1 if at == count - 1 else rng.uniform(0.25, 0.55), box.width > box.height
            outline = (box.part(0, 0, cut, 1) if wide else box.part(0, 0, 1, cut)).corners()
            box = box.part(cut, 0, 1, 1) if wide else box.part(0, cut, 1, 1)
        easel.marks.polygon(outline, easel.colour(at), easel.edge, easel.weight)
        easel.caption("name", tuple(np.mean(outline, 0)))


def diagram(easel: Easel, box: Box) -> None:
    """Boxes, ovals and diamonds, joined by lines."""
    rng, count = easel.rng, easel.rng.randint(2, 12)
    nodes = [box.somewhere(rng, *(rng.uniform(0.3, 0.9) * it / count**0.5 for it in (1, 0.7))) for _ in range(count)]
    hollow, elbows, alike = easel.chance(0.3), easel.chance(0.5), easel.chance(0.6)
    if alike:
        columns, rows, wide, high = rng.randint(1, 5), rng.randint(2, 4), rng.uniform(0.5, 0.9), rng.uniform(0.3, 0.8)
        cells = [((x + 0.1) / columns, (y + 0.1) / rows) for x, y in np.ndindex(columns, rows)]
        nodes = [box.part(x, y, x + wide / columns, y + high / rows) for x, y in cells]
    for at, node in enumerate(nodes):
        other = nodes[at - 1].centre if alike else rng.choice(nodes).centre
        easel.canvas.line([node.centre, *[(node.centre[0], other[1])] * elbows, other], easel.pen, easel.weight)
        oval = node.centre + CIRCLE * (node.width / 2, node.height / 2)
        diamond = [node.at(0, 0.5), node.at(0.5, 0), node.at(1, 0.5), node.at(0.5, 1)]
        outline = rng.choice([np.array(node.corners()), np.array(node.corners()), oval, np.array(diamond)])
        outline = node.rounded(easel.corner) if alike else outline
        fill = easel.paper if hollow else mixed(easel.colour(0 if alike else at), easel.paper, 0.5 * elbows)
        easel.marks.polygon(outline, fill, easel.pen, easel.weight)
        easel.caption("name", node.centre)


def prose(easel: Easel, box: Box) -> None:
    """Lines of text, or a table."""
    rng, columns = easel.rng, easel.rng.choice([1, 1, 3, 4, 6])
    rows = min(16, max(1, int(box.height / easel.em / rng.uniform(1.3, 2.4))))
    ruled, striped = easel.chance(0.5) and columns > 1, easel.chance(0.3)
    for row, column in np.ndindex(rows, columns):
        cell = box.part(column / columns, 1 - row / rows, (column + 1) / columns, 1 - (row + 1) / rows)
        fill = mixed(easel.colour(0), easel.paper, 0.7) if striped and row % 2 == 0 and columns > 1 else None
        easel.canvas.polygon(cell.corners(), fill, easel.grid if ruled else None)
        line = some_text(rng, "sentence" if columns == 1 else "number" if column else "name")
        easel.canvas.text(line[:, : 2 + int(cell.width * 30 / easel.em)], cell.at(0.03, 0.5), easel.em, easel.pen, 0)


def picture(easel: Easel, box: Box) -> None:
    """A photograph, clip art or a logo."""
    rng = easel.rng
    if easel.chance(0.35):
        easel.canvas.paste(stock.photo(rng, 320, 240), box)
        return
    for _ in range(rng.choice([1, 1, 2, 5])):
        side = min(box.width, box.height) * rng.uniform(0.3, 0.95)
        own = box.somewhere(rng, side / box.width, side / box.height)
        easel.canvas.paste(stock.clip_art(rng), own, rng.choice([None, None, None, any_colour(rng)]))
    if easel.chance(0.5):
        easel.write("name", box.at(0.5, rng.random()), scale=rng.uniform(2, 6))


def blobs(easel: Easel, box: Box) -> None:
    """Smooth patches within an oval, as in anatomy and microscopy, which could pass for a map or a tilted pie."""
    rng, view = easel.rng, easel.marks.view(box)
    noise = np.random.default_rng(rng.getrandbits(32)).random((rng.randint(3, 7), rng.randint(3, 7), 4), np.float32)
    patches = cv2.resize(noise, (160, 120), interpolation=cv2.INTER_CUBIC).argmax(2)
    colours = np.array([(*easel.colour(at), 255) for at in range(4)], np.uint8)[patches]
    x, y = np.meshgrid(np.linspace(-1.1, 1.1, 160), np.linspace(-1, 1, 120) * rng.uniform(1, 1.6))
    colours[np.hypot(x, y) > 0.9 + 0.08 * np.sin(np.arctan2(y, x) * rng.randint(2, 6) + rng.random())] = 0
    view[:] = cv2.resize(colours, view.shape[1::-1], interpolation=cv2.INTER_NEAREST)
