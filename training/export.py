"""Networks as ONNX files with 16-bit weights, which both runtimes widen once as they load them."""

import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from training.quantise import Inputs, quantised

# The name of each dimension that may vary, by input or output.
Free = dict[str, dict[int, str]]


def traced(model: nn.Module, inputs: dict[str, Tensor], outputs: list[str], free: Free) -> onnx.ModelProto:
    """The graph that the `inputs` run through."""
    written = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            model.eval(),
            tuple(inputs.values()),
            written,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=free,
            opset_version=17,
            dynamo=False,
        )
    return onnx.load_from_string(written.getvalue())


def halved(graph: onnx.ModelProto, rank: int) -> bytes:
    """The graph's file, with its floating-point weights of `rank` dimensions in 16 bits. Biases keep 32."""
    for weights in graph.graph.initializer:
        if weights.data_type == TensorProto.FLOAT and len(weights.dims) == rank:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weights).astype(np.float16), f"{name}.half"))
            graph.graph.node.insert(0, helper.make_node("Cast", [weights.name], [name], to=TensorProto.FLOAT))
    return bytes(graph.SerializeToString())


def export(model: nn.Module, size: tuple[int, int], path: Path, calibration: Inputs | None = None) -> None:
    """Writes a convolutional network that takes one plane of any height and width, such as `size`.

    With `calibration` inputs, it is quantised to 8 bits.
    """
    free = {"input": {2: "height", 3: "width"}, "output": {2: "rows", 3: "columns"}}
    graph = traced(model, {"input": torch.zeros(1, 1, *size)}, ["output"], free)
    path.write_bytes(halved(quantised(graph, calibration) if calibration else graph, rank=4))
