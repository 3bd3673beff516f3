"""SVG written directly, with every spacing and ornament drawn by lot: the many tools that have no module here."""

import math
import re
from html import escape
from random import Random

from training import wording
from training.palettes import any_colour
from training.spec import Axis, Panel, Points, Series, Spec

Frame = tuple[float, float, float, float]
MARKER_PATHS = {
    "o": "m-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0z", "s": "m-1-1h2v2h-2z", "^": "m0-1l1 2h-2z", "v": "m0 1l1-2h-2z",
    "D": "m0-1l1 1-1 1-1-1z", "+": "m-1 0h2m-1-1v2", "x": "m-1-1l2 2m0-2l-2 2", "*": "m-1-1l2 2m0-2l-2 2m0-1h2m-1-1v2",
}  # fmt: skip


def placed(points: Points, frame: Frame) -> Points:
    left, top, right, bottom = frame
    return [(left + x * (right - left), bottom + y * (top - bottom)) for x, y in points]


def traced(points: Points) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


class Sheet:
    def __init__(self, spec: Spec, rng: Random) -> None:
        self.spec, self.rng, self.em = spec, rng, spec.font_size
        self.parts: list[str] = []
        self.tick = rng.choice([0, 1, 1, -1]) * rng.uniform(0.25, 0.6) * self.em
        self.pad = max(self.tick, 0) + rng.choice([rng.uniform(0.12, 0.4), rng.uniform(0.2, 0.9)]) * self.em
        self.weight = rng.choice([0.6, 1, 1, 1.5, 2])
        self.marker_size, self.hollow = rng.uniform(1.5, 0.5 * self.em + 1), rng.random() < 0.5
        self.stroked = rng.choice([0] * 5 + [0.04 * self.em])
        # The series of a finished chart share one outline, without which a histogram's bins would run together.
        touching = spec.panels[0].kind == "histogram"
        self.edge = rng.choice([spec.pen, spec.paper] + ["none"] * (0 if touching else 4)) if spec.finish else "none"
        self.marker_size = min(max(self.marker_size, 3), 5) if spec.finish else self.marker_size

    def text(
        self, text: str, x: float, y: float, anchor: str, rotation: int = 0, scale: float = 1, pen: str = ""
    ) -> None:
        """`y` is the middle of the first line."""
        size, pen = self.em * scale, pen or self.spec.pen
        for row, line in enumerate(text.split("\n")):
            body = re.sub(r"\^([-−]?\d+)", r'<tspan baseline-shift="38%" font-size="72%">\1</tspan>', escape(line))
            self.parts.append(
                f'<text transform="translate({x} {y}) rotate({-rotation})" y="{(0.36 + 1.15 * row) * size}"'
                f' fill="{pen}" stroke="{pen}" stroke-width="{self.stroked}" font-size="{size}"'
                f' text-anchor="{anchor}">{body}</text>'
            )

    def path(self, data: str, stroke: str, fill: str = "none", width: float = 0, dashes: str = "none") -> None:
        look = f'stroke="{stroke}" fill="{fill}" stroke-width="{width or self.weight}" stroke-dasharray="{dashes}"'
        self.parts.append(f'<path d="{data}" {look}/>')

    def marker(self, series: Series, x: float, y: float) -> None:
        fill = "none" if self.hollow else series.colour
        look = f'fill="{fill}" stroke="{series.colour}" stroke-width="{self.weight / self.marker_size}"'
        place = f'transform="translate({x} {y}) scale({self.marker_size})"'
        self.parts.append(f'<path d="M0 0{MARKER_PATHS[series.marker]}" {place} {look}/>')

    def series(self, series: Series, frame: Frame, whiskers: bool) -> None:
        left, _, _, bottom = frame
        points = placed(series.points, frame)
        trace = traced(points)
        if series.form == "boxes":
            edge = self.rng.choice([self.spec.pen, "none", "none", self.spec.paper])
            edge = self.edge if self.spec.finish else edge
            for (x0, y0), (x1, y1) in zip(points[::2], points[1::2], strict=True):
                self.path(f"M{x0} {y0}H{x1}V{y1}H{x0}z", edge, series.colour)
                if whiskers:
                    reach = self.rng.uniform(3, 20)
                    self.path(f"M{(x0 + x1) / 2} {y1 - reach}h-4h8h-4v{2 * reach}h-4h8", self.spec.pen)
        elif series.form == "area" and points:
            self.path(f"{trace}V{bottom}H{left}z", "none", series.colour + "c0")
        elif series.form == "line":
            dashes = self.rng.choice(["6 3", "2 2", "8 3 2 3"]) if series.dashed else "none"
            self.path(trace, series.colour, width=self.rng.uniform(1.3 if self.spec.finish else 0.7, 3), dashes=dashes)
        for x, y in points if series.marker else []:
            self.marker(series, x, y)

    def axis(self, axis: Axis, frame: Frame, side: str) -> None:
        left, top, right, bottom = frame
        outward, pen = (-1 if side == "left" else 1), self.spec.pen
        reach = self.pad + self.spec.depth(axis, side == "bottom") + self.rng.uniform(0.6, 1.1) * self.em
        centred, lift = self.rng.random() < 0.3, self.rng.choice([0] * 6 + [0.15 * self.em, -0.15 * self.em])
        for label, place in zip(axis.labels, axis.places, strict=True):
            if side == "bottom":
                x, slant = left + place * (right - left), math.sin(math.radians(axis.rotation))
                self.path(f"M{x} {bottom}v{self.tick}", pen)
                anchor = "middle" if centred or not slant else "end" if slant > 0 else "start"
                drop = self.spec.depth(axis, True) / 2 if centred and slant else (1 - abs(slant)) * 0.4 * self.em
                self.text(label, x, bottom + self.pad + drop, anchor, axis.rotation)
            else:
                x, y = left if side == "left" else right, bottom + place * (top - bottom)
                self.path(f"M{x} {y}h{outward * self.tick}", pen)
                anchor = "middle" if axis.rotation else "end" if side == "left" else "start"
                self.text(
                    label,
                    x + outward * (self.pad + bool(axis.rotation) * 0.4 * self.em),
                    y + lift,
                    anchor,
                    axis.rotation,
                )
        scale = self.rng.uniform(0.9, 1.35)
        if side == "bottom":
            self.text(axis.title, (left + right) / 2, bottom + reach, "middle", 0, scale)
        else:
            x = left - reach if side == "left" else right + reach
            self.text(axis.title, x, (top + bottom) / 2, "middle", self.rng.choice([90, -90 * outward]), scale)

    def legend(self, panel: Panel, frame: Frame) -> None:
        left, top, right, _ = frame
        width = max(self.spec.text_width(series.name) for series in panel.series) + 3.5 * self.em
        x, y, pitch = (
            self.rng.choice([left + self.em, right - width]),
            top + self.em,
            self.rng.uniform(1, 1.6) * self.em,
        )
        edge = self.rng.choice(["none", self.spec.pen])
        self.path(
            f"M{x - 4} {y - 0.8 * self.em}h{width}v{pitch * len(panel.series) + 5}h{-width}z",
            edge,
            self.spec.panel_colour,
        )
        for series in panel.series:
            self.legend_entry(series, x, y)
            y += pitch

    def legend_entry(self, series: Series, x: float, y: float) -> None:
        if series.form in ("boxes", "area"):
            self.path(f"M{x + 1.3 * self.em} {y}h{0.8 * self.em}", series.colour, width=0.8 * self.em)
        elif series.form == "line":
            self.path(f"M{x} {y}h{2 * self.em}", series.colour, dashes="4 2" if series.dashed else "none")
        if series.marker:
            self.marker(series, x + self.em * (1 if series.form == "line" else 1.6), y)
        self.text(series.name, x + 2.5 * self.em, y, "start")

    def legend_outside(self, panel: Panel, frame: Frame) -> None:
        left, top, right, bottom = frame
        widths = [self.spec.text_width(series.name) + 3.5 * self.em for series in panel.series]
        first = self.rng.choice([top + self.em, (top + bottom) / 2 - 0.75 * self.em * (len(widths) - 1)])
        for at, series in enumerate(panel.series):
            if room := self.spec.room("right"):
                self.legend_entry(series, self.spec.width - room - 0.5 * self.em, first + 1.5 * self.em * at)
            else:
                y = top - 1.5 * self.em if self.spec.room("top") else self.spec.height - 1.4 * self.em
                self.legend_entry(series, (left + right - sum(widths)) / 2 + sum(widths[:at]), y)

    def finished_panel(self, panel: Panel, frame: Frame) -> None:
        left, top, right, bottom = frame
        spec, (title, outline) = self.spec, (self.rng.uniform(1.1, 1.45), self.rng.random())
        if not panel.bare:
            self.background(panel, frame)
        for shape in panel.shapes:
            self.path(traced(placed(shape.points, frame)) + "z", shape.edge, shape.fill, 0.7)
        for series in panel.series:
            self.series(series, frame, whiskers=False)
        if not panel.bare:
            upright = f"M{left} {top}V{bottom}" if panel.y1.labels and (outline < 0.7 or not panel.x.labels) else ""
            closed = f"M{right} {bottom}V{top}H{left}" if outline < 0.3 and not panel.shapes else ""
            self.path(upright + (f"M{left} {bottom}H{right}" if panel.x.labels else "") + closed, spec.pen)
            self.axes(panel, frame)
        for label in panel.labels:
            self.text(label.text, *placed([(label.x, label.y)], frame)[0], label.anchor, 0, 0.95, label.colour)
        if panel.legend:
            self.legend_outside(panel, frame)
        self.text(panel.title, spec.width / 2, 1.3 * self.em, "middle", 0, title)

    def axes(self, panel: Panel, frame: Frame) -> None:
        for axis, side in [(panel.x, "bottom"), (panel.y1, "left"), (panel.y2, "right")]:
            if axis:
                self.axis(axis, frame, side)

    def background(self, panel: Panel, frame: Frame) -> None:
        left, top, right, bottom = frame
        spec, rng = self.spec, self.rng
        self.path(f"M{left} {top}H{right}V{bottom}H{left}z", "none", spec.panel_colour)
        if spec.grid:
            across = "".join(f"M{left} {bottom + place * (top - bottom)}H{right}" for place in panel.y1.places)
            down = "".join(f"M{left + place * (right - left)} {top}V{bottom}" for place in panel.x.places)
            self.path(
                across + rng.choice(["", down]), spec.grid, width=0.7, dashes=rng.choice(["none", "none", "1 3", "4 3"])
            )

    def panel(self, panel: Panel, frame: Frame) -> None:
        left, top, right, bottom = frame
        spec, rng = self.spec, self.rng
        self.background(panel, frame)
        for series in panel.series:
            self.series(series, frame, panel.kind == "box" or (panel.kind == "bar" and rng.random() < 0.15))
        self.path(
            rng.choice([f"M{left} {top}V{bottom}H{right}" + rng.choice(["", f"V{top}z"]), f"M{left} {bottom}H{right}"]),
            spec.pen,
        )
        self.axes(panel, frame)
        pen = rng.choice([spec.pen, spec.pen, any_colour(rng, 0.1, 0.5)])
        for x, y, text in panel.notes:
            self.text(text, left + x * (right - left), bottom + y * (top - bottom), "middle", 0, 0.9, pen)
        if panel.legend and not panel.notes:
            self.legend(panel, frame)
        if rng.random() < 0.15:
            self.text(
                rng.choice(["1e6", "1e−5", "×10^4", "+2.019e3", "%", wording.name(rng)]),
                left,
                top - 0.8 * self.em,
                "start",
            )
        else:
            self.text(panel.title, (left + right) / 2, top - 1.25 * self.em, "middle", 0, rng.uniform(1, 1.9))


def backdrop(spec: Spec, rng: Random) -> str:
    """Soft blotches behind the chart, as a photograph or a gradient makes."""
    spots = [
        f'<radialGradient id="g{i}"><stop stop-color="{any_colour(rng)}" stop-opacity=".5"/><stop offset="1"'
        f' stop-color="{spec.paper}" stop-opacity="0"/></radialGradient><circle cx="{rng.random():.0%}"'
        f' cy="{rng.random():.0%}" r="{rng.uniform(0.1, 0.6):.0%}" fill="url(#g{i})"/>'
        for i in range(4)
    ]
    return "".join(spots)


def draw(spec: Spec, rng: Random) -> str:
    sheet = Sheet(spec, rng)
    for panel, frame in zip(spec.panels, spec.frames(), strict=True):
        (sheet.finished_panel if spec.finish else sheet.panel)(panel, frame)
    crisp = rng.choice(["auto", "auto", "crispEdges"])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{spec.width}" height="{spec.height}"'
        f' shape-rendering="{crisp}">'
        f'<rect width="100%" height="100%" fill="{spec.paper}"/>{backdrop(spec, rng) if rng.random() < 0.05 else ""}'
        f"{''.join(sheet.parts)}</svg>"
    )
