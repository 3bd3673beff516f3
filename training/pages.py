"""Generated charts on disk: each is a picture, with a JSON file that says what it shows."""

import json
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from training import WORK

FOLDER = WORK / "charts"

Grey = NDArray[np.uint8]


class Role(IntEnum):
    """What a line of text is for, in the order of `Role` in `src/scene/layout.rs`. Tick labels have a role per side."""

    OTHER = 0
    TITLE = 1
    AXIS_TITLE = 2
    BOTTOM_TICK = 3
    LEFT_TICK = 4
    RIGHT_TICK = 5
    TOP_TICK = 6
    LEGEND = 7
    COLOUR_BAR = 8
    VALUE = 9


class Kind(IntEnum):
    """What a plot area holds, in the order of `PlotKind` in `src/scene/layout.rs`."""

    BARS = 0
    HORIZONTAL_BARS = 1
    RANGES = 2  # boxes, violins and floating bars
    LINES = 3
    AREAS = 4
    POINTS = 5
    HEATMAP = 6  # contours and pictures between axes too
    PIE = 7
    MAP = 8
    SPACE = 9  # three real variables
    OTHER = 10  # radar charts, treemaps, funnels and so on


@dataclass
class Plot:
    """A plot area. Boxes are a left, a top, a right and a bottom in pixels. `bars` are those that have a baseline."""

    box: tuple[float, float, float, float]
    kind: int
    depth: bool = False
    stepped: bool = False
    bars: list[tuple[float, float, float, float]] = field(default_factory=list)


@dataclass
class Line:
    """A line of text in pixels. `height` is the cap height; `angle` is in radians, clockwise on the page."""

    text: str
    x: float
    y: float
    length: float
    height: float
    angle: float
    role: int = Role.OTHER


@dataclass
class Page:
    """A picture in RGB with its ground truth. `plots` is `None` if its tool did not report the plot areas."""

    pixels: NDArray[np.uint8]
    lines: list[Line]
    plots: list[Plot] | None


@cache
def listing(folder: Path) -> list[Path]:
    found = sorted(folder.glob("*.json"))
    if not found:
        raise SystemExit(f"{folder} holds no charts: run `python -m training.generate` first")
    return found


def load(truth: Path) -> Page:
    colour = cv2.imread(str(truth.with_suffix(".png")), cv2.IMREAD_COLOR_RGB)
    if colour is None:
        raise SystemExit(f"{truth} has no picture beside it")
    stored = json.loads(truth.read_text(encoding="utf-8"))
    plots = None if stored["plots"] is None else [Plot(**plot) for plot in stored["plots"]]
    return Page(np.asarray(colour), [Line(**line) for line in stored["lines"]], plots)


def load_grey(truth: Path) -> tuple[Grey, list[Line]]:
    page = load(truth)
    return np.asarray(cv2.cvtColor(page.pixels, cv2.COLOR_RGB2GRAY)), page.lines


def unobstructed(lines: list[Line], page: Grey) -> list[Line]:
    """The lines that neither run off the page nor into one another."""
    if not lines:
        return []
    x, y, length, height, angle = np.array([[it.x, it.y, it.length, it.height, it.angle] for it in lines]).T
    cos, sin = np.cos(angle), np.sin(angle)
    right, down = x[:, None] - x, y[:, None] - y
    along = abs(right * cos + down * sin) < 0.48 * (length[:, None] + length)
    across = abs(down * cos - right * sin) < 0.5 * (height[:, None] + height)
    clash = (along & across & (along & across).T).sum(0) > 1
    wide, high = (abs(cos) * length + abs(sin) * height) / 2 - 1, (abs(sin) * length + abs(cos) * height) / 2 - 1
    inside = (x > wide) & (y > high) & (x + wide < page.shape[1]) & (y + high < page.shape[0])
    return [line for line, keep in zip(lines, inside & ~clash, strict=True) if keep]


def jpeg(page: NDArray[np.uint8], quality: int) -> NDArray[np.uint8]:
    """A grey or a coloured page, after it was saved as JPEG."""
    encoded = cv2.imencode(".jpg", page, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_UNCHANGED))
