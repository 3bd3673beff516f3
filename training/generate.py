"""Draws random charts with their ground truth. Chart N is the same in every run, and is skipped if it exists."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path
from random import Random

from training import invented, pages
from training.tools.render import DUAL_TOOLS, FRAMED_TOOLS, render

SHARES = {"freehand": 56, "matplotlib": 22, "gnuplot": 8, "echarts": 6, "vega": 5, "ggplot2": 3}
# From this chart on, half of all axes have labels of one or two characters, drawn by the quickest tools.
FIRST_TERSE, TERSE_SHARES = 9000, {"freehand": 85, "gnuplot": 10, "matplotlib": 5}


def generate(number: int, folder: Path) -> None:
    rng, stem = Random(f"chart {number}"), folder / f"{number:07}"
    shares = TERSE_SHARES if number >= FIRST_TERSE else SHARES
    tool = rng.choices(list(shares), list(shares.values()))[0]
    chart = invented.chart(rng, single=tool not in FRAMED_TOOLS, terse=number >= FIRST_TERSE)
    if tool not in DUAL_TOOLS:
        chart.panels[0].y2 = None
    picture, lines = render(tool, chart, rng)
    picture.save(stem.with_suffix(".png"), compress_level=1)
    panels = [panel.axis_table() for panel in chart.panels]
    truth = {"tool": tool, "lines": [asdict(line) for line in lines], "panels": panels}
    stem.with_suffix(".partial").write_text(json.dumps(truth), encoding="utf-8")
    stem.with_suffix(".partial").replace(stem.with_suffix(".json"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=pages.FOLDER)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=13_000)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for number in range(args.first, args.first + args.count):
        if not (args.out / f"{number:07}.json").exists():
            generate(number, args.out)


if __name__ == "__main__":
    main()
