"""Figures as people make them in matplotlib, with the truth taken from its own artists."""

import warnings
from collections.abc import Callable
from random import Random
from typing import Any

import matplotlib
import matplotlib.style
import numpy as np
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from training import palettes, wording
from training.pages import Kind, Page, Plot, Role
from training.sketches import stock
from training.tools.mpl import Recorder, markup

STYLES = [
    *["default"] * 12, *["seaborn-v0_8-whitegrid"] * 3, "seaborn-v0_8-darkgrid", "seaborn-v0_8", "ggplot", "classic",
    "bmh", "fivethirtyeight", "dark_background", "grayscale", "seaborn-v0_8-ticks",
]  # fmt: skip
GRIDS = [(1, 1)] * 7 + [(1, 2), (1, 2), (2, 1), (2, 1), (2, 2), (2, 2), (1, 3), (3, 1), (2, 3), (3, 3), (1, 4), (2, 4)]
# Axes, whose many methods are not typed alike in two and three dimensions.
Axes = Any


def data(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(32))


def name(rng: Random) -> str:
    return markup(wording.name(rng)[:12])


def lines(axes: Axes, rng: Random, size: float) -> Kind:
    count, look = rng.choice([6, 12, 40, 300]), rng.choice(["-", "-", "-o", "--", "-s", ".-"])
    xs = np.linspace(0, 1, count) * 10 ** rng.randint(0, 4) + rng.choice([0, 1, 1990])
    for _ in range(rng.choice([1, 1, 2, 3, 6])):
        noise = data(rng).normal(size=count)
        shapes = [noise.cumsum(), np.exp(-np.linspace(0, rng.uniform(2, 20), count)) + noise / 90, np.sin(xs / xs[2])]
        ys = size * abs(rng.choice(shapes) + rng.random())
        axes.plot(
            xs, ys, look if count < 50 else "-", label=name(rng), drawstyle=rng.choice(["default"] * 9 + ["steps"])
        )
        if rng.random() < 0.15:
            axes.fill_between(xs, 0.8 * ys, 1.2 * ys, alpha=0.25)
    axes.set_yscale("log" if rng.random() < 0.1 else "linear")
    return Kind.LINES


def areas(axes: Axes, rng: Random, size: float) -> Kind:
    count = rng.choice([8, 24, 100])
    layers = size * (2 + abs(data(rng).normal(size=(rng.choice([1, 1, 3, 5]), count)).cumsum(1)))
    axes.stackplot(np.arange(count), layers, labels=[name(rng) for _ in layers], alpha=rng.choice([1, 0.7, 0.35]))
    return Kind.AREAS


def points(axes: Axes, rng: Random, size: float) -> Kind:
    for _ in range(rng.choice([1, 1, 2, 3])):
        xs, noise = data(rng).normal(rng.gauss(0, 2), 1, (2, rng.choice([8, 30, 150, 900, 4000])))
        ys = size * (xs * rng.gauss(0, 1) + noise)
        axes.scatter(xs, ys, s=rng.choice([4, 15, 36]), alpha=rng.choice([1, 0.5]), label=name(rng))
        if rng.random() < 0.3:
            axes.plot(np.sort(xs), np.polyval(np.polyfit(xs, ys, 1), np.sort(xs)), rng.choice(["r-", "k--"]))
    return Kind.POINTS


def bars(axes: Axes, rng: Random, size: float) -> Kind:
    keys, series, lying = rng.choice([2, 3, 4, 5, 8, 14]), rng.choice([1, 1, 1, 2, 3, 5]), rng.random() < 0.3
    lanes, foot, low = rng.choice([1, series, series]), np.zeros(keys), rng.choice([0.05, 0.3, 0.8, -0.6])
    look: Any = rng.choice(
        [{}] * 5 + [{"edgecolor": "k"}, {"alpha": 0.4}, {"fill": False}, {"hatch": "//", "edgecolor": "k"}]
    )
    labelled = rng.random() < 0.4 and keys * series < 20
    for at in range(series):
        values = size * data(rng).uniform(low if lanes == series else 0.1, 1, keys)
        places = np.arange(keys) + 0.8 * ((at % lanes + 0.5) / lanes - 0.5)
        errors: dict[str, Any] = {"xerr" if lying else "yerr": abs(values) / 9} if rng.random() < 0.12 else {}
        drawn = (axes.barh if lying else axes.bar)(places, values, 0.8 / lanes, foot, label=name(rng), **look, **errors)
        for text in axes.bar_label(drawn, fmt="%.3g", label_type="edge" if lanes == series else "center") * labelled:
            text.set_gid(Role.VALUE.name)
        foot = foot + values * (lanes < series)
    labels = map(markup, rng.choice([wording.names, wording.times, wording.terse])(rng, keys))
    turn = 0 if lying or keys < 5 else rng.choice([45, 90])
    (axes.set_yticks if lying else axes.set_xticks)(range(keys), [it[:12] for it in labels], rotation=turn)
    if low == 0.8 and rng.random() < 0.5:
        (axes.set_xlim if lying else axes.set_ylim)(0.75 * size, None)
    return Kind.HORIZONTAL_BARS if lying else Kind.BARS


def histogram(axes: Axes, rng: Random, size: float) -> Kind:
    for _ in range(rng.choice([1, 1, 2])):
        sample = size * data(rng).gamma(rng.uniform(0.5, 20), size=rng.choice([60, 2000]))
        look = {"alpha": rng.choice([1, 0.6]), "edgecolor": rng.choice(["none", "none", "k", "w"])}
        axes.hist(sample, rng.choice([10, 10, 20, 40]), label=name(rng), **look)
    return Kind.BARS


def boxes(axes: Axes, rng: Random, size: float) -> Kind:
    samples = [size * data(rng).gamma(rng.uniform(2, 9), size=60) for _ in range(rng.randint(2, 7))]
    way = rng.choice(["vertical"] * 4 + ["horizontal"])
    if rng.random() < 0.7:
        axes.boxplot(samples, patch_artist=rng.random() < 0.6, orientation=way, widths=rng.uniform(0.4, 0.8))
    else:
        axes.violinplot(samples, orientation=way)
    return Kind.RANGES


def field(axes: Axes, rng: Random, size: float) -> Kind:
    count, colours = rng.choice([2, 4, 8, 30, 80]), rng.choice([*palettes.RAMPS, "viridis", "viridis", "gray", "jet"])
    levels = data(rng).normal(size=(count, count))
    levels = size * (levels.cumsum(0).cumsum(1) if count > 8 else levels)
    draw = rng.choice([axes.imshow, axes.imshow, axes.contourf, axes.pcolormesh]) if count > 8 else axes.imshow
    shown = draw(levels, cmap=colours)
    for (row, column), level in np.ndenumerate(levels) if count < 9 and rng.random() < 0.6 else []:
        axes.text(column, row, f"{level:.2g}", ha="center", va="center", size="small", gid=Role.VALUE.name)
    if rng.random() < 0.6:
        axes.figure.colorbar(shown, ax=axes, shrink=rng.choice([1, 0.8]))
    return Kind.HEATMAP


def picture(axes: Axes, rng: Random, size: float) -> Kind:
    """Those of one figure have one size, and so one form and one colour map."""
    look = Random(f"{size} {axes.figure.dpi}")
    colours = look.choice(["viridis", "viridis", "gray", "gray_r", "magma", "RdBu"])
    axes.imshow(stock.scan(rng, look), cmap=colours, aspect=look.choice(["equal", "equal", "auto"]))
    return Kind.HEATMAP


def pie(axes: Axes, rng: Random, _: float) -> Kind:
    shares = data(rng).uniform(0.1, 1, rng.randint(2, 7))
    look = {"shadow": rng.random() < 0.3, "wedgeprops": {"width": rng.choice([1, 1, 0.4])}}
    explode = (np.arange(len(shares)) == 0) * rng.choice([0, 0, 0.1])
    _, names, values = axes.pie(shares, explode=explode, labels=[name(rng) for _ in shares], autopct="%.1f%%", **look)
    for texts, role in [(names, Role.LEGEND), (values, Role.VALUE)]:
        for text in texts:
            text.set_gid(role.name)
    return Kind.PIE


def space(axes: Axes, rng: Random, size: float) -> Kind:
    """Bars with depth, or a true plot of three variables."""
    lot, (xs, ys) = rng.random(), np.mgrid[: rng.randint(3, 7), : rng.choice([1, 1, 2, 5])].reshape(2, -1)
    if lot < 0.35:
        axes.bar3d(xs, ys, 0, 0.6, 0.6, size * data(rng).uniform(0.2, 1, len(xs)))
        return Kind.BARS
    xs, ys = np.mgrid[-1:1:14j, -1:1:14j]
    zs = size * np.sin(rng.uniform(1, 4) * xs) * np.cos(rng.uniform(0, 4) * ys)
    if lot < 0.75:
        axes.plot_surface(xs, ys, zs, cmap=rng.choice([None, "viridis", "coolwarm"]))
    else:
        axes.scatter(*data(rng).normal(size=(3, 120)))
    return Kind.SPACE


PAINTERS: dict[Callable[[Axes, Random, float], Kind], float] = {
    lines: 26, areas: 5, points: 13, bars: 26, histogram: 9, boxes: 6, field: 8, picture: 7, pie: 3, space: 3,
}  # fmt: skip


def furnish(axes: Axes, kind: Kind, rng: Random, ruled: bool, open_frame: bool) -> None:
    axes.set_title(name(rng) * (rng.random() < 0.6))
    if kind != Kind.PIE:
        axes.set(xlabel=name(rng) * (rng.random() < 0.6), ylabel=name(rng) * (rng.random() < 0.6))
        if ruled and kind != Kind.HEATMAP:
            axes.grid(alpha=0.4)
        axes.spines[["top", "right"]].set_visible(not open_frame)
    if kind < Kind.HEATMAP and kind != Kind.RANGES and axes.name != "3d" and rng.random() < 0.35:
        axes.legend(loc=rng.randint(1, 4), fontsize="small")


def name_roles(axes: Axes) -> None:
    """Gives each text its role as its id, which the renderer is told."""
    named = [(axes.title, Role.TITLE), (axes.xaxis.label, Role.AXIS_TITLE), (axes.yaxis.label, Role.AXIS_TITLE)]
    named += [(text, Role.LEGEND) for text in (axes.legend_.texts if axes.legend_ else [])]
    sides = [(axes.xaxis, Role.BOTTOM_TICK, Role.TOP_TICK), (axes.yaxis, Role.LEFT_TICK, Role.RIGHT_TICK)]
    for axis, *roles in sides if axes.name != "3d" else []:
        roles = [Role.COLOUR_BAR] * 2 if axes.get_label() == "<colorbar>" else roles
        for tick in axis.get_major_ticks() + axis.get_minor_ticks():
            named += zip([tick.label1, tick.label2], roles, strict=True)
    for text, role in named:
        text.set_gid(role.name)


def plot_of(axes: Axes, kind: Kind, height: int) -> Plot:
    def box(extent: Bbox) -> tuple[float, float, float, float]:
        return extent.xmin, height - extent.ymax, extent.xmax, height - extent.ymin

    patches = [it.get_window_extent() for it in axes.patches] if kind in (Kind.BARS, Kind.HORIZONTAL_BARS) else []
    shown = filter(None, (Bbox.intersection(it, axes.bbox) for it in patches))
    area = axes.bbox.expanded(0.8, 0.8) if kind == Kind.PIE else axes.bbox
    return Plot(box(area), kind, depth=axes.name == "3d" and kind == Kind.BARS, bars=list(map(box, shown)))


def draw(rng: Random) -> Page:
    rows, columns = rng.choice(GRIDS)
    width = rng.randint(600, 850) + 90 * columns
    height = round(min(1000, width / columns * rows * rng.uniform(0.5, 0.85) + 60 * (columns > 2)))
    dpi = (width * height / rows / columns) ** 0.5 / rng.uniform(3.2, 8) * (rows * columns) ** 0.15
    painters = rng.choices(list(PAINTERS), list(PAINTERS.values()), k=rows * columns)
    alike, size = rng.random() < 0.6, 10.0 ** rng.randint(-2, 4)
    painters = painters[:1] * len(painters) if alike else painters
    shares = {f"share{it}": alike and painters[0] not in (pie, space) and rng.random() < 0.45 for it in "xy"}
    if rows == columns > 1 and painters[0] in (lines, points, histogram) and rng.random() < 0.4:
        # A matrix of scatter plots.
        painters = [histogram if row == column else points for row, column in np.ndindex(rows, columns)]
        is_packed = True
    else:
        is_packed = rows * columns > 1 and alike and painters[0] not in (pie, space, field) and rng.random() < 0.2
    with matplotlib.style.context(rng.choice(STYLES)), warnings.catch_warnings(action="ignore"):
        figure = Figure((width / dpi, height / dpi), dpi)
        gaps = {
            it: rng.uniform(0.05, 0.25) + 0.25 * (not shares[of])
            for it, of in [("wspace", "sharey"), ("hspace", "sharex")]
        }
        gaps = dict.fromkeys(gaps, rng.choice([0, 0, 0.05])) if is_packed else gaps
        heights = [3, 1] if rows == 2 and rng.random() < 0.25 else None
        margins = {"left": 0.15 / columns**0.5, "right": 0.93, "top": 0.9, "bottom": 0.16}
        cells = figure.add_gridspec(rows, columns, height_ratios=heights, **margins, **gaps)
        drawn, ruled, open_frame = [], rng.random() < 0.3, rng.random() < 0.25
        for axes, paint in zip(
            np.ravel(cells.subplots(sharex=shares["sharex"], sharey=shares["sharey"], squeeze=False)),
            painters,
            strict=True,
        ):
            if paint is space:
                axes.remove()
                axes = figure.add_subplot(axes.get_subplotspec(), projection="3d")
            drawn.append((axes, paint(axes, rng, size)))
            furnish(*drawn[-1], rng, ruled, open_frame)
            if is_packed:
                axes.set_title("")
                axes.label_outer()
            elif paint in (lines, bars, points) and (lot := rng.random()) < 0.14:
                if lot < 0.08:
                    axes.twinx().plot(
                        np.linspace(axes.get_xlim()[0], axes.get_xlim()[1], 7)[1:-1], data(rng).random(5) * 40, "C3-o"
                    )
                else:
                    small = axes.inset_axes([rng.uniform(0.15, 0.55), 0.55, 0.4, 0.4])
                    small.tick_params(labelsize="x-small")
                    drawn.append((small, rng.choice([lines, bars])(small, rng, size)))
        for axes in {*figure.axes, *(it for it, _ in drawn)}:
            name_roles(axes)
        recorder = Recorder(width, height, dpi)
        figure.draw(recorder)
        plots = [plot_of(axes, kind, height) for axes, kind in drawn]
    return Page(np.asarray(recorder.buffer_rgba())[..., :3].copy(), recorder.lines, plots)
