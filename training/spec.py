"""A chart, described apart from the tool that will draw it. Places run from 0 to 1 across a panel."""

import math
from dataclasses import dataclass, field

from training import fonts

Point = tuple[float, float]
Points = list[Point]
MARKERS = "os^vD+x*"


@dataclass
class Axis:
    labels: list[str]
    places: list[float]
    title: str
    rotation: int = 0  # degrees, anticlockwise


@dataclass
class Series:
    """`form` is line, area, points or boxes. Two consecutive points are the opposite corners of a box."""

    form: str
    points: Points
    colour: str
    name: str
    marker: str = ""
    dashed: bool = False

    @property
    def boxes(self) -> list[tuple[Point, Point]]:
        return list(zip(self.points[::2], self.points[1::2], strict=True))

    @property
    def spans(self) -> list[tuple[Point, Point]]:
        """Where each mark starts and ends. For all but boxes, that is one place."""
        return self.boxes if self.form == "boxes" else [(point, point) for point in self.points]


@dataclass
class Shape:
    """A polygon behind the series, which may reach outside the panel."""

    points: Points
    fill: str
    edge: str


@dataclass
class Label:
    """A line of text whose start, middle or end is at a place. Unlike a note, every tool draws it."""

    x: float
    y: float
    text: str
    colour: str
    anchor: str = "middle"

    @property
    def align(self) -> str:
        """The anchor, as tools other than SVG name it."""
        return {"start": "left", "middle": "center", "end": "right"}[self.anchor]


@dataclass
class Finish:
    """Marks a chart of real data, to which a tool may add nothing that hides or changes what it says.

    Its legend stands outside the panel, on the side `legend`, where `room` pixels are kept free.
    """

    legend: str
    room: float = 0


@dataclass
class Panel:
    """A `bare` panel has no axes. A series without points appears only in the legend."""

    kind: str
    x: Axis
    y1: Axis
    y2: Axis | None
    series: list[Series]
    title: str
    legend: bool
    notes: list[tuple[float, float, str]] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    bare: bool = False

    @property
    def axes(self) -> dict[str, Axis]:
        return {"x": self.x, "y1": self.y1} | ({"y2": self.y2} if self.y2 else {})

    def axis_table(self) -> dict[str, object]:
        axes = self.axes
        return {
            "axis": [name for name, axis in axes.items() for _ in axis.labels],
            "label": [label.replace("\n", " ") for axis in axes.values() for label in axis.labels],
            "relative_position": [place for axis in axes.values() for place in axis.places],
            "chart_type": self.kind,
        }


@dataclass
class Spec:
    width: int
    height: int
    columns: int
    font: str
    font_size: float
    paper: str
    panel_colour: str
    pen: str
    grid: str | None
    terse: bool
    panels: list[Panel] = field(default_factory=list)
    finish: Finish | None = None

    def text_width(self, text: str) -> float:
        return max(fonts.sized(self.font, 40).getlength(line) for line in text.split("\n")) * self.font_size / 40

    def depth(self, axis: Axis, horizontal: bool) -> float:
        """How far an axis's labels reach away from it."""
        if not axis.labels:
            return 0
        turn = math.radians(axis.rotation if horizontal else 90 - axis.rotation)
        lines = 1.2 * max(label.count("\n") + 1 for label in axis.labels)
        length = max(map(self.text_width, axis.labels))
        return length * abs(math.sin(turn)) + lines * self.font_size * abs(math.cos(turn))

    def room(self, side: str) -> float:
        """The pixels that are kept free for the legend on one side of the panel."""
        return self.finish.room if self.finish and self.finish.legend == side else 0

    def frames(self) -> list[tuple[float, float, float, float]]:
        """The left, top, right and bottom of each panel, for tools that do not lay out panels themselves."""
        width, height, em = self.width / self.columns, self.height * self.columns / len(self.panels), self.font_size
        frames = []
        for index, panel in enumerate(self.panels):
            x, y = index % self.columns * width, index // self.columns * height
            left, top = x + self.depth(panel.y1, False) + 2.6 * em, y + 2.2 * em
            right = x + width - (self.depth(panel.y2, False) + 2.6 * em if panel.y2 else 2 * em)
            bottom = y + height - self.depth(panel.x, True) - 2.6 * em
            if self.finish:
                top, bottom = top + 0.8 * em + self.room("top"), bottom - 0.6 * em - self.room("bottom")
                left, right = left + 0.6 * em, right - 0.6 * em - self.room("right")
            frames.append((left, top, max(right, left + 40), max(bottom, top + 40)))
        return frames
