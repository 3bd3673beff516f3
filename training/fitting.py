"""The training loop that all networks share, and their export to ONNX."""

import argparse
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from training import ROOT, WORK

WARM_UP = 200
# The learning rate holds at its peak, then falls to zero over this last share of the steps.
DECAY_SHARE = 0.55
# The last steps fit the generator's habits. Mixing in this share of the weights from as large a share of the steps
# before the end does better on real pictures.
EARLY_SHARE = 0.4


def layer(
    inputs: int,
    outputs: int,
    kernel: int | tuple[int, int] = 3,
    stride: int | tuple[int, int] = 1,
    padding: int | tuple[int, int] = 1,
    dilation: int | tuple[int, int] = 1,
) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def options(description: str | None, name: str, steps: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--steps", type=int, default=steps)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--charts", type=Path, default=WORK / "charts", help="what training.generate wrote")
    parser.add_argument("--labelled", type=Path, default=WORK / "labelled", help="what training.labelled wrote")
    parser.add_argument("--checkpoint", type=Path, default=WORK / f"{name}.pt")
    parser.add_argument("--out", type=Path, default=ROOT / "models" / f"{name}.onnx")
    parser.add_argument("--export-only", action="store_true", help="export the checkpoint as it stands")
    return parser.parse_args()


def fit(
    build: Callable[[], nn.Module],
    loss_at: Callable[[nn.Module, int], Tensor],
    args: argparse.Namespace,
    rate: float = 3e-3,
    blended: bool = False,
) -> None:
    """Trains from the checkpoint on. A step's batch depends on its number alone, so a run resumes exactly.

    A `blended` network is exported as a mix of its last weights and earlier ones.
    """
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    model = build().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.03, betas=(0.9, 0.99), fused=True)
    done = 0
    if args.checkpoint.exists():
        saved = torch.load(args.checkpoint)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    args.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    losses, since, early = [], time.monotonic(), args.checkpoint.with_suffix(".early")
    for step in range(done, done if args.export_only else args.steps):
        for group in optimiser.param_groups:
            group["lr"] = rate * min((step + 1) / WARM_UP, 1, (1 - step / args.steps) / DECAY_SHARE)
        loss = loss_at(model, step)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2.0)
        optimiser.step()
        losses.append(loss.item())
        if blended and step + 1 == round((1 - EARLY_SHARE) * args.steps):
            torch.save(model.state_dict(), early)
        if (step + 1) % 250 == 0 or step + 1 == args.steps:
            partial = args.checkpoint.with_suffix(".partial")
            torch.save({"model": model.state_dict(), "optimiser": optimiser.state_dict(), "done": step + 1}, partial)
            partial.replace(args.checkpoint)
            print(f"step {step + 1} loss {np.mean(losses):.4f} in {time.monotonic() - since:.0f} s", flush=True)
            losses, since = [], time.monotonic()
    if blended and early.exists():
        for name, weights in torch.load(early).items():
            if weights.is_floating_point():
                model.state_dict()[name].lerp_(weights, EARLY_SHARE)
    export(model, args.out)


def export(model: nn.Module, path: Path) -> None:
    """Writes the network with 16-bit weights, which both runtimes widen once as they load it."""
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            model.eval(),
            (torch.zeros(1, 1, *model.example_size),),  # type: ignore[misc]
            path,
            input_names=["input"],
            output_names=["output"],
            dynamic_axes={"input": {2: "height", 3: "width"}, "output": {2: "rows", 3: "columns"}},
            opset_version=17,
            dynamo=False,
        )
    graph = onnx.load(path)
    for weights in graph.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT and len(weights.dims) == 4:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weights).astype(np.float16), f"{name}.half"))
            graph.graph.node.insert(0, helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.save(graph, path)
