"""An ONNX graph whose large weights are byte ranges of the published checkpoint."""

import json
import struct
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from training.deplot.weights import fetch

# A placeholder that src/deplot/model.rs overwrites with the checkpoint's file name. It is padded to fit any in use.
LOCATION = "<checkpoint>".ljust(80, "_")
Shape = list[int | str]


class Graph:
    """Each method adds to the graph, and gives the name of the value that it added."""

    def __init__(self) -> None:
        with fetch("model.safetensors").open("rb") as file:
            (length,) = struct.unpack("<Q", file.read(8))
            self.index, self.start = json.loads(file.read(length)), 8 + length
        self.graph = onnx.GraphProto(name="deplot")
        self.constants: dict[tuple[bytes, str, tuple[int, ...]], str] = {}

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"v{len(self.graph.node)}"
        self.graph.node.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def constant(self, value: Any, kind: type = np.int64) -> str:
        array: Any = np.asarray(value, kind)
        key = (array.tobytes(), array.dtype.name, array.shape)
        if key not in self.constants:
            self.constants[key] = f"c{len(self.constants)}"
            self.graph.initializer.append(numpy_helper.from_array(array, self.constants[key]))
        return self.constants[key]

    def half(self, value: Any) -> str:
        """A constant that is stored as float16, and cast to float32 as the graph is loaded."""
        return self.op("Cast", self.constant(value, np.float16), to=TensorProto.FLOAT)

    def weights(self, name: str) -> str:
        entry = self.index.get(f"{name}.weight") or self.index[name]
        first, end = entry["data_offsets"]
        tensor = self.graph.initializer.add(
            name=name, dims=entry["shape"], data_type=TensorProto.FLOAT, data_location=TensorProto.EXTERNAL
        )
        for key, value in [("location", LOCATION), ("offset", self.start + first), ("length", end - first)]:
            tensor.external_data.add(key=key, value=str(value))
        return name

    def input(self, name: str, shape: Shape, kind: int = TensorProto.FLOAT) -> str:
        self.graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str, shape: Shape) -> str:
        self.graph.node.append(helper.make_node("Identity", [value], [name]))
        self.graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))
        return value

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, self.constant(shape))

    def serialise(self) -> bytes:
        sets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return bytes(helper.make_model(self.graph, opset_imports=sets, ir_version=8).SerializeToString())
