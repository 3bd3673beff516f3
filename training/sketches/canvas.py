"""A sheet of RGBA pixels to paint on. Edges are hard, since a sketch is painted large and then shrunk."""

import math
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike

from training.pages import Line, Plot, Role
from training.sketches import glyphs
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

    def inset(self, left: float, top: float, right: float, bottom: float) -> "Box":
        """Smaller by so many pixels on each side, but never by more than seven tenths."""
        across = min(1, 0.7 * self.width / max(left + right, 1e-6))
        down = min(1, 0.7 * self.height / max(top + bottom, 1e-6))
        return Box(
            self.left + across * left, self.top + down * top, self.right - across * right, self.bottom - down * bottom
        )

    def shrunk(self, by: float) -> "Box":
        return self.inset(by, by, by, by)

    def cells(self, columns: int, rows: int) -> list["Box"]:
        """Equal parts, in reading order."""
        return [
            self.part(x / columns, 1 - y / rows, (x + 1) / columns, 1 - (y + 1) / rows)
            for y, x in np.ndindex(rows, columns)
        ]

    def square(self) -> "Box":
        """The largest about its centre."""
        (x, y), half = self.centre, min(self.width, self.height) / 2
        return Box(x - half, y - half, x + half, y + half)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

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


def hull(points: ArrayLike) -> Box:
    """The box around some points, or around some boxes."""
    corners = np.asarray(points, float).reshape(-1, 2)
    return Box(*corners.min(0).tolist(), *corners.max(0).tolist())


def mixed(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def lit(colour: Colour, shade: float) -> Colour:
    return mixed(colour, (0, 0, 0), 1 - shade) if shade < 1 else mixed(colour, (255, 255, 255), min(0.8, shade - 1))


def fixed(points: ArrayLike) -> np.ndarray:
    return (np.asarray(points, float) * 2**FRACTION_BITS).astype(np.int32)


class Canvas:
    """It keeps the truth about what is painted on it."""

    def __init__(self, width: int, height: int) -> None:
        self.pixels: Pixels = np.zeros((height, width, 4), np.uint8)
        self.box = Box(0, 0, width, height)
        self.lines: list[Line] = []
        self.plots: list[Plot] = []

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

    def rectangle(self, box: Box, fill: Colour | None, edge: Colour | None = None, weight: int = 1) -> None:
        corners = (round(box.left), round(box.top)), (round(box.right), round(box.bottom))
        if fill:
            cv2.rectangle(self.pixels, *corners, (*fill, 255), -1)
        if edge:
            cv2.rectangle(self.pixels, *corners, (*edge, 255), weight)

    def cover(self, box: Box, fill: Colour, edge: Colour | None = None) -> None:
        """A rectangle that hides the text under it."""
        self.rectangle(box, fill, edge)
        self.lines[:] = [line for line in self.lines if not box.holds(line.x, line.y)]

    def dashes(self, points: ArrayLike, colour: Colour, weight: int, period: float) -> None:
        """A whole line if `period` is 0."""
        trace = np.asarray(points, float)
        if not period:
            return self.line(trace, colour, weight)
        along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(trace, axis=0).T))])
        ends = np.arange(0, along[-1], period)[:, None] + (0, 0.55 * period - weight)
        pieces = np.stack([np.interp(ends, along, side) for side in trace.T], 2)
        cv2.polylines(self.pixels, list(fixed(pieces)), False, (*colour, 255), weight, shift=FRACTION_BITS)

    def wash(self, points: ArrayLike, colour: Colour, opacity: float) -> None:
        """A translucent polygon."""
        view = self.view(hull(points))
        before = view.copy()
        self.polygon(points, colour)
        if view.size:
            view[:] = cv2.addWeighted(view, opacity, before, 1 - opacity, 0)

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
        text: str,
        font: str,
        at: tuple[float, float],
        em: float,
        colour: Colour,
        role: Role,
        anchor: float = 0.5,
        turn: float = 0,
    ) -> None:
        """`anchor` is the share of the line that lies before `at`, and `turn` is in degrees, anticlockwise."""
        large, zoom = glyphs.line(text, font), em / glyphs.EM
        length, height = max(2, round(large.shape[1] * zoom)), max(2, round(large.shape[0] * zoom))
        cover = cv2.resize(large, (length, height), interpolation=cv2.INTER_AREA if zoom < 0.6 else cv2.INTER_LINEAR)
        angle = -math.radians(turn)
        x, y = at[0] + (0.5 - anchor) * length * math.cos(angle), at[1] + (0.5 - anchor) * length * math.sin(angle)
        if turn:
            cos, sin = abs(math.cos(angle)), abs(math.sin(angle))
            size = round(length * cos + height * sin), round(length * sin + height * cos)
            turning = cv2.getRotationMatrix2D(((length - 1) / 2, (height - 1) / 2), turn, 1)
            turning[:, 2] += (np.array(size) - (length, height)) / 2
            cover = cv2.warpAffine(cover, turning, size)
        rows, columns = cover.shape
        left, top = round(x - columns / 2), round(y - rows / 2)
        if (view := self.view(Box(left, top, left + columns, top + rows))).size:
            cover = cover[max(0, -top) :, max(0, -left) :][: view.shape[0], : view.shape[1]]
            self.blend(view, np.full_like(view, (*colour, 255)), np.asarray(cover, np.uint8))
            self.lines.append(Line(text, left + columns / 2, top + rows / 2, length, glyphs.CAPITAL * em, angle, role))
