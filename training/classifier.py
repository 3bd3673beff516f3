"""Trains the two classifiers' heads on the labelled data set's training split. The validation split sets their bias."""

import argparse
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from training import MODELS
from training.encoding import encode
from training.export import export
from training.labelled import dataset

OUTPUTS = (MODELS / "classifier-outputs.txt").read_text(encoding="utf-8")
LABELS = [line.split(" ", 1)[1] for line in OUTPUTS.splitlines()]
# The image features pass through a bottleneck first, so that their number does not drown the axis facts.
NARROWED, HIDDEN = 48, 96
STEPS, BATCH = 3000, 64


class Head(nn.Module):
    """`[1, 1, 1, features + facts]` to the logit of each label, as `[1, 12, 1, 1]`."""

    def __init__(self, features: Tensor, facts: int) -> None:
        super().__init__()
        self.mean, self.spread = features.mean(0)[:, None, None], features.std(0).mean()
        self.narrow = nn.Sequential(nn.Dropout(0.3), nn.Conv2d(len(self.mean), NARROWED, 1), nn.ReLU(), nn.Dropout(0.2))
        self.hidden = nn.Conv2d(NARROWED + facts, HIDDEN, 1)
        self.last = nn.Conv2d(HIDDEN, len(LABELS), 1)

    def forward(self, vector: Tensor) -> Tensor:
        channels, count = vector.permute(0, 3, 1, 2), len(self.mean)
        seen = self.narrow((channels[:, :count] - self.mean) / self.spread)
        # The facts lie between 0 and 1. Scaling gives them about the spread, and so the weight, of the features.
        both = torch.cat([seen, 4 * channels[:, count:]], 1) if self.hidden.in_channels > NARROWED else seen
        return self.last(functional.relu(self.hidden(both)))

    def logits(self, vectors: Tensor) -> Tensor:
        return self(vectors[:, None, None]).flatten(1)


def encoded(folder: Path, split: str) -> tuple[Tensor, Tensor, Tensor]:
    """The features, the axis facts and the labels of each chart."""
    records = dataset.read_split(folder, split)
    answers = [encode(folder / it["image_path"], folder / it["axis_path"]) for it in records]
    labels = [[float(label in it["misleader"]) for label in LABELS] for it in records]
    return (
        torch.tensor([it["features"] for it in answers]),
        torch.tensor([it["axes"] for it in answers]),
        torch.tensor(labels),
    )


def train(head: Head, vectors: Tensor, labels: Tensor) -> None:
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=STEPS)
    for batch in torch.randint(len(vectors), (STEPS, BATCH)):
        optimiser.zero_grad()
        functional.binary_cross_entropy_with_logits(head.logits(vectors[batch]), labels[batch]).backward()
        optimiser.step()
        schedule.step()


@torch.no_grad()
def settle_bias(head: Head, vectors: Tensor, labels: Tensor) -> float:
    """Shifts all logits so that the most charts, clean ones included, get exactly their labels. Returns that share."""
    logits = head.eval().logits(vectors)
    shares = {it / 4: ((logits + it / 4 > 0) == labels).all(1).float().mean().item() for it in range(-4, 9)}
    shift = max(shares, key=shares.__getitem__)
    assert head.last.bias is not None
    head.last.bias += shift
    return shares[shift]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--labelled", type=Path, default=dataset.FOLDER, help="what training.labelled wrote")
    parser.add_argument("--out", type=Path, default=MODELS, help="the folder for the two heads")
    args = parser.parse_args()
    torch.set_num_threads(1)
    (features, facts, labels), held = encoded(args.labelled, "train"), encoded(args.labelled, "val")
    for name, count in {"image": 0, "axes": facts.shape[1]}.items():
        torch.manual_seed(0)
        head = Head(features, count)
        train(head, torch.cat([features, facts[:, :count]], 1), labels)
        right = settle_bias(head, torch.cat([held[0], held[1][:, :count]], 1), held[2])
        export(head, (1, features.shape[1] + count), args.out / f"classifier-{name}.onnx")
        print(f"{name}: {right:.1%} of the validation charts get exactly their labels")


if __name__ == "__main__":
    main()
