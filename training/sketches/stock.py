"""Ready-made material: photographs, scans and clip art."""

import importlib.util
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Pixels = NDArray[np.uint8]
# The photographs of scikit-image that are CC0 or in the public domain.
PHOTOGRAPHS = """astronaut.png astronaut.png brick.png camera.png chelsea.png coffee.png coins.png grass.png gravel.png
hubble_deep_field.jpg ihc.png retina.jpg rocket.jpg rocket.jpg""".split()
EMOJI_FONT = Path("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf")
# Nature, food, people, things and transport, without the three emoji that are charts.
EMOJI = [code for code in [*range(0x1F300, 0x1F500), *range(0x1F680, 0x1F6C6)] if not 0x1F4C8 <= code <= 0x1F4CA]


@cache
def photograph(name: str) -> Pixels:
    package = importlib.util.find_spec("skimage")
    if not package or not package.origin:
        raise SystemExit("scikit-image is not installed: see training/requirements.txt")
    return np.array(Image.open(Path(package.origin).parent / "data" / name).convert("RGBA"))


def photo(rng: Random, width: int, height: int) -> Pixels:
    """Some part of some photograph, at times mirrored and in false colours."""
    whole, share = photograph(rng.choice(PHOTOGRAPHS)), rng.uniform(0.25, 1)
    rows, columns = (int(share * side) for side in whole.shape[:2])
    top, left = rng.randint(0, whole.shape[0] - rows), rng.randint(0, whole.shape[1] - columns)
    part = cv2.resize(whole[top : top + rows, left : left + columns], (width, height))
    mixing = np.eye(4)[[*rng.choice([[0, 1, 2], rng.sample(range(3), 3)]), 3]]
    return np.asarray(cv2.transform(cv2.flip(part, 1) if rng.random() < 0.5 else part, mixing), np.uint8)


def scan(rng: Random, look: Random) -> NDArray[np.float64]:
    """Levels below 1, as `imshow` gets them: a scrawl, a mask, spots, stripes, a sparse matrix or a photograph.

    `look` chooses the form, and `rng` the content.
    """
    form, side = (
        look.choice(["scrawl", "mask", "spots", "stripes", "sparse", "photo"]),
        look.choice([8, 28, 28, 64, 100]),
    )
    noise, levels = np.random.default_rng(rng.getrandbits(32)), np.zeros((side, side))
    if form == "scrawl":
        trace = cv2.resize(noise.uniform(0.2, 0.8, (rng.randint(3, 6), 2)), (2, 30), interpolation=cv2.INTER_CUBIC)
        cv2.polylines(levels, [(trace * side).astype(np.int32)], False, (1,), max(1, side // look.choice([12, 40])))
        levels = cv2.GaussianBlur(levels, (3, 3), 0.6).astype(np.float64)
    elif form == "mask":
        smooth = cv2.resize(noise.random((5, 5)), (side, side), interpolation=cv2.INTER_CUBIC)
        levels += smooth > rng.uniform(0.4, 0.8)
    elif form == "spots":
        points = (noise.random((side, side)) < rng.uniform(2, 30) / side**2).astype(float)
        levels += cv2.GaussianBlur(points, (0, 0), side * rng.uniform(0.01, 0.08))
    elif form == "stripes":
        levels += noise.random(look.choice([(side, 1), (1, side)])) ** 2 + look.choice([0, 0.3]) * noise.random(
            levels.shape
        )
    elif form == "sparse":
        levels += np.eye(side) * rng.randrange(2) + (noise.random(levels.shape) < rng.uniform(0.01, 0.2))
    else:
        levels += photo(rng, side, side)[..., 1]
    return 0.999 * levels / max(levels.max(), 1e-9)


@cache
def emoji(code: int) -> Pixels:
    if not EMOJI_FONT.exists():
        raise SystemExit(f"{EMOJI_FONT} is missing: run training/setup.sh")
    page = Image.new("RGBA", (136, 128))
    ImageDraw.Draw(page).text((0, 0), chr(code), font=ImageFont.truetype(EMOJI_FONT, 109), embedded_color=True)
    return np.array(page)


def clip_art(rng: Random) -> Pixels:
    return emoji(rng.choice(EMOJI))
