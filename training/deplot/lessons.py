"""Draws charts and caches the frozen encoder's states as training examples ("lessons"). Existing ones are skipped."""

import argparse
import math
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from training import WORK, fitting
from training.deplot import charts, patches, sieve
from training.deplot.network import Network

FOLDER = WORK / "lessons"
AXES = ["x", "y1", "y2"]
# The encoder is the main cost, so it sees the tick labels and only this many patches more.
OTHER_PATCHES, MOST_PATCHES = 90, 380


@dataclass
class Lesson:
    """One chart. The first five fields have a row for each kept patch, and the others a row for each label."""

    rows: Tensor
    columns: Tensor
    pixels: Tensor
    sifted: Tensor
    encoded: Tensor
    texts: list[str]
    # Indices into AXES.
    axes: Tensor
    # Along the axis, in patches: where the tick is, and how wide the label is.
    places: Tensor
    widths: Tensor
    # [labels, patches]: the share of the patch that the label covers.
    cover: Tensor


def width(tick: charts.Tick, name: str) -> float:
    """How near along the axis another label could stand, in pixels."""
    line = tick.lines[0]
    along, across = abs(math.cos(line.angle)), abs(math.sin(line.angle))
    along, across = (along, across) if name == "x" else (across, along)
    length, height = max(it.length for it in tick.lines), 1.3 * line.height * len(tick.lines)
    return min(length / max(along, 1e-3), height / max(across, 1e-3))


def lesson(number: int, network: Network, chooser: sieve.Sieve) -> Lesson:
    example = charts.example(f"lesson {number}")
    picture, pixels = example.picture, patches.resized(example.picture)
    grid, sifted = patches.cut(pixels), chooser(pixels.mean(0)[None, None])[0]
    high, wide = grid.shape[:2]
    ticks = [(name, tick) for name, axis in example.axes.items() for tick in axis]
    cover = torch.stack([patches.cover(tick.lines, picture, high, wide).flatten() for _, tick in ticks])
    kept = sieve.choose(sifted, min(int(cover.any(0).sum()) + OTHER_PATCHES, MOST_PATCHES))
    rows, columns = kept // wide, kept % wide
    scales = torch.tensor([wide / picture.width if name == "x" else high / picture.height for name, _ in ticks])
    return Lesson(
        rows,
        columns,
        grid[rows, columns].view(len(kept), patches.SIDE**2, 3).mean(2).half(),
        sifted[:, rows, columns].T.half(),
        network.encode(grid[rows, columns], rows, columns).half(),
        [tick.label for _, tick in ticks],
        torch.tensor([AXES.index(name) for name, _ in ticks]),
        scales * torch.tensor([tick.x if name == "x" else tick.y for name, tick in ticks]),
        scales * torch.tensor([width(tick, name) for name, tick in ticks]),
        cover[:, kept],
    )


def load(folder: Path) -> list[Lesson]:
    """The lessons in which the sieve kept a label."""
    found = [Lesson(**torch.load(path)) for path in sorted(folder.glob("*.pt"))]
    if not found:
        raise SystemExit(f"{folder} holds no lessons: run `python -m training.deplot.lessons` first")
    return [it for it in found if it.cover.any()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=900)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--sieve", type=Path, default=fitting.checkpoint("sieve"), help="its checkpoint")
    parser.add_argument("--out", type=Path, default=FOLDER)
    args = parser.parse_args()
    fitting.start(args.threads)
    chooser = sieve.Sieve()
    fitting.restore(chooser, args.sieve)
    network = Network()
    for number in range(args.count):
        if not (path := args.out / f"{number:07}.pt").exists():
            fitting.save(vars(lesson(number, network, chooser)), path)


if __name__ == "__main__":
    main()
