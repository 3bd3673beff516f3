"""Charts seen in space: bars, pies and ribbons with depth, and true plots of three variables."""

import math
from dataclasses import replace

import numpy as np

from training import solids, wording
from training.pages import Kind, Role
from training.sketches import axes, curves, legends, pies
from training.sketches.bars import bar_boxes
from training.sketches.canvas import Box, Colour, hull, lit, mixed
from training.sketches.easel import BLACK, Easel, any_colour, ramp
from training.solids import Camera, Coordinates, Face

# In pixels of the canvas. Less depth than this cannot be told from an outline once the sketch is halved.
LEAST_DEPTH = 5.0


class Stage:
    """Fits what a camera sees of some points into a box."""

    def __init__(self, easel: Easel, camera: Camera, box: Box, seen: Coordinates, stretch: bool = False) -> None:
        self.easel, self.camera = easel, camera
        low, high = seen[:, :2].min(0), seen[:, :2].max(0)
        zoom = np.array([box.width, box.height]) / (high - low)
        self.zoom = (zoom if stretch else zoom.min()) * np.array([1, -1])
        self.origin = box.centre - (low + high) / 2 * self.zoom
        self.box = hull(self.origin + np.array([low, high]) * self.zoom)

    def pixels(self, points: Coordinates | list[tuple[float, float, float]]) -> Coordinates:
        return self.origin + self.camera.project(points)[:, :2] * self.zoom

    def paint(self, faces: list[Face], colours: list[Colour] | None = None) -> None:
        easel = self.easel
        for face in faces:
            fill = lit(colours[face.body] if colours else easel.colour(face.body), face.shade)
            edge = easel.outline(fill) if face.outlined else None
            easel.marks.polygon(self.origin + face.points * self.zoom, fill, edge, min(2, easel.weight))


def lighting(easel: Easel) -> Camera:
    rng = easel.rng
    light = rng.choice(
        [
            (-0.6, 0.35, -0.7),
            (-0.75, -0.4, -0.5),
            (-0.6, -0.6, -0.3),
            (0.5, 0.6, -0.6),
            (-0.5, 0.7, -0.2),
            (-0.2, -0.2, -0.9),
        ]
    )
    return Camera(light=light, contrast=rng.uniform(0.15, 0.75))


def viewpoint(easel: Easel, turned: float = 0.35) -> Camera:
    """Slanted as spreadsheets do by default, or with the share `turned`, turned and in perspective."""
    rng, side = easel.rng, easel.rng.choice([1, 1, 1, -1])
    if not easel.chance(turned):
        angle, reach = rng.uniform(0.3, 1), rng.uniform(0.45, 0.8)
        return replace(lighting(easel), slant=(side * reach * math.cos(angle), reach * math.sin(angle)))
    yaw = side * rng.choice([rng.uniform(0.15, 0.45), rng.uniform(0.2, 0.85)])
    return replace(
        lighting(easel), yaw=yaw, pitch=rng.uniform(0.12, 0.55), distance=rng.choice([math.inf, 4, 2.5, 1.8])
    )


def flat_axes(easel: Easel, frame: Box, keys: int, lying: bool) -> Box:
    style, names = axes.Axes(easel), [it[:7] for it in wording.names(easel.rng, keys)]
    stride = 1 + int(keys * easel.em * (1.2 / frame.height if lying else 4 / frame.width))
    banded = axes.Ticks(names[::stride], [(at + 0.5) / keys for at in range(0, keys, stride)], "", keys)
    values = axes.ticks(easel, frame.width if lying else frame.height, frame.width, lying, False)
    x, y = (values, banded) if lying else (banded, values)
    style.ground(frame, x, y)
    style.outline(frame, x, y)
    style.label(frame, x, Role.BOTTOM_TICK, titled=False)
    style.label(frame, y, Role.LEFT_TICK, titled=False)
    return frame


def room(easel: Easel, camera: Camera, box: Box, size: tuple[float, float, float], keys: int, lying: bool) -> Stage:
    """Walls, a floor, gridlines and labels, about a space whose middle is the origin."""
    rng, canvas, (x, y, z) = easel.rng, easel.canvas, (side / 2 for side in size)
    corners = np.array([(a, b, c) for a in (-x, x) for b in (-y, y) for c in (-z, z)])
    if not camera.yaw and easel.chance(0.45):
        # Many tools give depth to the marks alone, and the axes must not give the answer away.
        panel = flat_axes(easel, box, keys, lying)
        standing = corners * (1, 1, rng.choice([0, 0, 1]))
        return Stage(easel, camera, panel.part(0, 0, 1, 0.97), camera.project(standing), stretch=True)
    stage = Stage(easel, camera, box, camera.project(corners))
    if easel.chance(0.2):
        return stage
    wall = -x if camera.yaw + camera.slant[0] > 0 else x
    tint = rng.choice(
        [None, None, None, mixed(easel.paper, easel.pen, rng.uniform(0.05, 0.3)), any_colour(rng, 0.6, 0.9)]
    )
    floor = rng.choice([tint and lit(tint, 0.7), tint, None, (128, 128, 128)])
    edge, ticks, ruled = rng.choice([None, easel.grid, easel.grid]), rng.randint(3, 9), easel.chance(0.8)
    canvas.polygon(stage.pixels([(-x, -y, z), (x, -y, z), (x, y, z), (-x, y, z)]), tint, edge)
    canvas.polygon(
        stage.pixels([(wall, -y, -z), (wall, -y, z), (wall, y, z), (wall, y, -z)]), tint and lit(tint, 0.9), edge
    )
    canvas.polygon(stage.pixels([(-x, -y, -z), (x, -y, -z), (x, -y, z), (-x, -y, z)]), floor, easel.grid)
    side = Role.BOTTOM_TICK if lying else Role.LEFT_TICK if wall < 0 else Role.RIGHT_TICK
    for share, label in zip(np.linspace(-1, 1, ticks + 1), wording.numbers(rng, ticks + 1), strict=True):
        upright = [(share * x, -y, -z), (share * x, -y, z), (share * x, y, z)]
        rule = stage.pixels(upright if lying else [(wall, share * y, -z), (wall, share * y, z), (-wall, share * y, z)])
        if ruled:
            canvas.line(rule, easel.grid)
        easel.write(label, tuple(rule[0] + ((0, easel.em) if lying else (2 * easel.em * np.sign(wall), 0))), side)
    turned = easel.chance(0.25) and not lying
    shares = ((np.arange(keys) + 0.5) / keys * 2 - 1)[:: 1 + keys // 9]
    labels = (wording.names if lying or turned or keys < 5 else wording.numbers)(rng, len(shares))
    for share, label in zip(shares, labels, strict=True):
        [spot] = stage.pixels([(-x, share * y, -z) if lying else (share * x, -y, -z)])
        at = spot + ((-4, 0) if lying else (0, 0.8 * easel.em))
        side = Role.LEFT_TICK if lying else Role.BOTTOM_TICK
        easel.write(label[:9], tuple(at), side, 1 if lying or turned else 0.5, 45 * turned)
    return stage


def plot_area(easel: Easel, box: Box, series: int) -> tuple[Box, float]:
    """The box within the labels, and its height for a width of 1."""
    box = legends.series(easel, box, series, 0.7 if series > 1 else 0.15).part(0.12, 0.1, 0.96, 0.98)
    return box, box.height / box.width * easel.rng.uniform(0.85, 1.1)


def nearest_last(camera: Camera, bodies: list[tuple[tuple[float, float, float], list[Face]]]) -> list[Face]:
    distances = camera.project([centre for centre, _ in bodies])[:, 2]
    return [face for at in np.argsort(-distances, kind="stable") for face in bodies[at][1]]


def bars(easel: Easel, box: Box) -> None:
    rng, lying, series = easel.rng, easel.chance(0.2), easel.rng.choice([1, 1, 1, 1, 2, 2, 3, 4])
    keys = rng.choice([rng.randint(2, 4), rng.randint(2, 6), rng.randint(4, 9), rng.randint(6, 14)])
    stacked = series > 1 and easel.chance(0.4)
    keys = keys if stacked else min(keys, max(2, 20 // series))
    keys = 1 if stacked and easel.chance(0.12) else keys
    rows = rng.randint(2, 9) if not lying and easel.chance(0.12) else 1
    series, stacked = (1, False) if rows > 1 else (series, stacked)
    keys = rng.randint(8, 18) if rows > 3 and easel.chance(0.6) else keys
    (box, height), camera = plot_area(easel, box, series), viewpoint(easel, 0.9 if rows > 1 else 0.3)
    across, along = (height, 1.0) if lying else (1.0, height)
    width = rng.uniform(0.3, 0.92)
    girth = across * width / keys / (1 if stacked else series)
    sides, pointed = rng.choices([(4, False), (20, False), (4, True), (20, True)], [80, 16, 2, 2])[0]
    reach = math.hypot(*camera.slant) or math.sin(abs(camera.yaw))
    depth = min(girth * rng.choice([1, rng.uniform(0.15, 1)]), 0.25)
    depth = max(depth, 1.4 * LEAST_DEPTH / box.width / reach) if sides == 4 else min(girth, 0.3)
    pitch = depth * rng.choice([1, 1.5, 2, 2.5]) if rows == 1 else max(1.3 * depth, rng.uniform(0.3, 0.9) / rows)
    stage = room(easel, camera, box, (1, height, pitch * rows), keys, lying)
    bodies, labelled = [], easel.chance(0.45) and keys * series * rows < 16
    for row in range(rows):
        z = (row + 0.5 - rows / 2) * pitch
        for index, (left, start, right, end) in bar_boxes(easel, keys, series, stacked, width):
            middle, span = ((left + right) / 2 - 0.5) * across, ((start - 0.5) * along, (end - 0.5) * along)
            tapers = ((1 - start, 1 - end) if stacked else (1, 0.02)) if pointed else (1, 1)
            body = row if rows > 1 else index
            faces = solids.column(camera, (middle, z), (girth, depth), span, body, sides, tapers, lying)
            # The parts of a stack are painted from its foot, wherever the camera is.
            bodies.append(((start * 1e-3, middle, z) if lying else (middle, start * 1e-3, z), faces))
            if labelled:
                top = (span[1] + 0.06, middle, z) if lying else (middle, span[1] + 0.07 * (not stacked) - 0.02, z)
                easel.caption(str(round(100 * (end - start))), tuple(stage.pixels([top])[0]))
    stage.paint(nearest_last(camera, bodies))
    easel.plot(stage.box, Kind.HORIZONTAL_BARS if lying else Kind.BARS, depth=True)


def pyramid(easel: Easel, box: Box) -> None:
    rng, layers = easel.rng, easel.rng.randint(3, 7)
    camera, gap = (
        replace(lighting(easel), yaw=rng.uniform(0.4, 1.1), pitch=rng.uniform(0.15, 0.4)),
        rng.choice([0, 0.25]),
    )
    sides, faces = rng.choice([4, 4, 20]), []
    for at in range(layers):
        low, high = at / layers, (at + 1 - gap) / layers
        faces += solids.column(camera, (0, 0), (1, 1), (1.2 * low, 1.2 * high), at, sides, (1 - low, 1.01 - high))
    box = legends.series(easel, box, layers, 0.6).part(0.1, 0.05, 0.9, 0.95)
    stage = Stage(easel, camera, box, np.vstack([face.points for face in faces]))
    stage.paint(faces)
    for at, value in enumerate(wording.values(rng, layers)):
        easel.caption(value, stage.box.at(0.5, (at + 0.5) / layers))
    easel.plot(stage.box, Kind.OTHER, depth=True)


def pie(easel: Easel, box: Box) -> None:
    rng, outlines = easel.rng, pies.pie_plan(easel)
    box, share = legends.series(easel, box, len(outlines), 0.55), rng.uniform(-0.02, 0.14)
    pitch = rng.choice([rng.uniform(0.3, 0.7), rng.uniform(0.5, 0.9), rng.uniform(0.7, 1.15)])
    height = max(rng.choice([rng.uniform(0.08, 0.3), rng.uniform(0.1, 0.5)]), 0.07 / math.cos(pitch))
    lean = rng.choice([0] * 5 + [rng.gauss(0, 0.5)])
    camera = replace(lighting(easel), pitch=pitch, distance=rng.choice([math.inf, math.inf, 7, 4]))
    heights = [height * rng.uniform(0.5, 2) for _ in outlines] if easel.chance(0.08) else [height] * len(outlines)
    faces, walls = solids.raised(camera, outlines, heights), rng.uniform(0.45, 1)
    turn = np.array([[math.cos(lean), math.sin(lean)], [-math.sin(lean), math.cos(lean)]])
    for face in faces:
        face.shade, face.points = min(1, face.shade) * walls if len(face.points) == 4 else 1, face.points @ turn
    stage = Stage(easel, camera, box.part(share, share, 1 - share, 1 - share), np.vstack([it.points for it in faces]))
    stage.paint(faces)
    lids = [stage.origin + face.points * stage.zoom for face in faces if len(face.points) > 4]
    pies.label_slices(easel, stage.pixels([(0, height, 0)])[0], lids)
    easel.plot(stage.box, Kind.PIE, depth=True)


def ribbons(easel: Easel, box: Box) -> None:
    rng, series, count = easel.rng, easel.rng.choice([1, 2, 2, 3, 4]), easel.rng.randint(4, 12)
    (box, height), camera, filled = plot_area(easel, box, series), viewpoint(easel, 0.6), easel.chance(0.5)
    pitch = rng.uniform(0.1, 0.25) if series < 3 else rng.uniform(0.08, 0.15)
    stage, xs = room(easel, camera, box, (1, height, pitch * series), count, False), np.linspace(-0.47, 0.47, count)
    for index in reversed(range(series)):
        trace, near = np.stack([xs, (curves.walk(easel, count) - 0.5) * height], 1), (index - series / 2) * pitch
        under = np.array([(xs[-1], -height / 2), (xs[0], -height / 2)]) if filled else trace[::-1] - (0, 0.015)
        stage.paint(solids.slab(camera, np.vstack([trace, under]), near + 0.1 * pitch, near + 0.85 * pitch, index))
    easel.plot(stage.box, Kind.AREAS if filled else Kind.LINES, depth=True)


def surface(easel: Easel, box: Box) -> None:
    """A surface, a cloud or a curve in a cage."""
    rng, count = easel.rng, easel.rng.randint(10, 22)
    camera = Camera(rng.choice([1, -1]) * rng.uniform(0.35, 1), rng.uniform(0.3, 0.65), rng.choice([math.inf, 5]))
    stage = room(easel, camera, box.part(0.1, 0.08, 0.9, 0.98), (1, rng.uniform(0.6, 0.9), 1), 6, False)
    x, z = np.meshgrid(*[np.linspace(-0.47, 0.47, count)] * 2)
    waves = np.sin([rng.gauss(0, 5) * x + rng.gauss(0, 5) * z + rng.uniform(0, 6) for _ in range(3)]).sum(0)
    y = rng.choice([waves, waves, np.exp(-rng.uniform(5, 30) * (x**2 + z**2)), x**2 + rng.uniform(-1, 1) * z**2])
    y = (y - y.min()) / np.ptp(y)
    points, look = np.stack([x, 0.56 * (y - 0.5), z], 2), rng.choice(["surface", "surface", "mesh", "cloud", "curve"])
    grid, colours = stage.pixels(points.reshape(-1, 3)).reshape(count, count, 2), ramp(rng, 33)
    if look == "surface":
        distances, edge = camera.project(points[:-1, :-1].reshape(-1, 3))[:, 2], rng.choice([None, None, BLACK])
        colours = rng.choice([colours, colours, [lit(easel.colour(0), 0.6 + at / 50) for at in range(33)]])
        for row, column in (divmod(at, count - 1) for at in np.argsort(-distances)):
            corners = grid[[row, row, row + 1, row + 1], [column, column + 1, column + 1, column]]
            easel.marks.polygon(corners, colours[int(32 * y[row, column])], edge)
    elif look == "mesh":
        for trace in [*grid, *grid.swapaxes(0, 1)]:
            easel.marks.line(trace, easel.colour(0), easel.weight)
    for index in range(rng.randint(1, 4)) if look in ("cloud", "curve") else []:
        noise = np.random.default_rng(rng.getrandbits(32)).normal(size=(rng.randint(20, 90), 3))
        if look == "curve":
            turns = np.linspace(0, 1, 120)[:, None] * abs(noise[0]) * (20, 3, 20)
            easel.marks.line(stage.pixels(np.sin(turns + noise[1]) * (0.4, 0.28, 0.4)), easel.colour(index), 2)
        radius = rng.uniform(2, 5)
        for spot in stage.pixels(np.clip(0.12 * (noise + noise[0]), -0.45, 0.45)) if look == "cloud" else []:
            easel.marks.disc(tuple(spot), radius, easel.colour(index))
    easel.plot(stage.box, Kind.SPACE)
