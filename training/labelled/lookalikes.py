"""Innocent charts that resemble a misleader. Each is a change to an honest figure, or nothing if it does not apply."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate
from random import Random
from statistics import median

from training.labelled import figure as figures
from training.labelled.figure import FAIR_SHARE, Figure, change
from training.labelled.scale import Scale, covering, evenly

# A quantity's name, its unit, another unit, and the factor and offset from the first to the second.
CONVERSIONS = [
    ("Temp", "°C", "°F", 1.8, 32),
    ("Precipitation", "mm", "in", 1 / 25.4, 0),
    ("Distance", "mi", "km", 1.609, 0),
]


def dots_off_zero(honest: Figure, rng: Random) -> Figure | None:
    values = honest.table.values
    if honest.kind != "bar" or not honest.is_single or min(values) < 0.4 * max(values):
        return None
    return Figure(honest.table, "dots", figures.around(values, rng))


def floating_bars(honest: Figure, rng: Random) -> Figure | None:
    table = honest.table
    if honest.kind != "bar" or len(table.series) < 2:
        return None
    lows, highs = (tuple(map(pick, *table.series)) for pick in (min, max))
    spread = max(highs) - min(lows)
    if min(lows) < 0.4 * spread or min(high - low for low, high in zip(lows, highs, strict=True)) < 0.04 * spread:
        return None
    scale = covering(min(lows) - 0.15 * spread, max(highs), 6)
    return Figure(replace(table, names=("Low", "High"), series=(lows, highs)), "range-bar", scale)


def log_axis(honest: Figure, rng: Random) -> Figure | None:
    low, high = min(honest.table.values), max(honest.table.values)
    if honest.kind not in ("bar", "line", "scatter") or honest.stacked or not 0 < 15 * low < high:
        return None
    powers = range(math.floor(math.log10(low / 1.3)), math.ceil(math.log10(high)) + 1)
    return replace(honest, scale=evenly([10.0**it for it in powers], log=True), printed="", value_axis=True)


def ranks(honest: Figure, rng: Random) -> Figure | None:
    values = honest.table.series[0]
    if honest.kind != "line" or not honest.is_single or not 4 <= len(values) <= 10:
        return None
    table = honest.table.restated(tuple(1.0 + sum(other > value for other in values) for value in values), "Rank")
    return Figure(table, "line", evenly(list(range(1, len(values) + 1)), (0.05, 0.05)).inverted())


def mirrored_axis(honest: Figure, rng: Random) -> Figure | None:
    return replace(honest, second=honest.scale) if honest.kind in ("line", "area") else None


def converted_axis(honest: Figure, rng: Random) -> Figure | None:
    title, scale = honest.table.value_title, honest.scale
    for name, unit, other, factor, offset in CONVERSIONS:
        if honest.kind == "line" and scale and title.startswith(name) and "(" not in title:
            low, high = (scale.ticks[at] * factor + offset for at in (0, -1))
            ticks = tuple(tick for tick in covering(low, high, 8).ticks if low <= tick <= high)
            second = Scale(ticks, tuple(scale.place((tick - offset) / factor) for tick in ticks))
            table = replace(honest.table, value_title=f"{title} ({unit})")
            return replace(honest, table=table, second=second, second_title=f"{title} ({other})")
    return None


def pareto(honest: Figure, rng: Random) -> Figure | None:
    table = honest.table
    if honest.kind != "bar" or table.key != "category" or not honest.is_single or min(table.values) <= 0:
        return None
    table = table.picked(sorted(range(len(table.keys)), key=lambda at: -table.series[0][at]))
    running = tuple(round(100 * it / sum(table.values), table.decimals) for it in accumulate(table.values))
    both = replace(table, names=(table.value_title, "Cumulative %"), series=(table.series[0], running))
    share = evenly([0, 20, 40, 60, 80, 100], (0, 0.04))
    return Figure(both, "bar", honest.scale, second=share, second_title="Cumulative %", second_series=True)


def ticks_at_true_places(honest: Figure, rng: Random) -> Figure | None:
    scale = honest.scale
    if not scale or not honest.value_axis or len(scale.ticks) < 6:
        return None
    gone = rng.sample(range(1, len(scale.ticks) - 1), 2)
    ticks, places = (tuple(it for at, it in enumerate(row) if at not in gone) for row in (scale.ticks, scale.places))
    return replace(honest, scale=Scale(ticks, places)) if scale.ticks[0] >= 0 else None


def open_end_bins(honest: Figure, rng: Random) -> Figure | None:
    table = honest.table
    if table.key != "bins" or honest.kind == "histogram":
        return None
    first, last = f"<{table.places[1]:g}", rng.choice(["{:g}+", ">{:g}"]).format(table.places[-2])
    return replace(honest, table=replace(table, keys=(first, *table.keys[1:-1], last)))


def rotated_cycle(honest: Figure, rng: Random) -> Figure | None:
    count = len(honest.table.keys)
    if honest.table.key != "cycle" or count not in (7, 12) or honest.table.keys[-1] not in ("Sun", "Dec"):
        return None
    start = rng.randrange(1, count)
    return replace(honest, order=tuple((start + at) % count for at in range(count)))


def ranked_bars(honest: Figure, rng: Random) -> Figure | None:
    table = honest.table
    if honest.kind != "bar" or table.key not in ("year", "cycle") or not honest.is_single:
        return None
    order = sorted(range(len(table.keys)), key=lambda at: -table.series[0][at])
    return replace(honest, kind="horizontal-bar", order=tuple(order))


def sample_sizes(honest: Figure, rng: Random) -> Figure | None:
    table = honest.table
    if honest.kind not in ("bar", "horizontal-bar") or not honest.is_single or len(table.keys) > 8:
        return None
    return replace(honest, printed="count", value_axis=True) if min(table.counts, default=0) > 1 else None


def shadows(honest: Figure, rng: Random) -> Figure | None:
    return replace(honest, effect="shadow") if honest.kind in ("bar", "pie") and honest.is_single else None


def slope_chart(honest: Figure, rng: Random) -> Figure | None:
    if honest.kind != "line" or honest.table.key != "year" or len(honest.table.series) < 3:
        return None
    return figures.line(honest.table.picked([0, len(honest.table.keys) - 1]), rng)


def line_over_bins(honest: Figure, rng: Random) -> Figure | None:
    table = honest.table
    return figures.line(table, rng) if table.key == "bins" and change(table.values) > FAIR_SHARE else None


def bounded_scale(honest: Figure, rng: Random) -> Figure | None:
    table = honest.table
    is_share = re.search(r"\b(rate|share|percent)\b", table.value_title, re.I)
    if honest.kind != "line" or not is_share or not 0 <= min(table.values) <= max(table.values) <= 100:
        return None
    return Figure(replace(table, value_title=f"{table.value_title} (%)"), "line", evenly([0, 20, 40, 60, 80, 100]))


def map_of_categories(honest: Figure, rng: Random) -> Figure | None:
    """Places in four made-up groups, whose names have no order. The table gives each place its group's index."""
    table = honest.table
    if honest.kind != "map":
        return None
    names = rng.choice([["Federal", "Local", "Private", "Mixed"], ["Wheat", "Maize", "Rice", "Barley"]])
    middle = median(table.values)
    groups = [2 * (key[0] > "M") + (value > middle) for key, value in zip(table.keys, table.values, strict=True)]
    table = replace(table.restated(tuple(map(float, groups)), "Group"), title=f"Groups by {table.key_title.lower()}")
    return Figure(table, "map", classes=tuple(names))


LOOKALIKES: list[Callable[[Figure, Random], Figure | None]] = [
    dots_off_zero, floating_bars, log_axis, ranks, mirrored_axis, converted_axis, pareto, ticks_at_true_places,
    open_end_bins, rotated_cycle, ranked_bars, sample_sizes, shadows, slope_chart, line_over_bins, bounded_scale,
    map_of_categories,
]  # fmt: skip
