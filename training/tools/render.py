"""A chart as pixels, by any of the tools."""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random

from PIL import Image

from training.pages import Line
from training.spec import Spec
from training.tools import echarts, freehand, ggplot, gnuplot, mpl, vega
from training.tools.pipe import ask, example

SVG_TOOLS: dict[str, Callable[[Spec, Random], str]] = {
    "freehand": freehand.draw,
    "gnuplot": gnuplot.draw,
    "echarts": echarts.draw,
    "vega": vega.draw,
    "ggplot2": ggplot.draw,
}
TOOLS = ("freehand", "matplotlib", "gnuplot", "echarts", "vega", "ggplot2")
# These keep to the frames of a `Spec`, so only they draw several panels and free shapes.
FRAMED_TOOLS = ("freehand", "matplotlib")
# These draw a second value axis.
DUAL_TOOLS = (*FRAMED_TOOLS, "gnuplot", "echarts")


def rasterise(svg: str, font: str) -> tuple[Image.Image, list[Line]]:
    """The picture, and its text as the project's own SVG reader finds it."""
    with tempfile.TemporaryDirectory() as folder:
        png = Path(folder, "chart.png")
        texts = json.loads(ask(example("typeset"), json.dumps([svg, font, str(png)])))
        if texts is None:
            raise SystemExit(f"a tool wrote SVG that cannot be read: {svg[:200]}")
        picture = Image.open(png)
        picture.load()
    return picture, [
        Line(it["string"], it["centre"]["x"], it["centre"]["y"], it["length"], it["height"], it["angle"])
        for it in texts
    ]


def render(tool: str, chart: Spec, rng: Random) -> tuple[Image.Image, list[Line]]:
    """The picture in RGB on white, and where its text is."""
    if tool == "matplotlib":
        picture, lines = mpl.draw(chart, rng)
    else:
        picture, lines = rasterise(SVG_TOOLS[tool](chart, rng), chart.font)
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB"), lines
