"""Charts without Cartesian axes that no rule measures."""

import math

import numpy as np

from training import wording
from training.pages import Kind, Role
from training.sketches.canvas import Box, mixed
from training.sketches.easel import Easel


def radar(easel: Easel, box: Box) -> None:
    """Or a polar plot."""
    rng, count, polar = easel.rng, easel.rng.randint(4, 12), easel.chance(0.4)
    own, turns = box.square().part(0.12, 0.12, 0.88, 0.88), np.arange(count) * math.tau / count
    spokes = np.stack([np.sin(turns), -np.cos(turns)], 1) * own.width / 2
    for share, label in zip((0.25, 0.5, 0.75, 1), wording.numbers(rng, 4), strict=True):
        if polar:
            easel.canvas.disc(own.centre, share * own.width / 2, easel.grid, 1)
        else:
            easel.canvas.polygon(own.centre + spokes * share, None, easel.grid)
        easel.write(label, tuple(own.centre + spokes[0] * share), anchor=0)
    for spoke, turn in zip(spokes, turns, strict=True):
        easel.canvas.line([own.centre, own.centre + spoke], easel.grid)
        label = f"{math.degrees(turn):.0f}°" if polar else wording.name(rng)[:10]
        easel.write(label, tuple(own.centre + 1.18 * spoke))
    for index in range(rng.randint(1, 3)):
        outline = own.centre + spokes * np.array(easel.values(count))[:, None]
        easel.canvas.wash(outline, easel.colour(index), 0.4 * (easel.seed < 0.5))
        easel.marks.polygon(outline, None, easel.colour(index), 2)
    easel.plot(own, Kind.OTHER)


def ternary(easel: Easel, box: Box) -> None:
    own = box.square().part(0.1, 0.12, 0.9, 0.88)
    corners = np.array([own.at(0, 0), own.at(1, 0), own.at(0.5, 1)])
    easel.canvas.polygon(corners, None, easel.pen, easel.weight)
    for a, b, c in (np.roll(corners, turn, 0) for turn in range(3)):
        for share in (0.2, 0.4, 0.6, 0.8):
            easel.canvas.line([a + share * (b - a), a + share * (c - a)], easel.grid)
            easel.write(f"{share:g}", tuple(a + share * (b - a) + 0.07 * (a - c)))
    for spot in easel.noise().dirichlet([2, 2, 2], easel.rng.randint(10, 200)) @ corners:
        easel.marker(tuple(spot), 0.2 * easel.em, 0, easel.colour(0), False)
    easel.plot(own, Kind.OTHER)


def blocks(easel: Easel, box: Box) -> None:
    """A treemap, a funnel or a flat pyramid."""
    rng, tapered, flipped = easel.rng, easel.chance(0.3), easel.chance(0.5)
    count, box = rng.randint(3, 8 if tapered else 30), box.part(0.04, 0.04, 0.96, 0.96)
    tiles = [box]
    while len(tiles) < count:
        tile, cut = tiles.pop(0), rng.uniform(0.3, 0.7)
        wide = tile.width > tile.height
        tiles += [tile.part(a, 0, b, 1) if wide else tile.part(0, a, 1, b) for a, b in [(0, cut), (cut, 1)]]
    for at, (tile, value) in enumerate(zip(tiles, wording.values(rng, count), strict=True)):
        levels = [(at / count, -1), (at / count, 1), ((at + 0.92) / count, 1), ((at + 0.92) / count, -1)]
        tier = [box.at(0.5 + side * 0.4 * (1 - up), 1 - up if flipped else up) for up, side in levels]
        centred = box.part(0.45 * at / count, 1 - at / count, 1 - 0.45 * at / count, 1 - (at + 0.8) / count)
        outline = (tier if easel.seed < 0.6 else centred.corners()) if tapered else tile.corners()
        easel.marks.polygon(outline, easel.colour(at % 7), easel.edge or easel.paper, easel.weight)
        x, y = np.mean(outline, 0)
        easel.caption(wording.name(rng)[: 2 + int(tile.width / easel.em)], (x, y - 0.6 * easel.em), Role.OTHER)
        easel.caption(value, (x, y + 0.6 * easel.em))
    easel.plot(box, Kind.OTHER)


def flows(easel: Easel, box: Box) -> None:
    """A Sankey diagram."""
    rng, box, stages = easel.rng, box.part(0.1, 0.05, 0.9, 0.95), easel.rng.randint(1, 3)
    along = np.linspace(0, 1, 20)
    for stage in range(stages):
        widths = np.array(easel.values(rng.randint(3, 9)))
        widths *= 0.8 / widths.sum()
        order = easel.noise().permutation(len(widths))
        pitches = 1.25 * widths
        starts, ends = np.cumsum(pitches) - pitches, (np.cumsum(pitches[order]) - pitches[order])[np.argsort(order)]
        for at, (start, end, width) in enumerate(zip(starts, ends, widths, strict=True)):
            ys = start + (end - start) * along**2 * (3 - 2 * along)
            sides = [
                [box.at((stage + x) / stages, y + up) for x, y in zip(along, ys, strict=True)] for up in (0, width)
            ]
            easel.canvas.wash(sides[0] + sides[1][::-1], easel.colour(at), 0.45)
            for x, y in [(stage / stages, start), ((stage + 1) / stages, end)]:
                easel.marks.rectangle(box.part(x - 0.01, y, x + 0.01, y + width), easel.colour(at))
            easel.caption(
                wording.name(rng)[:10], box.at(stage / stages + 0.02, start + width / 2), Role.OTHER, anchor=0
            )
    easel.plot(box, Kind.OTHER)


def bubbles(easel: Easel, box: Box) -> None:
    """A few discs that stand for the values on them."""
    count = easel.rng.randint(2, 5)
    row = box.part(0.03, 0.5 - min(0.45, box.width / box.height / count / 2), 0.97, 0.5)
    row = row._replace(top=row.top - row.height)
    for at, (cell, size) in enumerate(zip(row.cells(count, 1), easel.values(count), strict=True)):
        colour = mixed(easel.colour(at * (easel.seed < 0.5)), easel.paper, 0.2)
        easel.marks.disc(cell.centre, cell.square().width / 2 * size**0.5, colour)
        easel.caption(f"{100 * size:.0f}%", cell.centre)
        easel.caption(wording.name(easel.rng)[:12], (cell.centre[0], cell.bottom + easel.em), Role.OTHER)
    easel.plot(row, Kind.OTHER)
