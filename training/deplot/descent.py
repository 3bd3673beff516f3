"""The training loop of the finder and the adapter."""

import argparse
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from training import WORK
from training.deplot import lessons

WARM_UP_SHARE, DECAY_SHARE = 0.03, 0.75
REPORTS = 20


def options(description: str | None, name: str, steps: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--steps", type=int, default=steps)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--lessons", type=Path, default=lessons.FOLDER, help="what training.deplot.lessons wrote")
    parser.add_argument("--checkpoint", type=Path, default=WORK / f"{name}.pt")
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    return args


def descend(
    model: nn.Module,
    rates: list[tuple[Iterable[nn.Parameter], float]],
    losses_at: Callable[[Random], Tensor],
    longest_gradient: float,
    args: argparse.Namespace,
) -> None:
    """Lowers the sum of the losses, from the checkpoint on. A step's lots depend on its number alone."""
    groups = [{"params": list(parameters), "peak": rate} for parameters, rate in rates]
    optimiser, done = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.03, fused=True), 0
    if args.checkpoint.exists():
        saved = torch.load(args.checkpoint)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    recent, since = [], time.process_time()
    for step in range(done + 1, args.steps + 1):
        share = step / (args.steps + 1)
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min(share / WARM_UP_SHARE, 1, (1 - share) / DECAY_SHARE)
        torch.default_generator.manual_seed(step)
        losses = losses_at(Random(step))
        optimiser.zero_grad()
        losses.sum().backward()
        nn.utils.clip_grad_norm_(model.parameters(), longest_gradient, foreach=True)
        optimiser.step()
        recent.append(losses.detach().numpy())
        if (args.steps - step) % max(args.steps // REPORTS, 1) == 0:
            partial = args.checkpoint.with_suffix(".partial")
            torch.save({"model": model.state_dict(), "optimiser": optimiser.state_dict(), "done": step}, partial)
            partial.replace(args.checkpoint)
            print(f"step {step} loss {np.mean(recent, 0).round(3)} in {time.process_time() - since:.0f} s", flush=True)
            recent, since = [], time.process_time()
