"""A figure: one panel or a grid of them, with shared axes, facet strips, insets, titles and a legend."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import numpy as np

from training import wording
from training.pages import Kind, Plot, Role
from training.sketches import bars, curves, deep, legends, pies, shaded, sundry, varnish
from training.sketches.axes import Axes, Ticks, ticks
from training.sketches.canvas import Box, Colour, mixed
from training.sketches.easel import Easel, ramp


@dataclass(frozen=True)
class Form:
    """A kind of chart between axes. `paint` takes the frame, the number of bands and the number of series."""

    paint: Callable[[Easel, Box, int, int], Plot] | None  # `None` is a heat map, which takes other arguments
    banded: str = ""  # which of x and y list categories
    key: str = "swatch"
    bare: bool = False  # it has no value axis


FORMS = {
    Form(bars.bars, "x"): 15, Form(partial(bars.bars, bare=True), "x", bare=True): 4,
    Form(partial(bars.bars, lying=True), "y"): 7, Form(partial(bars.bars, lying=True, bare=True), "y", bare=True): 5,
    Form(bars.histogram): 6, Form(bars.ranges, "x"): 4, Form(partial(bars.ranges, lying=True), "y"): 2,
    Form(curves.lines, key="line"): 17, Form(curves.lines, "x", "line"): 6, Form(curves.areas): 4,
    Form(curves.areas, "x"): 1.5, Form(curves.scatter, key="dot"): 10, Form(curves.dots, "x", "dot"): 2,
    Form(curves.clusters, key="dot"): 3,
    Form(partial(curves.dots, lying=True), "y", "dot"): 2, Form(None): 7, Form(None, "xy"): 3.5,
}  # fmt: skip
# Those that lay out their own labels and legends.
FREE_FORMS: dict[Callable[[Easel, Box], None], float] = {
    pies.pie: 7.5, deep.bars: 17, deep.pie: 5, deep.ribbons: 1.5, deep.pyramid: 0.2, deep.surface: 1.8,
    shaded.choropleth: 3.2, sundry.radar: 1, sundry.ternary: 0.4, sundry.blocks: 1, sundry.flows: 0.4,
    sundry.bubbles: 0.3, bars.few: 3.5,
}  # fmt: skip
# Columns and rows.
GRIDS = {
    (1, 1): 60, (2, 1): 8, (1, 2): 5, (2, 2): 6, (3, 1): 4, (1, 3): 2.5, (3, 2): 4, (2, 3): 2, (3, 3): 3, (4, 1): 2,
    (1, 5): 0.7, (4, 2): 1, (4, 3): 1, (2, 4): 0.7, (5, 4): 0.5,
}  # fmt: skip
# No panel is smaller, in pixels of the canvas.
SMALLEST = 90
T = TypeVar("T")


def pick(easel: Easel, shares: dict[T, float]) -> T:
    return easel.rng.choices(list(shares), list(shares.values()))[0]


@dataclass
class Panel:
    form: Form
    x: Ticks
    y: Ticks
    series: int
    colours: list[Colour]

    @staticmethod
    def any(easel: Easel, cell: Box, form: Form) -> "Panel":
        x = ticks(easel, 0.8 * cell.width, cell.height, True, "x" in form.banded)
        y = ticks(easel, 0.75 * cell.height, cell.width * 0.6, False, "y" in form.banded)
        if form.bare or easel.chance(0.06):
            x, y = (Ticks([], [], ""), y) if form.banded == "y" else (x, Ticks([], [], "", y.bands))
        elif not form.banded and easel.chance(0.06):
            # A schematic plot has at most the titles of its axes.
            x, y = Ticks([], [], x.title), Ticks([], [], y.title)
        series = easel.rng.choice([1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 7])
        series = max(series, easel.rng.randint(1, 4)) if form.bare and form.banded == "y" else series
        return Panel(form, x, y, series, ramp(easel.rng, shaded.SHADES))

    def paint(self, easel: Easel, axes: Axes, frame: Box) -> None:
        easel.start_panel()
        if not self.form.bare:
            axes.ground(frame, self.x, self.y)
        if self.form.paint:
            self.form.paint(easel, frame, self.x.bands or self.y.bands, self.series)
        else:
            shaded.heatmap(easel, frame, self.x.bands, self.y.bands, self.colours)
        varnish.finish(easel)
        if not self.form.bare or axes.spines == "bottom":
            axes.outline(frame, self.x, self.y)

    def add_legend(self, easel: Easel, frame: Box) -> None:
        corner = easel.rng.choice([(0, 0), (1, 0), (1, 0), (1, 1), (1, 0.5)])
        colours = [easel.colour(at) for at in range(self.series)]
        legends.column(easel, frame.shrunk(0.5 * easel.em), colours, self.form.key, corner, False)


def inset(easel: Easel, axes: Axes, frame: Box) -> None:
    rng, em = easel.rng, easel.em
    own = frame.part(0.15, 0.4, 0.96, 0.96).somewhere(rng, rng.uniform(0.35, 0.6), rng.uniform(0.5, 0.85))
    easel.em *= rng.uniform(0.6, 0.9)
    panel = Panel.any(easel, own, pick(easel, {it: share for it, share in FORMS.items() if not it.bare}))
    easel.canvas.cover(own, easel.paper)
    panel.paint(easel, axes, own)
    easel.canvas.rectangle(own, None, easel.pen)
    axes.label(own, panel.x, Role.BOTTOM_TICK, titled=False)
    axes.label(own, panel.y, Role.LEFT_TICK, titled=False)
    easel.em = em


def strip(easel: Easel, box: Box, text: str, fill: Colour | None, edge: Colour | None) -> None:
    """The title of a facet."""
    easel.canvas.rectangle(box, fill, edge)
    upright = box.height > box.width
    easel.write(text[: int(1.6 * max(box.width, box.height) / easel.em)], box.centre, Role.TITLE, turn=-90 * upright)


def grid(easel: Easel, box: Box, columns: int, rows: int, forms: dict[Form, float] = FORMS) -> None:
    """Panels between axes."""
    rng, em, axes, many = easel.rng, easel.em, Axes(easel), columns * rows > 1
    first = Panel.any(easel, box.cells(columns, rows)[0], pick(easel, forms))
    alike, legend = easel.chance(0.7), rng.choice(["", "inside", "outside", "outside"][: 2 + 2 * (first.series > 1)])
    legend = legend if first.series > 1 or easel.chance(0.3) else ""
    shares_x, shares_y = (alike and easel.chance(0.55) for _ in "xy")
    # Panels of several kinds may stand on one value axis.
    upright = {it: share for it, share in FORMS.items() if it.paint and not it.bare and it.banded != "y"}
    assorted = shares_y and not shares_x and first.form in upright and easel.chance(0.5)
    if not first.form.paint:
        box, first.colours = shaded.colour_scale(easel, box, easel.chance(0.2))
    elif legend == "outside":
        box = legends.series(easel, box, first.series, 1, first.form.key)
    elif first.form.key == "dot" and easel.chance(0.12):
        box = legends.colour_bar(easel, box, first.colours)
    x_side = Role.TOP_TICK if easel.chance(0.12 if first.y.bands else 0.01) and not many else Role.BOTTOM_TICK
    y_side = Role.RIGHT_TICK if easel.chance(0.04) and not many and not first.y.bands else Role.LEFT_TICK
    twins = 0.0 if y_side == Role.RIGHT_TICK or first.y.bands or not easel.chance(0.14) else rng.choice([1, 0.3])
    twins = 1.0 if twins and not many else twins
    heading = rng.choice(["", "plain", "plain", "strip", "strip" if alike else "plain"]) if many else ""
    may_touch = (shares_y or columns == 1) and (shares_x or rows == 1)
    gap = em * (rng.choice([0, 0, 0.25, 0.5, 0.5, 1, 2]) if may_touch else rng.uniform(0.3, 1.6))
    # Without a gap, only their frames part the panels.
    axes.spines = axes.spines if gap else "box"
    is_square = not first.form.paint and easel.chance(0.5)
    left, bottom = axes.margin(first.y, False), axes.margin(first.x, True)
    second = ticks(easel, 0.75 * box.height / rows, box.width, False, False)
    right = axes.margin(second, False) if twins else 0
    box = box.inset(left * (shares_y and many), rng.uniform(0.3, 1) * em, rng.uniform(0.5, 2) * em, 0)
    box = box.inset(0, 0, 0, bottom * (shares_x and many))
    # A narrow panel of residuals may stand under the main one.
    heights = [3, 1] if rows == 2 and easel.chance(0.25) and box.height > 4 * SMALLEST else [1] * rows
    tops, lone_titles = 1 - np.cumsum([0, *heights]) / sum(heights), alike and easel.chance(0.6)
    strip_fill = rng.choice([mixed(easel.paper, easel.pen, 0.15), mixed(easel.paper, easel.pen, 0.3), None])
    count = columns * rows - (rng.randrange(columns) if min(columns, rows) > 1 and easel.chance(0.2) else 0)
    for row, column in list(np.ndindex(rows, columns))[:count]:
        cell = box.part(column / columns, tops[row + 1], (column + 1) / columns, tops[row])
        panel = first if not row + column else Panel.any(easel, cell, first.form if alike else pick(easel, FORMS))
        if alike:
            x, y = (first.x if shares_x else panel.x), (first.y if shares_y else panel.y)
            panel = replace(Panel.any(easel, cell, pick(easel, upright)), y=y) if assorted else replace(first, x=x, y=y)
        own_left = 0 if shares_y and many else left if alike else axes.margin(panel.y, False)
        own_bottom = 0 if shares_x and many else bottom if alike else axes.margin(panel.x, True)
        sides = (right, own_left) if y_side == Role.RIGHT_TICK else (own_left, right)
        ends = (own_bottom, 0.0) if x_side == Role.TOP_TICK else (0.0, own_bottom)
        frame = cell.inset(sides[0], ends[0] + 1.7 * em * bool(heading), sides[1], ends[1]).shrunk(gap / 2)
        frame = frame.square() if is_square and not panel.form.paint else frame
        panel.paint(easel, axes, frame)
        is_last = (row + 1) * columns + column >= count
        for axis, side, is_outer, shared in [
            (panel.x, x_side, is_last, shares_x),
            (panel.y, y_side, not column, shares_y),
        ]:
            if is_outer or not shared:
                axes.label(frame, axis, side, titled=is_outer or not lone_titles)
            elif heading != "strip":
                axes.tick_marks(frame, axis, side)
        if easel.chance(twins):
            axes.label(frame, second, Role.RIGHT_TICK, colour=rng.choice([None, easel.colour(1)]))
        if heading:
            fill, edge = (
                (strip_fill, easel.pen if axes.spines == "box" else None) if heading == "strip" else (None, None)
            )
            text = rng.choice([wording.name, wording.name, wording.title])(rng)
            strip(easel, frame._replace(top=frame.top - 1.6 * em, bottom=frame.top), text, fill, edge)
        if legend == "inside" and panel.form.paint and (not row + column or not alike):
            panel.add_legend(easel, frame)
        if easel.chance(0.07) and min(frame.width, frame.height) > 1.3 * SMALLEST:
            inset(easel, axes, frame)


def matrix(easel: Easel, box: Box) -> None:
    """Each variable against each other one, with its own distribution on the diagonal."""
    rng, em, axes = easel.rng, easel.em, Axes(easel)
    count = rng.randint(2, max(2, min(7, int(min(box.width, box.height) / SMALLEST))))
    gap, is_triangle = rng.choice([0, 0, 0.15, 0.4, 1]) * em, easel.chance(0.3)
    axes.spines = axes.spines if gap > 0.3 * em else "box"
    xs = [ticks(easel, 0.7 * box.width / count, box.height / count, True, False) for _ in range(count)]
    ys = [ticks(easel, 0.7 * box.height / count, box.width / count, False, False) for _ in range(count)]
    box = box.inset(max(axes.margin(it, False) for it in ys), em, em, max(axes.margin(it, True) for it in xs))
    own, paired = Form(rng.choice([bars.histogram] * 3 + [curves.lines, curves.areas])), Form(curves.scatter)
    series = rng.choice([1, 1, 2, 3])
    for (row, column), cell in zip(np.ndindex(count, count), box.cells(count, count), strict=True):
        if column <= row or not is_triangle:
            frame = cell.shrunk(gap / 2)
            Panel(own if row == column else paired, xs[column], ys[row], series, []).paint(easel, axes, frame)
            if row == count - 1:
                axes.label(frame, xs[column], Role.BOTTOM_TICK)
            if not column:
                axes.label(frame, ys[row], Role.LEFT_TICK)


def broken(easel: Easel, box: Box) -> None:
    """Bars that run through a gap in their axis. Each part is a plot, as it is in a vector file."""
    rng, em, axes = easel.rng, easel.em, Axes(easel)
    panel = Panel.any(easel, box, Form(bars.bars, "x"))
    frame = box.inset(axes.margin(panel.y, False) + em, em, em, axes.margin(panel.x, True))
    panel.paint(easel, axes, frame)
    level, half = rng.uniform(0.3, 0.6), rng.uniform(0.2, 0.9) * em
    y = frame.at(0, level)[1]
    easel.canvas.cover(Box(frame.left - 3, y - half, frame.right + 3, y + half), easel.paper)
    ruled, slanted = axes.spines == "box" and easel.chance(0.4), easel.chance(0.7)
    for edge in (y - half, y + half):
        if ruled:
            easel.canvas.line([(frame.left, edge), (frame.right, edge)], axes.pen, easel.weight)
        for x in [frame.left, frame.right][: slanted + (slanted and axes.spines == "box")]:
            easel.canvas.line([(x - em / 2, edge + em / 4), (x + em / 2, edge - em / 4)], easel.pen, easel.weight)
    whole = easel.canvas.plots.pop()
    for part in (frame._replace(bottom=y - half), frame._replace(top=y + half)):
        cut = ((left, max(top, part.top), right, min(bottom, part.bottom)) for left, top, right, bottom in whole.bars)
        easel.plot(part, Kind.BARS).bars += [it for it in cut if it[1] < it[3]]
    axes.label(frame, panel.x, Role.BOTTOM_TICK)
    axes.label(frame, panel.y, Role.LEFT_TICK)


def figure(easel: Easel, box: Box, single: bool = False) -> None:
    """It sets the easel's size of text to suit the panels."""
    rng = easel.rng
    fitting = {
        (columns, rows): share
        / (1 + abs(math.log(box.width / columns / box.height * rows / 1.3)) ** 4 * (columns * rows > 1))
        for (columns, rows), share in GRIDS.items()
        if columns * rows == 1 or not single and min(box.width / columns, box.height / rows) > SMALLEST
    }
    free = easel.chance(sum(FREE_FORMS.values()) / (sum(FREE_FORMS.values()) + sum(FORMS.values())))
    columns, rows = (1, 1) if free and easel.chance(0.7) else pick(easel, fitting)
    cell = box.cells(columns, rows)[0]
    em = (
        math.sqrt(cell.width * cell.height)
        * (columns * rows) ** 0.22
        * math.exp(rng.gauss(math.log(0.025), 0.42 if columns * rows == 1 else 0.33))
    )
    easel.em = max(5, min(em, cell.height / 9, cell.width / 10))
    box = easel.titled(box)
    varnished = columns * rows == 1 and easel.chance(0.3 if free else 0.1)
    easel.marks = easel.canvas.layer() if varnished else easel.canvas
    if not free and min(columns, rows) > 1 and easel.chance(0.2):
        return matrix(easel, box)
    if not free and columns * rows == 1 and easel.chance(0.015):
        return broken(easel, box)
    if not free:
        return grid(easel, box, columns, rows)
    paint = pick(easel, FREE_FORMS)
    for at, cell in enumerate(box.cells(columns, rows)):
        easel.start_panel()
        if at and easel.seed < 0.4:
            grid(easel, cell, 1, 1)
        else:
            paint(easel, cell)
            varnish.finish(easel)


def news_figure(easel: Easel, box: Box) -> None:
    """One panel with large text between a headline and notes, most often with its values in the place of an axis."""
    rng, em = easel.rng, easel.em
    for scale in [1.25] * rng.randint(1, 3) + [1.0] * rng.randint(0, 3):
        easel.write(easel.words(box.width * rng.uniform(0.7, 1), scale), box.at(0, 1), Role.TITLE, 0, scale=scale)
        box = box.inset(0, 1.35 * scale * em, 0, 0)
    for _ in range(rng.randint(1, 6)):
        easel.write(easel.words(box.width * rng.uniform(0.4, 1), 0.85), box.at(0, 0), anchor=0, scale=0.85)
        box = box.inset(0, 0, 0, 1.15 * em)
    if easel.chance(0.2):
        pies.pie(easel, box)
        varnish.finish(easel)
    else:
        grid(easel, box, 1, 1, {form: share * (9 if form.bare else 1) for form, share in FORMS.items()})
