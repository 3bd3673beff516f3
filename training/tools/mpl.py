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

from training.pages import Line, Role
from training.spec import Panel, Points, Series, Spec

# It reports each font that lacks a weight.
logging.getLogger("matplotlib").setLevel(logging.ERROR)


class Recorder(RendererAgg):
    """It notes each line of text that it draws. A text's id may be the name of its role."""

    def __init__(self, width: int, height: int, dpi: float = 72) -> None:
        super().__init__(width, height, dpi)
        self.lines: list[Line] = []
        self.role = Role.OTHER

    def open_group(self, s: str, gid: str | None = None) -> None:
        self.role = Role[gid or "OTHER"]

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, ismath: Any = False, mtext: Any = None
    ) -> None:
        super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        length = self.get_text_width_height_descent(s, prop, ismath)[0]
        height = 0.72 * prop.get_size() * self.dpi / 72
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        text = re.sub(r"\\mathdefault|[${}]", "", s).replace("\\times", "×") if ismath else s
        centre = x + (cos * length - sin * height) / 2, y - (sin * length + cos * height) / 2
        self.lines.append(Line(text, *centre, length, height, -math.radians(angle), self.role))


def markup(text: str) -> str:
    if re.fullmatch(r"[\d×]+\^−?\d+", text):
        return "$\\mathdefault{" + text.replace("−", "-").replace("×", "{\\times}").replace("^", "^{") + "}}$"
    return text.replace("$", "\\$").replace("^", "")


def draw_finished(axes: Axes, series: Series, panel: Panel, spec: Spec) -> None:
    look: dict[str, Any] = {"label": markup(series.name), "clip_on": False}
    xs, ys = [x for x, _ in series.points], [y for _, y in series.points]
    if series.form == "boxes" or not series.points:
        edge = spec.paper if panel.kind == "histogram" else "none"
        axes.add_collection(PolyCollection(rectangles(series), facecolor=series.colour, edgecolor=edge, **look))
    elif series.form == "area":
        axes.fill_between(xs, ys, color=series.colour, alpha=0.7, **look)
    else:
        axes.plot(xs, ys, "-" * (series.form == "line") + series.marker, color=series.colour, lw=2, ms=7, **look)


def rectangles(series: Series) -> list[Points]:
    return [[a, (a[0], b[1]), b, (b[0], a[1])] for a, b in series.boxes]


def finish(axes: Axes, panel: Panel, spec: Spec, rng: Random) -> None:
    axes.set(axisbelow=rng.choice([True, True, "line"]) if not panel.shapes else True, title="")
    axes.spines[["top", "right"]].set_visible(rng.random() < 0.6 and not panel.shapes)
    axes.spines["left"].set_visible(bool(panel.y1.labels))
    axes.spines["bottom"].set_visible(bool(panel.x.labels))
    axes.axison = not panel.bare
    for second in axes.figure.axes[1:]:
        second.grid(False)
    for it in panel.labels:
        axes.text(it.x, it.y, markup(it.text), ha=it.align, va="center", color=it.colour)
    em = spec.font_size / spec.height
    axes.figure.text(0.5, 1 - 1.3 * em, markup(panel.title), ha="center", va="center", size="large")
    if panel.legend:
        side, anchor = (
            ("center right", (1, 0.5))
            if spec.room("right")
            else ("center", (0.5, 1 - 3.4 * em if spec.room("top") else 1.4 * em))
        )
        columns, framed = 1 if spec.room("right") else len(panel.series), rng.random() < 0.4
        look: dict[str, Any] = {"handlelength": 1.4, "columnspacing": 1.2, "borderpad": 0.3, "frameon": framed}
        axes.figure.legend(loc=side, bbox_to_anchor=anchor, ncols=columns, **look)  # type: ignore[call-overload]


def draw_panel(axes: Axes, panel: Panel, spec: Spec, rng: Random) -> None:
    if panel.shapes:
        outlines, fills, edges = zip(*((it.points, it.fill, it.edge) for it in panel.shapes), strict=True)
        axes.add_collection(PolyCollection(outlines, facecolor=fills, edgecolor=edges, lw=0.7, clip_on=False))
    for series in panel.series:
        xs, ys = [x for x, _ in series.points], [y for _, y in series.points]
        look: dict[str, Any] = {"color": series.colour, "label": markup(series.name)}
        if spec.finish:
            draw_finished(axes, series, panel, spec)
        elif series.form == "boxes":
            hatch = rng.choice([None] * 9 + ["//", "xx", "..", "o"])
            boxes = rectangles(series)
            edge = spec.pen if hatch else rng.choice([spec.pen, "none"])
            axes.add_collection(PolyCollection(boxes, facecolor=look.pop("color"), edgecolor=edge, hatch=hatch, **look))
        elif series.form == "area":
            axes.fill_between(xs, ys, alpha=0.6, **look)
        else:
            dashes = "" if series.form == "points" else rng.choice(["--", ":", "-."]) if series.dashed else "-"
            look |= {"ms": rng.uniform(3, 11), "mfc": rng.choice(["none", series.colour]), "lw": rng.uniform(0.8, 2.5)}
            axes.plot(xs, ys, dashes + series.marker, **look)
    align = rng.choice(["center", "right"]) if 0 < panel.x.rotation < 90 else "center"
    align = "right" if spec.finish and 0 < panel.x.rotation < 90 else align
    axes.set_xticks(panel.x.places, map(markup, panel.x.labels), rotation=panel.x.rotation, ha=align)
    axes.set(xlim=(0, 1), xlabel=markup(panel.x.title), title=markup(panel.title))
    for side, axis in [(axes, panel.y1), *([(axes.twinx(), panel.y2)] if panel.y2 else [])]:
        side.set_yticks(axis.places, map(markup, axis.labels), rotation=axis.rotation, va="center")
        side.set(ylim=(0, 1), ylabel=markup(axis.title))
    for x, y, text in panel.notes:
        axes.text(x, y, markup(text), ha="center", va="center")
    if spec.finish:
        finish(axes, panel, spec, rng)
    elif panel.legend and not panel.notes:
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
