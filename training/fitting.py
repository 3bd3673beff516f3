"""The training loop of every network that takes long enough to need a checkpoint."""

import argparse
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from training import WORK

# A run saves its checkpoint and reports its loss this many times.
REPORTS = 50


@dataclass(frozen=True)
class Schedule:
    """The learning rate rises for `warm_up` steps, holds, and decays to zero over the last `decay_share` of the run."""

    # The peak learning rate of the parameters whose names start with each key.
    rates: dict[str, float]
    warm_up: int = 200
    decay_share: float = 0.55
    longest_gradient: float = 2.0

    def share(self, step: int, steps: int) -> float:
        return min((step + 1) / self.warm_up, 1, (1 - step / steps) / self.decay_share)


def checkpoint(name: str) -> Path:
    return WORK / f"{name}.pt"


def options(description: str | None, name: str, steps: int) -> argparse.ArgumentParser:
    """A parser of the command-line options that `start` and `fit` need."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--steps", type=int, default=steps, help="in all, with those of the checkpoint")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--checkpoint", type=Path, default=checkpoint(name), help="to go on from, if it exists")
    return parser


def start(threads: int) -> None:
    """Sets the threads and the random seed. Call it before building a network, for reproducible initial weights."""
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(0)


def narrowed() -> torch.autocast:
    """Mixed precision: autocasts to bfloat16 if the processor supports it, which nearly halves a step's time."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def save(state: object, path: Path) -> None:
    """Writes atomically, so that an interrupted run leaves no partial checkpoint."""
    path.parent.mkdir(parents=True, exist_ok=True)
    torch.save(state, path.with_suffix(".partial"))
    path.with_suffix(".partial").replace(path)


def restore(model: nn.Module, path: Path) -> None:
    """Loads a checkpoint's weights into the network, and freezes them."""
    if not path.exists():
        raise SystemExit(f"{path} does not exist: train that network first")
    model.load_state_dict(torch.load(path)["model"])
    model.requires_grad_(False)


def fit(model: nn.Module, losses_at: Callable[[int], Tensor], schedule: Schedule, steps: int, path: Path) -> None:
    """Minimises the sum of the losses with AdamW, resuming from the checkpoint at `path` if there is one.

    A step's batch must depend on its number alone, so that a run resumes exactly.
    """
    model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    named = dict(model.named_parameters())
    groups = [{"params": [it for name, it in named.items() if name.startswith(key)]} for key in schedule.rates]
    optimiser, done = torch.optim.AdamW(groups, weight_decay=0.03, betas=(0.9, 0.99), fused=True), 0
    if path.exists():
        saved = torch.load(path)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    if not done and steps <= 0:
        raise SystemExit(f"{path} does not exist, so with no steps the network would be untrained")
    recent, since = [], time.monotonic()
    for step in range(done, steps):
        for group, rate in zip(optimiser.param_groups, schedule.rates.values(), strict=True):
            group["lr"] = rate * schedule.share(step, steps)
        torch.default_generator.manual_seed(step)
        losses = losses_at(step)
        optimiser.zero_grad()
        losses.sum().backward()
        nn.utils.clip_grad_norm_(model.parameters(), schedule.longest_gradient, foreach=True)
        optimiser.step()
        recent.append(losses.detach().numpy())
        if (steps - step - 1) % max(steps // REPORTS, 1) == 0:
            save({"model": model.state_dict(), "optimiser": optimiser.state_dict(), "done": step + 1}, path)
            mean = np.mean(recent, 0, float).round(4)
            print(f"step {step + 1} loss {mean} in {time.monotonic() - since:.0f} s", flush=True)
            recent, since = [], time.monotonic()
