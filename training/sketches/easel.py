"""A canvas with the colours and lettering of one chart, and the furniture that all kinds of chart share."""

import colorsys
from random import Random

from matplotlib import colormaps
from matplotlib.colors import to_rgb

from training import palettes
from training.sketches.canvas import Box, Canvas, Colour, lit, mixed, some_text

BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def in_bytes(channels: tuple[float, ...]) -> Colour:
    return round(255 * channels[0]), round(255 * channels[1]), round(255 * channels[2])


def any_colour(rng: Random, darkest: float = 0.25, lightest: float = 0.7) -> Colour:
    saturation = rng.choice([rng.random(), rng.uniform(0.5, 1), 1])
    return in_bytes(colorsys.hls_to_rgb(rng.random(), rng.uniform(darkest, lightest), saturation))


def ramp(rng: Random, count: int) -> list[Colour]:
    colours = colormaps[rng.choice([*palettes.RAMPS, "RdBu", "RdYlGn", "jet", "Greys", "hot", "Spectral", "coolwarm"])]
    low = rng.uniform(0, 0.3)
    return [in_bytes(it) for it in colours([low + (1 - low) * at / max(1, count - 1) for at in range(count)])]


def palette(rng: Random) -> list[Colour]:
    lot = rng.random()
    if lot < 0.5:
        colours = [in_bytes(to_rgb(it)) for it in rng.choice(list(palettes.SERIES.values()))]
        return colours if rng.random() < 0.6 else rng.sample(colours, len(colours))
    if lot < 0.85:
        return [any_colour(rng) for _ in range(8)]
    if lot < 0.9:
        return ramp(rng, 7)[::-1]
    hue = rng.choice([any_colour(rng, 0.4, 0.5), any_colour(rng, 0.4, 0.5), (128, 128, 128)])
    return [lit(hue, shade) for shade in rng.sample([0.5, 0.7, 0.85, 1, 1.2, 1.4, 1.6], 7)]


class Easel:
    """`marks` is a layer above the canvas, so that the marks can be given shadows and gloss as a whole."""

    def __init__(self, canvas: Canvas, paper: Colour, em: float, rng: Random) -> None:
        self.canvas, self.marks, self.paper, self.em, self.rng = canvas, canvas.layer(), paper, em, rng
        self.dark = sum(paper) < 350
        self.pen = mixed(WHITE if self.dark else BLACK, paper, rng.choice([0, 0, rng.uniform(0, 0.5)]))
        self.grid = mixed(self.pen, paper, rng.choice([0, 0.5, 0.7, 0.8, 0.85]))
        self.edge = rng.choice([None, None, None, None, BLACK, BLACK, self.pen, WHITE, paper])
        self.edge_shade = rng.choice([0] * 6 + [0.6, 1.5])
        self.corner = rng.uniform(3, 16)
        self.weight = rng.choice([1, 1, 1, 2, 3])
        colours = [it for it in palette(rng) if sum(abs(a - b) for a, b in zip(it, paper, strict=True)) > 110]
        self.colours = colours or [self.pen]
        self.captions: list[tuple[str, tuple[float, float], Colour]] = []

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def colour(self, index: int) -> Colour:
        return lit(self.colours[index % len(self.colours)], (1, 1.35, 0.7)[index // len(self.colours) % 3])

    def outline(self, fill: Colour) -> Colour | None:
        return lit(fill, self.edge_shade) if self.edge_shade else self.edge

    def write(
        self, kind: str, at: tuple[float, float], anchor: float = 0.5, turned: bool = False, scale: float = 1
    ) -> None:
        self.canvas.text(some_text(self.rng, kind), at, self.em * scale, self.pen, anchor, turned)

    def values(self, count: int) -> list[float]:
        """Between 0 and 1."""
        values = [self.rng.uniform(0.12, 0.97) for _ in range(count)]
        way = self.rng.randrange(6)
        if way < 2:
            return sorted(values, reverse=way == 0)
        if way == 3 and self.chance(0.3):
            return [it if at == count // 2 else 0.1 * it for at, it in enumerate(values)]
        return sorted((0.02 + it**3 * 0.95 for it in values), reverse=self.chance(0.5)) if way == 2 else values

    def titled(self, box: Box) -> Box:
        """What is left of the box under a title, if one is written."""
        if self.chance(0.3) or box.height < 9 * self.em:
            return box
        scale, lines, anchor = self.rng.uniform(1.1, 2.2), self.rng.choice([1, 1, 2]), self.rng.choice([0, 0.5, 0.5])
        for row in range(lines):
            line = some_text(self.rng, "sentence")[
                :, : int(box.width * self.rng.uniform(0.4, 0.9) * 32 / scale / self.em)
            ]
            at = (box.left + anchor * box.width + 4, box.top + (row * 1.15 + 0.8) * scale * self.em)
            self.canvas.text(line, at, scale * self.em, self.rng.choice([self.pen] * 4 + [self.colour(0)]), anchor)
        return box._replace(top=box.top + min(0.3 * box.height, (lines * 1.15 + 0.5) * scale * self.em))

    def legend(self, box: Box, colours: list[Colour]) -> Box:
        """What is left of the box beside a legend."""
        beside, round_keys, size = self.chance(0.65), self.chance(0.25), self.rng.uniform(0.6, 1.2) * self.em
        room = min(8 * self.em, 0.3 * box.width) if beside else 2 * self.em
        pitch, kind = max(1.1 * size, self.rng.uniform(1.1, 1.8) * self.em), self.rng.choice(["name", "name", "number"])
        colours = colours[: max(1, int(box.height / pitch if beside else box.width / 7 / self.em))]
        for at, colour in enumerate(colours):
            step = at - len(colours) / 2
            x, y = (box.right - room + 4, box.centre[1] + pitch * (step + 0.5))
            x, y = (x, y) if beside else (box.centre[0] + 7 * self.em * step, box.bottom - self.em)
            if round_keys:
                self.canvas.disc((x + size / 2, y), size / 2, colour)
            else:
                self.canvas.polygon(Box(x, y - size / 2, x + size, y + size / 2).corners(), colour, self.edge)
            self.write(kind, (x + size + 4, y), 0, scale=0.85)
        return box._replace(right=box.right - room) if beside else box._replace(bottom=box.bottom - room)

    def maybe_legend(self, box: Box, count: int, share: float) -> Box:
        return self.legend(box, [self.colour(at) for at in range(count)]) if self.chance(share) else box

    def axes(self, box: Box, count: int, lying: bool = False) -> Box:
        """Draws the frame, the grid and the labels for `count` keys, and gives the panel."""
        rng, em, turned = self.rng, self.em, self.chance(0.25) and not lying
        left, below = (
            min((6 if lying else 4) * em, 0.25 * box.width),
            min((5 if turned else 2.2) * em, 0.25 * box.height),
        )
        panel = Box(box.left + left, box.top + 0.6 * em, box.right - rng.choice([1, 1, 3]) * em, box.bottom - below)
        tint = rng.choice(
            [None] * 6 + [mixed(self.paper, self.pen, rng.uniform(0.05, 0.3)), any_colour(rng, 0.8, 0.95)]
        )
        self.canvas.polygon(panel.corners(), tint, rng.choice([None, None, self.pen, self.grid]))
        ticks, ruled, crossed, numbered = rng.randint(3, 9), self.chance(0.65), self.chance(0.2), self.chance(0.85)
        along = [at / ticks for at in range(ticks + 1)]
        keys = [(at + 0.5) / count for at in range(count)][
            :: 1 + int(count * (1.3 if turned or lying else 3) * em / panel.width)
        ]
        for place in keys if lying else along:
            if crossed or (ruled and not lying):
                self.canvas.line([panel.at(0, place), panel.at(1, place)], self.grid)
            if lying or numbered:
                self.write("name" if lying else "number", (panel.left - 4, panel.at(0, place)[1]), 1)
        kind = "name" if turned or (count < 5 and not lying) else "number"
        for place in along if lying else keys:
            if crossed or (ruled and lying):
                self.canvas.line([panel.at(place, 0), panel.at(place, 1)], self.grid)
            x = panel.at(place, 0)[0]
            self.write(kind, (x, panel.bottom + (0.4 if turned else 0.9) * em), 1 if turned else 0.5, turned)
        for place in along if self.chance(0.4) else []:
            x, y = panel.at(place, 0) if lying else panel.at(0, place)
            self.canvas.line([(x, y), (x - 5 * (not lying), y + 5 * lying)], self.pen, self.weight)
        if self.chance(0.3) and not lying:
            self.write("name", (box.left + 0.3 * em, panel.centre[1]), turned=True, scale=1.1)
        if self.chance(0.7):
            self.canvas.line(
                [panel.at(0, 1), panel.at(0, 0), panel.at(1, 0)][rng.randint(0, 1) :], self.pen, self.weight
            )
        return panel

    def caption(self, kind: str, at: tuple[float, float], colour: Colour | None = None) -> None:
        """Text that is written once the marks are in place."""
        self.captions.append((kind, at, colour or self.pen))
