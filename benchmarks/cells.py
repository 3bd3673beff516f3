"""How many cells of one data table are right by another."""

import csv
import math
import re
import unicodedata
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

from benchmarks.program import Record

# A value is right within this share of the range of its table, or of its series if the chart has two scales.
TOLERANCE = 0.03
# Names this alike are one name, misread. Their digits must be the same.
ALIKE = 0.8
# `redraw` adds this column to a chart of unequal bins, beside the counts.
DERIVED = "Density per unit of bin width"


@dataclass
class Series:
    name: str
    cells: list[tuple[str, float]]
    percent: bool = False


@dataclass
class Table:
    series: list[Series] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(len(series.cells) for series in self.series)

    def __str__(self) -> str:
        cells = (f"{it.name}: {', '.join(f'{key}={value:g}' for key, value in it.cells)}" for it in self.series)
        return " | ".join([*cells, *self.gaps])[:400]


def true_table(path: Path) -> Table:
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    columns = list(enumerate(header))[1:]
    return Table([Series(name, [(row[0], float(row[at])) for row in rows if row[at]]) for at, name in columns])


def read_table(line: Record) -> Table:
    """All the tables of one line of `table --format jsonl`, as one."""
    series = [
        Series(it["name"], [c for c in zip(table["keys"], it["cells"], strict=True) if c[1] is not None], it["percent"])
        for table in line["tables"]
        for it in table["columns"]
        if it["title"] != DERIVED
    ]
    return Table(series, [*line["gaps"], *filter(None, [line.get("error")])])


def plain(text: str) -> str:
    return re.sub(r"\s", "", re.sub("[−‐–—]", "-", unicodedata.normalize("NFKC", text))).casefold()


def number(text: str) -> float | None:
    return float(plain(text).replace(",", "")) if re.fullmatch(r"-?[\d,]*\d(\.\d+)?", plain(text)) else None


def likeness(one: str, other: str) -> float:
    one, other = plain(one), plain(other)
    same_digits = re.findall(r"\d+", one) == re.findall(r"\d+", other)
    return 1 if one == other else SequenceMatcher(None, one, other).ratio() * same_digits


def spread(values: list[float]) -> float:
    return max(values, default=0) - min(values, default=0) or max(map(abs, values), default=0)


def paired(scores: list[tuple[float, int, int]]) -> dict[int, int]:
    """A one-to-one pairing, best scores first."""
    pairs: dict[int, int] = {}
    for _, one, other in sorted(scores, key=lambda it: -it[0]):
        if one not in pairs and other not in pairs.values():
            pairs[one] = other
    return pairs


def right_in_series(want: Series, got: Series, slack: float, scattered: bool) -> int:
    """Points of a scatter plot are known by where they are, to within the tolerance. Other cells by their keys."""
    places = sorted({place for key, _ in want.cells if (place := number(key)) is not None})
    steps = [] if scattered else [(high - low) / 2 for low, high in pairwise(places)]
    reach = min([TOLERANCE * spread(places), *steps])
    scores = []
    for one, (key, value) in enumerate(want.cells):
        for other, (read_key, read) in enumerate(got.cells):
            place, read_place = number(key), number(read_key)
            if place is None or read_place is None:
                score = likeness(key, read_key) - ALIKE
            else:
                score = reach - abs(place - read_place)
            if score >= 0 and (not scattered or abs(read - value) <= slack):
                scores.append((score, one, other))
    return sum(abs(got.cells[other][1] - want.cells[one][1]) <= slack for one, other in paired(scores).items())


def misleaders_of(record: Record) -> list[str]:
    return record.get("misleader") or record.get("misleaders") or []


def right_cells(want: Table, got: Table, record: Record) -> int:
    """Series are paired by their names, and what is left by its order."""
    named = [(likeness(a.name, b.name), i, j) for i, a in enumerate(want.series) for j, b in enumerate(got.series)]
    pairs = paired([it for it in named if it[0] >= ALIKE])
    unnamed = [at for at in range(len(want.series)) if at not in pairs]
    pairs |= zip(unnamed, [at for at in range(len(got.series)) if at not in pairs.values()], strict=False)
    right = 0
    for one, other in pairs.items():
        series, read = want.series[one], got.series[other]
        total = sum(value for _, value in series.cells)
        is_whole = math.isclose(sum(value for _, value in read.cells), 100, abs_tol=2)
        if record.get("kind") == "pie" and read.percent and is_whole and not math.isclose(total, 100, abs_tol=2):
            # A pie that prints no values shows only shares.
            series = Series(series.name, [(key, 100 * value / total) for key, value in series.cells])
        scale = [series] if {"dual axis", "dual-axis"} & set(misleaders_of(record)) else want.series
        slack = TOLERANCE * spread([value for it in scale for _, value in it.cells])
        right += right_in_series(series, read, slack * (1 + 1e-9), record.get("kind") == "scatter")
    return right


def agree(one: Table, other: Table, record: Record) -> bool:
    return 0 < one.size == other.size == right_cells(one, other, record)
