"""Lines of text put together from cached glyphs, which is ten times as quick as typesetting each."""

import re
from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw

from training import fonts
from training.pages import Grey

# Glyphs are drawn at this many pixels to the em, in rows whose middle is that of a capital letter.
EM, ROWS = 32, 48
CAPITAL = 0.71


@cache
def glyph(char: str, font: str, raised: bool) -> Grey:
    face = fonts.sized(font, round(0.72 * EM) if raised else EM)
    page = Image.new("L", (max(1, round(face.getlength(char))), ROWS))
    ImageDraw.Draw(page).text((0, (ROWS + CAPITAL * EM) / 2 - raised * 0.36 * EM), char, 255, face, "ls")
    return np.array(page)


@lru_cache(maxsize=4096)
def line(text: str, font: str) -> Grey:
    """Its coverage, from its first ink to its last. `10^3` has a raised exponent."""
    runs = enumerate(re.split(r"\^([-−]?\d+)", text or " "))
    cover = np.hstack([glyph(char, font, bool(index % 2)) for index, run in runs for char in run])
    inked = np.flatnonzero(cover.any(0))
    return cover[:, inked[0] : inked[-1] + 1] if inked.size else cover
