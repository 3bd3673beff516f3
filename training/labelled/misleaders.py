"""The second step: each misleader, as a change to an honest figure.

Each gives the misleading figure and its honest twin, or nothing if it does not apply or would not be seen.
"""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate, pairwise
from random import Random
from statistics import linear_regression

from training.labelled import figure as figures
from training.labelled.figure import BARS, FAIR_SHARE, MOST_LABELS, SMALL_CHANGE, Figure, change
from training.labelled.prepare import bin_labels
from training.labelled.scale import Scale, covering, evenly, nice_step

Twins = tuple[Figure, Figure] | None
# These quantities grow downward by convention.
DOWNWARD = re.compile(r"depth|pressure|rank|magnitude|wavenumber|shift|ago", re.I)


def truncated(honest: Figure, rng: Random) -> Twins:
    lowest = min(honest.table.series[0] if honest.stacked else honest.heights)
    top = max(honest.heights)
    if honest.kind not in (*BARS, "area") or lowest < 0.3 * top or change(honest.heights) < SMALL_CHANGE:
        return None
    floor = max(0.5 * lowest, lowest - rng.uniform(0.15, 0.7) * (top - lowest))
    scale = covering(floor, top + 0.12 * (top - floor), rng.randint(5, 8))
    return (replace(honest, scale=scale), honest) if scale.floor >= 0.25 * top else None


def inverted(honest: Figure, rng: Random) -> Twins:
    table = honest.table
    if not honest.scale or honest.kind in ("horizontal-bar", "histogram"):
        return None
    if table.is_time and rng.random() < 0.35:
        return replace(honest, order=tuple(reversed(range(len(table.keys))))), honest
    if honest.key_scale and not DOWNWARD.search(table.key_title) and rng.random() < 0.3:
        return replace(honest, key_scale=honest.key_scale.inverted()), honest
    if DOWNWARD.search(table.value_title) or not honest.value_axis or (honest.kind == "bar" and rng.random() < 0.5):
        return None
    return replace(honest, scale=honest.scale.inverted()), honest


def dual(honest: Figure, rng: Random) -> Twins:
    table = honest.table
    if honest.kind not in ("line", "bar") or len(table.series) < 2 or table.key == "category":
        return None
    table = replace(table, names=table.names[:2], series=table.series[:2])
    first, last = map(list, table.series)
    if min(change(first), change(last)) < (FAIR_SHARE if honest.kind == "bar" else SMALL_CHANGE):
        return None
    fit = figures.from_zero if honest.kind == "bar" else figures.around
    twin = Figure(table, honest.kind, fit(table.values, rng))
    left = fit(first, rng)
    right = covering(min(last), max(last), rng.randint(4, 7), (0.04, 0.04))
    apart = max(abs(left.place(tick) - right.place(tick)) for tick in right.ticks)
    if apart < 0.25:
        return None
    return replace(twin, scale=left, second=right, second_title=table.names[1], second_series=True), twin


def uneven_years(honest: Figure, rng: Random) -> Twins:
    """A run of years is left out and the rest close up. The twin has the same years at their true places."""
    count = len(honest.table.keys)
    gap = rng.randint(2, max(2, count // 3))
    start = rng.randint(2, count - gap - 3)
    kept = [at for at in range(count) if not start <= at < start + gap][: MOST_LABELS - 2]
    if kept[-2] < start:
        return None
    table = honest.table.picked(kept)
    years = table.places
    true = Scale(years, tuple(0.04 + 0.92 * (year - years[0]) / (years[-1] - years[0]) for year in years))
    closed = replace(figures.line(table, rng), printed="")
    return closed, replace(closed, key_scale=true)


def uneven_ticks(honest: Figure, rng: Random) -> Twins:
    if not honest.scale or not honest.value_axis or honest.kind == "histogram":
        return None
    if honest.kind == "line" and honest.table.key == "year" and len(honest.table.keys) > 7 and rng.random() < 0.6:
        return uneven_years(honest, rng)
    low, high = honest.scale.ticks[0], max(honest.heights)
    # With labels on the marks this would be misrepresentation too.
    if honest.printed or low < 0 or high - low < 0.5 * (honest.scale.ticks[-1] - low):
        return None
    factor, fine, coarse = rng.choice([3, 4, 5]), rng.randint(3, 4), rng.randint(2, 3)
    step = nice_step(1.03 * (high - low) / (fine + factor * coarse))
    coarse = max(2, math.ceil((1.03 * (high - low) / step - fine) / factor))
    steps = rng.choice([[1] * fine + [factor] * coarse, [factor] * coarse + [1] * fine, [1, 1, factor * coarse, 1, 1]])
    scale = evenly(list(accumulate((step * it for it in steps), initial=low)), (0, 0.02))
    places = [scale.place(value) for value in honest.heights]
    return (replace(honest, scale=scale), honest) if max(places) - min(places) > FAIR_SHARE else None


def uneven_bins(honest: Figure, rng: Random) -> Twins:
    table, count = honest.table, len(honest.table.keys)
    if table.key != "bins":
        return None
    width = rng.choice([3, 4]) if honest.kind == "histogram" and count > 6 else 3 if count > 5 else 2
    # A wide bin at either end could pass for an open one.
    start = rng.randint(1, count - width - 1)
    cuts = [at for at in range(count + 1) if not start < at < start + width]
    edges, joint = tuple(table.places[at] for at in cuts), re.sub(r"[\d.]", "", table.keys[0])
    merged = tuple(round(sum(table.series[0][a:b]), table.decimals) for a, b in pairwise(cuts))
    table = replace(table, keys=bin_labels(edges, joint), series=(merged,), places=edges)
    on_axis = honest.key_scale and Scale(edges, tuple(honest.key_scale.place(edge) for edge in edges))
    scale = honest.scale and figures.from_zero(table.values, rng)
    return replace(honest, table=table, scale=scale, key_scale=on_axis), honest


def shuffled(honest: Figure, rng: Random) -> Twins:
    table, count = honest.table, len(honest.table.keys)
    if honest.kind not in ("bar", "line", "area") or table.key == "category" or not 4 <= count <= MOST_LABELS:
        return None
    ranked = sorted(range(count), key=lambda at: -table.series[0][at])
    order = ranked if rng.random() < 0.4 else rng.sample(range(count), count)
    falls = sum(after < before for before, after in pairwise([*order, order[0]]))
    # With one fall it is a rotation of the natural order, and with one rise a rotation of its reverse.
    return (replace(honest, order=tuple(order)), honest) if 1 < falls < count - 1 else None


def misrepresented(honest: Figure, rng: Random) -> Twins:
    values = honest.table.series[0]
    if honest.kind not in ("bar", "horizontal-bar", "pie") or not honest.is_single:
        return None
    if min(values) <= 0 or len(values) > 10:
        return None
    twin, drawn = replace(honest, printed=honest.printed or "value"), list(values)
    for at in rng.sample(range(len(values)), rng.choice([1, 1, 2])):
        shift = rng.uniform(0.2, 0.45) * max(values)
        drawn[at] += shift if values[at] + shift <= max(values) or honest.kind == "pie" else -shift
    if honest.kind == "pie":
        drawn[at] += 0.12 * sum(values)
        error = max(abs(size / sum(drawn) - value / sum(values)) for size, value in zip(drawn, values, strict=True))
    else:
        # What a moved baseline would explain is truncation.
        slope, offset = linear_regression(values, drawn)
        error = max(abs(slope * value + offset - size) for size, value in zip(drawn, values, strict=True)) / max(drawn)
    return (replace(twin, drawn=tuple(drawn)), twin) if error > 0.07 and min(drawn) > 0.03 * max(drawn) else None


def with_depth(honest: Figure, rng: Random) -> Twins:
    solid = honest.kind in ("bar", "horizontal-bar", "pie") or (honest.kind == "area" and honest.is_single)
    if not solid or min(honest.table.values) < 0 or len(honest.table.values) > 18:
        return None
    return replace(honest, effect="depth"), honest


def misused_pie(honest: Figure, rng: Random) -> Twins:
    """Slices that are years, or that each state a percentage of something else than their sum."""
    table = honest.table
    if not figures.sliceable(table):
        return None
    if table.is_time and rng.random() < 0.6:
        return Figure(table, "pie", printed="value"), honest
    if table.key != "category" or rng.random() < 0.4:
        return None
    whole = rng.choice([max(table.values) / rng.uniform(0.6, 0.9), sum(table.values) / rng.uniform(0.6, 0.85)])
    percentages = tuple(float(round(100 * value / whole)) for value in table.values)
    if abs(sum(percentages) - 100) < 12:
        return None
    table = table.restated(percentages, "Share (%)")
    return Figure(table, "pie", printed="percent"), figures.bars(table, rng)


def misused_line(honest: Figure, rng: Random) -> Twins:
    table = honest.table
    if table.key != "category" or honest.kind not in BARS or len(table.keys) < 4 or change(table.values) < FAIR_SHARE:
        return None
    return figures.line(table, rng), honest


def ill_ranged(honest: Figure, rng: Random) -> Twins:
    values = honest.table.values
    low, high = min(values), max(values)
    if honest.kind != "line" or low <= 0:
        return None
    if change(values) < 0.025:
        step = nice_step((high - low) / 7)
        ticks = tuple(round(step * it, 10) for it in range(math.ceil(low / step), math.floor(high / step) + 1))
        tight = Scale(ticks, tuple(0.05 + 0.9 * (tick - low) / (high - low) for tick in ticks))
        return (replace(honest, scale=tight, printed=""), honest) if len(ticks) > 2 else None
    if not figures.has_trend(honest.table):
        return None
    scale = covering(0, max(1.2 * high, (high - low) / rng.uniform(0.04, 0.07)), rng.randint(5, 8))
    # An axis that ends at 1 or 100 may be a bounded scale.
    return (replace(honest, scale=scale, printed=""), honest) if scale.ticks[-1] not in (1, 100) else None


def discretized(honest: Figure, rng: Random) -> Twins:
    if honest.kind not in ("map", "heatmap"):
        return None
    values = honest.table.values
    steps = covering(min(values), max(values), rng.randint(4, 6)).ticks
    return (replace(honest, steps=steps), honest) if len(steps) > 3 and steps[0] >= 0 else None


def unevenly_discretized(honest: Figure, rng: Random) -> Twins:
    values = honest.table.values
    if honest.kind != "map" or min(values) < 0:
        return None
    ticks = covering(min(values), max(values), 16).ticks
    steps = (*(ticks[at] for at in rng.choice([(0, 1, 2, 5), (0, 1, 3, 6), (0, 2, 3, 6)])), ticks[-1])
    return (replace(honest, steps=steps), honest) if rng.random() < 0.5 else None


# The labels are Misviz's. A stepped legend with uneven steps is two misleaders at once.
MISLEADERS: list[tuple[list[str], Callable[[Figure, Random], Twins]]] = [
    (["truncated axis"], truncated),
    (["inverted axis"], inverted),
    (["dual axis"], dual),
    (["inconsistent tick intervals"], uneven_ticks),
    (["inconsistent binning size"], uneven_bins),
    (["inappropriate item order"], shuffled),
    (["misrepresentation"], misrepresented),
    (["3d"], with_depth),
    (["inappropriate use of pie chart"], misused_pie),
    (["inappropriate use of line chart"], misused_line),
    (["inappropriate axis range"], ill_ranged),
    (["discretized continuous variable"], discretized),
    (["discretized continuous variable", "inconsistent binning size"], unevenly_discretized),
]
