"""Generated charts on disk: each is a picture, with a JSON file that says what it shows."""

import json
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from training.crops import Grey, Line

ROOT = Path(__file__).parent.parent
WORK = ROOT / "training" / "work"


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
