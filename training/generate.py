"""Draws random charts with their ground truth. Chart N is the same in every run, and is skipped if it exists."""

import argparse
import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from random import Random

from PIL import Image

from training import spec
from training.crops import Line
from training.pages import WORK
from training.tools import echarts, freehand, ggplot, gnuplot, mpl, vega
from training.tools.pipe import ask, example

SHARES = {"freehand": 56, "matplotlib": 22, "gnuplot": 8, "echarts": 6, "vega": 5, "ggplot2": 3}
# From this chart on, half of all axes have labels of one or two characters, drawn by the quickest tools.
FIRST_TERSE, TERSE_SHARES = 9000, {"freehand": 85, "gnuplot": 10, "matplotlib": 5}
SVG_TOOLS: dict[str, Callable[[spec.Spec, Random], str]] = {
    "freehand": freehand.draw,
    "gnuplot": gnuplot.draw,
    "echarts": echarts.draw,
    "vega": vega.draw,
    "ggplot2": ggplot.draw,
}
DUAL_TOOLS = ("freehand", "matplotlib", "gnuplot", "echarts")


def rasterise(svg: str, font: str, png: Path) -> tuple[Image.Image, list[Line]]:
    """The picture, and its text as the project's own SVG reader finds it."""
    texts = json.loads(ask(example("typeset"), json.dumps([svg, font, 1.0, str(png)])))
    if texts is None:
        raise SystemExit(f"the SVG for {png} could not be read")
    lines = [
        Line(it["string"], it["centre"]["x"], it["centre"]["y"], it["length"], it["height"], it["angle"])
        for it in texts
    ]
    return Image.open(png), lines


def render(tool: str, chart: spec.Spec, rng: Random, png: Path) -> list[Line]:
    """Writes the picture, and says where its text is."""
    picture, lines = (
        mpl.draw(chart, rng) if tool == "matplotlib" else rasterise(SVG_TOOLS[tool](chart, rng), chart.font, png)
    )
    Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB").save(png, compress_level=1)
    return lines


def axis_table(panel: spec.Panel) -> dict[str, object]:
    axes = {"x": panel.x, "y1": panel.y1} | ({"y2": panel.y2} if panel.y2 else {})
    return {
        "axis": [name for name, axis in axes.items() for _ in axis.labels],
        "label": [label.replace("\n", " ") for axis in axes.values() for label in axis.labels],
        "relative_position": [place for axis in axes.values() for place in axis.places],
        "chart_type": panel.kind,
    }


def generate(number: int, folder: Path) -> None:
    rng, stem = Random(f"chart {number}"), folder / f"{number:07}"
    shares = TERSE_SHARES if number >= FIRST_TERSE else SHARES
    tool = rng.choices(list(shares), list(shares.values()))[0]
    chart = spec.chart(rng, single=tool not in ("freehand", "matplotlib"), terse=number >= FIRST_TERSE)
    if tool not in DUAL_TOOLS:
        chart.panels[0].y2 = None
    lines = render(tool, chart, rng, stem.with_suffix(".png"))
    truth = {"tool": tool, "lines": [asdict(line) for line in lines], "panels": list(map(axis_table, chart.panels))}
    stem.with_suffix(".partial").write_text(json.dumps(truth), encoding="utf-8")
    stem.with_suffix(".partial").replace(stem.with_suffix(".json"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=WORK / "charts")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=13_000)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for number in range(args.first, args.first + args.count):
        if not (args.out / f"{number:07}.json").exists():
            generate(number, args.out)


if __name__ == "__main__":
    main()
