"""3-D solids projected to flat faces, for the painter's algorithm. In space, x runs right, y up and z away."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

Coordinates = NDArray[np.float64]
# Faces that meet at less than this angle, in radians, are one curved surface, and no edge is drawn between them.
SMOOTH = 0.4


@dataclass(frozen=True)
class Camera:
    """A rotation by `yaw` and `pitch`, or an oblique projection, which keeps fronts upright and shears by `slant`."""

    yaw: float = 0
    pitch: float = 0
    distance: float = math.inf
    slant: tuple[float, float] = (0, 0)
    light: tuple[float, float, float] = (-0.3, 0.75, -0.6)
    contrast: float = 0.5

    def project(self, points: ArrayLike) -> Coordinates:
        """`[n, 3]` in space to `[n, 3]`: right, up, and how far away."""
        x, y, z = np.asarray(points, float).T
        x, z = x * math.cos(self.yaw) + z * math.sin(self.yaw), z * math.cos(self.yaw) - x * math.sin(self.yaw)
        y, z = y * math.cos(self.pitch) + z * math.sin(self.pitch), z * math.cos(self.pitch) - y * math.sin(self.pitch)
        (right, up), size = self.slant, 1 / (1 + z / self.distance)
        return np.stack([(x + right * z) * size, (y + up * z) * size, z - right * x - up * y], 1)

    def shades(self, normals: Coordinates) -> Coordinates:
        """A face that looks straight at the viewer keeps its own colour."""
        return np.maximum(0.15, 1 + self.contrast * (normals @ self.light + self.light[2]))


@dataclass
class Face:
    """`shade` scales the brightness of the colour of the body that has the index `body`."""

    points: Coordinates
    body: int
    shade: float
    distance: float
    outlined: bool = True


def area(points: Coordinates) -> float:
    x, y = points[:, 0], points[:, 1]
    return float(x[:-1] @ y[1:] - y[:-1] @ x[1:] + x[-1] * y[0] - y[-1] * x[0]) / 2


def prism(camera: Camera, base: Coordinates, lid: Coordinates, body: int) -> tuple[list[Face], list[Face]]:
    """The visible walls, far ones first, and the visible ends of the body between two outlines of equal point count."""
    after = np.arange(1, len(base) + 1) % len(base)
    upward = np.cross(base, base[after]).sum(0)
    if upward @ (lid.mean(0) - base.mean(0)) < 0:
        base, lid, upward = base[::-1], lid[::-1], -upward
    normals = np.vstack([np.cross(base[after] - base, lid - base), upward, -upward])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
    shades, curved = camera.shades(normals), (normals[:-2] * normals[after]).sum(1) > math.cos(SMOOTH)
    low, high = camera.project(base), camera.project(lid)
    quads = np.stack([low, low[after], high[after], high], 1)
    rising, falling = quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1]
    seen, far = rising[:, 0] * falling[:, 1] < rising[:, 1] * falling[:, 0], quads[:, :, 2].mean(1)
    walls = [
        Face(quads[at, :, :2], body, shades[at], far[at], not (curved[at] or curved[at - 1]))
        for at in np.argsort(-far)
        if seen[at]
    ]
    ends = [(high, shades[-2]), (low[::-1], shades[-1])]
    return walls, [Face(end[:, :2], body, shade, end[:, 2].mean()) for end, shade in ends if area(end) < 0]


def column(
    camera: Camera,
    centre: tuple[float, float],
    size: tuple[float, float],
    span: tuple[float, float],
    body: int,
    sides: int = 4,
    tapers: tuple[float, float] = (1, 1),
    lying: bool = False,
) -> list[Face]:
    """A box, cylinder, pyramid or cone. `centre` and `size` are across and away; `span` is along its length."""
    turns = (np.arange(sides) + 0.5) * math.tau / sides
    ring = np.stack([np.cos(turns), np.sin(turns)], 1)
    ring *= np.array(size) / 2 / ring.max(0)
    base, lid = (
        np.insert(centre + ring * taper, 0 if lying else 1, level, 1) for level, taper in zip(span, tapers, strict=True)
    )
    walls, ends = prism(camera, base, lid, body)
    return walls + ends


def slab(camera: Camera, outline: Coordinates, near: float, far: float, body: int) -> list[Face]:
    """An upright outline, such as an area or a thick line, extruded in depth."""
    walls, ends = prism(camera, np.insert(outline, 2, near, 1), np.insert(outline, 2, far, 1), body)
    return walls + ends


def wedges(shares: list[float], start: float, hole: float, shifts: list[float]) -> list[Coordinates]:
    """The outlines of a pie of radius 1, clockwise from the angle `start`, each pulled out by its shift."""
    outlines = []
    for (first, last), shift in zip(pairwise(start - math.tau * np.cumsum([0, *shares])), shifts, strict=True):
        turns, middle = np.linspace(first, last, 2 + int((first - last) * 10)), (first + last) / 2
        rim = np.stack([np.cos(turns), np.sin(turns)], 1)
        inner = rim[::-1] * hole if hole else np.zeros((1, 2))
        outlines.append(np.vstack([rim, inner]) + shift * np.array([math.cos(middle), math.sin(middle)]))
    return outlines


def raised(camera: Camera, outlines: list[Coordinates], heights: list[float]) -> list[Face]:
    """Outlines on the floor, such as a pie's, each extruded to its height."""
    bodies = [
        prism(camera, np.insert(outline, 1, 0, 1), np.insert(outline, 1, height, 1), body)
        for body, (outline, height) in enumerate(zip(outlines, heights, strict=True))
    ]
    if len(set(heights)) > 1:
        bodies.sort(key=lambda body: -max((end.distance for end in body[1]), default=0))
        return [face for walls, ends in bodies for face in walls + ends]
    every_wall = sorted((wall for walls, _ in bodies for wall in walls), key=lambda wall: -wall.distance)
    return every_wall + [end for _, ends in bodies for end in ends]
