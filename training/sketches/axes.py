"""The axes of a panel: their labels, and the frame, ticks and gridlines of many tools and house styles."""

import math
from dataclasses import dataclass

import numpy as np

from training import wording
from training.pages import Role
from training.sketches.canvas import Box, Colour, mixed
from training.sketches.easel import WHITE, Easel, any_colour

SPINES = {"box": 32, "corner": 20, "bottom": 14, "left": 4, "apart": 4, "none": 26}


@dataclass
class Ticks:
    """`places` run from 0 to 1. A banded axis has room for `bands` marks, of which not all need have a label."""

    labels: list[str]
    places: list[float]
    title: str
    bands: int = 0
    turn: float = 0
    logarithmic: bool = False


def ticks(easel: Easel, room: float, across: float, horizontal: bool, banded: bool) -> Ticks:
    """For an axis of the length `room`, in a panel that is `across` wide the other way."""
    rng, em = easel.rng, easel.em
    writers = [wording.numbers, wording.powers, wording.times, wording.bins, wording.terse, wording.names]
    weights = [1, 0, 4 if horizontal else 1.5, 1, 2, 7] if banded else [10, 1.3, 5 if horizontal else 0.1, 0, 2, 0]
    writer = rng.choices(writers, weights)[0]
    count = rng.choice([2, 3, 4, 5, 6, rng.randint(5, 12), rng.randint(7, 16), rng.randint(12, 50)])
    count = min(count if banded else rng.choice([3, 4, 5, 5, 6, 6, 7, 8, 9, 11, 14]), max(2, int(room / 5)))
    labels = [it[: max(5, int(0.7 * across / em))] for it in writer(rng, count)]
    widest = max(map(easel.width, labels)) + 0.4 * em
    turn = 0.0
    if horizontal and easel.chance(0.65 if widest * count > room else 0.04):
        turn = rng.choice([90, 90, 90, 45, 45, 45, 30, 60, -45, -90])
        labels = [it[: max(5, int(0.5 * across / em))] for it in labels]
    elif not horizontal and not banded and easel.chance(0.08):
        turn = 90
    pitch = widest if (turn == 0) == horizontal else 1.1 * em / (abs(math.sin(math.radians(turn))) or 1)
    if banded:
        places = [(at + 0.5) / count for at in range(count)]
    else:
        first, last = rng.choice([0, 0, 0.045, rng.random() / count]), 1 - rng.choice([0, 0.045, rng.random() / count])
        places = np.linspace(first, last, count).tolist()
    stride = min(math.ceil(pitch * count / room), count - 1)
    title = wording.title(rng)[: int(room / em * 1.6)] if easel.chance(0.3 if banded else 0.65) else ""
    return Ticks(labels[::stride], places[::stride], title, count * banded, turn, writer is wording.powers)


class Axes:
    """One style of drawing them."""

    def __init__(self, easel: Easel) -> None:
        rng, em, self.easel = easel.rng, easel.em, easel
        self.spines = rng.choices(list(SPINES), list(SPINES.values()))[0]
        tint = mixed(easel.paper, easel.pen, rng.uniform(0.04, 0.14))
        self.tint: Colour | None = rng.choice([None] * 12 + [tint] * 3 + [any_colour(rng, 0.88, 0.97), WHITE])
        self.tint = tint if easel.dark and self.tint else self.tint
        self.grid = easel.paper if self.tint == tint and easel.chance(0.8) else easel.grid
        self.spines = "none" if self.grid == easel.paper and easel.chance(0.8) else self.spines
        ruled = 0.95 if self.spines in ("none", "bottom", "left") else 0.4
        self.value_grid, self.minor_grid = easel.chance(ruled), easel.chance(0.2)
        self.key_grid = self.value_grid and easel.chance(0.55)
        self.dashes, self.striped = rng.choice([0, 0, 0, 0, 4, 8]), easel.chance(0.04)
        self.pen = rng.choice([easel.pen, easel.pen, easel.grid, mixed(easel.pen, easel.paper, 0.5)])
        self.tick = rng.choice([0, 1, 1, 0 if self.spines == "none" else -1]) * rng.uniform(0.2, 0.6) * em
        self.minor_ticks, self.mirrored = easel.chance(0.2), self.tick < 0 and self.spines == "box"
        self.pad = max(self.tick, 0) + rng.choice([rng.uniform(0.2, 0.5), rng.uniform(0.2, 1.3)]) * em
        self.title_gap, self.title_scale = rng.uniform(0.8, 1.8) * em, rng.uniform(0.95, 1.35)
        self.title_place = rng.choice([0.5] * 12 + [0.85])
        # Newspapers set the labels of values on their gridlines.
        self.lifted = self.spines in ("none", "bottom") and self.value_grid and easel.chance(0.1)

    def reach(self, axis: Ticks, horizontal: bool) -> float:
        """How far its labels stand out from the plot."""
        if not axis.labels:
            return 0
        turn = math.radians(axis.turn if horizontal else 90 - axis.turn)
        widest = max(map(self.easel.width, axis.labels))
        return self.pad + widest * abs(math.sin(turn)) + self.easel.em * abs(math.cos(turn))

    def margin(self, axis: Ticks, horizontal: bool) -> float:
        """The same with its title."""
        return self.reach(axis, horizontal) + bool(axis.title) * (self.title_gap + 0.6 * self.easel.em) + 3

    def ground(self, frame: Box, x: Ticks, y: Ticks) -> None:
        """What lies behind the marks."""
        canvas = self.easel.canvas
        canvas.rectangle(frame, self.tint)
        for band in range(1, x.bands, 2) if self.striped else []:
            stripe = frame.part(band / x.bands, 0, (band + 1) / x.bands, 1)
            canvas.rectangle(stripe, mixed(self.easel.paper, self.easel.pen, 0.04))
        for axis, way, of_values in [(y, 1, not y.bands), (x, -1, bool(y.bands))]:
            if self.value_grid if of_values else self.key_grid:
                for place in self.with_minor(axis, 2 if self.minor_grid else 1):
                    ends = [frame.at(*(end, place)[::way]) for end in (0, 1)]
                    canvas.dashes(ends, self.grid, 1, self.dashes)

    def with_minor(self, axis: Ticks, parts: int) -> list[float]:
        if parts == 1 or axis.bands or len(axis.places) < 2:
            return axis.places
        shares = np.log10(np.arange(1, 10)) if axis.logarithmic else np.arange(parts) / parts
        places = np.add.outer(axis.places, shares * (axis.places[1] - axis.places[0])).ravel()
        return places[places <= 1].tolist()

    def outline(self, frame: Box, x: Ticks, y: Ticks) -> None:
        easel, (origin, right, corner, top) = self.easel, frame.corners()
        apart = [
            [frame.at(*(it.places[end], 0)[::way]) for end in (0, -1)] for it, way in [(x, 1), (y, -1)] if it.places
        ]
        traces = {
            "box": [[origin, right, corner, top, origin]], "corner": [[top, origin, right]], "apart": apart,
            "bottom": [[origin, top if y.bands else right]], "left": [[origin, top]], "none": [],
        }  # fmt: skip
        for trace in traces[self.spines]:
            easel.canvas.line(trace, self.pen, easel.weight)
        for axis, side in [(x, Role.TOP_TICK), (y, Role.RIGHT_TICK)] if self.mirrored else []:
            self.tick_marks(frame, axis, side)

    def edge(self, frame: Box, side: Role, place: float, out: float) -> tuple[float, float]:
        """The point that lies `out` beyond one side of the frame."""
        x, y = frame.at(place, place)
        return {
            Role.BOTTOM_TICK: (x, frame.bottom + out), Role.TOP_TICK: (x, frame.top - out),
            Role.LEFT_TICK: (frame.left - out, y), Role.RIGHT_TICK: (frame.right + out, y),
        }[side]  # fmt: skip

    def tick_marks(self, frame: Box, axis: Ticks, side: Role) -> None:
        for place in self.with_minor(axis, 5 if self.minor_ticks or axis.logarithmic else 1) if self.tick else []:
            length = self.tick * (1 if place in axis.places else 0.55)
            self.easel.canvas.line([self.edge(frame, side, place, out) for out in (0, length)], self.pen)

    def label(self, frame: Box, axis: Ticks, side: Role, titled: bool = True, colour: Colour | None = None) -> None:
        easel, horizontal = self.easel, side in (Role.BOTTOM_TICK, Role.TOP_TICK)
        self.tick_marks(frame, axis, side)
        if (axis.turn == 0) == horizontal:
            anchor, out = 0.5, self.pad + 0.45 * easel.em
        else:
            anchor, out = float(side == Role.LEFT_TICK or horizontal and (axis.turn > 0) == (side != Role.TOP_TICK)), 0
            out = self.pad + 0.3 * easel.em * (0 < abs(axis.turn) < 90)
        lifted = self.lifted and not horizontal and not axis.bands and not axis.turn
        if side == Role.LEFT_TICK and axis.bands and easel.styled(0.08):
            anchor, out = 0, self.reach(axis, False)
        for label, place in zip(axis.labels, axis.places, strict=True):
            x, y = self.edge(frame, side, place, 0 if lifted else out)
            at = x, y - 0.65 * easel.em * lifted
            easel.write(label, at, side, 1 - anchor if lifted else anchor, axis.turn, colour=colour)
        if titled:
            at = self.edge(frame, side, self.title_place, self.reach(axis, horizontal) + self.title_gap - easel.em / 3)
            easel.write(axis.title, at, Role.AXIS_TITLE, 0.5, 0 if horizontal else 90, self.title_scale, colour)
