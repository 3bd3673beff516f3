"""Trains the finder: a head on DePlot's encoder that says of each patch which axis and which tick it belongs to."""

from itertools import product
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn
from torch.nn import functional

from training import fitting
from training.deplot import lessons
from training.deplot.patches import SIDE
from training.deplot.weights import WIDTH

SIZE, HEADS, SIFTED = 96, 4, 34
# The convolution's neighbourhood, as (row, column) offsets in patches. Labels are wider than they are high.
NEAR = [*product((-1, 0, 1), repeat=2), (0, -3), (0, -2), (0, 2), (0, 3), (-2, 0), (2, 0)]
REACH = 3
# If a label covers less than this share of a patch, the patch gets a lower weight in the loss.
SLIVER = 0.08
SCHEDULE = fitting.Schedule({"": 1.2e-3}, warm_up=270, decay_share=0.75, longest_gradient=1)


class Nearby(nn.Module):
    """A convolution over the patches that were kept."""

    def __init__(self) -> None:
        super().__init__()
        self.norm, self.mix, self.out = nn.LayerNorm(SIZE), nn.Linear(len(NEAR) * SIZE, SIZE), nn.Linear(SIZE, SIZE)

    def forward(self, states: Tensor, neighbours: Tensor) -> Tensor:
        padded = torch.cat([torch.zeros(1, SIZE), self.norm(states)])
        return states + self.out(self.mix(padded.index_select(0, neighbours).view(-1, len(NEAR) * SIZE)).relu())


class Aligned(nn.Module):
    """Self-attention with a learned relative position bias. Its heads start as: row, column, nearby and global."""

    def __init__(self) -> None:
        super().__init__()
        self.norm, self.parts, self.out = nn.LayerNorm(SIZE), nn.Linear(SIZE, 3 * SIZE), nn.Linear(SIZE, SIZE)
        self.leaning = nn.Parameter(torch.tensor([[-3.0, 0, 0, 0], [0, -3, 0, 0], [-1, -1, 0, 0], [0, 0, 0, 0]]))

    def forward(self, states: Tensor, apart: Tensor) -> Tensor:
        query, key, value = self.parts(self.norm(states)).view(-1, 3, HEADS, SIZE // HEADS).permute(1, 2, 0, 3)
        scores = query @ key.transpose(1, 2) * (HEADS / SIZE) ** 0.5
        seen = (scores + (self.leaning @ apart).view_as(scores)).softmax(-1) @ value
        return states + self.out(seen.transpose(0, 1).reshape(-1, SIZE))


class Finder(nn.Module):
    """Ten outputs per patch. The first four are logits for no axis, x, y1 and y2.

    Three follow for an x axis, and three for a y axis: the offset from the patch's centre to its tick, the log of that
    offset's expected error, and the log of its label's width. All lengths are in patches.
    """

    def __init__(self) -> None:
        super().__init__()
        self.meaning = nn.Sequential(nn.LayerNorm(WIDTH), nn.Dropout(0.2), nn.Linear(WIDTH, SIZE))
        self.looks = nn.Sequential(nn.Linear(SIDE**2 + SIFTED + 4, 2 * SIZE), nn.ReLU(), nn.Linear(2 * SIZE, SIZE))
        self.nearby = nn.ModuleList(Nearby() for _ in range(5))
        self.aligned = nn.ModuleList(Aligned() for _ in range(2))
        self.head = nn.Linear(SIZE, 10)
        nn.init.zeros_(self.head.weight)

    def forward(self, encoded: Tensor, pixels: Tensor, sifted: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
        stride = columns.max() + 1 + REACH
        cells = (rows + REACH) * stride + columns + REACH
        numbers = torch.zeros_like(torch.arange(cells.max() + (REACH + 1) * stride))  # type: ignore[call-overload]
        numbers = numbers.scatter(0, cells, torch.ones_like(cells).cumsum(0))
        steps = torch.tensor(NEAR)
        neighbours = numbers[cells[:, None] + steps[:, 0] * stride + steps[:, 1]].flatten()
        places = torch.stack([rows, columns]).float()
        ways = (places[:, None] - places[:, :, None]).flatten(1)
        apart = torch.cat([(ways.abs() + 1).log(), ways.clamp(-1, 1)])
        margins = torch.cat([places - places.amin(1, True), places.amax(1, True) - places]).T

        ink = (pixels - pixels.mean(1, True)).abs().tanh()
        states = self.meaning(encoded) + self.looks(torch.cat([ink, (sifted / 4).tanh(), (margins + 1).log() - 2], 1))
        for number, layer in enumerate(self.nearby):
            states = layer(states, neighbours)
            if number % 2:
                states = self.aligned[number // 2](states, apart)
        return self.head(states)


def losses(finder: Finder, known: list[lessons.Lesson], rng: Random) -> Tensor:
    """Three losses: each patch's axis, its tick's position, and its label's width."""
    lesson = rng.choice(known)
    # The encoder's and the sieve's features are each dropped at random, so that the finder overfits to neither.
    encoded, sifted = (it.float() * (rng.random() > 0.15) for it in (lesson.encoded, lesson.sifted))
    pixels = lesson.pixels.float() * 2 ** rng.uniform(-1.5, 0.7)
    output = finder(encoded, pixels, sifted, lesson.rows, lesson.columns)
    cover, owner = lesson.cover.max(0)
    owned, axes = cover > 0, lesson.axes[owner]
    weights = torch.where(owned, (cover / SLIVER).clamp(0.2, 1), 1)
    naming = functional.cross_entropy(output[:, :4], (axes + 1) * owned, reduction="none")
    way, error, width = torch.where(axes[:, None] == 0, output[:, 4:7], output[:, 7:]).T
    miss = torch.where(axes == 0, lesson.columns, lesson.rows) + 0.5 + way - lesson.places[owner].float()
    # A Laplace negative log-likelihood, with the offset's gradient damped as the predicted error shrinks.
    placing = miss.abs() * (-error.detach() / 2).exp() + 0.3 * ((miss.abs().detach() + 0.02) * (-error).exp() + error)
    sizing = (width - lesson.widths[owner].float().log()).abs()
    per_label = weights * owned / (weights * owned).sum()
    return torch.stack([2 * (weights * naming).mean(), per_label @ placing, 0.5 * per_label @ sizing])


def main() -> None:
    parser = fitting.options(__doc__, "finder", steps=9_000)
    parser.add_argument("--lessons", type=Path, default=lessons.FOLDER, help="what training.deplot.lessons wrote")
    args = parser.parse_args()
    fitting.start(args.threads)
    finder, known = Finder(), lessons.load(args.lessons)
    fitting.fit(finder, lambda step: losses(finder, known, Random(step)), SCHEDULE, args.steps, args.checkpoint)


if __name__ == "__main__":
    main()
