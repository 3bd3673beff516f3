"""Trains the kind model, which judges depth and stepped colours. Its other outputs only help it to learn."""

import argparse
from functools import lru_cache
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training import MODELS, fitting, pages
from training.encoder import pretrained, quickened
from training.export import export
from training.layout import recoloured
from training.pages import Page
from training.sketches.sketch import sketch
from training.targets import fitted

# The order of the outputs, as in `src/read/layout/kind.rs`.
LOOKS = ["depth", "surface", "map", "stepped", "bars", "pie", "line", "no_chart"]
WEIGHTS = torch.tensor([3, 0.7, 1, 1.5, 0.4, 0.4, 0.4, 0.4])
# Added to the logits of the exported model, so that at 0.5 under 1% of real pictures are false alarms.
SHIFTS = torch.tensor([-0.35, 0, 0, 0, 0, 0, 0, 0])
# The stem and this many stages keep their weights: they cost the most, and edges look the same everywhere.
FROZEN_STAGES = 1
SIZES = [(256, 192), (256, 192), (288, 160), (288, 160), (224, 224), (192, 256)]
# Each step has this many new pictures, and shows those of an earlier step again, in other colours.
NEW, ECHO = 12, 40 * len(SIZES)
KINDS = {
    pages.Kind.BARS: "bars", pages.Kind.HORIZONTAL_BARS: "bars", pages.Kind.LINES: "line", pages.Kind.AREAS: "line",
    pages.Kind.PIE: "pie", pages.Kind.MAP: "map", pages.Kind.SPACE: "surface",
}  # fmt: skip
SCHEDULE = fitting.Schedule({"": 7e-4})
# The last steps fit the generator's habits. Mixing in this share of the weights from as large a share of the steps
# before the end does better on real pictures.
EARLY_SHARE = 0.4


class Kind(nn.Module):
    """`[1, 1, 3 * height, width]`, red over green over blue from 0 to 1, to `[1, 8 + 576, 1, 1]`.

    The first channels are the probabilities of `LOOKS`; the rest are the encoder's features, averaged over the picture.
    """

    def __init__(self) -> None:
        super().__init__()
        encoder = pretrained()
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

    def logits(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """Those of the picture, and the pooled features."""
        pooled, cells = functional.adaptive_avg_pool2d(features, 1), self.cells(features)
        return self.whole(pooled) + cells.amax((2, 3), keepdim=True), pooled

    def forward(self, planes: Tensor) -> Tensor:
        logits, pooled = self.logits(self.features(planes.reshape(1, 3, -1, planes.shape[3])))
        return torch.cat([torch.sigmoid(logits + SHIFTS[:, None, None]), pooled], 1)


def looks_of(page: Page) -> set[str]:
    looks = {"no_chart"} if not page.plots else set()
    for plot in page.plots or []:
        looks |= {KINDS.get(pages.Kind(plot.kind), ""), "depth" * plot.depth, "stepped" * plot.stepped}
    return looks


@lru_cache(maxsize=ECHO + 2)
def pictures(step: int) -> list[Page]:
    rng, (width, height) = Random(f"pictures {step}"), SIZES[step % len(SIZES)]
    return [fitted(sketch((3 * width, 3 * height), rng), (width, height), rng) for _ in range(NEW)]


def loss_at(model: Kind, step: int) -> Tensor:
    rng, again = Random(f"step {step}"), pictures(step - ECHO if step >= ECHO else step)
    batch = pictures(step) + [recoloured(it, rng) for it in again]
    rgb = torch.from_numpy(np.stack([it.pixels for it in batch])).permute(0, 3, 1, 2) / 255
    with fitting.narrowed():
        logits = model.logits(model.features(rgb))[0].float()
    # Some sketches hide their own evidence, so no answer is asked to be certain.
    wanted = torch.tensor([[0.99 if look in looks_of(it) else 0.002 for look in LOOKS] for it in batch])
    return functional.binary_cross_entropy_with_logits(logits.flatten(1), wanted, WEIGHTS)


def tune(model: Kind, args: argparse.Namespace) -> None:
    """Leaves the model with the mix of its last weights and earlier ones."""
    early = args.checkpoint.with_suffix(".early")

    def loss(step: int) -> Tensor:
        if step == round((1 - EARLY_SHARE) * args.steps):
            fitting.save(model.state_dict(), early)
        return loss_at(model, step)

    with quickened(model):
        fitting.fit(model, loss, SCHEDULE, args.steps, args.checkpoint)
    for name, weights in (torch.load(early) if early.exists() else {}).items():
        if weights.is_floating_point():
            model.state_dict()[name].lerp_(weights, EARLY_SHARE)


def main() -> None:
    parser = fitting.options(__doc__, "kind", steps=3_750)
    parser.add_argument("--out", type=Path, default=MODELS / "kind.onnx")
    args = parser.parse_args()
    fitting.start(args.threads)
    model = Kind()
    tune(model, args)
    export(model, (3 * 192, 256), args.out)


if __name__ == "__main__":
    main()
