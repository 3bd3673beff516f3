"""Draws random pictures with their ground truth. Picture N is the same in every run, and is skipped if it exists."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path
from random import Random

import cv2
import numpy as np

from training import invented, pages
from training.pages import Page
from training.sketches.sketch import sketch
from training.spec import Spec
from training.tools import subplots, truth
from training.tools.render import DUAL_TOOLS, FRAMED_TOOLS, render

# Each tool's percentage of the pictures. All but the first two draw a `Spec` from `training.invented`.
SHARES = {
    "sketch": 25, "subplots": 17, "freehand": 37, "matplotlib": 7, "gnuplot": 6, "echarts": 3, "vega": 2.5,
    "ggplot2": 2.5,
}  # fmt: skip
# In this share of the descriptions, half of all axes have labels of one or two characters, the hardest to find.
TERSE_SHARE = 0.35


def description(tool: str, rng: Random) -> Spec:
    """A chart that the tool can draw."""
    chart = invented.chart(rng, single=tool not in FRAMED_TOOLS, terse=rng.random() < TERSE_SHARE)
    if tool not in DUAL_TOOLS:
        chart.panels[0].y2 = None
    return chart


def draw(tool: str, rng: Random) -> Page:
    if tool == "sketch":
        return sketch((rng.randint(700, 1000), rng.randint(500, 750)), rng)
    if tool == "subplots":
        return subplots.draw(rng)
    chart = description(tool, rng)
    picture, lines = render(tool, chart, rng)
    return Page(np.asarray(picture), lines, truth.annotate(chart, lines, tool in FRAMED_TOOLS))


def generate(number: int, folder: Path) -> None:
    rng, stem = Random(f"chart {number}"), folder / f"{number:07}"
    tool = rng.choices(list(SHARES), list(SHARES.values()))[0]
    page = draw(tool, rng)
    cv2.imwrite(str(stem.with_suffix(".png")), cv2.cvtColor(page.pixels, cv2.COLOR_RGB2BGR))
    plots = None if page.plots is None else [asdict(plot) for plot in page.plots]
    known = {"tool": tool, "lines": [vars(line) for line in page.lines], "plots": plots}
    stem.with_suffix(".partial").write_text(json.dumps(known, default=float), encoding="utf-8")
    stem.with_suffix(".partial").replace(stem.with_suffix(".json"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=pages.FOLDER)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=8_000)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    for number in range(args.first, args.first + args.count):
        if not (args.out / f"{number:07}.json").exists():
            generate(number, args.out)


if __name__ == "__main__":
    main()
