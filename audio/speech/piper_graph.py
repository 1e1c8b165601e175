"""Makes a Piper voice repeatable.

The model draws its own noise, and onnxruntime's seed does not reach it. So its random nodes are
rewired to read from inputs, and the phoneme durations that it computes become an output.
"""

from pathlib import Path

import onnx
from onnx import TensorProto, helper


def make_repeatable(source: Path, target: Path) -> None:
    model = onnx.load(source)
    graph = model.graph
    random = [node for node in graph.node if node.op_type == "RandomNormalLike"]
    rounding = [node for node in graph.node if node.op_type == "Ceil"]
    if len(random) != 2 or len(rounding) != 1:
        raise ValueError("it is not built like a Piper VITS voice")
    nodes = []
    for node in graph.node:
        if node.op_type == "RandomNormalLike":
            name = f"noise_{random.index(node)}"
            graph.input.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, [None]))
            nodes += _read_from(name, like=node.input[0], output=node.output[0])
        else:
            nodes.append(node)
    del graph.node[:]
    graph.node.extend(nodes)
    graph.output.append(helper.make_tensor_value_info(rounding[0].output[0], TensorProto.FLOAT, None))
    onnx.save(model, target)


def _read_from(pool: str, like: str, output: str) -> list[onnx.NodeProto]:
    """Nodes that fill a tensor from the front of a flat pool, as its size is unknown beforehand."""
    start, shape, size, front = (f"{pool}_{part}" for part in ("start", "shape", "size", "front"))
    return [
        helper.make_node("Constant", [], [start], value_ints=[0]),
        helper.make_node("Shape", [like], [shape]),
        helper.make_node("ReduceProd", [shape], [size], keepdims=1),
        helper.make_node("Slice", [pool, start, size], [front]),
        helper.make_node("Reshape", [front, shape], [output]),
    ]
