"""Trains the OCR recogniser, which reads one upright line of text, with CTC loss."""

import math
from functools import lru_cache, partial
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from training import MODELS, fitting, lettering, pages
from training.alphabet import ALPHABET, transcript
from training.crops import HEIGHT, cut, ink
from training.export import export
from training.layers import layer
from training.pages import Grey, Line, jpeg
from training.quantise import calibration_inputs

CLASSES = len(ALPHABET) + 1  # class 0 is CTC's blank
GAP = 8
COLUMNS_PER_BATCH = 4400
# Each pool of `POOL_SIZE` crops serves `STEPS_PER_POOL` steps, which is about three epochs.
POOL_SIZE, STEPS_PER_POOL = 15_000, 750
# Crops of whole charts join from this pool on, so that training can start before the generator has finished.
FIRST_POOL_WITH_CHARTS = 12
SCHEDULE = fitting.Schedule({"": 3e-3})


class Recogniser(nn.Module):
    """`[1, 1, 24, width]` of ink to `[1, 2 * CLASSES, 1, width / 4]` of logits: two CTC steps per column."""

    def __init__(self) -> None:
        super().__init__()
        self.glyphs = nn.Sequential(
            layer(1, 24, 5, 2, 2),
            layer(24, 48, 3, (2, 1)),
            layer(48, 80, 3, 2),
            layer(80, 64),
            layer(64, 144, (3, 1), 1, 0),
        )
        self.context = nn.ModuleList(layer(144, 144, (1, 3), 1, (0, reach), (1, reach)) for reach in (1, 2, 1))
        self.head = nn.Conv2d(144, 2 * CLASSES, 1)

    def forward(self, strip: Tensor) -> Tensor:
        features = self.glyphs(strip)
        for block in self.context:
            features = features + block(features)
        return self.head(features)


def chart_crops(truth: Path, rng: Random) -> list[tuple[Grey, str]]:
    """Crops of one chart's text, and at most one crop of a mark, as a negative example with an empty transcript."""
    page, lines = pages.load_grey(truth)
    if rng.random() < 0.2:
        page = jpeg(page, rng.randint(35, 90))
    legible = [line for line in pages.unobstructed(lines, page) if line.height >= 4.5 and len(line.text) <= 30]
    picked = rng.sample(legible, min(14, len(legible)))
    crops = [(cut(page, line, rng), text) for line in picked if (text := transcript(line.text))]
    edges = np.argwhere(cv2.Canny(page, 100, 200))
    if picked and len(edges):
        y, x = edges[rng.randrange(len(edges))]
        mark = Line("", x, y, picked[0].height * rng.uniform(0.7, 3), picked[0].height, 0)
        if all(math.hypot(x - it.x, y - it.y) > (it.length + mark.length) / 2 + it.height for it in lines):
            crops.append((cut(page, mark, rng), ""))
    return crops


@lru_cache(maxsize=1)
def pool(number: int, charts: Path) -> list[tuple[NDArray[np.float32], str]]:
    """Fresh crops, with their transcripts."""
    rng = Random(f"pool {number}")
    crops: list[tuple[Grey, str]] = []
    while number >= FIRST_POOL_WITH_CHARTS and len(crops) < 0.4 * POOL_SIZE:
        crops += chart_crops(rng.choice(pages.listing(charts)), rng)
    crops += [lettering.sample(rng) for _ in range(POOL_SIZE - len(crops))]
    return [(ink(crop), text) for crop, text in crops]


def loss_at(model: Recogniser, step: int, charts: Path) -> Tensor:
    """The CTC loss per character. The batch's crops lie side by side in one strip, as they do at inference."""
    rng, crops = Random(f"step {step}"), pool(step // STEPS_PER_POOL, charts)
    strip = np.zeros((HEIGHT, COLUMNS_PER_BATCH), np.float32)
    spans, texts, left = [], [], GAP // 2
    while True:
        crop, text = rng.choice(crops)
        start, width = left + rng.randrange(4), crop.shape[1]
        right = (start + width + 3) // 4 * 4
        if right > COLUMNS_PER_BATCH:
            break
        strip[:, start : start + width] = np.roll(crop, rng.choice([-1, 0, 0, 0, 1]), 0) * rng.uniform(0.8, 1.05)
        spans.append((left // 2, (right - left) // 2))
        texts.append(text)
        left = right + GAP
    with fitting.narrowed():
        output = model(torch.from_numpy(strip)[None, None]).float()
    logits = output[0, :, 0].T.reshape(-1, CLASSES).log_softmax(1)
    starts, lengths = torch.tensor(spans).T
    steps = (starts[None] + torch.arange(int(lengths.max()))[:, None]).clamp(max=len(logits) - 1)
    targets = torch.tensor([ALPHABET.index(char) + 1 for text in texts for char in text])
    target_lengths = torch.tensor([len(text) for text in texts])
    per_crop = functional.embedding(steps, logits)
    total = functional.ctc_loss(per_crop, targets, lengths, target_lengths, reduction="sum", zero_infinity=True)
    return total / len(targets)


def main() -> None:
    parser = fitting.options(__doc__, "recogniser", steps=90_000)
    parser.add_argument("--charts", type=Path, default=pages.FOLDER, help="what training.generate wrote")
    parser.add_argument("--out", type=Path, default=MODELS / "recogniser.onnx")
    args = parser.parse_args()
    fitting.start(args.threads)
    model = Recogniser()
    loss = partial(loss_at, model, charts=args.charts)
    fitting.fit(model, loss, SCHEDULE, args.steps, args.checkpoint)
    export(model, (HEIGHT, 64), args.out, calibration_inputs(model, loss, args.steps))
    args.out.with_name("alphabet.txt").write_text(ALPHABET, encoding="utf-8")


if __name__ == "__main__":
    main()
