"""Trains the finder: a head on DePlot's encoder that says of each patch which axis and which tick it belongs to."""

from functools import partial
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
BATCH = 16
SCHEDULE = fitting.Schedule({"": 2e-3}, warm_up=270, decay_share=0.75, longest_gradient=1)


def neighbours_of(rows: Tensor, columns: Tensor) -> Tensor:
    """[patches × len(NEAR)]: the number of the patch at each offset, from 1, or 0 if it was not kept."""
    stride = columns.max() + 1 + REACH
    cells = (rows + REACH) * stride + columns + REACH
    numbers = torch.zeros_like(torch.arange(cells.max() + (REACH + 1) * stride))  # type: ignore[call-overload]
    numbers = numbers.scatter(0, cells, torch.ones_like(cells).cumsum(0))
    steps = torch.tensor(NEAR)
    return numbers[cells[:, None] + steps[:, 0] * stride + steps[:, 1]].flatten()


class Nearby(nn.Module):
    """A convolution over the patches that were kept."""

    def __init__(self) -> None:
        super().__init__()
        self.norm, self.mix, self.out = nn.LayerNorm(SIZE), nn.Linear(len(NEAR) * SIZE, SIZE), nn.Linear(SIZE, SIZE)

    def forward(self, states: Tensor, neighbours: Tensor) -> Tensor:
        padded = functional.pad(self.norm(states), (0, 0, 1, 0))
        return states + self.out(self.mix(padded.index_select(0, neighbours).view(-1, len(NEAR) * SIZE)).relu())


class Aligned(nn.Module):
    """Self-attention with a learned relative position bias. Its heads start as: row, column, nearby and global."""

    def __init__(self) -> None:
        super().__init__()
        self.norm, self.parts, self.out = nn.LayerNorm(SIZE), nn.Linear(SIZE, 3 * SIZE), nn.Linear(SIZE, SIZE)
        self.leaning = nn.Parameter(torch.tensor([[-3.0, 0, 0, 0], [0, -3, 0, 0], [-1, -1, 0, 0], [0, 0, 0, 0]]))

    def forward(self, states: Tensor, apart: Tensor, padding: Tensor | int) -> Tensor:
        query, key, value = self.parts(self.norm(states)).view(-1, 3, HEADS, SIZE // HEADS).permute(1, 2, 0, 3)
        scores = query @ key.transpose(1, 2) * (HEADS / SIZE) ** 0.5
        seen = (scores + (self.leaning @ apart).view_as(scores) + padding).softmax(-1) @ value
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
        return self.votes(encoded, pixels, sifted, rows, columns, neighbours_of(rows, columns), 0)

    def votes(
        self,
        encoded: Tensor,
        pixels: Tensor,
        sifted: Tensor,
        rows: Tensor,
        columns: Tensor,
        neighbours: Tensor,
        padding: Tensor | int,
    ) -> Tensor:
        """`padding` is an attention bias that hides the patches which only fill a batch up."""
        places = torch.stack([rows, columns]).float()
        ways = (places[:, None] - places[:, :, None]).flatten(1)
        apart = torch.cat([(ways.abs() + 1).log(), ways.clamp(-1, 1)])
        margins = torch.cat([places - places.amin(1, True), places.amax(1, True) - places]).T

        ink = (pixels - pixels.mean(1, True)).abs().tanh()
        states = self.meaning(encoded) + self.looks(torch.cat([ink, (sifted / 4).tanh(), (margins + 1).log() - 2], 1))
        for number, layer in enumerate(self.nearby):
            states = layer(states, neighbours)
            if number % 2:
                states = self.aligned[number // 2](states, apart, padding)
        return self.head(states)


def example(lesson: lessons.Lesson, rng: Random) -> dict[str, Tensor]:
    """A lesson's inputs and targets, padded to `MOST_PATCHES` with copies of its last patch."""
    cover, owner = lesson.cover.max(0)
    # The encoder's and the sieve's features are each dropped at random, so that the finder overfits to neither.
    fields = {
        "encoded": lesson.encoded * (rng.random() > 0.15),
        "pixels": lesson.pixels * 2 ** rng.uniform(-1.5, 0.7),
        "sifted": lesson.sifted * (rng.random() > 0.15),
        "rows": lesson.rows,
        "columns": lesson.columns,
        "neighbours": neighbours_of(lesson.rows, lesson.columns).view(len(cover), -1),
        "cover": cover,
        "axes": lesson.axes[owner],
        "places": lesson.places[owner].float(),
        "widths": lesson.widths[owner].float(),
    }
    slots = torch.arange(lessons.MOST_PATCHES)
    return {name: it[slots.clamp(max=len(cover) - 1)] for name, it in fields.items()} | {"real": slots < len(cover)}


def batch_at(step: int, known: list[lessons.Lesson]) -> fitting.Batch:
    rng = Random(step)
    examples = [example(rng.choice(known), rng) for _ in range(BATCH)]
    return {name: torch.stack([it[name] for it in examples]) for name in examples[0]}


def losses(finder: Finder, batch: fitting.Batch) -> Tensor:
    """Three losses: each patch's axis, its tick's position, and its label's width."""
    features = [batch[name].float() for name in ("encoded", "pixels", "sifted")]
    rows, columns, cover, axes, real = (batch[name] for name in ("rows", "columns", "cover", "axes", "real"))
    inputs = *features, rows, columns, batch["neighbours"].flatten(1), real.float().log()
    output = torch.vmap(finder.votes, randomness="different")(*inputs)
    owned = cover > 0
    weights = torch.where(owned, (cover / SLIVER).clamp(0.2, 1), 1) * real
    naming = functional.cross_entropy(output[..., :4].mT, (axes + 1) * owned, reduction="none")
    way, error, width = torch.where(axes[..., None] == 0, output[..., 4:7], output[..., 7:]).unbind(-1)
    miss = torch.where(axes == 0, columns, rows) + 0.5 + way - batch["places"]
    # A Laplace negative log-likelihood, with the offset's gradient damped as the predicted error shrinks.
    placing = miss.abs() * (-error.detach() / 2).exp() + 0.3 * ((miss.abs().detach() + 0.02) * (-error).exp() + error)
    sizing = (width - batch["widths"].log()).abs()
    per_label = weights * owned / (weights * owned).sum(1, keepdim=True) / BATCH
    return torch.stack(
        [2 * (weights * naming).sum() / real.sum(), (per_label * placing).sum(), 0.5 * (per_label * sizing).sum()]
    )


def main() -> None:
    parser = fitting.options(__doc__, "finder", steps=9_000)
    fitting.add_device_options(parser)
    parser.add_argument("--lessons", type=Path, default=lessons.FOLDER, help="what training.deplot.lessons wrote")
    args = parser.parse_args()
    fitting.start(args.threads)
    finder, known = Finder(), lessons.load(args.lessons)
    batches = fitting.Batches(partial(batch_at, known=known), args.workers, args.device)
    fitting.fit(finder, partial(losses, finder), SCHEDULE, args.steps, args.checkpoint, batches)


if __name__ == "__main__":
    main()
