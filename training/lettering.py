"""Synthetic OCR samples: single lines of text among a chart's clutter, far cheaper to draw than whole charts."""

import math
import re
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw

from training import fonts, scripts, wording
from training.alphabet import LEFTWARD_RUN, OVERPRINTED, UPSIDE_DOWN, transcript
from training.crops import cut
from training.pages import Grey, Line, jpeg

OTHER_LANGUAGES_SHARE, OVERPRINTED_SHARE = 0.3, 0.02
# Hebrew, Arabic and the scripts of South Asia need a text shaper.
SHAPED = re.compile("[\u0590-\u0e7f]")


def write(text: str, path: str, size: int, aliased: bool, rng: Random) -> tuple[Grey, Line]:
    """Light text on a dark page, with room around it."""
    page = Image.new("L", (size * (len(text) + 4), 3 * size))
    draw = ImageDraw.Draw(page)
    draw.fontmode = "1" if aliased else "L"
    x, baseline = 1.5 * size, round(1.85 * size)
    # Left-to-right marks keep the words in the order of the transcript.
    for index, run in enumerate(re.split(r"\^([-−]?\d+)", LEFTWARD_RUN.sub("\u200e\\g<0>\u200e", text))):
        raised = index % 2
        font = fonts.sized(path, round(size * rng.uniform(0.66, 0.8)) if raised else size, bool(SHAPED.search(text)))
        if run:
            draw.text((x, baseline - raised * round(size * rng.uniform(0.3, 0.45))), run, 255, font, "ls")
            x += font.getlength(run, draw.fontmode)
    left, _, right, _ = page.getbbox() or (size, 0, 2 * size, 0)
    capital = 0.71 * size
    line = Line(text, (left + right) / 2, baseline - capital / 2, right - left, capital, 0)
    return np.array(page)[:, : right + 2 * size].copy(), line


def add_clutter(page: Grey, line: Line, rng: Random) -> None:
    """Neighbouring labels, tick marks, axis lines and gridlines."""
    high = line.height
    left, right = line.x - line.length / 2, line.x + line.length / 2
    alone = page.copy()

    def stroke(x0: float, y0: float, x1: float, y1: float, shade: int) -> None:
        layer = np.zeros_like(page)
        thickness = max(1, round(high * rng.uniform(0.04, 0.14)))
        cv2.line(layer, (round(x0), round(y0)), (round(x1), round(y1)), (shade,), thickness)
        np.maximum(page, layer, out=page)

    for side in (-1, 1):
        if rng.random() < 0.15:
            shift = np.array([[1, 0, rng.uniform(-2, 2) * high], [0, 1, side * high * rng.uniform(1.3, 1.8)]])
            np.maximum(page, cv2.warpAffine(alone, shift, page.shape[::-1]), out=page)
        edge, chance = right if side > 0 else left, rng.random()
        if chance < 0.1:
            shift = np.array([[1, 0, side * round(line.length + high * rng.uniform(0.25, 0.7))], [0, 1, 0]], float)
            np.maximum(page, cv2.warpAffine(alone, shift, page.shape[::-1]), out=page)
        elif chance < 0.3:
            x, y = edge + side * high * rng.uniform(0.25, 0.7), line.y + rng.gauss(0, 0.12) * high
            stroke(x, y, x + side * high, y, rng.randint(90, 255))
        elif chance < 0.4:
            x = edge + side * high * rng.uniform(0.2, 0.7)
            stroke(x, 0, x, page.shape[0], rng.randint(90, 255))
        if rng.random() < 0.12:
            y = line.y + side * high * rng.uniform(0.7, 1.1)
            ends = rng.choice([(0, y, page.shape[1], y), (line.x, y, line.x, y + side * high)])
            stroke(*ends, rng.randint(60, 255))
    if rng.random() < 0.06:
        y = line.y + rng.gauss(0, 0.4) * high
        stroke(0, y, page.shape[1], y, rng.randint(20, 90))


def set_on_marks(page: Grey, line: Line, rng: Random) -> Grey:
    """A data label as it stands in a chart: in a box, across a line or the edge of a bar, at times with a halo."""
    ground, high, lot = np.zeros_like(page), line.height, rng.random()
    x, y = line.x + rng.uniform(-0.5, 0.5) * line.length, line.y + rng.uniform(-1, 1) * high
    shade = (rng.randint(50, 190),)
    if lot < 0.2:
        wide, tall = line.length / 2 + rng.uniform(0.2, 0.6) * high, rng.uniform(0.7, 1.1) * high
        corners = (round(line.x - wide), round(line.y - tall)), (round(line.x + wide), round(line.y + tall))
        if rng.random() < 0.5:
            ground[:] = shade[0]
            cv2.rectangle(ground, *corners, (0,), -1)
        else:
            cv2.rectangle(ground, *corners, shade, max(1, round(0.08 * high)))
        return np.maximum(page, ground)
    if lot < 0.75:
        turn = rng.choice([0, math.pi / 2, rng.uniform(0, math.pi), rng.uniform(0, math.pi)])
        way = 9 * high * np.array([math.cos(turn), math.sin(turn)])
        ends = [tuple(((x, y) + sign * way).astype(int).tolist()) for sign in (-1, 1)]
        cv2.line(ground, ends[0], ends[1], shade, max(1, round(high * rng.uniform(0.06, 0.3))), cv2.LINE_AA)
    else:
        ground[slice(round(y), None) if rng.random() < 0.6 else np.s_[:, : round(x)]] = shade[0] * 0.7
    if rng.random() < 0.5:
        reach = 1 + 2 * max(1, round(0.1 * high))
        ground = (ground * (1 - cv2.dilate(page, np.ones((reach, reach), np.uint8)) / 255)).astype(np.uint8)
    return np.maximum(page, ground)


def degrade(page: Grey, line: Line, shrink: float, rng: Random) -> tuple[Grey, Line]:
    """Data augmentation: downscaling, blur, contrast and JPEG compression."""
    if shrink != 1:
        method = cv2.INTER_AREA if shrink > 2 or rng.random() < 0.7 else cv2.INTER_LINEAR
        page = np.asarray(cv2.resize(page, None, fx=1 / shrink, fy=1 / shrink, interpolation=method), np.uint8)
        line = Line(line.text, line.x / shrink, line.y / shrink, line.length / shrink, line.height / shrink, 0)
    if rng.random() < 0.2:
        page = np.asarray(cv2.GaussianBlur(page, (3, 3), min(0.9, line.height * rng.uniform(0.04, 0.09))))
    paper = rng.choice([255, 255, rng.randint(170, 255)])
    pen = rng.choice([0, rng.randint(0, paper - 70)])
    tones = paper + (pen - paper) * (np.arange(256) / 255) ** math.exp(rng.gauss(0, 0.25))
    page = tones.astype(np.uint8)[page]
    return (jpeg(page, rng.randint(30, 90)) if rng.random() < 0.2 else page), line


def overprinted(rng: Random) -> tuple[Grey, str]:
    """A row of labels that run into each other, and the characters that are still clear."""
    size, kind = rng.choice([20, 28]), rng.choice([wording.names, wording.names, wording.times, wording.numbers])
    font, labels = fonts.sized(fonts.pick_face(rng).path, size), [it[:16] for it in kind(rng, rng.randint(2, 4))]
    page, x, baseline = Image.new("L", (size * 60, 3 * size)), 1.5 * size, round(1.85 * size)
    spans, places = [], []
    for label in labels:
        ImageDraw.Draw(page).text((x, baseline), label, 255, font, "ls")
        spans.append((x, x + font.getlength(label)))
        places += [(x + font.getlength(label[:at]) + font.getlength(it) / 2, it) for at, it in enumerate(label)]
        x += font.getlength(label) * rng.uniform(0.35, 0.8)
    shown = "".join(OVERPRINTED if sum(a <= x <= b for a, b in spans) > 1 else it for x, it in sorted(places))
    left, right, capital = spans[0][0], max(it[1] for it in spans), 0.71 * size
    line = Line(shown, (left + right) / 2, baseline - capital / 2, right - left, capital, 0)
    pixels, line = degrade(np.array(page)[:, : round(right) + 2 * size].copy(), line, size / rng.uniform(9, 20), rng)
    return cut(pixels, line, rng), transcript(re.sub(f"{OVERPRINTED}+", OVERPRINTED, shown)) or OVERPRINTED


def sample(rng: Random) -> tuple[Grey, str]:
    """A crop and its transcript."""
    if rng.random() < OVERPRINTED_SHARE:
        return overprinted(rng)
    is_foreign = rng.random() < OTHER_LANGUAGES_SHARE
    while True:
        text, font = scripts.line(rng) if is_foreign else (wording.any_line(rng), fonts.pick_face(rng).path)
        label = transcript(text)
        if label and len(text) <= 24 and fonts.coverage(font).issuperset(text):
            break
    # Screens show small text hinted to the pixel grid; print and browsers do not.
    size = math.exp(rng.uniform(math.log(8.5 if is_foreign else 7), math.log(22)))
    hinted = size >= 8.5 and rng.random() < 0.45
    drawn = round(size) if hinted else rng.choice([20, 28] if size < 14 else [28, 36])
    page, line = write(text, font, drawn, hinted and size > 10 and rng.random() < 0.12, rng)
    if rng.random() < 0.13:
        page = set_on_marks(page, line, rng)
    else:
        add_clutter(page, line, rng)
    page, line = degrade(page, line, 1 if hinted else drawn / size, rng)
    if len(text) > 4 and sum(it.isalpha() and it < "\u0530" for it in text) > 3 and rng.random() < 0.04:
        line.angle, label = math.pi, UPSIDE_DOWN
    return cut(page, line, rng), label
