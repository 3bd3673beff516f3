"""Trains the layout network, which finds the plots of a picture, says what they hold, and gives each text its role."""

from functools import cache, lru_cache
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training import MODELS, fitting, pages
from training.encoder import pretrained, quickened
from training.export import halved, traced
from training.layers import layer
from training.pages import Kind, Page, Role
from training.sketches.sketch import sketch
from training.targets import COARSE, Example, example

# The channels of a coarse cell, as in `src/read/layout/votes.rs`.
INSIDE, SIDES, DEPTH, STEPPED, KINDS = 0, slice(1, 5), 5, 6, slice(7, 7 + len(Kind))
# The network predicts the distance to each side of a plot as log(pixels / USUAL_DISTANCE).
USUAL_DISTANCE = 40.0
SIZES = [
    (416, 288),
    (416, 288),
    (448, 256),
    (384, 320),
    (512, 224),
    (352, 352),
    (416, 288),
    (288, 416),
    (256, 480),
    (320, 384),
]
# A batch has `NEW` fresh sketches, the sketches of `ECHO` steps earlier recoloured, and `STORED` pictures from disk.
NEW, STORED, ECHO = 3, 2, 20 * len(SIZES)
SCHEDULE = fitting.Schedule({"tuned": 2e-4, "decoder": 2.5e-3}, decay_share=0.75)


def doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


class Strips(nn.Module):
    """Strip pooling: adds the means of a cell's row and column to it, since the sides of a plot may be far away."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.rows, self.columns = (
            layer(channels, channels, (3, 1), 1, (1, 0)),
            layer(channels, channels, (1, 3), 1, (0, 1)),
        )

    def forward(self, features: Tensor) -> Tensor:
        return features + self.rows(features.mean(3, keepdim=True)) + self.columns(features.mean(2, keepdim=True))


class Decoder(nn.Module):
    """A feature pyramid over the encoder, with a branch of its own for the raw pixels and the text."""

    def __init__(self) -> None:
        super().__init__()
        self.raw4, self.raw8, self.raw16 = layer(5, 24, 4, 4, 0), layer(24, 40, 3, 2), layer(40, 64, 3, 2)
        self.side8, self.side16 = layer(24, 40, 1, 1, 0), layer(48, 64, 1, 1, 0)
        self.side32, self.down32 = layer(576, 128, 1, 1, 0), layer(64, 128, 3, 2)
        self.at32, self.up16 = layer(128, 128), layer(128, 64, 3, 1, 2, 2)
        self.at16 = nn.Sequential(layer(64, 64), Strips(64), layer(64, 64, 3, 1, 2, 2))
        self.up8, self.at8 = layer(64, 40, 1, 1, 0), layer(40, 48)
        self.up4, self.at4 = layer(48, 24, 1, 1, 0), layer(24, 16)
        self.coarse, self.fine = nn.Conv2d(48, KINDS.stop, 1), nn.Conv2d(16, len(Role) + 1, 1)
        # A plot's kind is learned far sooner from the encoder's last features than through the whole pyramid.
        self.shortcut = nn.Conv2d(128, KINDS.stop - DEPTH, 1)

    def forward(self, planes: Tensor, at8: Tensor, at16: Tensor, at32: Tensor) -> tuple[Tensor, Tensor]:
        raw4 = self.raw4(planes)
        raw8 = self.raw8(raw4) + self.side8(at8)
        raw16 = self.raw16(raw8) + self.side16(at16)
        deep = self.side32(at32) + self.down32(raw16)
        deep = deep + self.at32(deep)
        wide = self.at16(raw16 + doubled(self.up16(deep)))
        cells = self.at8(raw8 + doubled(self.up8(wide)))
        coarse, direct = (
            self.coarse(cells),
            functional.interpolate(self.shortcut(deep), scale_factor=4.0, mode="bilinear"),
        )
        return torch.cat([coarse[:, :DEPTH], coarse[:, DEPTH:] + direct], 1), self.fine(
            self.at4(raw4 + doubled(self.up4(cells)))
        )


def widened_stem(encoder: Any) -> nn.Conv2d:
    """The encoder's first layer, widened to five channels. It normalises RGB, and gives the text masks zero weight."""
    first: nn.Conv2d = encoder.conv_stem
    mean, spread = (torch.tensor(encoder.pretrained_cfg[it])[:, None, None] for it in ("mean", "std"))
    stem, weights = nn.Conv2d(5, first.out_channels, 3, 2, 1), first.weight.detach() / spread
    stem.load_state_dict(
        {"weight": functional.pad(weights, (0, 0, 0, 0, 0, 2)), "bias": -(weights * mean).sum((1, 2, 3))}
    )
    return stem


class Layout(nn.Module):
    """`[1, 1, 5 * height, width]`, the planes of an `Example` from 0 to 1, to three outputs.

    The first is the coarse grid of plot predictions. The second is the fine grid, with the logits of each text role
    and then of a bar. The third is the encoder's last features, average-pooled, which are the classifiers' input.
    """

    def __init__(self) -> None:
        super().__init__()
        encoder = pretrained()
        stem, stages = widened_stem(encoder), encoder.blocks
        # Up to strides 8 and 16, the encoder is frozen. Fine-tuning all of it on such small batches spoils it.
        self.frozen = nn.ModuleList([nn.Sequential(stem, encoder.bn1, stages[:2]), stages[2:4]]).requires_grad_(False)
        self.tuned, self.decoder = stages[4:], Decoder()

    def cells(self, planes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        at8 = self.frozen[0].eval()(planes)
        at16 = self.frozen[1].eval()(at8)
        at32 = self.tuned.eval()(at16)
        coarse, fine = self.decoder(planes, at8, at16, at32)
        return coarse, fine, at32.mean((2, 3), keepdim=True)

    def forward(self, stacked: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        return self.cells(stacked.reshape(1, 5, -1, stacked.shape[3]))


@lru_cache(maxsize=ECHO + 2)
def sketches(step: int) -> list[Page]:
    rng, (width, height) = Random(f"sketches {step}"), SIZES[step % len(SIZES)]
    return [sketch((2 * width, 2 * height), rng) for _ in range(NEW)]


@cache
def stored_with_plots(folder: Path) -> list[Path]:
    """The stored pictures whose plot areas are known. Sketches are left out, since each step draws fresh ones."""
    known = ((path, path.read_text(encoding="utf-8")) for path in pages.listing(folder))
    usable = [(path, text[:24]) for path, text in known if '"plots": null' not in text and '"sketch"' not in text[:24]]
    # Freehand charts are many, and much like sketches.
    return [path for path, head in usable for _ in range(1 if '"freehand"' in head else 4)]


def recoloured(page: Page, rng: Random) -> Page:
    """Data augmentation of colours only. Mirroring would move tick labels to a side where they seldom are."""
    pixels = np.ascontiguousarray(page.pixels[..., rng.sample(range(3), 3)])
    return Page(255 - pixels if rng.random() < 0.07 else pixels, page.lines, page.plots)


def batch_at(step: int, charts: Path) -> list[Example]:
    rng, size = Random(f"step {step}"), SIZES[step % len(SIZES)]
    chosen = sketches(step) + [recoloured(it, rng) for it in sketches(step - ECHO if step >= ECHO else step)]
    for _ in range(STORED):
        chosen.append(pages.load(rng.choice(stored_with_plots(charts))))
    return [example(page, size, rng) for page in chosen]


def plot_losses(coarse: Tensor, batch: list[Example]) -> list[Tensor]:
    """A plot's weight grows only with a root of its area, so that small panels and insets are learned too."""
    owners, plots = torch.from_numpy(np.stack([it.owners for it in batch])), [p for it in batch for p in it.plots]
    inside = functional.binary_cross_entropy_with_logits(coarse[:, INSIDE], (owners >= 0).float())
    picture, row, column = torch.nonzero(owners >= 0, as_tuple=True)
    if not len(picture):
        return [3 * inside, *[0 * inside] * 3]
    firsts = torch.tensor([0] + [len(it.plots) for it in batch]).cumsum(0)
    plot, cells = firsts[picture] + owners[picture, row, column], coarse[picture, :, row, column]
    counts = torch.bincount(plot, minlength=len(plots)).clamp(min=1)
    weights = counts[plot] ** -0.5 / counts.sqrt().sum()
    centres, boxes = (
        (torch.stack([column, row], 1) + 0.5) * COARSE,
        torch.tensor([it.box for it in plots]).float()[plot],
    )
    distances = torch.cat([centres - boxes[:, :2], boxes[:, 2:] - centres], 1).clamp(min=0) + COARSE
    misses = functional.smooth_l1_loss(cells[:, SIDES], (distances / USUAL_DISTANCE).log(), reduction="none", beta=0.03)
    # The cells nearest to a side decide where it is.
    sides = (misses * (0.6 + 30 / distances)).mean(1) @ weights
    means = torch.zeros(len(plots), cells.shape[1]).index_add(0, plot, cells) / counts[:, None]
    kinds, looks = (
        torch.tensor([it.kind for it in plots]),
        torch.tensor([[it.depth, it.stepped] for it in plots]).float(),
    )

    def verdicts(logits: Tensor, which: Tensor) -> tuple[Tensor, Tensor]:
        kind = functional.cross_entropy(logits[:, KINDS], kinds[which], reduction="none", label_smoothing=0.02)
        look = functional.binary_cross_entropy_with_logits(logits[:, [DEPTH, STEPPED]], looks[which], reduction="none")
        return kind, look @ torch.tensor([3, 0.5])

    wholes, shares = verdicts(means, torch.arange(len(plots))), counts**0.25 / (counts**0.25).sum()
    kind, look = (
        0.4 * each @ weights + whole @ shares for each, whole in zip(verdicts(cells, plot), wholes, strict=True)
    )
    return [3 * inside, 2 * sides, kind, look]


def losses_at(model: Layout, step: int, charts: Path) -> Tensor:
    """Six losses: the plot mask, the plot's sides, its kind, its depth and stepped colours, text roles, and bars."""
    batch = batch_at(step, charts)
    planes = torch.from_numpy(np.stack([it.planes for it in batch])).float().mul_(1 / 255)
    with fitting.narrowed():
        coarse, fine, _ = (it.float() for it in model.cells(planes.permute(0, 3, 1, 2)))
    roles, bars = (torch.from_numpy(np.stack(it)) for it in zip(*((it.roles, it.bars) for it in batch), strict=True))
    lettered = fine.permute(0, 2, 3, 1)[roles >= 0]
    # Long lines have many cells, and the short labels of an axis matter more.
    worth = torch.tensor([0.3 if it in (Role.OTHER, Role.TITLE) else 1.0 for it in Role])
    role = functional.cross_entropy(lettered[:, :-1], roles[roles >= 0], worth) if len(lettered) else 0 * fine.mean()
    bar = functional.binary_cross_entropy_with_logits(fine[:, -1], bars)
    return torch.stack([*plot_losses(coarse, batch), role, 2 * bar])


def main() -> None:
    parser = fitting.options(__doc__, "layout", steps=12_000)
    parser.add_argument("--charts", type=Path, default=pages.FOLDER, help="what training.generate wrote")
    parser.add_argument("--out", type=Path, default=MODELS / "layout.onnx")
    args = parser.parse_args()
    fitting.start(args.threads)
    model = Layout()
    with quickened(model):
        fitting.fit(model, lambda step: losses_at(model, step, args.charts), SCHEDULE, args.steps, args.checkpoint)
    free = {
        "input": {2: "height", 3: "width"},
        **{it: {2: f"{it} rows", 3: f"{it} columns"} for it in ("coarse", "fine")},
    }
    inputs = {"input": torch.zeros(1, 1, 5 * 192, 256)}
    args.out.write_bytes(halved(traced(model, inputs, ["coarse", "fine", "features"], free), rank=4))


if __name__ == "__main__":
    main()
