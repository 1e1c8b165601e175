"""A Llama-style model's architecture, read from config.json. Unsupported features are refused."""

from engine.llm.json_fields import Json

_FAMILIES = ("llama", "mistral", "qwen2", "qwen3")
_ROPE_TYPES = ("default", "linear", "llama3")


class Unsupported(Exception):
    """Names the feature that the converter lacks."""


class Rope:
    def __init__(self, config: Json) -> None:
        # transformers 5 gathers in rope_parameters what was once in rope_scaling and at the top level.
        rope = config | (config.get("rope_scaling") or {}) | (config.get("rope_parameters") or {})
        self.kind: str = rope.get("rope_type") or rope.get("type") or "default"
        if self.kind not in _ROPE_TYPES:
            raise Unsupported(f"its rope scaling is {self.kind!r}, not one of {', '.join(_ROPE_TYPES)}")
        if rope.get("partial_rotary_factor", 1) != 1 or rope.get("rope_interleaved"):
            raise Unsupported("its rotary embeddings are partial or interleaved")
        self.theta: float = rope.get("rope_theta", 10_000)
        self.factor: float = rope.get("factor", 1)
        self.low_freq_factor: float = rope.get("low_freq_factor", 1)
        self.high_freq_factor: float = rope.get("high_freq_factor", 4)
        self.original_context: int = rope["original_max_position_embeddings"] if self.kind == "llama3" else 0


class Architecture:
    def __init__(self, config: Json) -> None:
        _check(config)
        self.heads: int = config["num_attention_heads"]
        self.layers: int = config["num_hidden_layers"]
        self.kv_heads: int = config.get("num_key_value_heads") or self.heads
        self.head_dim: int = config.get("head_dim") or config["hidden_size"] // self.heads
        self.qk_norm: bool = config["model_type"] == "qwen3"
        self.tied: bool = config.get("tie_word_embeddings", False)
        self.epsilon: float = config.get("rms_norm_eps", 1e-6)
        self.rope = Rope(config)
        self.context: int = config["max_position_embeddings"]
        # Sliding-window attention equals full attention inside the window, so the context stops there.
        if config.get("use_sliding_window", config["model_type"] == "mistral"):
            self.context = min(self.context, config.get("sliding_window") or self.context)
        self.end_ids: int | list[int] | None = config.get("eos_token_id")


def _check(config: Json) -> None:
    if (family := config.get("model_type")) not in _FAMILIES:
        raise Unsupported(f"its model_type is {family!r}, not one of {', '.join(_FAMILIES)}")
    for head in config.get("architectures") or ():
        if not head.endswith("ForCausalLM"):
            raise Unsupported(f"a {head} does not write text")
    if config.get("quantization_config") or config.get("quantization"):
        raise Unsupported("its weights are already quantized")
    if (activation := config.get("hidden_act", "silu")) != "silu":
        raise Unsupported(f"its activation is {activation!r}, not 'silu'")
