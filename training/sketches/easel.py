"""A canvas with the colours and the lettering of one figure."""

import colorsys
import math
from random import Random

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_rgb

from training import fonts, palettes, wording
from training.pages import Kind, Plot, Role
from training.sketches import glyphs
from training.sketches.canvas import Box, Canvas, Colour, lit, mixed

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
    """`marks` is the canvas, or a layer above it if they are to get shadows and gloss as a whole.

    `look` makes the choices that all panels of one figure share, and `rng` all others.
    """

    def __init__(self, canvas: Canvas, paper: Colour, em: float, rng: Random) -> None:
        self.canvas, self.marks, self.paper, self.em, self.rng = canvas, canvas, paper, em, rng
        self.look, self.seed = Random(), rng.random()
        self.dark = sum(paper) < 350
        self.pen = mixed(WHITE if self.dark else BLACK, paper, rng.choice([0, 0, 0.25, rng.uniform(0, 0.55)]))
        self.grid = mixed(self.pen, paper, rng.choice([rng.uniform(0.1, 0.7), 0.7, 0.8, 0.85, 0.9, 0.93]))
        self.edge = rng.choice([None, None, None, None, None, BLACK, BLACK, self.pen, WHITE, paper])
        self.edge_shade = rng.choice([0] * 8 + [0.6, 1.5])
        self.corner = rng.uniform(3, 16)
        self.weight = rng.choice([1, 1, 1, 1, 1, 2, 2, 3]) if em > 11 else 1
        self.font = fonts.pick_face(rng).path
        self.heading_font = rng.choice([self.font, fonts.pick_face(rng).path])
        colours = [it for it in palette(rng) if sum(abs(a - b) for a, b in zip(it, paper, strict=True)) > 110]
        if rng.random() < 0.14:
            colours = [mixed(self.pen, paper, it) for it in rng.sample([0, 0, 0.2, 0.35, 0.5, 0.7, 0.82], 5)]
        elif rng.random() < 0.08:
            colours = [mixed(it, paper, rng.uniform(0.5, 0.8)) for it in colours]
        self.colours = colours or [self.pen]
        self.captions: list[tuple[str, tuple[float, float], Colour, Role, float, float]] = []
        self.start_panel()

    def start_panel(self) -> None:
        self.look.seed(self.seed)

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def styled(self, share: float) -> bool:
        """A chance that falls the same way in each panel."""
        return self.look.random() < share

    def noise(self) -> np.random.Generator:
        return np.random.default_rng(self.rng.getrandbits(32))

    def colour(self, index: int) -> Colour:
        return lit(self.colours[index % len(self.colours)], (1, 1.35, 0.7)[index // len(self.colours) % 3])

    def outline(self, fill: Colour) -> Colour | None:
        return lit(fill, self.edge_shade) if self.edge_shade else self.edge

    def width(self, text: str) -> float:
        return glyphs.line(text, self.font).shape[1] * self.em / glyphs.EM

    def write(
        self,
        text: str,
        at: tuple[float, float],
        role: Role = Role.OTHER,
        anchor: float = 0.5,
        turn: float = 0,
        scale: float = 1,
        colour: Colour | None = None,
    ) -> None:
        font = self.heading_font if role == Role.TITLE else self.font
        if text := "".join(filter(fonts.coverage(font).__contains__, text)).strip():
            self.canvas.text(text, font, at, self.em * scale, colour or self.pen, role, anchor, turn)

    def caption(
        self,
        text: str,
        at: tuple[float, float],
        role: Role = Role.VALUE,
        colour: Colour | None = None,
        anchor: float = 0.5,
        turn: float = 0,
    ) -> None:
        """Text that is written once the marks are in place."""
        self.captions.append((text, at, colour or self.pen, role, anchor, turn))

    def words(self, width: float, scale: float = 1) -> str:
        """A sentence of about that width."""
        return wording.sentence(self.rng, width / (0.53 * self.em * scale))

    def plot(self, box: Box, kind: Kind, depth: bool = False, stepped: bool = False) -> Plot:
        self.canvas.plots.append(Plot(box, kind, depth, stepped))
        return self.canvas.plots[-1]

    def marker(self, at: tuple[float, float], radius: float, corners: int, colour: Colour, hollow: bool) -> None:
        """A disc if it has no corners."""
        if not corners:
            return self.marks.disc(at, radius, colour, self.weight if hollow else -1)
        turns = ((index + 0.5) * math.tau / corners for index in range(corners))
        outline = [(at[0] + radius * math.sin(it), at[1] + radius * math.cos(it)) for it in turns]
        self.marks.polygon(outline, None if hollow else colour, colour)

    def values(self, count: int) -> list[float]:
        """Between 0 and 1."""
        low = self.rng.choice([0.05, 0.12, 0.12, 0.4, 0.75])
        values = [self.rng.uniform(low, 0.97) for _ in range(count)]
        way = self.rng.randrange(7)
        if way < 2:
            return sorted(values, reverse=way == 0)
        if way == 3 and self.chance(0.4):
            return [0.95 if at == count // 3 else 0.1 * it for at, it in enumerate(values)]
        return sorted((0.01 + it**3 * 0.98 for it in values), reverse=self.chance(0.7)) if way == 2 else values

    def titled(self, box: Box) -> Box:
        """What is left of the box between a title and a footnote, where those are written."""
        rng, anchor = self.rng, self.rng.choice([0, 0.5])
        scales = rng.choice([[], [], [1.2], [1.2], [rng.uniform(1, 2)], [1.5, 1], [1.4, 1.4, 1, 1]])
        for scale in scales if box.height > (10 + 3 * sum(scales)) * self.em else []:
            at = (box.left + anchor * box.width + 6, box.top + 0.9 * scale * self.em)
            self.write(self.words(box.width * rng.uniform(0.2, 0.9), scale), at, Role.TITLE, anchor, scale=scale)
            box = box.inset(0, 1.45 * scale * self.em, 0, 0)
        for _ in range(rng.choice([0] * 7 + [1, 2, 4]) if box.height > 20 * self.em else 0):
            at = (box.left + 6, box.bottom - 0.8 * self.em)
            self.write(self.words(box.width * rng.uniform(0.2, 0.9), 0.85), at, anchor=0, scale=0.85)
            box = box.inset(0, 0, 0, 1.4 * self.em)
        return box
