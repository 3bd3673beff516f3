"""Trains the sieve: a tiny network that says which patches hold text, so that DePlot can skip the rest."""

from functools import cache
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn
from torch.nn import functional

from training import fitting
from training.deplot import charts, patches
from training.deplot.weights import FILES
from training.export import export

CHARTS = 1200
# A patch that is wrongly dropped loses a label; one that is wrongly kept costs 3 ms.
MISS_WEIGHT = 3.0
# src/deplot/sieve.rs chooses by the same rule, and gives the reasons.
TEXT_WEIGHT, LEAST_SCORE = 0.1, 0.06
SCHEDULE = fitting.Schedule({"": 3e-3})


class Sieve(nn.Module):
    """Grey pixels to two logits per patch (any text, and a tick label), followed by the 32 features behind them."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Conv2d(1, 16, 6, 4, 1, bias=False)
        self.shrink = nn.Sequential(nn.Conv2d(16, 24, 4, 2, 1), nn.ReLU(), nn.Conv2d(24, 32, 4, 2, 1), nn.ReLU())
        self.context = nn.ModuleList(nn.Conv2d(32, 32, 3, padding=reach, dilation=reach) for reach in (1, 2, 4, 8))
        self.head = nn.Conv2d(32, 2, 1)

    def forward(self, grey: Tensor) -> Tensor:
        # Only the size of local contrast counts, so that pale text on dark reads as dark on pale.
        contrast = grey - functional.avg_pool2d(grey, 5, 1, 2, count_include_pad=False)
        features = self.shrink(torch.tanh(self.stem(contrast).abs()))
        for layer in self.context:
            features = features + layer(features).relu()
        return torch.cat([self.head(features), features], 1)


def choose(planes: Tensor, most: int) -> Tensor:
    """The indices of the patches to keep, in reading order. Tick labels go first where there is too much text."""
    scores = (TEXT_WEIGHT * planes[0].sigmoid() + planes[1].sigmoid()).flatten()
    return scores.topk(min(int((scores > LEAST_SCORE).sum()), most)).indices.sort().values


@cache
def lesson(number: int) -> tuple[Tensor, Tensor]:
    example = charts.example(f"sieve {number}")
    grey = patches.resized(example.picture).mean(0)
    labels = [line for ticks in example.axes.values() for tick in ticks for line in tick.lines]
    grid = [length // patches.SIDE for length in grey.shape]
    return grey.half(), torch.stack([patches.cover(it, example.picture, *grid) > 0 for it in (example.lines, labels)])


def loss_at(model: Sieve, step: int) -> Tensor:
    rng = Random(step)
    grey, truth = lesson(step % CHARTS)
    logits = model(grey[None, None].float() * 2 ** rng.uniform(-1.3, 0.5))[0, :2]
    return functional.binary_cross_entropy_with_logits(logits, truth.float(), pos_weight=torch.tensor(MISS_WEIGHT))


def main() -> None:
    parser = fitting.options(__doc__, "sieve", steps=3_600)
    parser.add_argument("--out", type=Path, default=FILES / "sieve.onnx")
    args = parser.parse_args()
    fitting.start(args.threads)
    model = Sieve()
    fitting.fit(model, lambda step: loss_at(model, step), SCHEDULE, args.steps, args.checkpoint)
    export(model, (64, 64), args.out)


if __name__ == "__main__":
    main()
