"""A Piper voice's weights, loaded into onnxruntime."""

from functools import cache

import onnxruntime

from audio.speech.device import Device, NoCuda
from audio.speech.files import ModelFolder
from audio.speech.piper_graph import with_stretch

_PROVIDERS = {
    "cpu": ("CPUExecutionProvider", {}),
    # Every sentence has a new length, and by default cuDNN would time all its algorithms on each.
    "cuda": ("CUDAExecutionProvider", {"cudnn_conv_algo_search": "HEURISTIC"}),
}


@cache
def voice_session(folder: ModelFolder, threads: int, device: Device) -> onnxruntime.InferenceSession:
    """Everyone who speaks in a voice shares its weights."""
    provider, settings = _PROVIDERS[device]
    model = with_stretch(folder.path / "voice.onnx")
    session = onnxruntime.InferenceSession(model, _options(threads), providers=[(provider, settings)])
    if provider not in session.get_providers():  # it falls back to the CPU with only a warning
        raise NoCuda("onnxruntime cannot load its CUDA libraries. See docs/devices.md, or use --device cpu.")
    session.disable_fallback()
    session._model_bytes = None  # a second copy of the weights, which it keeps only to fall back with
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
    """One for all voices. Its own would keep for each the 300 MB that a long sentence takes."""
    memory = onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    )
    onnxruntime.create_and_register_allocator(memory, onnxruntime.OrtArenaCfg({}))
