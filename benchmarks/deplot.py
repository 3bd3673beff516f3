"""Sets the two extractors side by side, on one thread: on generated charts that no training has seen, or on files."""

import argparse
import resource
import tempfile
import time
from pathlib import Path
from statistics import median

import torch

from benchmarks.program import Program, Record, add_option
from training.alphabet import SHAPES
from training.deplot import charts
from training.deplot.reference import Stock

EXTRACTORS = ["builtin", "deplot"]


def read(program: str, extractor: str, paths: list[Path]) -> list[Record]:
    """Each file's first axis table. It prints the processor time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    options = ["--threads=1", "--device=cpu", f"--extractor={extractor}"]
    records = Program(program, options).records("axes", paths)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{extractor}: {seconds / len(paths):.2f} s a chart with the start")
    return [next(iter(records[path]["panels"]), {}) for path in paths]


def plain(label: str) -> str:
    return "".join(label.translate(SHAPES).split())


def position_errors(example: charts.Example, table: Record) -> list[float]:
    """For each tick whose label was read, as a share of the length from its axis's first tick to its last."""
    errors = []
    for name, ticks in example.axes.items():
        if not (placement := table.get("placement", {}).get(name)):
            continue
        rows = zip(table["axis"], table["label"], table["relative_position"], strict=True)
        found = [
            (plain(label), placement["origin"] + at * placement["unit"]) for axis, label, at in rows if axis == name
        ]
        places = [tick.x if name == "x" else -tick.y for tick in ticks]
        for tick, place in zip(ticks, places, strict=True):
            if misses := [abs(at - place) for label, at in found if label == plain(tick.label)]:
                errors.append(min(misses) / (places[-1] - places[0]))
    return errors


def on_generated(program: str, count: int) -> None:
    examples = [charts.example(f"unseen {number}") for number in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.png") for number in range(count)]
        for example, path in zip(examples, paths, strict=True):
            example.picture.save(path)
        for extractor in EXTRACTORS:
            pairs = list(zip(examples, read(program, extractor, paths), strict=True))
            for name, part in [("all", pairs), ("uneven", [pair for pair in pairs if pair[0].uneven])]:
                if errors := [error for pair in part for error in position_errors(*pair)]:
                    ticks = sum(len(axis) for example, _ in part for axis in example.axes.values())
                    found = f"{len(errors) / ticks:.1%} of labels found"
                    print(f"  {name}: {len(part)} charts, {found}, median position error {median(errors):.2%}")


def on_files(program: str, paths: list[Path]) -> None:
    for extractor in EXTRACTORS:
        read(program, extractor, paths)
    torch.set_num_threads(1)
    stock, start = Stock(), time.process_time()
    for path in paths:
        stock.text(path)
    print(f"stock DePlot in transformers: {(time.process_time() - start) / len(paths):.2f} s a chart without the start")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="time these, beside stock DePlot in transformers")
    parser.add_argument("--count", type=int, default=30, help="of generated charts, if no file is named")
    add_option(parser)
    args = parser.parse_args()
    if args.files:
        on_files(args.program, args.files)
    else:
        on_generated(args.program, args.count)


if __name__ == "__main__":
    main()
