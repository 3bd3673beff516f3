"""Generated charts on disk: each is a picture, with a JSON file that says what it shows."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from training import WORK

FOLDER = WORK / "charts"

Grey = NDArray[np.uint8]


@dataclass
class Line:
    """A line of text in pixels. `height` is a capital's; `angle` is in radians, clockwise on the page."""

    text: str
    x: float
    y: float
    length: float
    height: float
    angle: float


@cache
def listing(folder: Path) -> list[Path]:
    found = sorted(folder.glob("*.json"))
    if not found:
        raise SystemExit(f"{folder} holds no charts: run `python -m training.generate` first")
    return found


def load(truth: Path) -> tuple[Grey, list[Line]]:
    colour = cv2.imread(str(truth.with_suffix(".png")), cv2.IMREAD_COLOR)
    if colour is None:
        raise SystemExit(f"{truth} has no picture beside it")
    lines = json.loads(truth.read_text(encoding="utf-8"))["lines"]
    return np.asarray(cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY)), [Line(**line) for line in lines]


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
