import json
import shutil

import ctranslate2
import numpy as np
import pytest

from audio.models import hub
from audio.models.files import BadModelName, ModelUnavailable
from engine.llm.local.architecture import Architecture
from engine.llm.local.folder import model_folder
from engine.llm.local.model import Generator
from tests.engine.llm.checkpoints import CONFIG, logits, write_checkpoint

pytestmark = pytest.mark.usefixtures("cache")

LLAMA3 = {"factor": 8, "low_freq_factor": 1, "high_freq_factor": 4, "original_max_position_embeddings": 32}


def rotary(theta=10_000, size=16):
    return theta ** -(np.arange(0, size, 2) / size)


def llama3(frequencies):
    kept = np.clip((32 * frequencies / (2 * np.pi) - 1) / (4 - 1), 0, 1)
    return frequencies * (kept + (1 - kept) / 8)


CHECKPOINTS = {
    "llama": ({}, rotary()),
    "tied": ({"tie_word_embeddings": True}, rotary()),
    "float16 in shards": ({"dtype": np.float16, "shards": 3}, rotary()),
    "grouped queries": ({"num_key_value_heads": 2, "rope_theta": 50}, rotary(50)),
    "one key head": ({"num_key_value_heads": 1}, rotary()),
    "mlp bias": ({"mlp_bias": True}, rotary()),
    "linear rope": ({"rope_scaling": {"type": "linear", "factor": 4}}, rotary() / 4),
    "llama3 rope": (
        {"rope_theta": 500, "rope_scaling": {"rope_type": "llama3", **LLAMA3}},
        llama3(rotary(500)),
    ),
    "new layout": (
        {"rope_parameters": {"rope_type": "llama3", "rope_theta": 500, **LLAMA3}},
        llama3(rotary(500)),
    ),
    "mistral": ({"model_type": "mistral", "head_dim": 8, "num_key_value_heads": 2}, rotary(size=8)),
    "wide heads": ({"head_dim": 32}, rotary(size=32)),
    "qwen2": ({"model_type": "qwen2", "num_key_value_heads": 2}, rotary()),
    "qwen3": ({"model_type": "qwen3", "head_dim": 32, "num_key_value_heads": 2}, rotary(size=32)),
}


@pytest.mark.parametrize(("changes", "frequencies"), CHECKPOINTS.values(), ids=CHECKPOINTS)
@pytest.mark.parametrize(("chosen", "rounding"), [((), 0.001), (("int8",), 0.09)], ids=["default", "int8"])
def test_a_conversion_computes_what_the_checkpoint_does(tmp_path, changes, frequencies, chosen, rounding):
    config, weights = write_checkpoint(tmp_path / "tiny", **changes)
    ids = np.random.default_rng(1).integers(0, 256, 48).tolist()
    model = ctranslate2.Generator(str(model_folder(str(tmp_path / "tiny"), *chosen).path), intra_threads=1)

    found = np.array(model.forward_batch([ids]))[0]

    def error(frequencies):
        expected = logits(config, weights, ids, frequencies)
        return np.linalg.norm(found - expected) / np.linalg.norm(expected)

    assert error(frequencies) < rounding
    assert error(frequencies / 2) > 0.18  # so a wrong rotation would show


@pytest.mark.parametrize(("changes", "frequencies"), CHECKPOINTS.values(), ids=CHECKPOINTS)
def test_writing_after_a_cached_prefix_follows_the_checkpoint(tmp_path, changes, frequencies):
    config, weights = write_checkpoint(tmp_path / "tiny", **changes)
    folder = model_folder(str(tmp_path / "tiny")).path
    vocabulary = json.loads((folder / "vocabulary.json").read_bytes())

    written = (
        Generator(folder, 1, "cpu", "full", [257]).write(vocabulary[:30], vocabulary[30:40], 16, 0, 0).ids
    )

    expected = logits(config, weights, [*range(40), *written], frequencies)[39:-1]
    assert written == expected.argmax(axis=1).tolist()


def test_a_model_that_would_not_fit_is_refused_with_the_way_out(tmp_path, monkeypatch):
    _, weights = write_checkpoint(tmp_path / "tiny")
    room = 2 * sum(tensor.size for tensor in weights.values())
    monkeypatch.setattr("engine.llm.local.convert.usable_memory", lambda: room)
    with pytest.raises(ModelUnavailable, match=r"--set llm\.precision=int8"):
        model_folder(str(tmp_path / "tiny"))
    assert (model_folder(str(tmp_path / "tiny"), "int8").path / "model.bin").exists()


def test_a_changed_checkpoint_is_converted_again(tmp_path):
    write_checkpoint(tmp_path / "tiny")
    first = model_folder(str(tmp_path / "tiny"))
    assert model_folder(str(tmp_path / "tiny")) == first
    write_checkpoint(tmp_path / "tiny", seed=1)
    assert model_folder(str(tmp_path / "tiny")).fingerprint != first.fingerprint


def test_a_ctranslate2_folder_is_used_where_it_is(tmp_path):
    write_checkpoint(tmp_path / "tiny")
    converted = model_folder(str(tmp_path / "tiny"))
    copy = model_folder(str(shutil.copytree(converted.path, tmp_path / "copy")))
    assert (copy.path, copy.fingerprint) == (tmp_path / "copy", converted.fingerprint)


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """Serves the folder `repo` as the hub's acme/tiny, and lists what was fetched."""
    fetched = []
    monkeypatch.setattr(hub, "list_files", lambda _: {file.name for file in (tmp_path / "repo").iterdir()})
    monkeypatch.setattr(hub, "fetch", lambda _, name: fetched.append(name) or tmp_path / "repo" / name)
    return fetched


def test_a_hub_model_of_either_kind_is_fetched_once(tmp_path, repository):
    write_checkpoint(tmp_path / "repo", shards=2)
    converted = model_folder("acme/tiny")
    shutil.rmtree(tmp_path / "repo")
    assert model_folder("acme/tiny") == converted
    shutil.copytree(converted.path, tmp_path / "repo")
    assert model_folder("acme/tiny-ct2").fingerprint == converted.fingerprint


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"model_type": "gemma2"}, "gemma2"),
        ({"architectures": ["LlamaForSequenceClassification"]}, "LlamaForSequenceClassification"),
        ({"rope_scaling": {"type": "yarn"}}, "yarn"),
        ({"rope_parameters": {"partial_rotary_factor": 0.5}}, "partial"),
        ({"quantization_config": {"quant_method": "awq"}}, "quantized"),
        ({"hidden_act": "gelu"}, "gelu"),
    ],
)
def test_what_is_unsupported_is_refused_before_its_weights_are_fetched(tmp_path, repository, changes, named):
    write_checkpoint(tmp_path / "repo", **changes)
    with pytest.raises(BadModelName, match=f"{named}.*ct2-transformers-converter"):
        model_folder("acme/tiny")
    assert repository == ["config.json"]


@pytest.mark.parametrize(
    ("missing", "cause"),
    [
        ("config.json", "not a model"),
        ("tokenizer.json", "no tokenizer.json"),
        ("tokenizer_config.json", "no chat template"),
        ("model.safetensors", "no model.safetensors"),
    ],
)
def test_a_missing_file_is_named(tmp_path, repository, missing, cause):
    write_checkpoint(tmp_path / "repo")
    (tmp_path / "repo" / missing).unlink()
    for name in ("acme/tiny", str(tmp_path / "repo")):
        with pytest.raises(BadModelName, match=cause):
            model_folder(name)
    assert "model.safetensors" not in repository


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "part-1.safetensors"])
def test_a_damaged_file_is_reported(tmp_path, file):
    write_checkpoint(tmp_path / "tiny", shards=2)
    (tmp_path / "tiny" / file).write_text("{")
    with pytest.raises(ModelUnavailable, match="tiny"):
        model_folder(str(tmp_path / "tiny"))


def test_a_shard_must_be_one_of_the_models_files(tmp_path):
    write_checkpoint(tmp_path / "tiny", shards=2)
    (tmp_path / "tiny/model.safetensors.index.json").write_text(json.dumps({"weight_map": {"a": "../b"}}))
    with pytest.raises(ModelUnavailable, match=r"lacks \.\./b"):
        model_folder(str(tmp_path / "tiny"))


@pytest.mark.parametrize("name", ["", "smollm", "./missing", "/no/such/folder", "a/b/c", "~nobody-here/x"])
def test_a_name_must_be_a_folder_or_a_hub_id(name):
    with pytest.raises(BadModelName, match="neither a folder nor"):
        model_folder(name)


def test_gguf_is_sent_to_a_server(tmp_path):
    (tmp_path / "model.gguf").touch()
    for name in (tmp_path, tmp_path / "model.gguf"):
        with pytest.raises(BadModelName, match="openai:MODEL"):
            model_folder(str(name))


@pytest.mark.parametrize(
    ("changes", "context"),
    [
        ({"model_type": "mistral", "sliding_window": 512}, 512),
        ({"model_type": "mistral", "sliding_window": None}, 2048),
        ({"model_type": "qwen2", "sliding_window": 512, "use_sliding_window": False}, 2048),
    ],
)
def test_the_context_stops_at_a_sliding_window(changes, context):
    assert Architecture(CONFIG | changes).context == context
