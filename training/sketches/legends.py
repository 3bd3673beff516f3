"""Legends and colour bars. Each function that takes room from a box gives what is left of it."""

import numpy as np

from training import wording
from training.pages import Role
from training.sketches.canvas import Box, Colour
from training.sketches.easel import Easel


def entries(easel: Easel, count: int, longest: float, ranges: bool) -> list[str]:
    writer = easel.rng.choice([wording.names] * 6 + [wording.numbers, wording.times, wording.bins])
    labels = (wording.bins if ranges else writer)(easel.rng, count)
    return [it[: max(4, int(longest / easel.em * 1.8))] for it in labels]


def entry(easel: Easel, label: str, at: tuple[float, float], colour: Colour, key: str) -> None:
    (x, y), em = at, easel.em
    if key == "swatch":
        easel.canvas.rectangle(Box(x + 0.5 * em, y - 0.4 * em, x + 1.4 * em, y + 0.4 * em), colour, easel.edge)
    elif key == "line":
        easel.canvas.line([(x, y), (x + 1.5 * em, y)], colour, 2)
    else:
        easel.canvas.disc((x + em, y), 0.35 * em, colour)
    easel.write(label, (x + 1.9 * em, y), Role.LEGEND, 0)


def column(easel: Easel, room: Box, colours: list[Colour], key: str, corner: tuple[float, float], ranges: bool) -> Box:
    """Draws one towards a corner of the room, given in shares of it, and gives the box that it takes."""
    em, pitch = easel.em, easel.rng.uniform(1.15, 1.9) * easel.em
    colours = colours[: max(1, int(0.8 * room.height / pitch))]
    labels = entries(easel, len(colours), 0.2 * room.width, ranges)
    heading = wording.name(easel.rng)[:8] if easel.chance(0.3) else ""
    width, height = max(map(easel.width, labels)) + 2.7 * em, pitch * (len(labels) + bool(heading)) + 0.4 * em
    left, top = room.left + corner[0] * (room.width - width), room.top + corner[1] * (room.height - height)
    own = Box(left, top, left + width, top + height)
    easel.canvas.cover(own, easel.paper, easel.rng.choice([None, None, easel.grid, easel.pen]))
    easel.write(heading, (left + 0.5 * em, top + 0.6 * pitch), Role.LEGEND, 0)
    for at, (label, colour) in enumerate(zip(labels, colours, strict=True), bool(heading)):
        entry(easel, label, (left + 0.3 * em, top + 0.2 * em + (at + 0.5) * pitch), colour, key)
    return own


def outside(easel: Easel, box: Box, colours: list[Colour], key: str, ranges: bool = False) -> Box:
    rng, em = easel.rng, easel.em
    if easel.chance(0.5):
        own = column(easel, box.shrunk(3), colours, key, (1, rng.choice([0.05, 0.5, 0.5])), ranges)
        return box.inset(0, 0, own.width + rng.uniform(0.3, 1.5) * em, 0)
    labels, above = entries(easel, len(colours), 0.2 * box.width, ranges), easel.chance(0.4)
    ends = np.cumsum([0] + [easel.width(it) + 3 * em for it in labels])
    ends = ends[: max(2, int((ends < box.width).sum()))]
    left, y = box.left + rng.choice([0, 0.5, 0.5]) * (box.width - ends[-1]), box.top + em if above else box.bottom - em
    for start, label, colour in zip(ends[:-1], labels, colours, strict=False):
        entry(easel, label, (left + start, y), colour, key)
    return box.inset(0, 2.2 * em * above, 0, 2.2 * em * (not above))


def series(easel: Easel, box: Box, count: int, share: float, key: str = "swatch") -> Box:
    """With the chance `share`, a legend of the first colours."""
    return outside(easel, box, [easel.colour(at) for at in range(count)], key) if easel.chance(share) else box


def colour_bar(easel: Easel, box: Box, colours: list[Colour]) -> Box:
    rng, em, upright = easel.rng, easel.em, easel.chance(0.75)
    labels = wording.numbers(rng, len(colours) + 1 if len(colours) < 9 else rng.randint(3, 8))
    girth, length = rng.uniform(0.7, 2.2) * em, rng.choice([0.85, 0.8, rng.uniform(0.25, 0.7)])
    start, room = rng.choice([0.1, (1 - length) / 2]), max(map(easel.width, labels)) + em if upright else 1.8 * em
    if upright:
        bar = box.part(0, start, 1, start + length)._replace(left=box.right - room - girth, right=box.right - room)
    else:
        bar = box.part(start, 0, start + length, 1)._replace(top=box.bottom - room - girth, bottom=box.bottom - room)
    for at, colour in enumerate(colours):
        low, high = at / len(colours), (at + 1) / len(colours)
        easel.canvas.rectangle(bar.part(0, low, 1, high) if upright else bar.part(low, 0, high, 1), colour)
    easel.canvas.rectangle(bar, None, rng.choice([None, easel.pen]))
    stride = 1 + int(len(labels) * (1.2 * em / bar.height if upright else 4 * em / bar.width))
    for label, share in list(zip(labels, np.linspace(0, 1, len(labels)), strict=True))[::stride]:
        x, y = bar.at(1, share) if upright else bar.at(share, 0)
        place = (x + 0.5 * em, y) if upright else (x, y + 0.9 * em)
        easel.write(label, place, Role.COLOUR_BAR, 0 if upright else 0.5)
    taken = room + girth + rng.uniform(0.1, 1.5) * em
    return box.inset(0, 0, taken * upright, taken * (not upright))
