"""Trains the OCR text detector, a U-Net that finds the lines of text in a picture."""

import math
from functools import cache, partial
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from training import MODELS, fitting, pages
from training.export import export
from training.layers import layer
from training.pages import Grey, Line, jpeg
from training.quantise import calibration_inputs

SIDE, BATCH = 192, 14
# The target for a line is its core, a shrunken bounding box: `CORE_HEIGHT` of its height, and its length less
# `CORE_INSET` heights at each end. Cores stay apart even where labels nearly touch.
# `src/read/raster/text/detect.rs` expands a core to the whole box again.
CORE_HEIGHT, CORE_INSET = 0.55, 0.18
MIN_CORE = 2.6
USUAL_HEIGHT = 10.0
SCHEDULE = fitting.Schedule({"": 3e-3})

Floats = NDArray[np.float32]
page_in_memory = cache(pages.load_grey)


class Detector(nn.Module):
    """`[1, 1, height, width]` of ink, both multiples of 32, to `[1, 7, height / 4, width / 4]`.

    Channels 0 to 3 are logits of a core in each quarter of the cell, row by row. Channel 4 is the log of the text's
    height over `USUAL_HEIGHT`; 5 and 6 are the cosine and sine of twice its angle.
    """

    def __init__(self) -> None:
        super().__init__()
        self.down4 = nn.Sequential(layer(1, 32, 8, 4, 2), layer(32, 24))
        self.down8 = nn.Sequential(layer(24, 48, 3, 2), layer(48, 48))
        self.down16 = nn.Sequential(layer(48, 64, 3, 2), layer(64, 64))
        self.down32 = nn.Sequential(layer(64, 80, 3, 2), layer(80, 64))
        self.up16 = layer(64, 48)
        self.up8 = layer(48, 24)
        self.up4 = layer(24, 24)
        self.head = nn.Conv2d(24, 7, 1)

    def forward(self, ink: Tensor) -> Tensor:
        at4 = self.down4(ink)
        at8 = self.down8(at4)
        at16 = self.down16(at8)
        features = self.down32(at16)
        for skipped, block in [(at16, self.up16), (at8, self.up8), (at4, self.up4)]:
            features = block(skipped + functional.interpolate(features, scale_factor=2.0))
        return self.head(features)


def window(page: Grey, lines: list[Line], rng: Random) -> tuple[Floats, list[Line]]:
    """A square crop, most often around some text, with data augmentation: scale, JPEG, blur and contrast."""
    focus = rng.choice(lines) if lines else Line("", 0, 0, 0, USUAL_HEIGHT, 0)
    scale = rng.choice([1, math.exp(rng.gauss(0, 0.3)), math.exp(rng.gauss(0, 0.3))])
    scale = min(max(scale, 4.2 / focus.height), 22 / focus.height)
    side = round(SIDE / scale)
    scale = SIDE / side
    x, y = (focus.x, focus.y) if rng.random() < 0.8 else (rng.random() * page.shape[1], rng.random() * page.shape[0])
    left, top = (
        round(max(-0.1 * side, min(middle - rng.uniform(0.15, 0.85) * side, size - 0.9 * side)))
        for middle, size in [(x, page.shape[1]), (y, page.shape[0])]
    )
    shift = np.array([[1, 0, -left], [0, 1, -top]], float)
    border = rng.choice([cv2.BORDER_REPLICATE, cv2.BORDER_REPLICATE, cv2.BORDER_CONSTANT])
    square = cv2.warpAffine(page, shift, (side, side), flags=cv2.INTER_NEAREST, borderMode=border, borderValue=(255,))
    if rng.random() < 0.2:
        square = jpeg(np.asarray(square), rng.randint(30, 90))
    square = cv2.resize(square, (SIDE, SIDE), interpolation=cv2.INTER_AREA if scale < 0.8 else cv2.INTER_LINEAR)
    if rng.random() < 0.15:
        square = cv2.GaussianBlur(square, (3, 3), rng.uniform(0.4, 0.8))
    ink = 1 - square.astype(np.float32) / 255
    if rng.random() < 0.4:
        ink = ink ** math.exp(rng.gauss(0, 0.3)) * rng.uniform(0.55, 1)
    moved = [
        Line("", (it.x - left) * scale, (it.y - top) * scale, it.length * scale, it.height * scale, it.angle)
        for it in lines
    ]
    return ink.astype(np.float32), moved


def targets(lines: list[Line]) -> Floats:
    """Five target maps at stride 2: core coverage, log text height, cos and sin of twice the angle, and loss weight."""
    half = SIDE // 2
    maps = np.zeros((5, half, half), np.float32)
    for line in lines:
        cos, sin = math.cos(line.angle), math.sin(line.angle)
        wide, high = (abs(a) * line.length / 2 + line.height for a in (cos, sin))
        left, right = max(0, int((line.x - wide) / 2)), min(half, int((line.x + wide) / 2) + 1)
        top, bottom = max(0, int((line.y - high) / 2)), min(half, int((line.y + high) / 2) + 1)
        if left >= right or top >= bottom:
            continue
        xs, ys = 2 * np.arange(left, right) + 1 - line.x, 2 * np.arange(top, bottom)[:, None] + 1 - line.y
        along, across = abs(xs * cos + ys * sin), abs(ys * cos - xs * sin)
        length, height = line.length - 2 * CORE_INSET * line.height, CORE_HEIGHT * line.height
        cover = np.clip((max(length, MIN_CORE) / 2 - along) / 2 + 0.5, 0, 1)
        cover *= np.clip((max(height, MIN_CORE) / 2 - across) / 2 + 0.5, 0, 1)
        view = maps[:, top:bottom, left:right]
        measures = [math.log(line.height / USUAL_HEIGHT), math.cos(2 * line.angle), math.sin(2 * line.angle)]
        view[1:4, cover > view[0]] = np.array(measures)[:, None]
        view[0] = np.maximum(view[0], cover)
        # A short or small label matters as much as a long title, and a line's ends decide what is read.
        near = (along < length / 2 + 0.8 * line.height) & (across < 0.8 * line.height)
        ends = along > length / 2 - 0.8 * line.height
        small, short = min(2, max(0.7, USUAL_HEIGHT / line.height)), 1 + (line.length < 1.3 * line.height)
        view[4] = np.maximum(view[4], near * (1 + 2 * ends) * small * short)
    return maps


def chosen_pages(folder: Path, sketch_share: float) -> list[Path]:
    """All pictures of the plotting tools, and `sketch_share` of the sketches."""
    rng = Random("sketches")
    return [
        it for it in pages.listing(folder) if b'"sketch"' not in it.read_bytes()[:24] or rng.random() < sketch_share
    ]


def loss_at(model: Detector, step: int, charts: list[Path]) -> Tensor:
    rng = Random(f"step {step}")
    windows = [window(*page_in_memory(rng.choice(charts)), rng) for _ in range(BATCH)]
    ink = torch.from_numpy(np.stack([ink for ink, _ in windows]))[:, None]
    wanted = torch.from_numpy(np.stack([targets(lines) for _, lines in windows]))
    with fitting.narrowed():
        output = model(ink.contiguous(memory_format=torch.channels_last)).float()
    core, weight = (functional.pixel_unshuffle(wanted[:, at : at + 1], 2) for at in (0, 4))
    core_loss = functional.binary_cross_entropy_with_logits(output[:, :4], core, weight + 1)
    cover = core.mean(1, keepdim=True)
    measures = functional.avg_pool2d(wanted[:, 1:4] * wanted[:, :1], 2) / cover.clamp(min=1e-4)
    misses = functional.smooth_l1_loss(output[:, 4:], measures, reduction="none", beta=0.1)
    cover = cover * weight.mean(1, keepdim=True)
    return 12 * core_loss + 0.6 * (misses * cover).sum() / cover.sum().clamp(min=1)


def main() -> None:
    parser = fitting.options(__doc__, "detector", steps=35_000)
    parser.add_argument("--charts", type=Path, default=pages.FOLDER, help="what training.generate wrote")
    parser.add_argument("--sketches", type=float, default=1.0, help="the share of the sketches among them to use")
    parser.add_argument("--out", type=Path, default=MODELS / "detector.onnx")
    args = parser.parse_args()
    fitting.start(args.threads)
    model, charts = Detector(), chosen_pages(args.charts, args.sketches)
    loss = partial(loss_at, model, charts=charts)
    fitting.fit(model, loss, SCHEDULE, args.steps, args.checkpoint)
    export(model, (64, 64), args.out, calibration_inputs(model, loss, args.steps))


if __name__ == "__main__":
    main()
