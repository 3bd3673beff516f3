"""ggplot2, as SVG."""

import json
from collections.abc import Iterable
from random import Random

from training.spec import Finish, Panel, Spec
from training.tools.pipe import ask

SERVE = """
suppressMessages(library(ggplot2)); input <- file("stdin", "r", encoding = "UTF-8")
while (length(code <- readLines(input, 1))) cat(gsub("\\n", " ", suppressWarnings(eval(parse(text = code)))), "\\n")
"""
GEOMETRY = {
    "boxes": "geom_rect(aes(xmin = x, xmax = x2, ymin = y, ymax = y2, fill = name))",
    "area": "geom_area(aes(fill = name), position = 'identity', alpha = 0.6)",
    "points": "geom_point(aes(colour = name, shape = name))",
    "line": "geom_line(aes(colour = name))",
}


def vector(values: Iterable[str | float]) -> str:
    return f"c({json.dumps(list(values), ensure_ascii=False)[1:-1].replace('^', '')})"


def finishing(panel: Panel, finish: Finish, font_size: float) -> list[str]:
    """The panel's labels, and a legend without a title."""
    layers = [
        f"annotate('text', x = {it.x}, y = {it.y}, label = {vector([it.text])}, colour = '{it.colour}',"
        f" hjust = {['start', 'middle', 'end'].index(it.anchor) / 2}, size = {font_size} / .pt)"
        for it in panel.labels
    ]
    if panel.kind == "histogram":
        layers.append(GEOMETRY["boxes"][:-1] + ", colour = 'white')")
    if panel.kind == "line" and panel.series[0].marker:
        layers.append("geom_point(aes(colour = name), size = 2.5)")
    side = finish.legend if panel.legend else "none"
    return [*layers, f"theme(legend.position = '{side}', legend.title = element_blank())"]


def draw(spec: Spec, rng: Random) -> str:
    panel = spec.panels[0]
    form = panel.series[0].form
    rows = [(*start, *end, series.name) for series in panel.series for start, end in series.spans]
    x, y, x2, y2, name = map(vector, zip(*rows, strict=True))
    turn = panel.x.rotation
    layers = [
        f"ggplot(data.frame(x = {x}, y = {y}, x2 = {x2}, y2 = {y2}, name = {name}), aes(x, y))",
        GEOMETRY[form],
        *(
            f"scale_{side}_continuous({vector([axis.title])},"
            f" breaks = {vector(axis.places)}, labels = {vector(axis.labels)})"
            for side, axis in [("x", panel.x), ("y", panel.y1)]
        ),
        f"expand_limits(x = 0:1, y = 0:1) + ggtitle({vector([panel.title])})",
        f"theme_{rng.choice(['grey', 'grey', 'bw', 'minimal', 'classic'])}(base_size = {spec.font_size / 0.8})",
        f"theme(axis.text.x = element_text(angle = {turn}, hjust = {0.5 + 0.5 * ((turn > 0) - (turn < 0))}))",
        f"theme(legend.position = '{rng.choice(['right', 'bottom']) if panel.legend else 'none'}')",
    ]
    if spec.finish:
        layers += finishing(panel, spec.finish, spec.font_size)
    page = f"svg <- svglite::svgstring(width = {spec.width / 72}, height = {spec.height / 72}, fix_text_size = FALSE)"
    return ask(
        ["env", "LC_ALL=C.UTF-8", "Rscript", "-e", SERVE.strip().replace("\n", "; ")],
        f"{page}; print({' + '.join(layers)}); dev.off(); svg()",
    )
