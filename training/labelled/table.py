"""A prepared table: numbers against one key, ready to draw."""

import csv
import math
from dataclasses import dataclass, replace
from pathlib import Path

Row = tuple[float, ...]


@dataclass(frozen=True)
class Table:
    """`key` is category, year, period, cycle, bins, number or place. `series` holds a row of values for each name.

    `places` gives each year or number its value, and bins their edges. `counts` says how many records stand behind each
    value of the first series.
    """

    key: str
    key_title: str
    keys: tuple[str, ...]
    names: tuple[str, ...]
    series: tuple[Row, ...]
    value_title: str
    title: str
    decimals: int = 0
    additive: bool = False
    places: Row = ()
    counts: tuple[int, ...] = ()

    @property
    def values(self) -> list[float]:
        return [value for row in self.series for value in row if not math.isnan(value)]

    @property
    def content(self) -> tuple[str | float, ...]:
        """What two tables share if they are the same but for their order and titles."""
        return (*sorted(self.keys), *sorted(self.values))

    @property
    def is_time(self) -> bool:
        return self.key in ("year", "period")

    def picked(self, indices: list[int]) -> "Table":
        """Only the keys at `indices`, in that order."""
        return replace(
            self,
            keys=tuple(self.keys[at] for at in indices),
            series=tuple(tuple(row[at] for at in indices) for row in self.series),
            places=tuple(self.places[at] for at in indices) if self.places else (),
            counts=tuple(self.counts[at] for at in indices) if self.counts else (),
        )

    def restated(self, values: Row, title: str, decimals: int = 0) -> "Table":
        """Another single quantity for the same keys."""
        return replace(self, names=(title,), series=(values,), value_title=title, decimals=decimals, additive=False)

    def write(self, path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            rows = csv.writer(file, lineterminator="\n")
            rows.writerow([self.key_title, *self.names])
            for key, *values in zip(self.keys, *self.series, strict=True):
                rows.writerow([key, *("" if math.isnan(it) else f"{it:.{self.decimals}f}" for it in values)])


def rounded(table: Table) -> Table:
    """To about three figures, as a chart would print it, with large numbers in thousands or millions."""
    top, spread = max(map(abs, table.values)), max(table.values) - min(table.values)
    unit, word = (1e6, "millions") if top >= 5e6 else (1e3, "thousands") if top >= 1e5 else (1, "")
    whole = all(value % unit == 0 for value in table.values)
    decimals = 0 if whole else max(0, 2 - math.floor(math.log10(min(2 * top, 4 * spread) / unit)))
    title = f"{table.value_title} ({word})" if word else table.value_title
    return replace(
        table,
        series=tuple(tuple(round(value / unit, decimals) + 0.0 for value in row) for row in table.series),
        names=(title,) if len(table.names) == 1 else table.names,
        value_title=title,
        decimals=decimals,
    )
