"""Pictures that are no chart: diagrams, logos, photographs and clip art."""

import math
from functools import partial
from itertools import pairwise

import cv2
import numpy as np

from training import solids, wording
from training.sketches import deep, stock
from training.sketches.canvas import Box, mixed
from training.sketches.easel import Easel, any_colour

TURNS = np.linspace(0, math.tau, 40)
CIRCLE = np.stack([np.cos(TURNS), np.sin(TURNS)], 1)


def solid(easel: Easel, box: Box, body: int, sides: int) -> None:
    """A cube or a drum, as diagrams draw servers, databases and tensors."""
    camera = deep.viewpoint(easel) if sides == 4 else solids.Camera(pitch=0.35)
    faces = solids.column(camera, (0, 0), (1, 1 if sides > 4 else easel.rng.uniform(0.3, 1)), (0, 1), body, sides)
    deep.Stage(easel, camera, box, np.vstack([it.points for it in faces]), stretch=True).paint(faces)


def node(easel: Easel, box: Box, form: str, index: int, paleness: float) -> None:
    if form in ("cube", "drum"):
        solid(easel, box, index, 4 if form == "cube" else 20)
    elif form == "icon":
        easel.canvas.paste(stock.clip_art(easel.rng), box.square())
    else:
        outline = {
            "box": np.array(box.corners()), "rounded": box.rounded(easel.corner),
            "oval": box.centre + CIRCLE * (box.width / 2, box.height / 2),
            "disc": box.centre + CIRCLE * box.square().width / 2,
            "diamond": np.array([box.at(0, 0.5), box.at(0.5, 0), box.at(1, 0.5), box.at(0.5, 1)]),
        }[form]  # fmt: skip
        edge = easel.pen if paleness > 0.5 else easel.edge
        easel.marks.polygon(outline, mixed(easel.colour(index), easel.paper, paleness), edge, easel.weight)
    label = easel.words(0.7 * box.width) if box.width > 4 * easel.em else wording.terse(easel.rng, 9)[index % 9]
    easel.write(label, box.at(0.5, -0.2) if form == "icon" else box.centre)


def diagram(easel: Easel, box: Box) -> None:
    """Nodes that are joined by arrows, at times in groups."""
    rng, columns, rows = easel.rng, easel.rng.randint(1, 7), easel.rng.randint(1, 6)
    forms = rng.choices(
        ["box", "box", "box", "rounded", "rounded", "oval", "disc", "diamond", "cube", "cube", "drum", "icon"], k=2
    )
    wide, high, loose = rng.uniform(0.4, 0.95), rng.uniform(0.25, 0.9), easel.chance(0.4)
    cells = [it for it in box.shrunk(easel.em).cells(columns, rows) if easel.chance(0.8)] or [box]
    middle = (0.5 - wide / 2, 0.5 - high / 2, 0.5 + wide / 2, 0.5 + high / 2)
    nodes = [it.somewhere(rng, wide, high * rng.uniform(0.4, 1)) if loose else it.part(*middle) for it in cells]
    paleness, elbows, varied = rng.choice([0, 0.3, 0.7, 0.7, 1, 1]), easel.chance(0.5), easel.chance(0.6)
    for group in box.cells(*rng.choice([(1, 1), (2, 1), (1, 3)])) if easel.chance(0.35) else []:
        fill = mixed(easel.colour(rng.randrange(5)), easel.paper, rng.choice([0.85, 1]))
        easel.canvas.polygon(group.shrunk(6).rounded(easel.corner), fill, easel.pen)
    for at, own in enumerate(nodes * rng.choice([0, 1, 1, 1, 3])):
        start, end = own.centre, rng.choice(nodes[max(0, at - columns - 1) :][: columns + 1] or nodes).centre
        easel.canvas.line([start, *[(start[0], end[1])] * elbows, end], easel.pen, easel.weight)
        easel.marker(((start[0] + end[0]) / 2, end[1] if elbows else (start[1] + end[1]) / 2), 5, 3, easel.pen, False)
    for own in nodes:
        node(easel, own, forms[easel.chance(0.25)], rng.randrange(6) * varied, paleness)


def strips(easel: Easel, box: Box) -> None:
    """Rows of labelled blocks, as in a memory map, a stack of layers or a protocol's header."""
    rng, paleness = easel.rng, easel.rng.choice([0, 0.6, 1])
    fill = rng.choice([1, 0.85, 0.5])
    for row in box.shrunk(2 * easel.em).cells(1, rng.randint(2, 8)):
        edges = sorted([0, 1, *(round(16 * rng.random()) / 16 for _ in range(rng.choice([0, 1, 3, 8])))])
        for at, (left, right) in enumerate(pairwise(edges)):
            if right > left:
                node(easel, row.part(left, 0, right, fill), "box", rng.randrange(4) + at % 2, paleness)


def schedule(easel: Easel, box: Box) -> None:
    """Lanes of labelled blocks of any length, as in the drawing of a pipeline or a protocol."""
    rng, paleness, fill = easel.rng, easel.rng.choice([0, 0.3, 0.7]), easel.rng.uniform(0.5, 0.95)
    room, ruled = box.inset(rng.choice([1, 7]) * easel.em, easel.em, easel.em, easel.em), easel.chance(0.4)
    for lane in room.cells(1, rng.randint(2, 7)):
        if room.left - box.left > 2 * easel.em:
            easel.write(wording.name(rng)[:10], (box.left + 4, lane.centre[1]), anchor=0)
        if ruled:
            easel.canvas.dashes([lane.at(0, 0), lane.at(1, 0)], easel.pen, 1, 8)
        left = rng.choice([0, rng.uniform(0, 0.4)])
        while left + (length := rng.uniform(0.08, 0.4)) < 1:
            node(easel, lane.part(left, 0.05, left + length, fill), "box", rng.randrange(3), paleness)
            left += length + rng.choice([0, 0.02, rng.uniform(0, 0.2)])


def tensors(easel: Easel, box: Box) -> None:
    """Matrices of cells, stacked sheets and blocks in a row, as in the drawing of a network or of its memory."""
    rng, form = easel.rng, easel.rng.choice(["cells", "cells", "sheets", "blocks"])
    for at, cell in enumerate(
        box.shrunk(easel.em).cells(rng.randint(1, 4 if form == "cells" else 7), rng.choice([1, 2]))
    ):
        width, height = rng.uniform(0.3, 0.85), rng.uniform(0.2, 0.8)
        own = cell.part(0.5 - width / 2, 0.55 - height / 2, 0.5 + width / 2, 0.55 + height / 2)
        if form == "blocks":
            solid(easel, own, at % 3, 4)
        for sheet in range(rng.randint(2, 6) if form == "sheets" else 0):
            part = own.part(0.06 * sheet, 0.3 - 0.06 * sheet, 0.7 + 0.06 * sheet, 1 - 0.06 * sheet)
            easel.marks.rectangle(part, mixed(easel.colour(at), easel.paper, 0.4), easel.pen)
        columns, rows = (rng.choice([1, 2, 4, 4, 8, 12]) for _ in "xy")
        for index, part in enumerate(own.cells(columns, rows) if form == "cells" else []):
            is_lit = index % columns == at % columns or index // columns == at % rows
            easel.marks.rectangle(part, mixed(easel.colour(at), easel.paper, 0.2 if is_lit else 0.9), easel.pen)
            if easel.seed < 0.6 and min(part.width, part.height) > 1.4 * easel.em:
                easel.write(f"{'T' * (easel.seed < 0.3)}{index}", part.centre)
        easel.write(rng.choice([wording.name, wording.code])(rng)[:10], (own.centre[0], own.bottom + easel.em))
        easel.canvas.line([own.at(1, 0.5), (cell.right, own.centre[1])], easel.pen, easel.weight)


def tree(easel: Easel, box: Box) -> None:
    """A decision tree or a family tree, whose square branches could pass for hollow bars."""
    rng, square, boxed = easel.rng, easel.chance(0.7), easel.chance(0.3)
    pen, rooms = rng.choice([easel.pen, easel.colour(0)]), [box.shrunk(2 * easel.em)]
    while rooms:
        room = rooms.pop()
        (x, y), is_leaf = room.at(0.5, 1), room.width < 7 * easel.em or room.height < 4 * easel.em
        is_leaf = is_leaf or room.width < 0.6 * box.width and easel.chance(0.35)
        cut, drop = rng.uniform(0.3, 0.7), rng.uniform(0.25, 0.6)
        for part in [] if is_leaf else [room.part(0, 0, cut, 1 - drop), room.part(cut, 0, 1, 1 - drop)]:
            end = part.at(0.5, 1)
            easel.canvas.line([(x, y), *[(end[0], y)] * square, end], pen, easel.weight)
            rooms.append(part)
        label = rng.choice([wording.values, wording.names])(rng, 1)[0][:10]
        if boxed:
            half = easel.width(label) / 2 + 4
            easel.canvas.cover(Box(x - half, y - easel.em, x + half, y + easel.em), easel.paper, pen)
        easel.write(label, (x, y + (0 if boxed else 0.8 if is_leaf else -0.8) * easel.em))


def network(easel: Easel, box: Box) -> None:
    """Dots that are joined by lines: in layers, or each to those near it."""
    rng, room = easel.rng, box.shrunk(2 * easel.em)
    if easel.chance(0.4):
        columns = room.cells(rng.randint(2, 5), 1)
        layers = [[it.centre for it in column.cells(1, rng.randint(1, 7))] for column in columns]
        spots = [spot for layer in layers for spot in layer]
        edges = [(a, b) for first, second in pairwise(layers) for a in first for b in second]
    else:
        spots = [room.at(rng.random(), rng.random()) for _ in range(rng.choice([8, 20, 60]))]
        edges = [(a, b) for a in spots for b in sorted(spots, key=partial(math.dist, a))[1 : rng.randint(2, 4)]]
    radius, named = rng.uniform(0.3, 1.2) * easel.em, easel.chance(0.5)
    for edge in edges:
        easel.canvas.line(edge, easel.grid if easel.seed < 0.5 else easel.pen)
    for x, y in spots:
        easel.marks.disc((x, y), radius, easel.colour(rng.randrange(3) * (easel.seed < 0.3)))
        easel.write(wording.word(rng)[:8] * named, (x, y + radius + 0.6 * easel.em))


def geometry(easel: Easel, box: Box) -> None:
    """Lines, circles and faces with a few letters, as in a textbook or a technical drawing."""
    rng = easel.rng
    spots = [box.at(rng.uniform(0.08, 0.92), rng.uniform(0.08, 0.92)) for _ in range(rng.randint(4, 24))]
    elbows = easel.chance(0.4)
    for spot in spots:
        other, lot = rng.choice(spots), rng.random()
        trace = [spot, *[(spot[0], other[1])] * elbows, other]
        easel.canvas.dashes(trace, easel.pen, easel.weight, rng.choice([0, 0, 0, 9]))
        if lot < 0.3:
            easel.canvas.disc(spot, rng.uniform(0.01, 0.15) * box.square().width, easel.pen, 2)
        elif lot < 0.4:
            easel.canvas.wash([spot, other, rng.choice(spots)], easel.colour(rng.randrange(4)), 0.4)
        easel.write(wording.code(rng)[:4], (spot[0] + easel.em, spot[1] - easel.em))


def logo(easel: Easel, box: Box) -> None:
    rng, named = easel.rng, easel.chance(0.7)
    own, lot = (box.part(0.03, 0.1, 0.35, 0.9) if named else box.shrunk(8)).square(), rng.random()
    if lot < 0.2:
        solid(easel, own, 0, rng.choice([4, 4, 6, 20]))
    elif lot < 0.5:
        easel.canvas.paste(stock.clip_art(rng), own, rng.choice([None, any_colour(rng)]))
    for index in range(rng.randint(2, 7) if lot >= 0.5 else 0):
        part = own.somewhere(rng, *[rng.uniform(0.3, 1)] * 2)
        easel.marker(part.centre, part.width / 2, rng.choice([0, 0, 3, 4, 6]), easel.colour(index), easel.chance(0.2))
    if named:
        name = wording.name(rng)[:9]
        scale = min(0.55 * box.width / easel.width(name), 0.6 * box.height / easel.em)
        easel.write(name, box.at(0.4, 0.5), anchor=0, scale=scale, colour=rng.choice([None, easel.colour(0)]))


def pictures(easel: Easel, box: Box) -> None:
    """A photograph, clip art, or a plate of several."""
    rng, photographed = easel.rng, easel.chance(0.65)
    columns, rows = rng.choice([(1, 1), (1, 1), (1, 1), (2, 1), (3, 2), (5, 4)])
    for cell in box.cells(columns, rows):
        own = cell.shrunk((columns > 1) * easel.em)
        if photographed:
            easel.canvas.paste(stock.photo(rng, 320 // columns, 240 // rows), own)
        else:
            easel.canvas.paste(stock.clip_art(rng), own.square())
        if columns > 1 and easel.seed < 0.6:
            easel.write(wording.code(rng), (cell.centre[0], cell.bottom - 0.3 * easel.em))


def blobs(easel: Easel, box: Box) -> None:
    """Smooth patches within an oval, as in anatomy and microscopy, which could pass for a map or a tilted pie."""
    rng = easel.rng
    noise = np.random.default_rng(rng.getrandbits(32)).random((rng.randint(3, 7), rng.randint(3, 7), 4), np.float32)
    patches = cv2.resize(noise, (160, 120), interpolation=cv2.INTER_CUBIC).argmax(2)
    colours = np.array([(*easel.colour(at), 255) for at in range(4)], np.uint8)[patches]
    x, y = np.meshgrid(np.linspace(-1.1, 1.1, 160), np.linspace(-1, 1, 120) * rng.uniform(1, 1.6))
    colours[np.hypot(x, y) > 0.9 + 0.08 * np.sin(np.arctan2(y, x) * rng.randint(2, 6) + rng.random())] = 0
    easel.canvas.paste(colours, box)
