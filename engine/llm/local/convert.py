"""Turns a Llama-style checkpoint into a CTranslate2 model without PyTorch."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches numpy bfloat16)
import numpy as np
from ctranslate2.specs import Activation, RotaryScalingType, TransformerDecoderModelSpec
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from audio.models.files import ModelUnavailable
from audio.models.machine import usable_memory
from engine.llm.local.architecture import Architecture
from engine.settings.llm import Precision

_SCALINGS = {"linear": RotaryScalingType.Linear, "llama3": RotaryScalingType.Llama3}
_ROWS_AT_ONCE = 1024
# Not 127: an x86 CPU without VNNI adds pairs of products in 16 bits, which larger weights overflow.
_LARGEST_WEIGHT = 64


class _Weights:
    """Reads one tensor at a time, so that only the converted model is ever whole in memory."""

    def __init__(self, shards: Iterable[Path], precision: Precision) -> None:
        self.precision = precision
        self.shards: dict[str, Path] = {}
        for shard in shards:
            with safe_open(shard, "numpy") as file:
                self.shards |= dict.fromkeys(file.keys(), shard)

    def __getitem__(self, name: str) -> NDArray[Any]:
        with safe_open(self.shards[name], "numpy") as file:
            return np.asarray(file.get_tensor(name))

    def count(self, name: str) -> int:
        with safe_open(self.shards[name], "numpy") as file:
            return math.prod(file.get_slice(name).get_shape())


def convert(shape: Architecture, shards: Iterable[Path], precision: Precision, target: Path) -> None:
    """Write the converted model into `target`, which already holds the tokenizer."""
    spec, weights = _empty_spec(shape), _Weights(shards, precision)
    _require_memory(weights)
    _fill_decoder(spec.decoder, weights, shape)
    vocabulary = _vocabulary(target / "tokenizer.json", spec.get_vocabulary_size())
    spec.register_vocabulary(vocabulary)
    # CTranslate2 wants these three in its vocabulary, but is always told where to start and end.
    spec.config.bos_token = spec.config.eos_token = spec.config.unk_token = vocabulary[0]
    spec.config.layer_norm_epsilon = shape.epsilon
    spec.config.add_attribute("max_position_embeddings", shape.context)
    spec.config.add_attribute("eos_token_id", shape.end_ids)
    spec.validate()
    spec.optimize()  # stores tied weights once
    spec.save(str(target))


def _require_memory(weights: _Weights) -> None:
    needed = sum(map(weights.count, weights.shards)) * (4 if weights.precision == "full" else 1)
    if needed > (free := usable_memory()):
        smaller = " --set llm.precision=int8 needs a quarter of that." * (weights.precision == "full")
        raise ModelUnavailable(
            f"the model needs {needed / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB is free.{smaller} "
            "A server can run it instead, as openai:MODEL."
        )


def _empty_spec(shape: Architecture) -> Any:
    return TransformerDecoderModelSpec.from_config(
        shape.layers,
        shape.heads,
        activation=Activation.SWISH,
        ffn_glu=True,
        rms_norm=True,
        rotary_dim=shape.head_dim,
        rotary_interleave=False,
        rotary_scaling_type=_SCALINGS.get(shape.rope.kind),
        rotary_scaling_factor=shape.rope.factor,
        rotary_base=shape.rope.theta,
        original_max_position_embeddings=shape.rope.original_context,
        num_heads_kv=None if shape.kv_heads == shape.heads else shape.kv_heads,
        head_dim=shape.head_dim,
        qk_norm=shape.qk_norm,
    )


def _fill_decoder(decoder: Any, weights: _Weights, shape: Architecture) -> None:
    decoder.scale_embeddings = False
    _linear(decoder.embeddings, weights, "model.embed_tokens")
    _linear(decoder.projection, weights, "model.embed_tokens" if shape.tied else "lm_head")
    _norm(decoder.layer_norm, weights, "model.norm")
    for index, layer in enumerate(decoder.layer):
        name = f"model.layers.{index}"
        _norm(layer.self_attention.layer_norm, weights, f"{name}.input_layernorm")
        _fill_attention(layer.self_attention, weights, f"{name}.self_attn", shape)
        _norm(layer.ffn.layer_norm, weights, f"{name}.post_attention_layernorm")
        _linear(layer.ffn.linear_0, weights, f"{name}.mlp.gate_proj")
        _linear(layer.ffn.linear_0_noact, weights, f"{name}.mlp.up_proj")
        _linear(layer.ffn.linear_1, weights, f"{name}.mlp.down_proj")


def _fill_attention(attention: Any, weights: _Weights, name: str, shape: Architecture) -> None:
    _linear(attention.linear[0], weights, *(f"{name}.{part}_proj" for part in "qkv"))
    _linear(attention.linear[1], weights, f"{name}.o_proj")
    if shape.qk_norm:
        _norm(attention.q_norm, weights, f"{name}.q_norm")
        _norm(attention.k_norm, weights, f"{name}.k_norm")
    if shape.rope.kind == "llama3":
        attention.rotary_low_freq_factor = np.float32(shape.rope.low_freq_factor)
        attention.rotary_high_freq_factor = np.float32(shape.rope.high_freq_factor)


def _linear(linear: Any, weights: _Weights, *names: str) -> None:
    matrix = np.concatenate([weights[f"{name}.weight"] for name in names])
    if weights.precision == "full":
        linear.weight = matrix.astype(np.float32)
    else:
        blocks = [_quantized(matrix[at : at + _ROWS_AT_ONCE]) for at in range(0, len(matrix), _ROWS_AT_ONCE)]
        linear.weight, linear.weight_scale = map(np.concatenate, zip(*blocks, strict=True))
    if f"{names[0]}.bias" in weights.shards:
        linear.bias = np.concatenate([weights[f"{name}.bias"] for name in names]).astype(np.float32)


def _quantized(rows: NDArray[Any]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """CTranslate2's scheme: each row has its own scale."""
    rows = rows.astype(np.float32)
    scale = _LARGEST_WEIGHT / np.abs(rows).max(axis=1).clip(min=1e-20)
    return np.rint(rows * scale[:, None]).astype(np.int8), scale


def _norm(norm: Any, weights: _Weights, name: str) -> None:
    norm.gamma = weights[f"{name}.weight"].astype(np.float32)


def _vocabulary(tokenizer_file: Path, size: int) -> list[str]:
    tokenizer = Tokenizer.from_file(str(tokenizer_file))
    # Embeddings are often padded beyond the last token.
    return [tokenizer.id_to_token(index) or f"<unused {index}>" for index in range(size)]
