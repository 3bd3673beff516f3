"""Trains the kind model, which says what a picture looks like as a whole."""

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

from training import pages
from training.fitting import fit, options
from training.labelled.dataset import read_split
from training.sketches.sketch import Sketch, sketch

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


class Kind(nn.Module):
    """`[1, 1, 3 * height, width]`, red over green over blue from 0 to 1, to `[1, 8 + 576, 1, 1]`.

    The first channels are the probabilities of `LOOKS`; the rest are the encoder's features, averaged over the picture.
    """

    example_size = (3 * 192, 256)

    def __init__(self) -> None:
        super().__init__()
        encoder: Any = timm.create_model(ENCODER, pretrained=True)
        self.frozen = nn.Sequential(encoder.conv_stem, encoder.bn1, encoder.blocks[:FROZEN_STAGES]).requires_grad_(
            False
        )
        self.tuned = encoder.blocks[FROZEN_STAGES:]
        # A cell's logits for each look. The picture's come from their peak, and from the features' mean.
        self.cells = nn.Conv2d(encoder.num_features, len(LOOKS), 1)
        self.whole = nn.Conv2d(encoder.num_features, len(LOOKS), 1)
        self.mean, self.spread = (torch.tensor(encoder.pretrained_cfg[it])[:, None, None] for it in ("mean", "std"))

    def logits(self, rgb: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Of the picture and of each cell, and the pooled features."""
        features = self.tuned(self.frozen.eval()((rgb - self.mean) / self.spread))
        pooled, cells = functional.adaptive_avg_pool2d(features, 1), self.cells(features)
        return self.whole(pooled) + cells.amax((2, 3), keepdim=True), cells, pooled

    def forward(self, planes: Tensor) -> Tensor:
        logits, _, pooled = self.logits(planes.reshape(1, 3, -1, planes.shape[3]))
        return torch.cat([torch.sigmoid(logits + SHIFTS[:, None, None]), pooled], 1)


@cache
def training_split(folder: Path) -> list[tuple[Path, set[str]]]:
    found = []
    for it in read_split(folder, "train"):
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


def loss_at(model: nn.Module, step: int, charts: Path, labelled: Path) -> Tensor:
    assert isinstance(model, Kind)
    rng, again = Random(f"step {step}"), pictures(step - ECHO if step >= ECHO else step, charts, labelled)
    batch = pictures(step, charts, labelled) + [echoed(it, rng) for it in again]
    rgb = torch.from_numpy(np.stack([it.pixels for it in batch])).permute(0, 3, 1, 2) / 255
    logits, cells, _ = model.logits(rgb.contiguous(memory_format=torch.channels_last))
    # Some sketches hide their own evidence, so no answer is asked to be certain.
    wanted = torch.tensor([[0.99 if look in it.looks else 0.002 for look in LOOKS] for it in batch])
    whole = functional.binary_cross_entropy_with_logits(logits.flatten(1), wanted, WEIGHTS)
    # Telling the cells where the bodies are teaches far more for each picture than one answer does.
    known = [at for at, it in enumerate(batch) if it.bodies is not None]
    bodies = torch.from_numpy(np.stack([it.bodies for it in batch if it.bodies is not None])) / 255
    cover = functional.adaptive_avg_pool2d(bodies, (cells.shape[2], cells.shape[3]))
    return 2 * whole + functional.binary_cross_entropy_with_logits(cells[known, 0], (6 * cover).clamp(max=1))


if __name__ == "__main__":
    args = options(__doc__, "kind", steps=3_750)
    fit(Kind, lambda model, step: loss_at(model, step, args.charts, args.labelled), args, rate=7e-4, blended=True)
