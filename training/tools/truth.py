"""The plots and the roles of a chart that a tool drew from a `Spec`, found by where its labels came to stand."""

import numpy as np

from training.pages import Kind, Line, Plot, Role
from training.spec import Axis, Panel, Spec

Frame = tuple[float, float, float, float]
KINDS = {
    "bar": Kind.BARS, "histogram": Kind.BARS, "horizontal-bar": Kind.HORIZONTAL_BARS, "line": Kind.LINES,
    "area": Kind.AREAS, "scatter": Kind.POINTS, "box": Kind.RANGES, "heatmap": Kind.HEATMAP,
}  # fmt: skip


def plain(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def ends(axis: Axis, lines: list[Line], horizontal: bool) -> tuple[float, float] | None:
    """Where the places 0 and 1 are, if enough labels are printed just once and stand where a scale puts them."""
    found = [
        (place, [it for it in lines if plain(it.text) == plain(label)])
        for label, place in zip(axis.labels, axis.places, strict=True)
    ]
    pairs = [(place, own[0].x if horizontal else own[0].y) for place, own in found if len(own) == 1]
    if len(pairs) < 3 or axis.rotation % 90:
        return None
    places, pixels = np.array(pairs).T
    slope, start = np.polyfit(places, pixels, 1)
    return (start, start + slope) if abs(start + slope * places - pixels).max() < 6 else None


def frame_of(panel: Panel, lines: list[Line]) -> Frame | None:
    across, up = ends(panel.x, lines, True), ends(panel.y1, lines, False)
    return (across[0], up[1], across[1], up[0]) if across and up else None


def role_of(line: Line, panel: Panel, frame: Frame) -> Role | None:
    left, top, right, bottom = frame

    def is_among(labels: list[str]) -> bool:
        return plain(line.text) in (plain(part) for label in labels for part in label.split("\n"))

    is_level = top - line.height < line.y < bottom + line.height
    candidates = [
        (Role.LEFT_TICK, is_level and line.x < left and is_among(panel.y1.labels)),
        (Role.RIGHT_TICK, is_level and line.x > right and is_among(panel.y2.labels if panel.y2 else [])),
        (Role.BOTTOM_TICK, line.y > bottom and is_among(panel.x.labels)),
        (Role.AXIS_TITLE, is_among([axis.title for axis in panel.axes.values()])),
        (Role.TITLE, is_among([panel.title])),
        (Role.LEGEND, is_among([series.name for series in panel.series])),
        (Role.VALUE, is_among([text for _, _, text in panel.notes]) and any(map(str.isdigit, line.text))),
    ]
    return next((role for role, fits in candidates if fits), None)


def plot_of(panel: Panel, frame: Frame) -> Plot:
    (left, top, right, bottom), plot = frame, Plot(frame, KINDS[panel.kind])
    for series in panel.series if plot.kind in (Kind.BARS, Kind.HORIZONTAL_BARS) else []:
        for (x0, y0), (x1, y1) in series.boxes:
            across, up = right - left, top - bottom
            plot.bars.append((left + x0 * across, bottom + y1 * up, left + x1 * across, bottom + y0 * up))
    return plot


def annotate(chart: Spec, lines: list[Line], keeps_frames: bool) -> list[Plot] | None:
    """Gives each line its role. `keeps_frames` says that the tool put the panels where the description has them."""
    frames = chart.frames() if keeps_frames else list(filter(None, [frame_of(chart.panels[0], lines)]))
    if not frames:
        return None
    for line in lines:
        # Labels stand to the left of their panel and under it, so a line is tried on the panel of its own cell.
        rows = len(frames) // chart.columns
        row, column = (
            min(max(0, int(at * count)), count - 1)
            for at, count in [(line.y / chart.height, rows), (line.x / chart.width, chart.columns)]
        )
        at = row * chart.columns + column
        line.role = role_of(line, chart.panels[at], frames[at]) or Role.OTHER
    return [plot_of(panel, frame) for panel, frame in zip(chart.panels, frames, strict=True)]
