"""Files of real data, read into typed columns."""

import calendar
import csv
import io
import json
import math
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path

from training import atlas

# The files of the vega-datasets package that its `datapackage.json` lists as open, with the columns to use.
CATALOGUE = {
    "birdstrikes.csv": "Flight Date, Origin State, Wildlife Species, Aircraft Make Model, Speed IAS in knots",
    "co2-concentration.csv": "Date, CO2",
    "flights-10k.json": "date, delay, distance, origin",
    "football.json": "date, home_team, home_score, away_score",
    "gapminder.json": "year, country, pop, life_expect, fertility",
    "gapminder-health-income.csv": "country, income, health, population, region",
    "global-temp.csv": "year, temp",
    "iowa-electricity.csv": "year, source, net_generation",
    "obesity.json": "state, rate",
    "penguins.json": "Species, Island, Beak Length (mm), Flipper Length (mm), Body Mass (g)",
    "population_engineers_hurricanes.csv": "state, population, engineers, hurricanes",
    "seattle-weather-hourly-normals.csv": "date, pressure, temperature, wind",
    "unemployment-across-industries.json": "series, date, count, rate",
    "us-employment.csv": (
        "month, construction, manufacturing, retail_trade, information, government, mining_and_logging"
    ),
    "weather.csv": "location, date, precipitation, temp_max, temp_min, wind, weather",
    "wheat.json": "year, wheat, wages",
}
BLANKS = {"", "-", "–", "na", "n/a", "#n/a", "nan", "null", "none", ".."}
DATE_FORMATS = ["%Y-%m-%d", "%Y/%m/%d", "%m/%d/%Y", "%d/%m/%Y", "%d.%m.%Y", "%Y-%m", "%b %Y", "%B %Y", "%b %d %Y"]
MONTHS, WEEKDAYS = list(calendar.month_abbr)[1:], list(calendar.day_abbr)
CYCLES = [MONTHS, list(calendar.month_name)[1:], WEEKDAYS, list(calendar.day_name)]
# Such labels have an order of their own that is not known here, so no chart of them could be labelled with certainty.
ORDERED = re.compile(r"^\W*\d|^\w+ ?\d+$|^(low|medium|high|small|large|(dis)?agree|neutral|never|always)$", re.I)


@dataclass
class Source:
    """All columns are as long as the file. A blank is `nan`, `None` or the empty string."""

    name: str
    rows: int
    numbers: dict[str, list[float]] = field(default_factory=dict)
    years: dict[str, list[int | None]] = field(default_factory=dict)
    dates: dict[str, list[date | None]] = field(default_factory=dict)
    cycles: dict[str, list[str]] = field(default_factory=dict)
    categories: dict[str, list[str]] = field(default_factory=dict)


def as_numbers(cells: list[str], comma_first: bool) -> list[float] | None:
    """One way of writing numbers must fit the whole column."""
    bare = [re.sub(r"[\s$€£%']", "", cell).replace("−", "-") for cell in cells]
    for point, group in [(",", "."), (".", ",")] if comma_first else [(".", ","), (",", ".")]:
        form = re.compile(rf"[-+]?(?=.*\d)(\d*|[1-9]\d{{0,2}}([{group}]\d{{3}})+)([{point}]\d*)?([eE][-+]?\d\d?)?")
        if all(not cell or form.fullmatch(cell) for cell in bare):
            try:
                return [float(cell.replace(group, "").replace(point, ".")) if cell else math.nan for cell in bare]
            except ValueError:
                return None
    return None


def as_dates(cells: list[str]) -> list[date | None] | None:
    days = [re.sub(r"[T ]\d\d?:\d\d.*", "", cell) for cell in cells]
    for form in DATE_FORMATS:
        try:
            known = {day: datetime.strptime(day, form).date() for day in set(days) if day}
        except ValueError:
            continue
        return [known.get(day) for day in days]
    return None


def worded(name: str) -> str:
    text = " ".join(name.replace("_", " ").split())
    return text[:1].upper() + text[1:]


def typed(name: str, columns: dict[str, list[str]], comma_first: bool = False) -> Source:
    source = Source(name, len(next(iter(columns.values()))))
    for heading, raw in columns.items():
        title, cells = worded(heading), ["" if cell.strip().lower() in BLANKS else cell.strip() for cell in raw]
        distinct = set(cells) - {""}
        if len(distinct) < 2 or not title or re.search(r"\b(id|code|zip|index)$", title, re.I):
            continue
        if all(re.fullmatch(r"1[5-9]\d\d|20\d\d", cell) for cell in distinct):
            source.years[title] = [int(cell) if cell else None for cell in cells]
        elif numbers := as_numbers(cells, comma_first):
            source.numbers[title] = numbers
        elif dates := as_dates(cells):
            source.dates[title] = dates
        elif any(distinct <= set(cycle) for cycle in CYCLES):
            source.cycles[title] = [cell[:3] for cell in cells]
        elif 2 * sum(bool(ORDERED.search(cell)) for cell in distinct) < len(distinct):
            source.categories[title] = [worded(cell) for cell in cells]
    return source


def decoded(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise SystemExit(f"{path}: {error.strerror}") from None
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    if "\0" in text:
        raise SystemExit(f"{path}: this is not a text file; save the sheet as CSV")
    return text


def read_csv(path: Path) -> tuple[dict[str, list[str]], str]:
    """The columns, and the delimiter: the one that cuts most lines into the same number of cells."""
    text = decoded(path)
    best: tuple[int, int, list[list[str]], str] = (0, 0, [], ",")
    for delimiter in "\t;,|":
        try:
            rows = [row for row in csv.reader(io.StringIO(text, newline=None), delimiter=delimiter) if any(row)]
        except csv.Error as error:
            raise SystemExit(f"{path}: {error}") from None
        for width, count in Counter(len(row) for row in rows if len(row) > 1).most_common(1):
            best = max(best, (count, width, rows, delimiter), key=lambda it: it[0])
    _, width, rows, delimiter = best
    # A title may stand above the header, and a total below the data.
    rows = [row for row in rows if len(row) == width and sum(map(bool, row)) > 1]
    rows = [row for row in rows if row[0].strip().lower() != "total"]
    if len(rows) < 4:
        raise SystemExit(f"{path}: a table needs a header, two columns and three rows")
    return {cells[0]: list(cells[1:]) for cells in zip(*rows, strict=True)}, delimiter


def from_csv(path: Path) -> Source:
    columns, delimiter = read_csv(path)
    # Spreadsheets separate with semicolons where the comma is the decimal mark.
    source = typed(path.stem, columns, comma_first=delimiter == ";")
    if not source.numbers:
        raise SystemExit(f"{path}: no column holds numbers that vary")
    return source


def catalogue() -> list[Source]:
    folder, sources = atlas.PACKAGES / "vega-datasets" / "data", []
    if not folder.exists():
        raise SystemExit(f"{folder} is missing: run training/setup.sh, or name CSV files of your own")
    for file, listed in CATALOGUE.items():
        path, wanted = folder / file, listed.split(", ")
        if path.suffix == ".json":
            records = json.loads(decoded(path))
            columns = {name: [str(record.get(name, "")) for record in records] for name in wanted}
        else:
            columns = read_csv(path)[0]
        sources.append(typed(path.stem, {name: columns[name] for name in wanted}))
    return sources
