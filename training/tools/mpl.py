"""matplotlib, straight to pixels, for its hinted text. The renderer itself reports where text goes."""

import logging
import math
import re
import warnings
from random import Random
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from PIL import Image

from training.crops import Line
from training.spec import Panel, Spec

# It reports each font that lacks a weight.
logging.getLogger("matplotlib").setLevel(logging.ERROR)


class Recorder(RendererAgg):
    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height, 72)
        self.lines: list[Line] = []

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, ismath: Any = False, mtext: Any = None
    ) -> None:
        super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        length = self.get_text_width_height_descent(s, prop, ismath)[0]
        height, cos, sin = 0.72 * prop.get_size(), math.cos(math.radians(angle)), math.sin(math.radians(angle))
        text = re.sub(r"\\mathdefault|[${}]", "", s).replace("\\times", "×") if ismath else s
        centre = x + (cos * length - sin * height) / 2, y - (sin * length + cos * height) / 2
        self.lines.append(Line(text, *centre, length, height, -math.radians(angle)))


def markup(text: str) -> str:
    if re.fullmatch(r"[\d×]+\^−?\d+", text):
        return "$\\mathdefault{" + text.replace("−", "-").replace("×", "{\\times}").replace("^", "^{") + "}}$"
    return text.replace("$", "\\$").replace("^", "")


def draw_panel(axes: Axes, panel: Panel, spec: Spec, rng: Random) -> None:
    for series in panel.series:
        xs, ys = zip(*series.points, strict=True)
        look: dict[str, Any] = {"color": series.colour, "label": markup(series.name)}
        if series.form == "boxes":
            corners = zip(series.points[::2], series.points[1::2], strict=True)
            hatch = rng.choice([None] * 9 + ["//", "xx", "..", "o"])
            boxes = [[a, (a[0], b[1]), b, (b[0], a[1])] for a, b in corners]
            edge = spec.pen if hatch else rng.choice([spec.pen, "none"])
            axes.add_collection(PolyCollection(boxes, facecolor=look.pop("color"), edgecolor=edge, hatch=hatch, **look))
        elif series.form == "area":
            axes.fill_between(xs, ys, alpha=0.6, **look)
        else:
            dashes = "" if series.form == "points" else rng.choice(["--", ":", "-."]) if series.dashed else "-"
            look |= {"ms": rng.uniform(3, 11), "mfc": rng.choice(["none", series.colour]), "lw": rng.uniform(0.8, 2.5)}
            axes.plot(xs, ys, dashes + series.marker, **look)
    align = rng.choice(["center", "right"]) if 0 < panel.x.rotation < 90 else "center"
    axes.set_xticks(panel.x.places, map(markup, panel.x.labels), rotation=panel.x.rotation, ha=align)
    axes.set(xlim=(0, 1), xlabel=markup(panel.x.title), title=markup(panel.title))
    for side, axis in [(axes, panel.y1), *([(axes.twinx(), panel.y2)] if panel.y2 else [])]:
        side.set_yticks(axis.places, map(markup, axis.labels), rotation=axis.rotation, va="center")
        side.set(ylim=(0, 1), ylabel=markup(axis.title))
    for x, y, text in panel.notes:
        axes.text(x, y, markup(text), ha="center", va="center")
    if panel.legend and not panel.notes:
        axes.legend(
            loc=rng.choice(["upper left", "upper right", "lower right"]), framealpha=1, frameon=rng.random() < 0.7
        )


def draw(spec: Spec, rng: Random) -> tuple[Image.Image, list[Line]]:
    manager = matplotlib.font_manager.fontManager
    manager.addfont(spec.font)
    face, pad, way = manager.ttflist[-1], rng.uniform(2, 5), rng.choice(["out", "out", "in"])
    style: Any = {
        "font.family": face.name, "font.style": face.style, "font.weight": face.weight, "font.size": spec.font_size,
        "axes.facecolor": spec.panel_colour, "axes.grid": bool(spec.grid), "grid.color": spec.grid or "k",
        "grid.linestyle": rng.choice(["-", "-", ":", "--"]), "text.hinting": rng.choice(["default", "force_autohint"]),
        "xtick.direction": way, "ytick.direction": way, "xtick.major.pad": pad, "ytick.major.pad": pad,
        **dict.fromkeys(["text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"], spec.pen),
    }  # fmt: skip
    with matplotlib.rc_context(style), warnings.catch_warnings(action="ignore"):
        figure = Figure((spec.width / 72, spec.height / 72), 72, facecolor=spec.paper)
        for panel, (left, top, right, bottom) in zip(spec.panels, spec.frames(), strict=True):
            box = (
                left / spec.width,
                1 - bottom / spec.height,
                (right - left) / spec.width,
                (bottom - top) / spec.height,
            )
            draw_panel(figure.add_axes(box), panel, spec, rng)
        recorder = Recorder(spec.width, spec.height)
        figure.draw(recorder)
    return Image.frombytes("RGBA", (spec.width, spec.height), bytes(recorder.buffer_rgba())), recorder.lines
