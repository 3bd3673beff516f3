"""Trains the axis adapter: a LoRA that makes DePlot's decoder write the one tick label that it may attend to."""

import math
from pathlib import Path
from random import Random

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from training import fitting
from training.deplot import lessons
from training.deplot.network import Network
from training.deplot.weights import fetch

START, UNKNOWN = 0, 3
# A step reads labels from many charts, until it has this many tokens.
TOKENS = 80
# Real labels are shorter than the generator's, so labels with more tokens than this are sampled less often.
USUAL_TOKENS = 5
# The loss sees only the commonest tokens and the target's own, since the whole vocabulary costs a third of a step.
COMMON_TOKENS = 5000
# The attention bias of a patch next to the label, if it has no label or another label, as in src/deplot/ticks.rs.
BESIDE_FREE, BESIDE_TAKEN = -2.0, -8.0
# The LoRA factors are stored near unit size, so their learning rates are relative to a layer's RMS weight.
SCHEDULE = fitting.Schedule({"up": 5e-3, "down": 1.5e-2}, warm_up=33, decay_share=0.75, longest_gradient=0.1)


def focus(lesson: lessons.Lesson, label: int) -> Tensor:
    """[patches]: one label's cross-attention bias. Patches are assigned to labels with about the finder's error."""
    cover, owner = (lesson.cover * (0.5 * torch.randn_like(lesson.cover)).exp()).max(0)
    owned = cover > 0.06 * torch.rand_like(cover)
    own = owned & (owner == label)
    beside = ((lesson.rows[:, None] - lesson.rows[own]).abs() <= 1) & (
        (lesson.columns[:, None] - lesson.columns[own]).abs() <= 1
    )
    return torch.where(own, 0, torch.where(beside.any(1), torch.where(owned, BESIDE_TAKEN, BESIDE_FREE), -math.inf))


def loss(network: Network, tokenizer: Tokenizer, known: list[lessons.Lesson], rng: Random) -> Tensor:
    answers: list[list[int]] = []
    encoded, biases = [], []
    while sum(map(len, answers)) < TOKENS:
        lesson = rng.choice(known)
        label = rng.randrange(len(lesson.texts))
        # A label ends with " |", the cell separator of DePlot's tables.
        answer = tokenizer.encode(lesson.texts[label].replace("−", "-") + " |", add_special_tokens=False).ids
        if rng.random() > (USUAL_TOKENS / len(answer)) ** 2:
            continue
        bias = focus(lesson, label)
        if UNKNOWN not in answer and (seen := bias.isfinite()).any():
            answers.append(answer)
            encoded.append(lesson.encoded[seen].float())
            biases.append(bias[seen])
    inside = torch.block_diag(*map(torch.ones_like, biases)) > 0
    states = network.decode(
        torch.tensor([token for answer in answers for token in [START, *answer[:-1]]]),
        torch.tensor([number for number, answer in enumerate(answers) for _ in answer]),
        torch.cat(encoded),
        torch.block_diag(*biases).masked_fill(~inside, -math.inf),
    )
    due = torch.tensor([token for answer in answers for token in answer])
    words = torch.cat([torch.arange(COMMON_TOKENS), due]).unique()
    logits = functional.linear(states, network.weights["decoder.lm_head"][words])
    return functional.cross_entropy(logits, torch.searchsorted(words, due))


def main() -> None:
    parser = fitting.options(__doc__, "adapter", steps=1_100)
    parser.add_argument("--lessons", type=Path, default=lessons.FOLDER, help="what training.deplot.lessons wrote")
    args = parser.parse_args()
    fitting.start(args.threads)
    known, network = lessons.load(args.lessons), Network()
    tokenizer, adapter = Tokenizer.from_file(str(fetch("tokenizer.json"))), network.adapter
    fitting.fit(
        adapter, lambda step: loss(network, tokenizer, known, Random(step)), SCHEDULE, args.steps, args.checkpoint
    )


if __name__ == "__main__":
    main()
