"""Vega-Lite, as SVG."""

import json
from random import Random
from typing import Any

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


def finished(chart: dict[str, Any], spec: Spec) -> dict[str, Any]:
    """With the panel's title and labels, and its series in their own order."""
    panel, encoding = spec.panels[0], chart["encoding"]
    if panel.legend and spec.finish:
        encoding["color"] |= {"title": None, "sort": None, "legend": {"orient": spec.finish.legend}}
    chart["config"]["axis"]["labelOverlap"] = False
    looks: dict[str, dict[str, Any]] = {"histogram": {"stroke": "white"}, "scatter": {"size": 60}, "dots": {"size": 80}}
    look = looks.get(panel.kind, {})
    mark = {"type": chart.pop("mark"), "point": panel.kind == "line" and bool(panel.series[0].marker), **look}
    layers = [{"mark": mark, "encoding": chart.pop("encoding"), "data": chart.pop("data")}]
    for it in panel.labels:
        text = {"type": "text", "text": it.text, "align": it.align, "fontSize": spec.font_size, "color": it.colour}
        place = {name: encoding[name] for name in "xy"}
        layers.append({"mark": text, "encoding": place, "data": {"values": [{"x": it.x, "y": it.y}]}})
    return chart | {"layer": layers, "title": {"text": panel.title, "fontSize": 1.2 * spec.font_size}, "padding": 12}


def draw(spec: Spec, rng: Random) -> str:
    # The other tools must work without this large package.
    import vl_convert

    panel = spec.panels[0]
    form = panel.series[0].form
    rows = [
        {"x": x, "y": y, "x2": x2, "y2": y2, "name": series.name}
        for series in panel.series
        for (x, y), (x2, y2) in series.spans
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
    if spec.finish:
        theme: Any = rng.choice([None, None, "ggplot2", "excel", "fivethirtyeight", "googlecharts"])
        return vl_convert.vegalite_to_svg(finished(chart, spec), theme=theme)
    return vl_convert.vegalite_to_svg(
        chart, theme=rng.choice([None, None, "ggplot2", "excel", "fivethirtyeight", "dark"])
    )
