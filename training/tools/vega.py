"""Vega-Lite, as SVG."""

import json
from random import Random
from typing import Any

import vl_convert

from training.spec import Axis, Spec


def channel(name: str, axis: Axis) -> dict[str, Any]:
    labels = json.dumps([label.replace("^", "").split("\n") for label in axis.labels])
    guide = {
        "values": axis.places,
        "labelExpr": f"{labels}[indexof({json.dumps(axis.places)}, datum.value)]",
        "labelAngle": -axis.rotation if name == "x" else 0,
        "title": axis.title,
    }
    return {"field": name, "type": "quantitative", "scale": {"domain": [0, 1]}, "axis": guide, "stack": None}


def draw(spec: Spec, rng: Random) -> str:
    panel = spec.panels[0]
    form = panel.series[0].form
    rows = []
    for series in panel.series:
        starts, ends = (series.points[::2], series.points[1::2]) if form == "boxes" else (series.points, series.points)
        rows += [
            {"x": a[0], "y": a[1], "x2": b[0], "y2": b[1], "name": series.name}
            for a, b in zip(starts, ends, strict=True)
        ]
    colours: dict[str, Any] = {"field": "name", "title": panel.title} | ({} if panel.legend else {"legend": None})
    encoding = {"x": channel("x", panel.x), "y": channel("y", panel.y1), "color": colours}
    if form == "boxes":
        encoding |= {"x2": {"field": "x2"}, "y2": {"field": "y2"}}
    sizes = {"labelFontSize": spec.font_size, "titleFontSize": spec.font_size + 1}
    left, top, right, bottom = spec.frames()[0]
    chart = {
        "width": round(right - left), "height": round(bottom - top), "data": {"values": rows}, "encoding": encoding,
        "mark": {"boxes": "rect", "points": rng.choice(["point", "circle"])}.get(form, form),
        "config": {"axis": sizes | {"grid": bool(spec.grid)}, "legend": sizes},
    }  # fmt: skip
    return vl_convert.vegalite_to_svg(
        chart, theme=rng.choice([None, None, "ggplot2", "excel", "fivethirtyeight", "dark"])
    )
