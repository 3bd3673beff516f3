"""Single charts from the generator, with the place of each tick."""

import io
import math
from dataclasses import dataclass, replace
from random import Random

from PIL import Image, ImageDraw

from training import fonts, invented, palettes, spec, wording
from training.pages import Line
from training.tools.render import DUAL_TOOLS, FRAMED_TOOLS, render

SHARES = {"freehand": 46, "matplotlib": 24, "gnuplot": 9, "vega": 12, "echarts": 5, "ggplot2": 4}
UNEVEN_SHARE = 0.15


@dataclass
class Tick:
    """`x` and `y` are in pixels: the tick's place along its axis, and the label's middle across it."""

    label: str
    x: float
    y: float
    lines: list[Line]


@dataclass
class Example:
    picture: Image.Image
    lines: list[Line]
    axes: dict[str, list[Tick]]
    uneven: bool


def vary(axis: spec.Axis, rng: Random, movable: bool) -> bool:
    """Randomly drops and moves ticks. Returns whether they are now unevenly spaced."""
    count, first = len(axis.labels), axis.places[0]
    uneven = count > 3 and rng.random() < UNEVEN_SHARE
    kept = sorted(rng.sample(range(count), max(3, round(count * rng.uniform(0.55, 0.85))) if uneven else count))
    shrink = 1 - movable * rng.choice([0, 0, rng.uniform(0, 0.08)])
    jitter = 0.2 * (uneven and movable) / count
    places = [axis.places[i] + rng.uniform(-jitter, jitter) * (0 < i < count - 1) for i in kept]
    axis.labels, axis.places = (
        [axis.labels[i] for i in kept],
        [round(first + (it - first) * shrink, 4) for it in places],
    )
    return uneven


def describe(rng: Random, tool: str) -> tuple[spec.Spec, bool]:
    chart = invented.chart(rng, single=True, terse=rng.random() < 0.15)
    side, shape = rng.uniform(450, 950), rng.choice([rng.uniform(0.55, 0.9)] * 4 + [rng.uniform(0.3, 2.2)])
    chart.width, chart.height = round(side / shape**0.5), round(side * shape**0.5)
    chart.font_size = min(max(side * math.exp(rng.gauss(math.log(0.024), 0.42)), 8), side / 17)
    room = (max(length - 7 * chart.font_size, 60) for length in (chart.width, chart.height))
    panel = invented.panel(rng, chart, *room)
    chart.panels = [panel]
    if tool not in DUAL_TOOLS:
        panel.y2 = None
    # Under a slanted label, a tick's place is known only from the frame.
    if tool not in FRAMED_TOOLS and panel.x.rotation:
        panel.x.rotation = 90
    bands = panel.y1 if panel.kind == "horizontal-bar" else panel.x if panel.kind in ("bar", "box") else None
    uneven = [vary(axis, rng, axis is not bands) for axis in panel.axes.values()]
    if tool == "freehand" and rng.random() < 0.14:
        bare = panel.x if rng.random() < 0.2 else panel.y1
        bare.labels = [""] * len(bare.labels)
    return chart, any(uneven)


def bare(text: str) -> str:
    return "".join(text.replace("−", "-").split())


def locate(axis: spec.Axis, lines: list[Line], name: str, em: float) -> list[Tick] | None:
    """Finds an axis's tick labels among the lines of text: those in one row or column, spaced like its ticks."""
    along, across = ((lambda it: it.x), (lambda it: -it.y)) if name == "x" else ((lambda it: -it.y), (lambda it: it.x))
    found = [[line for line in lines if bare(line.text) == bare(label.split("\n")[0])] for label in axis.labels]
    if not all(found):
        return None
    best: tuple[float, list[Line]] | None = None
    for first in found[0]:
        for last in found[-1]:
            pitch = (along(last) - along(first)) / (axis.places[-1] - axis.places[0])
            chosen, worst = [], 0.0
            for place, options in zip(axis.places, found, strict=True):
                due = along(first) + pitch * (place - axis.places[0])
                misses = [math.hypot(along(it) - due, across(it) - across(first)) for it in options]
                line = options[misses.index(min(misses))]
                chosen.append(line)
                worst = max(worst, min(misses) - 0.5 * max(line.length, first.length, last.length))
            outermost = across(first) * (-1 if name == "y2" else 1)
            if pitch > 3 * em and worst < em and (best is None or outermost < best[0]):
                best = outermost, chosen
    if best is None:
        return None
    ticks = []
    for label, line in zip(axis.labels, best[1], strict=True):
        rest = [
            it for it in lines if it.text in label.split("\n")[1:] and math.hypot(it.x - line.x, it.y - line.y) < 2 * em
        ]
        ticks.append(Tick(" ".join(label.split()), line.x, line.y, [line, *rest]))
    return ticks


def surround(example: Example, chart: spec.Spec, rng: Random) -> Example:
    """Adds margins, with distractors that could pass for tick labels: a legend, a heading, a source line."""
    em, (width, height) = chart.font_size, example.picture.size
    keys = rng.choice([wording.names, wording.names, wording.numbers, wording.times])(rng, rng.randint(2, 9))
    legend = rng.choice(["", "", "", "", "right", "right", "below", "above"])
    left, top, right, bottom = (round(rng.choice([0, 0, rng.uniform(0, 0.12)]) * height) for _ in range(4))
    right += round(max(map(chart.text_width, keys)) + 2.5 * em) * (legend == "right")
    heading, source = rng.random() < 0.2, rng.random() < 0.12
    top += round(em * (2.5 * heading + 2 * (legend == "above")))
    bottom += round(em * (2 * source + 2 * (legend == "below")))
    page = Image.new("RGB", (left + width + right, top + height + bottom), example.picture.getpixel((0, 0)))
    page.paste(example.picture, (left, top))
    pen = ImageDraw.Draw(page)

    def moved(lines: list[Line]) -> list[Line]:
        return [replace(line, x=line.x + left, y=line.y + top) for line in lines]

    lines = moved(example.lines)

    def write(text: str, x: float, y: float, scale: float = 1) -> None:
        pen.text((x, y), text, chart.pen, fonts.sized(chart.font, round(em * scale)), "lm")
        length = chart.text_width(text) * scale
        lines.append(Line(text, x + length / 2, y, length, 0.72 * em * scale, 0))

    x, y = left + width * rng.uniform(0.05, 0.4), top + height + em if legend == "below" else top - em
    if legend == "right":
        x, y = left + width, top + height * rng.uniform(0.05, 0.4)
    key_shape = rng.choice([pen.rectangle, pen.ellipse])
    for key in keys if legend else []:
        if legend == "right" or x + chart.text_width(key) + 2 * em < page.width:
            key_shape((x, y - 0.4 * em, x + 0.8 * em, y + 0.4 * em), palettes.any_colour(rng))
            write(key, x + 1.2 * em, y)
        x, y = (x, y + 1.4 * em) if legend == "right" else (x + chart.text_width(key) + 2.5 * em, y)
    if heading:
        write(f"{wording.title(rng)}, {rng.randint(1950, 2025)}", em, 1.3 * em, 1.4)
    if source:
        write(f"Source: {wording.title(rng)}", em, page.height - em, 0.9)
    axes = {
        name: [Tick(it.label, it.x + left, it.y + top, moved(it.lines)) for it in ticks]
        for name, ticks in example.axes.items()
    }
    if rng.random() < 0.15:
        packed = io.BytesIO()
        page.save(packed, "JPEG", quality=rng.randint(40, 90))
        page = Image.open(packed).convert("RGB")
    return Example(page.convert("L").convert("RGB") if rng.random() < 0.15 else page, lines, axes, example.uneven)


def attempt(rng: Random) -> Example | None:
    """A chart, unless its tool dropped or reworded a label."""
    tool = rng.choices(list(SHARES), list(SHARES.values()))[0]
    chart, uneven = describe(rng, tool)
    picture, lines = render(tool, chart, rng)
    panel, (left, top, right, bottom) = chart.panels[0], chart.frames()[0]
    axes = {}
    for name, axis in panel.axes.items():
        if not any(axis.labels):
            continue
        ticks = locate(axis, lines, name, chart.font_size)
        if not ticks or any("|" in tick.label for tick in ticks):
            return None
        for tick, place in zip(ticks, axis.places, strict=True) if tool in FRAMED_TOOLS else []:
            if name == "x":
                tick.x = left + place * (right - left)
            else:
                tick.y = bottom + place * (top - bottom)
        axes[name] = ticks
    if "y2" in axes and "y1" not in axes:
        axes["y1"] = axes.pop("y2")
    return surround(Example(picture, lines, axes, uneven), chart, rng)


def example(seed: str) -> Example:
    """The same chart for the same seed."""
    rng = Random(f"axes {seed}")
    while not (found := attempt(rng)):
        pass
    return found
