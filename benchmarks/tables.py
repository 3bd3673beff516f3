"""Measures `table` and `redraw` on a generated data set: right cells, twins that agree, and the round trip."""

import argparse
import json
import math
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from benchmarks.cells import Table, agree, misleaders_of, read_table, right_cells, true_table
from benchmarks.program import Program, Record, add_option

# `table` reads marks on axes and in pies, not colours.
COLOURED = ("map", "heatmap")


def tables(program: Program, files: Iterable[Path]) -> dict[Path, Table]:
    return {path: read_table(record) for path, record in program.records("table", files).items()}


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
        program.over(links, "redraw", f"--output={scratch}", f"--format={extension}")
        sources = {Path(f"{link}.redrawn.{extension}"): path for link, path in links.items()}
        sources = {redrawn: path for redrawn, path in sources.items() if redrawn.exists()}
        tally.name += f" ({len(records) - len(sources)} not redrawn)"
        again = tables(program, sources)
        for redrawn, checked in program.records("check", sources).items():
            new, path = again[redrawn], sources[redrawn]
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
    read = tables(program, sorted(truth))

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
    read = tables(program, [record["path"] for pair in pairs for record in pair])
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
    add_option(parser)
    args, options = parser.parse_known_args()
    program = Program(args.program, options)
    if args.pairs is None:
        tallies = measure(args.dataset, args.split, args.sample, program, args.redraw)
    else:
        tallies = [measure_pairs(args.dataset, args.pairs, program)]
    print("\n".join(tally.report(args.misses) for tally in tallies))


if __name__ == "__main__":
    main()
