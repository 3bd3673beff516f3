"""What surrounds a chart and what befalls its picture: backdrops, banners, clip art, a camera and compression."""

from random import Random

import cv2
import numpy as np

from training import fonts, wording
from training.pages import Role, jpeg
from training.sketches import documents, drawings, stock
from training.sketches.canvas import Box, Canvas, Colour, lit, mixed
from training.sketches.easel import BLACK, WHITE, Easel, any_colour
from training.sketches.stock import Pixels


def backdrop(canvas: Canvas, box: Box, rng: Random, white: float) -> Colour:
    """Fills the box, in plain white with the chance `white`, and gives the colour that prevails."""
    if rng.random() < white:
        canvas.rectangle(box, WHITE)
        return WHITE
    grey = mixed(WHITE, BLACK, rng.choice([rng.uniform(0.02, 0.2), rng.uniform(0.75, 1)]))
    paper = rng.choice(
        [grey, grey, any_colour(rng, 0.8, 0.97), any_colour(rng, 0.05, 0.25), any_colour(rng, 0.15, 0.6)]
    )
    lot, view = rng.random(), canvas.view(box)
    canvas.rectangle(box, paper)
    if lot < 0.14:
        canvas.gradient(box, [lit(paper, rng.uniform(0.6, 1.3)) for _ in range(rng.randint(2, 3))], rng.random() < 0.7)
    elif lot < 0.28:
        blur, share = rng.choice([1, 1, 4, 16]), rng.uniform(0.15, 0.7)
        photo = cv2.resize(stock.photo(rng, 400 // blur, 300 // blur), view.shape[1::-1])
        view[:] = cv2.addWeighted(view, 1 - share, photo, share, 0)
    elif lot < 0.34:
        for _ in range(rng.randint(1, 5)):
            corners = [box.at(rng.choice([0, 1, rng.random()]), rng.choice([0, 1, rng.random()])) for _ in range(3)]
            canvas.polygon(corners, mixed(paper, any_colour(rng), rng.uniform(0.1, 0.6)))
    return paper


def surround(canvas: Canvas, paper: Colour, chart: Box, rng: Random) -> None:
    """Fills the strips around the chart as a slide, a poster or a broadcast would."""
    page = canvas.box
    strips = [page._replace(bottom=chart.top), page._replace(top=chart.bottom)]
    strips += [chart._replace(left=0, right=chart.left), chart._replace(left=chart.right, right=page.right)]
    for strip in (it for it in strips if min(it.width, it.height) > 24):
        own = backdrop(canvas, strip, rng, 0.1) if rng.random() < 0.35 else paper
        easel = Easel(canvas, own, rng.uniform(10, min(34, strip.height * 0.7)), rng)
        fillers = [documents.prose, documents.prose, documents.table, drawings.pictures, drawings.logo]
        if rng.random() < 0.8:
            rng.choice(fillers)(easel, strip)


def overprint(canvas: Canvas, rng: Random) -> None:
    """A logo, a watermark or a scribble on top of everything."""
    lot, side = rng.uniform(0, 2), rng.uniform(0.05, 0.2)
    if lot < 0.1:
        canvas.paste(stock.clip_art(rng), canvas.box.somewhere(rng, side, side * canvas.box.width / canvas.box.height))
    elif lot < 0.17:
        at = canvas.box.at(rng.random(), rng.random())
        colour = rng.choice([WHITE, BLACK, any_colour(rng)])
        canvas.text(wording.word(rng), fonts.pick_face(rng).path, at, rng.uniform(16, 44), colour, Role.OTHER)
    elif lot < 0.21:
        canvas.line([canvas.box.at(rng.random(), rng.random()) for _ in range(2)], any_colour(rng), rng.randint(2, 7))
    elif lot < 0.33:
        canvas.polygon(
            canvas.box.part(0.005, 0.005, 0.995, 0.995).corners(), None, any_colour(rng, 0, 0.7), rng.randint(1, 5)
        )


def askew(size: tuple[int, int], rng: Random) -> np.ndarray:
    """The homography of a screen or a page that was photographed from a little to one side."""
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    reach = rng.uniform(0.03, 0.12)
    moved = corners + (1 - 2 * corners) * np.array([[rng.uniform(-0.3, 1) * reach for _ in "xy"] for _ in corners])
    return cv2.getPerspectiveTransform((corners * size).astype(np.float32), (moved * size).astype(np.float32))


def worn(pixels: Pixels, size: tuple[int, int], rng: Random) -> Pixels:
    """The RGB picture at `size`, at times after a life as a small JPEG or in dull light."""
    if rng.random() < 0.12:
        share = rng.uniform(0.9, 1.8)
        small = cv2.resize(pixels, (round(size[0] * share), round(size[1] * share)), interpolation=cv2.INTER_AREA)
        pixels = jpeg(np.asarray(small, np.uint8), rng.randint(25, 90))
    picture = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
    if rng.random() < 0.1:
        picture = cv2.GaussianBlur(picture, (3, 3), rng.uniform(0.4, 0.9))
    if rng.random() < 0.06:
        light = np.array([[rng.uniform(0.6, 1) for _ in range(2)] for _ in range(2)])[..., None]
        cast = cv2.resize(light * [rng.uniform(0.85, 1) for _ in range(3)], size)
        picture = picture * cast + rng.uniform(0, 25) * (1 - cast)
    elif rng.random() < 0.04:
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    return np.asarray(picture, np.uint8)
