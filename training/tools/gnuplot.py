"""gnuplot, as SVG."""

import re
import shutil
import subprocess
from random import Random

from training.spec import MARKERS, Axis, Spec


def quoted(text: str) -> str:
    """Enhanced text, in which only the exponent is markup."""
    plain = re.sub(r'[_&@~{}"\\]', " ", text).replace("\n", "\\n")
    return '"' + re.sub(r"\^([-−]?\d+)", r"^{\1}", plain) + '"'


def set_axis(name: str, axis: Axis) -> str:
    ticks = ", ".join(
        f"{quoted(label.replace('%', '%%'))} {place}" for label, place in zip(axis.labels, axis.places, strict=True)
    )
    turn = (
        f"rotate by {axis.rotation} {'right' if axis.rotation > 0 else 'left'}" if axis.rotation and name == "x" else ""
    )
    return f"set {name}range [0:1]; set {name}tics {turn} ({ticks}); set {name}label {quoted(axis.title)}"


def draw(spec: Spec, rng: Random) -> str:
    if not shutil.which("gnuplot"):
        raise SystemExit("gnuplot is not installed: run training/setup.sh")
    panel = spec.panels[0]
    script = [
        f"set terminal svg size {spec.width},{spec.height} font ',{spec.font_size:.0f}' background 'white'",
        "set encoding utf8",
        f"set title {quoted(panel.title)}; set style fill {rng.choice(['solid', 'solid border -1', 'pattern 1'])}",
        f"set key {rng.choice(['top right', 'bottom right box', 'outside']) if panel.legend else 'off'}",
        "set grid" if spec.grid else "",
        *(set_axis(name, axis) for name, axis in [("x", panel.x), ("y", panel.y1), ("y2", panel.y2)] if axis),
    ]
    if spec.finish:
        side = {"right": "outside right", "top": "above", "bottom": "below"}[spec.finish.legend]
        script += [f"set key {side if panel.legend else 'off'}", "set style fill solid border -1; set tics nomirror"]
        for it in panel.labels:
            script.append(f"set label {quoted(it.text)} at {it.x},{it.y} {it.align} front tc rgb '{it.colour}'")
    plots, data = [], []
    for series in panel.series:
        point = f"pt {rng.randint(1, len(MARKERS) + 5)} ps {rng.uniform(0.5, 1.3)}"
        point = f"pt {5 + 2 * MARKERS.index(series.marker or 'o')} ps 0.8 lw 2" if spec.finish else point
        line = f"linespoints {point}" if series.marker else "lines"
        look = {
            "boxes": "using 1:2:1:3:2:4 with boxxyerror",
            "area": "with filledcurves x1",
            "points": f"with points {point}",
            "line": f"with {line} dt {1 + series.dashed * rng.randint(1, 4)}",
        }[series.form]
        plots.append(f"'-' {look} lc rgb '{series.colour}' title {quoted(series.name)}")
        per_row = 2 if series.form == "boxes" else 1
        for start in range(0, len(series.points), per_row):
            data.append(" ".join(f"{x} {y}" for x, y in series.points[start : start + per_row]))
        data.append("e")
    source = "\n".join([*script, "plot " + ", ".join(plots), *data])
    return subprocess.run(["gnuplot"], input=source, capture_output=True, encoding="utf-8", check=True).stdout
