"""Trains the kind model, which says what a picture looks like as a whole."""

import argparse
import json
from functools import cache, lru_cache
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np
import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from training import MODELS, fitting, pages
from training.export import export
from training.labelled import dataset
from training.sketches import sundry
from training.sketches.sketch import PAINTERS, Sketch, sketch

ENCODER = "mobilenetv3_small_100.lamb_in1k"
# The order of the outputs, as in `src/read/raster/kind.rs`.
LOOKS = ["depth", "surface", "map", "stepped", "bars", "pie", "line", "no_chart"]
WEIGHTS = torch.tensor([3, 0.7, 1, 1.5, 0.4, 0.4, 0.4, 0.4])
# Added to the logits of the exported model, so that at 0.5 under 1% of real pictures are false alarms.
SHIFTS = torch.tensor([-0.35, 0, 0, 0, 0, 0, 0, 0])
# The stem and this many stages keep their weights: they cost the most, and edges look the same everywhere.
FROZEN_STAGES = 1
SIZES = [(256, 192), (256, 192), (288, 160), (288, 160), (224, 224), (192, 256)]
# Each step has this many new pictures, and shows those of an earlier step again, mirrored and in other colours.
NEW, ECHO = 12, 40 * len(SIZES)
# The shares of the pictures that are the text networks' charts and the labelled data set's, both by real tools.
PLAIN_SHARE, LABELLED_SHARE = 0.07, 0.09
KINDS = {"bar": "bars", "horizontal-bar": "bars", "histogram": "bars", "range-bar": "bars", "area": "line"}
SCHEDULE = fitting.Schedule({"": 7e-4})
# The last steps fit the generator's habits. Mixing in this share of the weights from as large a share of the steps
# before the end does better on real pictures.
EARLY_SHARE = 0.4
# The last layer is then fitted again, to sketches with this many times as many diagrams, whose boxes pass for solids.
MORE_DIAGRAMS = 5
REFIT_STEPS, REFIT_BATCH, REFIT_RATE = 400, 48, 3e-4


class Kind(nn.Module):
    """`[1, 1, 3 * height, width]`, red over green over blue from 0 to 1, to `[1, 8 + 576, 1, 1]`.

    The first channels are the probabilities of `LOOKS`; the rest are the encoder's features, averaged over the picture.
    """

    def __init__(self) -> None:
        super().__init__()
        encoder: Any = timm.create_model(ENCODER, pretrained=True)
        self.frozen = nn.Sequential(encoder.conv_stem, encoder.bn1, encoder.blocks[:FROZEN_STAGES])
        self.frozen.requires_grad_(False)
        self.tuned = encoder.blocks[FROZEN_STAGES:]
        # A cell's logits for each look. The picture's come from their peak, and from the features' mean.
        self.cells = nn.Conv2d(encoder.num_features, len(LOOKS), 1)
        self.whole = nn.Conv2d(encoder.num_features, len(LOOKS), 1)
        self.mean, self.spread = (torch.tensor(encoder.pretrained_cfg[it])[:, None, None] for it in ("mean", "std"))

    def features(self, rgb: Tensor) -> Tensor:
        """`[pictures, 3, height, width]` to `[pictures, 576, height / 32, width / 32]`."""
        return self.tuned(self.frozen.eval()((rgb - self.mean) / self.spread))

    def logits(self, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Of the picture and of each cell, and the pooled features."""
        pooled, cells = functional.adaptive_avg_pool2d(features, 1), self.cells(features)
        return self.whole(pooled) + cells.amax((2, 3), keepdim=True), cells, pooled

    def forward(self, planes: Tensor) -> Tensor:
        logits, _, pooled = self.logits(self.features(planes.reshape(1, 3, -1, planes.shape[3])))
        return torch.cat([torch.sigmoid(logits + SHIFTS[:, None, None]), pooled], 1)


@cache
def training_split(folder: Path) -> list[tuple[Path, set[str]]]:
    found = []
    for it in dataset.read_split(folder, "train"):
        stepped = "discretized continuous variable" in it["misleader"] or it["variant"] == "map-of-categories"
        looks = {KINDS.get(it["kind"]) or str(it["kind"]), "depth" * ("3d" in it["misleader"]), "stepped" * stepped}
        found.append((folder / it["image_path"], looks))
    return found


def from_disk(path: Path, looks: set[str], size: tuple[int, int]) -> Sketch:
    """On its own paper, without stretching."""
    pixels = cv2.imread(str(path), cv2.IMREAD_COLOR_RGB)
    if pixels is None:
        raise SystemExit(f"{path} cannot be read")
    zoom = min(size[0] / pixels.shape[1], size[1] / pixels.shape[0])
    small = cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    page = np.full((size[1], size[0], 3), pixels[0, 0], np.uint8)
    page[: small.shape[0], : small.shape[1]] = small
    return Sketch(page, looks, None)


@lru_cache(maxsize=ECHO + 2)
def pictures(step: int, charts: Path, labelled: Path) -> list[Sketch]:
    rng, size, found = Random(f"pictures {step}"), SIZES[step % len(SIZES)], []
    for lot in [rng.random() for _ in range(NEW)]:
        if lot < PLAIN_SHARE:
            truth = rng.choice(pages.listing(charts))
            kinds = [it["chart_type"] for it in json.loads(truth.read_text(encoding="utf-8"))["panels"]]
            looks = {KINDS.get(it, "stepped" if it == "heatmap" else it) for it in kinds}
            found.append(from_disk(truth.with_suffix(".png"), looks, size))
        elif lot < PLAIN_SHARE + LABELLED_SHARE:
            found.append(from_disk(*rng.choice(training_split(labelled)), size))
        else:
            found.append(sketch(size, rng))
    return found


def echoed(seen: Sketch, rng: Random) -> Sketch:
    # Mirrored maps are no maps that anyone has drawn.
    way = -1 if "map" not in seen.looks else 1
    bodies = None if seen.bodies is None else seen.bodies[:, ::way]
    return Sketch(seen.pixels[:, ::way, rng.sample(range(3), 3)], seen.looks, bodies)


def as_rgb(batch: list[Sketch]) -> Tensor:
    rgb = torch.from_numpy(np.stack([it.pixels for it in batch])).permute(0, 3, 1, 2) / 255
    return rgb.contiguous(memory_format=torch.channels_last)


def looks_loss(logits: Tensor, looks: list[set[str]]) -> Tensor:
    # Some sketches hide their own evidence, so no answer is asked to be certain.
    wanted = torch.tensor([[0.99 if look in shown else 0.002 for look in LOOKS] for shown in looks])
    return functional.binary_cross_entropy_with_logits(logits.flatten(1), wanted, WEIGHTS)


def loss_at(model: Kind, step: int, charts: Path, labelled: Path) -> Tensor:
    rng, again = Random(f"step {step}"), pictures(step - ECHO if step >= ECHO else step, charts, labelled)
    batch = pictures(step, charts, labelled) + [echoed(it, rng) for it in again]
    logits, cells, _ = model.logits(model.features(as_rgb(batch)))
    whole = looks_loss(logits, [it.looks for it in batch])
    # Telling the cells where the bodies are teaches far more for each picture than one answer does.
    known = [at for at, it in enumerate(batch) if it.bodies is not None]
    bodies = torch.from_numpy(np.stack([it.bodies for it in batch if it.bodies is not None])) / 255
    cover = functional.adaptive_avg_pool2d(bodies, (cells.shape[2], cells.shape[3]))
    return 2 * whole + functional.binary_cross_entropy_with_logits(cells[known, 0], (6 * cover).clamp(max=1))


def tune(model: Kind, args: argparse.Namespace) -> None:
    """Leaves the model with the mix of its last weights and earlier ones."""
    early = args.checkpoint.with_suffix(".early")

    def loss(step: int) -> Tensor:
        if step == round((1 - EARLY_SHARE) * args.steps):
            fitting.save(model.state_dict(), early)
        return loss_at(model, step, args.charts, args.labelled)

    fitting.fit(model, loss, SCHEDULE, args.steps, args.checkpoint)
    for name, weights in (torch.load(early) if early.exists() else {}).items():
        if weights.is_floating_point():
            model.state_dict()[name].lerp_(weights, EARLY_SHARE)


def refit(model: Kind, count: int) -> None:
    """Fits the last layer alone, to `count` fresh sketches."""
    painters = [(paint, share * (MORE_DIAGRAMS if paint is sundry.diagram else 1), it) for paint, share, it in PAINTERS]
    sketches = [sketch(SIZES[0], Random(f"refit {number}"), painters) for number in range(count)]
    with torch.no_grad():
        features = torch.cat([model.eval().features(as_rgb(sketches[at : at + NEW])) for at in range(0, count, NEW)])
    optimiser = torch.optim.Adam([*model.cells.parameters(), *model.whole.parameters()], REFIT_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, REFIT_STEPS)
    for batch in np.random.default_rng(0).integers(count, size=(REFIT_STEPS, REFIT_BATCH)):
        optimiser.zero_grad()
        looks_loss(model.logits(features[batch])[0], [sketches[at].looks for at in batch]).backward()
        optimiser.step()
        schedule.step()


def main() -> None:
    parser = fitting.options(__doc__, "kind", steps=3_750)
    parser.add_argument("--charts", type=Path, default=pages.FOLDER, help="what training.generate wrote")
    parser.add_argument("--labelled", type=Path, default=dataset.FOLDER, help="what training.labelled wrote")
    parser.add_argument("--refit", type=int, default=1_120, metavar="N", help="sketches for the last layer, or 0")
    parser.add_argument("--out", type=Path, default=MODELS / "kind.onnx")
    args = parser.parse_args()
    fitting.start(args.threads)
    model = Kind()
    tune(model, args)
    if args.refit > 0:
        refit(model, args.refit)
    export(model, (3 * 192, 256), args.out)


if __name__ == "__main__":
    main()
