"""Measures `table` and `redraw` on a generated data set: right cells, twins that agree, and the round trip."""

import argparse
import csv
import json
import math
import random
import re
import subprocess
import tempfile
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path
from typing import Any

Record = dict[str, Any]
# A value is right within this share of the range of its table, or of its series if the chart has two scales.
TOLERANCE = 0.03
# Names this alike are one name, misread. Their digits must be the same.
ALIKE = 0.8
# `table` reads marks on axes and in pies, not colours.
COLOURED = ("map", "heatmap")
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


class Program:
    def __init__(self, path: str, options: list[str]) -> None:
        self.path, self.options = path, options

    def run(self, arguments: list[str], files: list[Path]) -> list[Record]:
        command = [self.path, *arguments, "--isolated", "--allow-empty", "--files-from=-", *self.options]
        done = subprocess.run(command, input="\n".join(map(str, files)), capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1, 2) or "Usage:" in done.stderr:
            raise RuntimeError(done.stderr)
        return [json.loads(line) for line in done.stdout.split("\n") if line]

    def tables(self, files: list[Path]) -> dict[Path, Table]:
        return {Path(line["path"]): read_table(line) for line in self.run(["table", "--format=jsonl"], files)}


class Tally:
    """Counts of what went right, in all and by group, and the cases that did not."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.right: Counter[str] = Counter()
        self.count: Counter[str] = Counter()
        self.misses: list[str] = []

    def add(self, right: int, count: int, groups: list[str], miss: str) -> None:
        for group in ["all", *groups]:
            self.right[group] += right
            self.count[group] += count
        self.misses += [miss] * (right < count)

    def percent(self, group: str = "all") -> float:
        return 100 * self.right[group] / self.count[group] if self.count[group] else math.nan

    def report(self, misses: bool) -> str:
        lines = [f"{self.name}: {self.percent():.1f}% of {self.count['all']}"]
        lines += [f"  {it:42} {self.percent(it):5.1f}% of {self.count[it]}" for it in sorted(self.count) if it != "all"]
        return "\n".join(lines + self.misses * misses)


def groups(record: Record) -> list[str]:
    misleaders = misleaders_of(record) or ["none"]
    return [f"{key}: {record[key]}" for key in ("kind", "tool") if key in record] + [f"with: {it}" for it in misleaders]


def round_trip(program: Program, records: dict[Path, Record], read: dict[Path, Table], extension: str) -> Tally:
    """Of the charts that can be redrawn: the new one is checked, has no finding, and gives the same table."""
    tally = Tally(f"round trip through {extension}")
    with tempfile.TemporaryDirectory() as scratch:
        links = {Path(scratch) / f"{at}{path.suffix}": path for at, path in enumerate(records) if read[path].size}
        for link, path in links.items():
            link.symlink_to(path.resolve())
        program.run(["redraw", f"--output={scratch}", f"--format={extension}"], list(links))
        sources = {Path(f"{link}.redrawn.{extension}"): path for link, path in links.items()}
        again = program.tables(list(sources))
        for checked in program.run(["check", "--format=jsonl"], list(sources)):
            new, path = again[Path(checked["path"])], sources[Path(checked["path"])]
            faults = [finding["rule"] for finding in checked["findings"]]
            faults += [checked["status"]] * (checked["status"] != "checked" or "unreadable" in checked)
            if not agree(read[path], new, records[path]):
                faults.append(f"\n      was {read[path]}\n      now {new}")
            tally.add(not faults, 1, groups(records[path]), f"    {path}: {' '.join(faults)}")
    return tally


def measure(dataset: Path, split: str, sample: int | None, program: Program, redrawn_as: list[str]) -> list[Tally]:
    folder = dataset.parent
    every = {folder / it["image_path"]: it for it in json.loads(dataset.read_text(encoding="utf-8-sig"))}
    paths = [path for path, it in every.items() if it["split"] == split and it.get("kind") not in COLOURED]
    records = {
        path: every[path] for path in sorted(random.Random(0).sample(paths, min(sample or len(paths), len(paths))))
    }
    twins = {path: folder / it["pair"] for path, it in records.items() if it.get("pair")}
    truth = {path: true_table(folder / every[path]["table_path"]) for path in {*records, *twins.values()}}
    read = program.tables(sorted(truth))

    cells, pairs = Tally(f"right cells in {len(records)} charts"), Tally("twins that are complete and agree")
    for path, record in records.items():
        miss = f"    {path}\n      want {truth[path]}\n      got  {read[path]}"
        cells.add(right_cells(truth[path], read[path], record), truth[path].size, groups(record), miss)
    for path, twin in twins.items():
        # Merged bins and dropped rows change the data, and then there is nothing to agree on.
        if agree(truth[twin], truth[path], every[path]):
            complete = all(read[it].size == truth[it].size and not read[it].gaps for it in (path, twin))
            miss = f"    {path}\n      twin {read[twin]}\n      got  {read[path]}"
            pairs.add(complete and agree(read[twin], read[path], every[twin]), 1, groups(every[path]), miss)
    return [cells, pairs, *(round_trip(program, records, read, extension) for extension in redrawn_as)]


def measure_pairs(labels: Path, misleaders: list[str], program: Program) -> Tally:
    """Without true tables, a table is complete if it reports no gap and has as many cells as its twin's."""
    by_name = defaultdict(list)
    for record in map(json.loads, labels.read_text(encoding="utf-8-sig").splitlines()):
        by_name[record.get("pair")].append(record | {"path": labels.parent / record["file"]})
    pairs = [sorted(it, key=lambda one: len(one["misleaders"])) for name, it in by_name.items() if name]
    pairs = [it for it in pairs if not misleaders or set(misleaders) & set(it[-1]["misleaders"])]
    read = program.tables([record["path"] for pair in pairs for record in pair])
    tally = Tally("twins that are complete and agree")
    for honest, misleading in pairs:
        twin, got = read[honest["path"]], read[misleading["path"]]
        miss = f"    {misleading['path']} {honest['file']}\n      twin {twin}\n      got  {got}"
        tally.add(not twin.gaps and not got.gaps and agree(twin, got, honest), 1, groups(misleading), miss)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options, such as --threads, go to the program.")
    parser.add_argument("dataset", type=Path, help="a misviz.json, or with --pairs a list of pairs")
    parser.add_argument("--split", default="test")
    parser.add_argument("--sample", type=int, help="only so many charts, and their twins")
    parser.add_argument("--redraw", nargs="*", choices=["svg", "png"], default=["svg", "png"], help="may be none")
    parser.add_argument(
        "--pairs",
        nargs="*",
        metavar="RULE",
        help="the file is JSON Lines with `file`, `misleaders` and a shared `pair`: score its pairs, or these rules'",
    )
    parser.add_argument("--misses", action="store_true", help="list each failure")
    parser.add_argument("--program", default="target/release/chartlint")
    args, options = parser.parse_known_args()
    program = Program(args.program, options)
    if args.pairs is None:
        tallies = measure(args.dataset, args.split, args.sample, program, args.redraw)
    else:
        tallies = [measure_pairs(args.dataset, args.pairs, program)]
    print("\n".join(tally.report(args.misses) for tally in tallies))


if __name__ == "__main__":
    main()
