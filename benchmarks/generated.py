"""Reads generated charts that no training run has seen, and measures labels and tick positions against the truth."""

import argparse
import json
import tempfile
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from random import Random
from statistics import mean, median

from benchmarks.program import Program, Record, add_option
from training.alphabet import SHAPES
from training.generate import SHARES, description
from training.tools.render import TOOLS, render


@dataclass
class Figures:
    charts: int
    labels_found: float
    median_position_error: float
    findings: int
    same_findings_from_tables: bool


def ticks(table: Record, axis: str) -> list[tuple[str, float]]:
    rows = zip(table["axis"], table["label"], table["relative_position"], strict=True)
    return [
        ("".join(label.translate(SHAPES).replace("^", "").split()), place)
        for name, label, place in rows
        if name == axis
    ]


def position_errors(pairs: list[tuple[float, float]]) -> list[float]:
    """As shares of the axis, with the outermost ticks that were read laid on their true places."""
    (true_low, low), *inner, (true_high, high) = pairs
    return [abs(true_low + (read - low) / (high - low) * (true_high - true_low) - true) for true, read in inner]


def drawn(path: Path) -> list[Record]:
    """Draws the chart that the file's name seeds, and gives the true axis table of each panel."""
    rng = Random(f"unseen {path.name}")
    tool = rng.choices(TOOLS, [SHARES[it] for it in TOOLS])[0]
    chart = description(tool, rng)
    render(tool, chart, rng)[0].save(path)
    return [panel.axis_table() for panel in chart.panels]


def measure(folder: Path, count: int, program: Program) -> Figures:
    truths = {path: drawn(path) for path in (folder / f"{number:05}.png" for number in range(count))}

    tables = program.records("axes", truths)
    found, errors = [], []
    for path, truth in truths.items():
        panels = tables[path]["panels"]
        for axis in set(truth[0]["axis"]) if len(truth) == 1 else ():
            wanted, read = ticks(truth[0], axis), ticks(panels[0], axis) if panels else []
            blocks = SequenceMatcher(None, [it[0] for it in wanted], [it[0] for it in read]).get_matching_blocks()
            pairs = [(wanted[a + step][1], read[b + step][1]) for a, b, size in blocks for step in range(size)]
            found.append(len(pairs) / len(wanted))
            errors += position_errors(pairs) if len(pairs) > 2 else []

    printed = folder / "tables.jsonl"
    printed.write_text("".join(f"{json.dumps(record)}\n" for record in tables.values()), encoding="utf-8")
    records = program.records("check", truths).values()
    direct = [finding | {"source": record["path"]} for record in records for finding in record["findings"]]
    again = program.records("check", [printed])[printed]["findings"]
    # A table does not say where each label stands.
    for finding in direct + again:
        finding.pop("boxes", None)
    return Figures(count, mean(found), median(errors), len(direct), direct == again)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=300)
    add_option(parser)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print(measure(Path(scratch), args.count, Program(args.program)))


if __name__ == "__main__":
    main()
