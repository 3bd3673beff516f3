"""Lays the marks on the canvas with the effects that flat and solid marks get alike: shadow, gloss, texture, bevel."""

import cv2
import numpy as np

from training.sketches import stock
from training.sketches.canvas import Box
from training.sketches.easel import Easel
from training.sketches.stock import Pixels


def shifted(cover: Pixels, right: float, down: float, blur: int) -> Pixels:
    moved = cv2.warpAffine(
        cover, np.array([[1, 0, right], [0, 1, down]], float), cover.shape[::-1], flags=cv2.INTER_NEAREST
    )
    return np.asarray(cv2.blur(moved, (blur, blur)), np.uint8)


def brightened(pixels: Pixels, light: np.ndarray) -> Pixels:
    """`light` is added to each colour, from -128 to 127."""
    grey = cv2.cvtColor(np.asarray(np.clip(light + 128, 0, 255), np.uint8), cv2.COLOR_GRAY2RGBA)
    return np.asarray(cv2.addWeighted(pixels, 1, grey, 1, -128), np.uint8)


def finish(easel: Easel) -> None:
    """Lays down the marks, if they are on a layer of their own, and writes the captions over them."""
    if easel.marks is not easel.canvas:
        lay_down(easel)
        easel.marks = easel.canvas
    scale = easel.look.choice([0.85, 1, 1, 1, easel.look.uniform(1, 1.6)])
    halo, boxed = easel.styled(0.12), easel.styled(0.05)
    for text, at, colour, role, anchor, turn in easel.captions:
        if boxed and not turn:
            width, half = easel.width(text) * scale, 0.65 * easel.em * scale
            box = Box(at[0] - anchor * width - 3, at[1] - half, at[0] + (1 - anchor) * width + 3, at[1] + half)
            easel.canvas.cover(box, easel.paper, easel.grid)
        for right, down in [(-1, -1), (1, 1), (-1, 1), (1, -1)] if halo and colour == easel.pen else []:
            written = len(easel.canvas.lines)
            easel.write(text, (at[0] + right, at[1] + down), role, anchor, turn, scale, easel.paper)
            del easel.canvas.lines[written:]
        easel.write(text, at, role, anchor, turn, scale, None if boxed else colour)
    easel.captions.clear()


def lay_down(easel: Easel) -> None:
    rng, canvas = easel.rng, easel.canvas
    left, top, width, height = cv2.boundingRect(np.ascontiguousarray(easel.marks.pixels[..., 3]))
    box = Box(left - 16, top - 16, left + width + 16, top + height + 16)
    marks, view = np.ascontiguousarray(easel.marks.view(box)), canvas.view(box)
    if not marks.size:
        return
    cover, size = np.ascontiguousarray(marks[..., 3]), marks.shape[1::-1]
    if easel.chance(0.5):
        # A hard shadow in the marks' own colour would be depth, so shadows are grey, and soft where they are long.
        reach = rng.uniform(1, 7)
        shadow = shifted(cover, reach * rng.uniform(-0.5, 1), reach * rng.uniform(0, 1), rng.randint(int(reach), 12))
        canvas.blend(view, np.zeros_like(marks), shadow, rng.uniform(0.2, 0.6))
    if easel.chance(0.6):
        coarse = np.array([[rng.uniform(-45, 55) for _ in range(2)] for _ in range(rng.randint(2, 4))], np.float32)
        marks = brightened(marks, cv2.resize(coarse, size))
    if easel.chance(0.2):
        reach = rng.randint(2, 5)
        rim = shifted(cover, reach, reach, reach).astype(np.float32) - shifted(cover, -reach, -reach, reach)
        marks = brightened(marks, rim * -rng.uniform(0.1, 0.3))
    if easel.chance(0.1):
        share = rng.uniform(0.15, 0.6)
        marks = np.asarray(cv2.addWeighted(marks, 1 - share, stock.photo(rng, *size), share, 0), np.uint8)
    canvas.blend(view, marks, cover, rng.uniform(0.65, 0.95) if easel.chance(0.1) else 1)
