"""The pretrained encoder of the layout network, and a faster backward pass for training it on one thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional


def pretrained() -> Any:
    return timm.create_model("mobilenetv3_small_100.lamb_in1k", pretrained=True)


class Depthwise(torch.autograd.Function):
    """A depthwise convolution. PyTorch's own gradient for a kernel of 5×5 takes half of a whole training step."""

    @staticmethod
    def forward(ctx: Any, features: Tensor, kernels: Tensor, stride: int) -> Tensor:
        ctx.save_for_backward(features, kernels)
        ctx.stride = stride
        return functional.conv2d(features, kernels, None, stride, kernels.shape[2] // 2, 1, len(kernels))

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None]:
        (gradient,), (features, kernels), stride = gradients, ctx.saved_tensors, ctx.stride
        (count, channels, *_), reach = features.shape, kernels.shape[2] // 2
        # Inserting zeros between the gradient's cells reduces a strided convolution to one of stride 1.
        spread = torch.zeros_like(features)
        spread[:, :, ::stride, ::stride] = gradient
        of_features = functional.conv2d(spread, kernels.flip(2, 3), None, 1, reach, 1, channels)
        planes = features.reshape(1, count * channels, *features.shape[2:]).contiguous(
            memory_format=torch.channels_last
        )
        each = functional.conv2d(planes, spread.flatten(0, 1)[:, None], None, 1, reach, 1, count * channels)
        return of_features, each.reshape(count, *kernels.shape).sum(0), None


def depthwise(convolution: nn.Conv2d, features: Tensor) -> Tensor:
    result: Tensor = Depthwise.apply(features, convolution.weight.to(features.dtype), convolution.stride[0])
    return result


@contextmanager
def quickened(model: nn.Module) -> Iterator[None]:
    """Runs the 5×5 depthwise convolutions through `Depthwise`. Results are the same, but export is not possible."""
    wide = [it for it in model.modules() if isinstance(it, nn.Conv2d) and it.groups > 1 and it.kernel_size == (5, 5)]
    for convolution in wide:
        vars(convolution)["forward"] = partial(depthwise, convolution)
    yield
    for convolution in wide:
        del vars(convolution)["forward"]
