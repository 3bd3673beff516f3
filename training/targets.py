"""A page as the layout network's input, and as the training targets of its output cells."""

import math
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from training.pages import Line, Page, Plot, Role
from training.sketches import setting

# The strides of the cells that vote for plots, and of those that name roles and bars.
COARSE, FINE = 8, 4
Floats = NDArray[np.float32]


@dataclass
class Example:
    """`planes` is `[height, width, 5]`: red, green and blue, a mask of all text, and a mask of numeric text.

    `owners` has each coarse cell's plot index or -1, and `roles` has each fine cell's text role or -1.
    """

    planes: NDArray[np.uint8]
    plots: list[Plot]
    owners: NDArray[np.int64]
    roles: NDArray[np.int64]
    bars: Floats


def is_numeric(text: str) -> bool:
    """As in `src/read/layout/input.rs`."""
    return any(map(str.isdigit, text)) and sum(map(str.isdigit, text)) >= sum(map(str.isalpha, text))


def fitted(page: Page, size: tuple[int, int], rng: Random) -> Page:
    """The page resized and padded to `size`, with data augmentation: a slight stretch and image degradation."""
    (height, width), stretch = page.pixels.shape[:2], math.exp(rng.gauss(0, 0.05))
    zoom = min(size[0] / width / stretch, size[1] / height) * rng.choice([1, 1, rng.uniform(0.85, 1)])
    small = min(size[0], round(width * zoom * stretch)), min(size[1], round(height * zoom))
    across, down = small[0] / width, small[1] / height
    left, top = rng.randint(0, size[0] - small[0]), rng.randint(0, size[1] - small[1])
    worn = setting.worn(page.pixels, small, rng)
    margins = top, size[1] - small[1] - top, left, size[0] - small[0] - left
    pixels = cv2.copyMakeBorder(worn, *margins, cv2.BORDER_CONSTANT, value=worn[0, 0].tolist())

    def moved(box: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
        return left + box[0] * across, top + box[1] * down, left + box[2] * across, top + box[3] * down

    lines = [
        Line(it.text, left + it.x * across, top + it.y * down, it.length * across, it.height * down, it.angle, it.role)
        for it in page.lines
    ]
    plots = [replace(it, box=moved(it.box), bars=list(map(moved, it.bars))) for it in page.plots or []]
    return Page(np.asarray(pixels, np.uint8), lines, plots)


def as_detected(lines: list[Line], size: tuple[int, int], rng: Random) -> list[Line]:
    """Simulates OCR errors: lines that are missed or misread, and marks that pass for text."""
    missed = rng.choice([0, 0, 0.03, 0.03, 0.1, 0.3]) if rng.random() < 0.95 else 1
    found = [it for it in lines if rng.random() >= missed]
    found = [it if rng.random() > missed / 2 else replace(it, text=rng.choice("a1")) for it in found]
    for _ in range(rng.choice([0, 0, 0, 2, 6, 20])):
        height = rng.uniform(2, 8)
        place = rng.random() * size[0], rng.random() * size[1]
        found.append(Line(rng.choice("aa1"), *place, height * rng.uniform(0.7, 3), height, 0))
    return found


def stamp(plane: NDArray[np.uint8], line: Line, value: int, stride: int = 1) -> None:
    """Fills the pixels of the line's box."""
    cos, sin = math.cos(line.angle), math.sin(line.angle)
    along, across = (max(0, side / stride - 1) / 2 for side in (line.length, line.height))
    x, y = line.x / stride - 0.5, line.y / stride - 0.5
    signs = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    corners = [(x + a * along * cos - b * across * sin, y + a * along * sin + b * across * cos) for a, b in signs]
    cv2.fillConvexPoly(plane, np.rint(corners).astype(np.int32), (value,))


def example(page: Page, size: tuple[int, int], rng: Random) -> Example:
    page, (width, height) = fitted(page, size, rng), size
    text, numbers, bars = np.zeros((3, height, width), np.uint8)
    for line in as_detected(page.lines, size, rng):
        for plane in [text, numbers][: 1 + is_numeric(line.text)]:
            stamp(plane, line, 255)
    roles = np.zeros((height // FINE, width // FINE), np.uint8)
    for line in page.lines:
        stamp(roles, line, Role(line.role) + 1, FINE)
    # An inset is smaller than its panel, and so comes later and takes its cells.
    plots = sorted(page.plots or [], key=lambda it: -(it.box[2] - it.box[0]) * (it.box[3] - it.box[1]))
    owners = np.full((height // COARSE, width // COARSE), -1)
    for index, plot in enumerate(plots):
        left, top, right, bottom = (max(0, round(side / COARSE)) for side in plot.box)
        owners[top:bottom, left:right] = index
        for left, top, right, bottom in ([max(0, round(side)) for side in box] for box in plot.bars):
            bars[top : max(bottom, top + 1), left : max(right, left + 1)] = 255
    shares = (cv2.resize(bars, roles.shape[::-1], interpolation=cv2.INTER_AREA) / 255).astype(np.float32)
    return Example(np.dstack([page.pixels, text, numbers]), plots, owners, roles.astype(np.int64) - 1, shares)
