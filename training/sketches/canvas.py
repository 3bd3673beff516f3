"""A sheet of RGBA pixels to paint on. Edges are hard: a sketch is painted at twice its size and then halved."""

from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike

from training.sketches import stock
from training.sketches.stock import Pixels

Colour = tuple[int, int, int]
# Corners are placed to 1 / 2 ** FRACTION_BITS of a pixel.
FRACTION_BITS = 3


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return self.at(0.5, 0.5)

    def at(self, across: float, up: float) -> tuple[float, float]:
        return self.left + across * self.width, self.bottom - up * self.height

    def part(self, left: float, bottom: float, right: float, top: float) -> "Box":
        """In shares of this box, from its lower left corner."""
        return Box(*self.at(min(left, right), max(bottom, top)), *self.at(max(left, right), min(bottom, top)))

    def corners(self) -> list[tuple[float, float]]:
        return [self.at(0, 0), self.at(1, 0), self.at(1, 1), self.at(0, 1)]

    def rounded(self, radius: float) -> np.ndarray:
        """Its outline with round corners."""
        radius = min(radius, self.width / 2, self.height / 2)
        inner = Box(self.left + radius, self.top + radius, self.right - radius, self.bottom - radius)
        turns = (np.arange(2, 6)[:, None] + np.linspace(0, 1, 6)).ravel() * np.pi / 2
        return np.repeat(inner.corners(), 6, 0) + radius * np.stack([np.cos(turns), -np.sin(turns)], 1)

    def somewhere(self, rng: Random, width: float, height: float) -> "Box":
        """A part of these shares of its size."""
        left, bottom = rng.uniform(0, 1 - width), rng.uniform(0, 1 - height)
        return self.part(left, bottom, left + width, bottom + height)


def mixed(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def lit(colour: Colour, shade: float) -> Colour:
    return mixed(colour, (0, 0, 0), 1 - shade) if shade < 1 else mixed(colour, (255, 255, 255), min(0.8, shade - 1))


def fixed(points: ArrayLike) -> np.ndarray:
    return (np.asarray(points, float) * 2**FRACTION_BITS).astype(np.int32)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.pixels: Pixels = np.zeros((height, width, 4), np.uint8)
        self.box = Box(0, 0, width, height)

    def layer(self) -> "Canvas":
        return Canvas(int(self.box.width), int(self.box.height))

    def view(self, box: Box) -> Pixels:
        """The pixels of the part of the box that is on the sheet."""
        left, top, right, bottom = (max(0, round(side)) for side in box)
        return self.pixels[top:bottom, left:right]

    def polygon(self, points: ArrayLike, fill: Colour | None, edge: Colour | None = None, weight: int = 1) -> None:
        corners = [fixed(points)]
        if fill:
            cv2.fillPoly(self.pixels, corners, (*fill, 255), shift=FRACTION_BITS)
        if edge:
            cv2.polylines(self.pixels, corners, True, (*edge, 255), weight, shift=FRACTION_BITS)

    def line(self, points: ArrayLike, colour: Colour, weight: int = 1) -> None:
        cv2.polylines(self.pixels, [fixed(points)], False, (*colour, 255), weight, shift=FRACTION_BITS)

    def disc(self, centre: tuple[float, float], radius: float, colour: Colour, weight: int = -1) -> None:
        cv2.circle(self.pixels, (round(centre[0]), round(centre[1])), round(radius), (*colour, 255), weight)

    def gradient(self, box: Box, stops: list[Colour], upright: bool) -> None:
        if (view := self.view(box)).size:
            length = view.shape[0 if upright else 1]
            known, wanted = np.linspace(0, 1, len(stops)), np.linspace(0, 1, length)
            ramp = np.stack([np.interp(wanted, known, it) for it in zip(*((*it, 255) for it in stops), strict=True)], 1)
            strip = ramp.astype(np.uint8)[:, None] if upright else ramp.astype(np.uint8)[None]
            view[:] = cv2.resize(strip, view.shape[1::-1], interpolation=cv2.INTER_NEAREST)

    def blend(self, view: Pixels, pixels: Pixels, cover: Pixels, opacity: float = 1) -> None:
        weight = cover.astype(np.float32) * (opacity / 255)
        view[:] = cv2.blendLinear(np.ascontiguousarray(pixels), np.ascontiguousarray(view), weight, 1 - weight)

    def paste(self, picture: Pixels, box: Box, colour: Colour | None = None) -> None:
        """Stretched to the box. With a colour, only its silhouette."""
        if min((view := self.view(box)).shape[:2]) > 1:
            fitted = np.asarray(cv2.resize(picture, view.shape[1::-1]), np.uint8)
            cover = fitted[..., 3].copy()
            if colour:
                fitted[:] = (*colour, 255)
            self.blend(view, fitted, cover)

    def text(
        self,
        line: Pixels,
        at: tuple[float, float],
        size: float,
        colour: Colour,
        anchor: float = 0.5,
        turned: bool = False,
    ) -> None:
        """`anchor` is the share of the line that lies before `at`."""
        length, height = max(2, round(line.shape[1] * size / 32)), max(2, round(36 * size / 32))
        cover = cv2.resize(line, (length, height), interpolation=cv2.INTER_LINEAR)
        cover = np.rot90(cover) if turned else cover
        left = round(at[0] - (height / 2 if turned else anchor * length))
        top = round(at[1] - ((1 - anchor) * length if turned else height / 2))
        if (view := self.view(Box(left, top, left + cover.shape[1], top + cover.shape[0]))).size:
            cover = cover[max(0, -top) :, max(0, -left) :][: view.shape[0], : view.shape[1]]
            self.blend(view, np.full_like(view, (*colour, 255)), np.asarray(cover, np.uint8))


def some_text(rng: Random, kind: str) -> Pixels:
    return stock.lettering(kind, rng.randrange(stock.LINES))
