"""Post-training static quantisation of a network to 8-bit integers, in ONNX's QDQ form.

ONNX Runtime fuses each quantised convolution into an integer kernel. rten computes the same values in floating point.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnxruntime import quantization
from torch import Tensor, nn

Inputs = list[NDArray[np.float32]]

# The range of each activation is measured on this many training batches.
CALIBRATION_BATCHES = 24
# The largest activations in a hundred thousand are clipped, so that they do not coarsen all the others.
PERCENTILE = 99.999


def calibration_inputs(model: nn.Module, loss_at: Callable[[int], Tensor], steps: int) -> Inputs:
    """The single inputs of the last batches of a training of `steps` steps."""
    inputs: list[Tensor] = []
    with model.eval().register_forward_pre_hook(lambda _, batch: inputs.extend(batch[0].split(1))), torch.no_grad():
        for step in range(max(steps - CALIBRATION_BATCHES, 0), steps):
            loss_at(step)
    return [it.float().contiguous().numpy() for it in inputs]


class Reader(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, inputs: Inputs) -> None:
        self.feeds = ({"input": it} for it in inputs)

    def get_next(self) -> dict[str, NDArray[np.float32]] | None:
        return next(self.feeds, None)


def quantised(graph: onnx.ModelProto, inputs: Inputs) -> onnx.ModelProto:
    """All but the layer named `head`, whose logits need more than 256 levels."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "quantised.onnx"
        quantization.quantize_static(
            graph,
            path,
            Reader(inputs),
            per_channel=True,
            # With 7-bit weights, the sums of AVX2's integer kernel cannot saturate, so all processors agree.
            reduce_range=True,
            activation_type=quantization.QuantType.QUInt8,
            weight_type=quantization.QuantType.QInt8,
            nodes_to_exclude=[node.name for node in graph.graph.node if node.name.startswith("/head/")],
            calibrate_method=quantization.CalibrationMethod.Percentile,
            extra_options={"CalibPercentile": PERCENTILE},
        )
        return onnx.load(path)
