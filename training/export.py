"""Exports networks to ONNX with float16 weights, which both runtimes cast to float32 once, on loading."""

import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

# ONNX dynamic axes: the name of each dimension that may vary, by input or output.
Free = dict[str, dict[int, str]]


def traced(model: nn.Module, inputs: dict[str, Tensor], outputs: list[str], free: Free, rank: int) -> bytes:
    """The ONNX graph traced on `inputs`. Weights of `rank` dimensions are stored as float16, and biases as float32."""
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
    result = onnx.load_from_string(written.getvalue())
    for weights in result.graph.initializer:
        if weights.data_type == TensorProto.FLOAT and len(weights.dims) == rank:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weights).astype(np.float16), f"{name}.half"))
            result.graph.node.insert(0, helper.make_node("Cast", [weights.name], [name], to=TensorProto.FLOAT))
    return bytes(result.SerializeToString())


def export(model: nn.Module, size: tuple[int, int], path: Path) -> None:
    """Writes a convolutional network that takes one channel of any height and width. It is traced at `size`."""
    free = {"input": {2: "height", 3: "width"}, "output": {2: "rows", 3: "columns"}}
    path.write_bytes(traced(model, {"input": torch.zeros(1, 1, *size)}, ["output"], free, rank=4))
