"""A chart of a table, in the data's own terms, and the honest one that each table gets."""

import math
from dataclasses import dataclass, replace
from random import Random
from statistics import correlation

from training.labelled.scale import Scale, covering
from training.labelled.table import Row, Table

BARS = ("bar", "horizontal-bar", "histogram")
# Well clear of where `axis-range` starts: a change of under 3% that fills the axis, or a trend in under a tenth of it.
SMALL_CHANGE, FAIR_SHARE = 0.06, 0.2
# A thinner slice has no room for its label.
THINNEST_SLICE = 0.045
# No more labels than this fit along an axis.
MOST_LABELS = 12


@dataclass(frozen=True)
class Figure:
    """`kind` is one of `BARS`, or line, area, dots, range-bar, scatter, pie, map or heatmap."""

    table: Table
    kind: str
    scale: Scale | None = None
    # Numbers and years stand on a scale; other keys stand at equal distances, in `order` if that is given.
    key_scale: Scale | None = None
    order: tuple[int, ...] = ()
    # A second value axis. If `second_series`, the last series is a line that is measured on it.
    second: Scale | None = None
    second_title: str = ""
    second_series: bool = False
    stacked: bool = False
    value_axis: bool = True
    # What is printed at each mark: nothing, value, percent or count.
    printed: str = ""
    # The sizes that the first series is drawn at, if not its own.
    drawn: Row = ()
    # Nothing, depth or shadow.
    effect: str = ""
    # The edges of the colour steps, or else a name for each place's colour. With neither, colour is continuous.
    steps: Row = ()
    classes: tuple[str, ...] = ()

    @property
    def heights(self) -> list[float]:
        """The values that the ends of the marks reach."""
        return [sum(stack) for stack in zip(*self.table.series, strict=True)] if self.stacked else self.table.values

    @property
    def is_single(self) -> bool:
        return len(self.table.series) == 1


def change(values: list[float]) -> float:
    """The range of the values, as a share of the largest."""
    return (max(values) - min(values)) / max(map(abs, values))


def has_trend(table: Table) -> bool:
    return table.is_time and all(abs(correlation(range(len(row)), row)) > 0.85 for row in table.series)


def from_zero(values: list[float], rng: Random) -> Scale:
    """With room for a label at the end of the longest mark."""
    return covering(1.12 * min(0, *values), 1.1 * max(0, *values), rng.randint(4, 8), (0, rng.choice([0, 0.04])))


def around(values: list[float], rng: Random) -> Scale:
    """For marks that show a value by their place. A slight change gets about a quarter of the axis."""
    low, high = min(values), max(values)
    if change(values) < SMALL_CHANGE:
        return covering(low - 1.1 * (high - low), high + 1.1 * (high - low), 8)
    if low >= 0 and change(values) > 2 * FAIR_SHARE and rng.random() < 0.4:
        return from_zero(values, rng)
    margin = rng.choice([0, 0, 0.04])
    room = 0.05 * (high - low)
    return covering(max(0, low - room) if low >= 0 else low - room, high + room, rng.randint(5, 8), (margin, margin))


def bars(table: Table, rng: Random, lying: bool = False) -> Figure:
    many, positive = len(table.series) > 1, min(table.values) > 0
    stacked = many and positive and (len(table.values) > 24 or rng.random() < (0.6 if table.additive else 0.2))
    figure = Figure(table, "horizontal-bar" if lying else "bar", stacked=stacked)
    roomy = len(table.values) <= 10 and not stacked
    printed = "value" if roomy and rng.random() < 0.55 else ""
    bare = bool(printed) and positive and not many and len(table.keys) > 3 and rng.random() < 0.35
    return replace(figure, scale=from_zero(figure.heights, rng), printed=printed, value_axis=not bare)


def line(table: Table, rng: Random) -> Figure:
    printed = "value" if len(table.series) == 1 and len(table.keys) <= 8 and rng.random() < 0.2 else ""
    return Figure(table, "line", around(table.values, rng), printed=printed)


def area(table: Table, rng: Random) -> Figure:
    figure = Figure(table, "area", stacked=len(table.series) > 1)
    return replace(figure, scale=from_zero(figure.heights, rng))


def shares(values: Row, decimals: int) -> Row:
    return tuple(round(100 * value / sum(values), decimals) for value in values)


def sliceable(table: Table) -> bool:
    values = table.values
    return len(table.series) == 1 and len(values) <= 8 and min(values) > max(0, THINNEST_SLICE * sum(values))


def pie(table: Table, rng: Random) -> Figure:
    if rng.random() < 0.25:
        return Figure(table, "pie", printed="value")
    decimals = rng.choice([0, 0, 1])
    return Figure(table.restated(shares(table.series[0], decimals), "Share (%)", decimals), "pie", printed="percent")


def honest(table: Table, rng: Random) -> Figure:
    """A kind of chart that suits the table, drawn by lot, with nothing misleading about it."""
    values, count = table.values, len(table.keys)
    if table.key == "place":
        return Figure(table, "map")
    if table.key == "number":
        return Figure(table, "scatter", around(values, rng), around(list(table.places), rng))
    if table.key == "bins":
        if sliceable(table) and rng.random() < 0.4:
            return pie(table, rng)
        if rng.random() < 0.6:
            return bars(table, rng)
        edges = Scale(table.places, tuple(0.04 + 0.92 * at / count for at in range(count + 1)))
        return Figure(table, "histogram", from_zero(values, rng), edges)
    if len(table.series) > 2 and count <= MOST_LABELS and rng.random() < 0.4:
        return Figure(table, "heatmap")
    if table.key == "category":
        if sliceable(table) and rng.random() < (0.6 if table.additive else 0.25):
            return pie(table, rng)
        return bars(table, rng, lying=rng.random() < 0.4)
    lengths_show = change(values) > FAIR_SHARE and not math.isclose(max(values), 0)
    if lengths_show and count <= MOST_LABELS and rng.random() < 0.5:
        figure = bars(table, rng, lying=rng.random() < 0.15)
    elif lengths_show and min(values) > 0 and rng.random() < 0.4:
        figure = area(table, rng)
    else:
        return line(table, rng)
    return figure if change(figure.heights) > FAIR_SHARE else line(table, rng)
