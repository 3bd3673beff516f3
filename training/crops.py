"""The recogniser's input: one line of text, cut out upright. `src/read/raster/text/crop.rs` does the same."""

import math
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from training.pages import Grey, Line

HEIGHT = 24
# In units of the height of a capital letter: the crop's height, and the margin at each end.
SPAN = 1.85
MARGIN = 0.35


def cut(page: Grey, line: Line, rng: Random) -> Grey:
    """Crops a line of text. As data augmentation, its box is jittered by about the detector's error."""
    height = line.height * math.exp(rng.gauss(0, 0.1))
    before, after = (max(0.0, rng.gauss(MARGIN, 0.14)) * height + rng.random() * 0.5 for _ in range(2))
    length = line.length + before + after
    angle = line.angle + rng.gauss(0, 0.07) * height / length * (1 if abs(math.sin(2 * line.angle)) < 0.1 else 3)
    along, across = (after - before) / 2, rng.gauss(0, 0.07) * height + rng.gauss(0, 0.2)
    scale = SPAN * height / HEIGHT
    width = max(8, round(length / scale * math.exp(rng.gauss(0, 0.08))))
    samples = min(4, max(1, round(scale + 0.2)))
    step_x, step_y = length / width / samples, scale / samples
    cos, sin = math.cos(angle), math.sin(angle)
    left, top = along - (width * samples - 1) / 2 * step_x, across - (HEIGHT * samples - 1) / 2 * step_y
    to_page = np.array(
        [
            [cos * step_x, -sin * step_y, line.x - 0.5 + cos * left - sin * top],
            [sin * step_x, cos * step_y, line.y - 0.5 + sin * left + cos * top],
        ]
    )
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    size = (width * samples, HEIGHT * samples)
    crop = cv2.warpAffine(page, to_page, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(crop, (width, HEIGHT), interpolation=cv2.INTER_AREA) if samples > 1 else crop)


def ink(crop: Grey) -> NDArray[np.float32]:
    """Normalises a crop: the background becomes 0 and the strongest ink 1, whichever of the two is darker."""
    levels = np.sort(crop, axis=None, kind="stable")
    darkest, paper, lightest = float(levels[0]), float(levels[levels.size // 2]), float(levels[-1])
    reach = max(lightest - paper, 16) if lightest - paper > paper - darkest else min(darkest - paper, -16)
    return (crop.astype(np.float32) - np.float32(paper)) / np.float32(reach)
