"""A picture as DePlot's grid of patches. src/deplot/patches.rs does the same at inference."""

import math

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from training.pages import Line

SIDE, MOST = 16, 2048


def resized(picture: Image.Image) -> Tensor:
    """[3, 16 × rows, 16 × columns], standardised to mean 0 and standard deviation 1 before resizing."""
    scale = math.sqrt(MOST * (SIDE / picture.height) * (SIDE / picture.width))
    size = [SIDE * max(min(int(scale * length / SIDE), MOST), 1) for length in (picture.height, picture.width)]
    pixels = torch.from_numpy(np.array(picture)).permute(2, 0, 1).float()[None]
    pixels = (pixels - pixels.mean()) / max(float(pixels.std()), pixels.numel() ** -0.5)
    return torch.nn.functional.interpolate(pixels, size, mode="bilinear", antialias=True)[0]


def cut(pixels: Tensor) -> Tensor:
    """[rows, columns, 768]"""
    return pixels.unfold(1, SIDE, SIDE).unfold(2, SIDE, SIDE).permute(1, 2, 3, 4, 0).flatten(2)


def cover(lines: list[Line], picture: Image.Image, rows: int, columns: int) -> Tensor:
    """[rows, columns]: about what share of each patch the lines of text cover."""
    shares, scale = np.zeros((rows, columns), np.float32), columns / picture.width
    for line in lines:
        along = np.linspace(-0.5, 0.5, 2 + int(4 * line.length * scale))[:, None] * line.length
        across = np.linspace(-0.6, 0.6, 7) * line.height
        cos, sin = math.cos(line.angle), math.sin(line.angle)
        x = (line.x + cos * along - sin * across) * scale
        y = (line.y + sin * along + cos * across) * rows / picture.height
        places = y.astype(int).clip(0, rows - 1), x.astype(int).clip(0, columns - 1)
        np.add.at(shares, places, line.length * line.height * scale**2 / x.size)
    return torch.from_numpy(shares)
