"""A Piper voice's weights, made repeatable and adjustable in timing, and loaded into onnxruntime.

The model draws its own noise, and onnxruntime's seed does not reach it. So its random nodes are
rewired to read from inputs, and the phoneme durations that it computes become an output.
"""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper
from onnx.utils import Extractor

from audio.models.device import INFERENCE_LOCK, Device, NoCuda
from audio.models.files import ModelFolder
from audio.samples import Samples

_PROVIDERS = {
    "cpu": ("CPUExecutionProvider", {}),
    # Every sentence has a new length, and by default cuDNN would time all its algorithms on each.
    "cuda": ("CUDAExecutionProvider", {"cudnn_conv_algo_search": "HEURISTIC"}),
}
# The vocoder takes over 20 MB for each second of sound, so it is given a long sentence in chunks.
_CHUNK_FRAMES = 400
_MARGIN_FRAMES = 16  # no sample depends on a frame further off, so the chunks join exactly

Inputs = dict[str, NDArray[Any]]


class VoiceSession:
    def __init__(self, folder: ModelFolder, threads: int, device: Device) -> None:
        models = stages(with_stretch(folder.path / "voice.onnx"))
        self._first, *self._vocoder = (_session(model, threads, device) for model in models)

    def run(self, inputs: Inputs) -> tuple[Samples, NDArray[np.float32]]:
        """The sound, and the length of each phoneme id in frames."""
        with INFERENCE_LOCK:
            made, *_, frames = self._first.run(None, inputs)
            if self._vocoder:
                starts = range(0, made.shape[-1], _CHUNK_FRAMES)
                made = np.concatenate([self._chunk(made, start, inputs) for start in starts])
        return made.ravel(), frames.ravel()

    def _chunk(self, vectors: NDArray[np.float32], start: int, inputs: Inputs) -> Samples:
        (vocoder,), before = self._vocoder, min(start, _MARGIN_FRAMES)
        around = vectors[..., start - before : start + _CHUNK_FRAMES + _MARGIN_FRAMES]
        (sound,) = vocoder.run(
            None, {given.name: inputs.get(given.name, around) for given in vocoder.get_inputs()}
        )
        by_frame: Samples = sound.reshape(around.shape[-1], -1)
        return by_frame[before : before + _CHUNK_FRAMES].ravel()


voice_session = cache(VoiceSession)  # everyone who speaks in a voice shares its weights


def _session(model: onnx.ModelProto, threads: int, device: Device) -> onnxruntime.InferenceSession:
    provider, settings = _PROVIDERS[device]
    # From a file: given bytes, a session would hold on to them, as a second copy of the weights.
    with TemporaryDirectory() as scratch:
        onnx.save(model, path := Path(scratch, "stage.onnx"))
        session = onnxruntime.InferenceSession(path, _options(threads), providers=[(provider, settings)])
    if provider not in session.get_providers():  # it falls back to the CPU with only a warning
        raise NoCuda(
            "onnxruntime cannot load its CUDA libraries. See docs/start/install.md, or use --device cpu."
        )
    session.disable_fallback()
    return session


def _options(threads: int) -> onnxruntime.SessionOptions:
    _open_arena()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would plan and keep a layout for each length of sentence
    options.add_session_config_entry("session.use_env_allocators", "1")
    return options


@cache
def _open_arena() -> None:
    """One memory arena for all voices. With an arena each, every voice would keep its peak memory."""
    memory = onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    )
    onnxruntime.create_and_register_allocator(memory, onnxruntime.OrtArenaCfg({}))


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


def with_stretch(repeatable: Path) -> onnx.ModelProto:
    """The model with a further input, `stretch`: a factor on the duration of each phoneme id.

    It is the running total that is rounded to whole frames, so small factors are not lost, and
    factors of 1 change nothing.
    """
    model = onnx.load(repeatable)
    graph = model.graph
    place, rounding = next((i, node) for i, node in enumerate(graph.node) if node.op_type == "Ceil")
    frames, rounding.output[0] = rounding.output[0], "stretch_usual"
    graph.input.append(helper.make_tensor_value_info("stretch", TensorProto.FLOAT, [None]))
    nodes = [
        helper.make_node("Constant", [], ["stretch_axis"], value_int=-1),
        helper.make_node("Mul", ["stretch_usual", "stretch"], ["stretch_exact"]),
        helper.make_node("CumSum", ["stretch_exact", "stretch_axis"], ["stretch_to"]),
        helper.make_node("CumSum", ["stretch_exact", "stretch_axis"], ["stretch_from"], exclusive=1),
        helper.make_node("Round", ["stretch_to"], ["stretch_end"]),
        helper.make_node("Round", ["stretch_from"], ["stretch_start"]),
        helper.make_node("Sub", ["stretch_end", "stretch_start"], [frames]),
    ]
    for offset, node in enumerate(nodes, 1):
        graph.node.insert(place + offset, node)
    return model


def stages(model: onnx.ModelProto) -> list[onnx.ModelProto]:
    """The part that makes a vector for each frame, and the vocoder that turns those into sound.

    A voice whose vocoder does not have Piper's names stays whole.
    """
    graph = model.graph
    vectors = next((node.input[0] for node in graph.node if "dec.conv_pre.weight" in node.input), None)
    if vectors is None:
        return [model]
    graph.value_info.append(helper.make_tensor_value_info(vectors, TensorProto.FLOAT, [1, None, None]))
    inputs, extractor = [given.name for given in graph.input], Extractor(model)
    return [
        extractor.extract_model(inputs, [vectors, graph.output[-1].name]),
        extractor.extract_model([vectors, *{"sid"}.intersection(inputs)], [graph.output[0].name]),
    ]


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
