"""The first step: from a column of numbers and a natural key to a prepared table."""

import math
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random
from statistics import fmean

from training import atlas
from training.labelled.scale import nice_step
from training.labelled.sources import MONTHS, WEEKDAYS, Source
from training.labelled.table import Table, rounded

# Longer names do not fit beside a chart.
LONGEST_NAME = 16
ADDITIVE = re.compile(r"pop|count|total|generation|sales|revenue|cost|amount|number|units|hurricanes", re.I)
# Fewer coloured places than this leave a map nearly blank.
FEWEST_PLACES = 25


@dataclass
class Key:
    """Each record's rank in the key's order and its label, or `None`."""

    kind: str
    title: str
    cells: list[tuple[int, str] | None]
    year: int | None = None


def ordered_keys(source: Source, rng: Random) -> list[Key]:
    keys = [
        Key("year", title, [(it, str(it)) if it else None for it in cells]) for title, cells in source.years.items()
    ]
    for title, names in source.cycles.items():
        cycle = MONTHS if set(names) & set(MONTHS) else WEEKDAYS
        keys.append(Key("cycle", title, [(cycle.index(it), it) if it else None for it in names]))
    month, quarter = rng.choice(["{m} {y}", "{y}-{n:02}"]), rng.choice(["Q{q} {y}", "{y} Q{q}"])
    for days in source.dates.values():
        months = [None if it is None else 12 * it.year + it.month - 1 for it in days]
        for kind, title, form, length in [
            ("year", "Year", "{y}", 12),
            ("period", "Month", month, 1),
            ("period", "Quarter", quarter, 3),
            ("cycle", "Month", "{m}", 1),
        ]:
            known = {
                it: (
                    it % 12 if kind == "cycle" else it // length,
                    form.format(y=it // 12, m=MONTHS[it % 12], n=it % 12 + 1, q=it % 12 // 3 + 1),
                )
                for it in set(months)
                if it
            }
            keys.append(Key(kind, title, [known[it] if it else None for it in months]))
        if len({it.day for it in days if it}) > 7:
            keys.append(Key("cycle", "Day", [(it.weekday(), WEEKDAYS[it.weekday()]) if it else None for it in days]))
    return keys


def named_key(kind: str, title: str, source: Source, usable: Callable[[str], bool], rng: Random) -> Key:
    """Where the records have years, only those of one year."""
    years = next(iter(source.years.values()), [None] * source.rows)
    year, cells = rng.choice(years), zip(source.categories[title], years, strict=True)
    return Key(kind, title, [(0, name) if name and own == year and usable(name) else None for name, own in cells], year)


def short(name: str) -> bool:
    return len(name) <= LONGEST_NAME and name.isascii()


def groups(source: Source, rng: Random, most: int, apart_from: str = "") -> dict[str, list[int]]:
    """The records of up to `most` values of some category, or all records under no name."""
    columns = [names for title, names in source.categories.items() if title != apart_from]
    if not columns or not most:
        return {"": list(range(source.rows))}
    records = defaultdict(list)
    for at, name in enumerate(rng.choice(columns)):
        if name and short(name):
            records[name].append(at)
    common = sorted(records, key=lambda name: -len(records[name]))
    common = [name for name in common if 4 * len(records[name]) >= len(records[common[0]])]
    return {name: records[name] for name in rng.sample(common, min(most, len(common)))}


def aggregated(source: Source, column: str, key: Key, rng: Random) -> Table | None:
    """One value for each key and series: the mean of its records, or their sum if the quantity adds up."""
    most = rng.choice([0, 1] if key.kind == "place" else [0, 1, 1, 2, 2, 2, 3, 3, 4])
    cells: dict[str, dict[tuple[int, str], list[float]]] = {}
    for name, records in groups(source, rng, most, key.title).items():
        cells[name] = defaultdict(list)
        for at in records:
            if (cell := key.cells[at]) and not math.isnan(source.numbers[column][at]):
                cells[name][cell].append(source.numbers[column][at])
    shared = sorted(set.intersection(*map(set, cells.values()))) if cells else []
    if len(shared) < 3:
        return None
    if key.kind == "category":
        shared = rng.sample(shared, min(len(shared), rng.randint(3, 8)))
    elif key.kind in ("year", "period"):
        count = rng.choice([rng.randint(4, 8), rng.randint(5, 12), rng.randint(8, 26 if key.kind == "year" else 12)])
        stride = rng.choice([1, 1, 1, 2, 5]) if key.kind == "year" and len(shared) > 5 * count else 1
        shared = shared[rng.randint(0, max(0, len(shared) - count * stride)) :: stride][:count]
    steps = {after[0] - before[0] for before, after in pairwise(shared)}
    if len(steps) > 1 or (key.kind == "cycle" and steps != {1}):
        return None
    counts = tuple(len(next(iter(cells.values()))[cell]) for cell in shared)
    additive = bool(ADDITIVE.search(column))
    combine: Callable[[list[float]], float] = sum if additive and len(set(counts)) == 1 else fmean
    only = next(iter(cells)) if len(cells) == 1 else ""
    return Table(
        key.kind,
        key.title,
        tuple(label for _, label in shared),
        tuple(cells),
        tuple(tuple(combine(found[cell]) for cell in shared) for found in cells.values()),
        column,
        ", ".join(str(part) for part in (f"{column} by {key.title.lower()}", only, key.year) if part),
        additive=additive,
        places=tuple(rank for rank, _ in shared) if key.kind == "year" else (),
        counts=counts,
    )


def over_time(source: Source, column: str, rng: Random) -> Table | None:
    keys = ordered_keys(source, rng)
    weights = [3 if key.kind == "year" else 1 for key in keys]
    return aggregated(source, column, rng.choices(keys, weights)[0], rng) if keys else None


def by_category(source: Source, column: str, rng: Random) -> Table | None:
    if not source.categories:
        return None
    title = rng.choice(list(source.categories))
    return aggregated(source, column, named_key("category", title, source, short, rng), rng)


def by_place(source: Source, column: str, rng: Random) -> Table | None:
    for level in ("states", "countries") if atlas.installed() else ():
        known = {name for name, _ in atlas.regions(level)}
        for title, names in source.categories.items():
            if len(known & set(names)) >= FEWEST_PLACES:
                table = aggregated(source, column, named_key("place", title, source, known.__contains__, rng), rng)
                return table if table and len(table.keys) >= FEWEST_PLACES else None
    return None


def bin_labels(edges: tuple[float, ...], joint: str) -> tuple[str, ...]:
    return tuple(f"{low:g}{joint}{high:g}" for low, high in pairwise(edges))


def binned(source: Source, column: str, rng: Random) -> Table | None:
    """Counts in even bins, without the outliers that would leave most bins empty."""
    name, records = next(iter(groups(source, rng, rng.choice([0, 1])).items()), ("", []))
    values = sorted(value for at in records if (value := source.numbers[column][at]) >= 0)
    if len(set(values)) < 20:
        return None
    low, high = values[len(values) // 50], values[-1 - len(values) // 50]
    step = nice_step((high - low) / rng.randint(5, 10)) if high > low else 0
    if not 0.1 <= step <= 2000:
        return None
    edges = tuple(round(step * it, 6) for it in range(int(low / step), int(high / step) + 2))
    bins = [bisect_right(edges, value) - 1 for value in values]
    counts = tuple(float(bins.count(at)) for at in range(len(edges) - 1))
    if len(counts) < 5 or min(counts) < max(1, 0.02 * max(counts)) or edges[-1] >= 1e5:
        return None
    keys, title = bin_labels(edges, rng.choice(["-", "–", "–", " to "])), f"{column}, {name}" if name else column
    return Table("bins", column, keys, ("",), (counts,), rng.choice(["Count", "Frequency"]), title, 0, True, edges)


def paired(source: Source, column: str, rng: Random) -> Table | None:
    """A sample of records against another column, none so near to another that it would hide it."""
    others = [title for title, cells in source.numbers.items() if title != column and len(set(cells)) > 15]
    if not others:
        return None
    other, named = rng.choice(others), groups(source, rng, rng.choice([0, 0, 2, 3]))
    xs, ys = source.numbers[other], source.numbers[column]
    points = [
        (float(f"{xs[at]:.4g}"), ys[at], name)
        for name, records in named.items()
        for at in rng.sample(records, min(len(records), rng.randint(14, 30) // len(named)))
        if not math.isnan(xs[at] + ys[at]) and (xs[at] == 0 or 1e-3 < abs(xs[at]) < 1e6)
    ]
    if len(points) < 10:
        return None
    wide, high = (max(it) - min(it) for it in ([x for x, _, _ in points], [y for _, y, _ in points]))
    kept: list[tuple[float, float, str]] = []
    for x, y, name in sorted(points):
        if all(x != a and (abs(x - a) > 0.04 * wide or abs(y - b) > 0.06 * high) for a, b, _ in kept):
            kept.append((x, y, name))
    names = tuple(name for name in named if any(it[2] == name for it in kept))
    series = tuple(tuple(y if own == name else math.nan for _, y, own in kept) for name in names)
    places, title = tuple(x for x, _, _ in kept), f"{column} against {other.lower()}"
    table = Table("number", other, tuple(f"{x:g}" for x in places), names, series, column, title)
    return replace(table, places=places) if len(kept) >= 8 else None


def varies(table: Table) -> bool:
    return all(len({value for value in row if not math.isnan(value)}) > 2 for row in table.series)


WAYS = {over_time: 42, by_category: 28, binned: 10, paired: 8, by_place: 12}


def prepare(columns: list[tuple[Source, str]], rng: Random) -> Table | None:
    """A table drawn by lot from one of these columns, if its way of preparing suits any that are tried."""
    way = rng.choices(list(WAYS), list(WAYS.values()))[0]
    for source, column in rng.sample(columns, min(len(columns), 12)):
        table = way(source, column, rng)
        # Single series of very unlike values are the commonest by far, and few misleaders apply to them.
        if table and way in (over_time, by_category) and len(table.series) == 1:
            alike = 0.3 * max(table.values) < min(table.values) < 0.85 * max(table.values)
            table = table if alike or rng.random() < 0.4 else None
        table = rounded(table) if table and varies(table) else None
        if table and varies(table):
            return table
    return None
