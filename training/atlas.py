"""The outlines of places, from the us-atlas and world-atlas packages that `training/setup.sh` installs."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from training.solids import Coordinates

PACKAGES = Path(__file__).parent / "tools" / "node_modules"
FILES = {
    "states": "us-atlas/states-albers-10m.json",
    "counties": "us-atlas/counties-albers-10m.json",
    "countries": "world-atlas/countries-110m.json",
}


def installed() -> bool:
    return all((PACKAGES / file).exists() for file in FILES.values())


@cache
def regions(level: str) -> list[tuple[str, list[Coordinates]]]:
    """Each place's name and outer rings, with north up."""
    if not installed():
        raise SystemExit(f"{PACKAGES} holds no maps: run training/setup.sh")
    topology = json.loads((PACKAGES / FILES[level]).read_text(encoding="utf-8"))
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    # The maps of the United States are projected for a screen, where y runs down.
    north = (1, 1.15) if level == "countries" else (1, -1)
    arcs = [(np.cumsum(arc, 0) * scale + shift) * north for arc in topology["arcs"]]

    def ring(indices: list[int]) -> Coordinates:
        points = np.vstack([arcs[index] if index >= 0 else arcs[~index][::-1] for index in indices])
        if level == "countries" and np.ptp(points[:, 0]) > 300:
            points[:, 0] %= 360
        return points

    found = []
    for place in topology["objects"][level]["geometries"]:
        polygons = [place["arcs"]] if place["type"] == "Polygon" else place.get("arcs", [])
        if polygons and place["properties"]["name"] != "Antarctica":
            found.append((place["properties"]["name"], [ring(polygon[0]) for polygon in polygons]))
    return found
