"""The fonts that generated text is set in, weighted by how often charts use them."""

import shutil
import subprocess
from dataclasses import dataclass
from functools import cache, lru_cache
from random import Random

from fontTools.ttLib import TTFont
from PIL import ImageFont

# Free look-alikes of Arial, Helvetica, Times, Calibri and LaTeX's face, and the defaults of tools.
COMMON = {
    "Liberation Sans": 16, "Nimbus Sans": 8, "DejaVu Sans": 16, "Liberation Serif": 6,
    "Nimbus Roman": 6, "Carlito": 7, "CMU Serif": 4, "Open Sans": 4, "Roboto": 3, "Lato": 3,
    "Inter": 2, "DejaVu Serif": 2, "Liberation Sans Narrow": 2, "Nimbus Sans Narrow": 1,
}  # fmt: skip
RARE = [
    "C059", "Cabin", "Caladea", "Cantarell", "Clear Sans", "CMU Bright", "CMU Sans Serif",
    "CMU Typewriter Text", "Comic Neue", "DejaVu Sans Mono", "EB Garamond", "Fira Code", "FreeSans",
    "FreeSerif", "Gillius ADF", "Go", "Inconsolata", "Karla", "League Spartan", "Liberation Mono",
    "Linux Biolinum O", "Linux Libertine O", "Manrope", "Nimbus Mono PS", "Oxygen-Sans", "P052", "Play",
    "PT Sans", "PT Sans Narrow", "PT Serif", "Quicksand", "Roboto Condensed", "Roboto Slab", "STIX",
    "URW Bookman", "URW Gothic",
]  # fmt: skip


@dataclass(frozen=True)
class Face:
    """One font file."""

    path: str
    plain: bool


@cache
def families() -> dict[str, list[Face]]:
    """The installed faces of each family that the generator knows."""
    if not shutil.which("fc-list"):
        raise SystemExit("fontconfig is not installed: run training/setup.sh")
    listing = subprocess.check_output(["fc-list", "-f", "%{family[0]}\t%{weight}\t%{slant}\t%{file}\n"], text=True)
    found: dict[str, list[Face]] = {}
    for line in sorted(listing.splitlines()):
        family, weight, slant, path = line.split("\t")
        usable = path.endswith((".ttf", ".otf")) and weight.isdigit() and int(weight) >= 45
        if usable and (family in COMMON or family in RARE):
            found.setdefault(family, []).append(Face(path, weight == "80" and slant == "0"))
    if not found:
        raise SystemExit("no known font is installed: run training/setup.sh")
    return found


def pick_family(rng: Random) -> str:
    names = list(families())
    return rng.choices(names, [COMMON.get(name, 0.7) for name in names])[0]


def pick_face(rng: Random) -> Face:
    faces = families()[pick_family(rng)]
    return rng.choices(faces, [2 * len(faces) if face.plain else 1 for face in faces])[0]


@cache
def coverage(path: str) -> frozenset[str]:
    """The characters that a font file can draw."""
    return frozenset(map(chr, TTFont(path, lazy=True, fontNumber=0).getBestCmap()))


@lru_cache(maxsize=1024)
def sized(path: str, size: int, shaped: bool = False) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.RAQM if shaped else ImageFont.Layout.BASIC)
