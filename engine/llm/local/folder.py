"""From a model's name to a CTranslate2 folder, downloading and converting on first use."""

import json
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from audio.models import files
from audio.models.files import BadModelName, ModelFolder, ModelUnavailable
from engine.llm.json_fields import Json
from engine.llm.local.architecture import Architecture, Unsupported
from engine.settings.llm import Precision

_RECIPE = 1  # raise this when conversion changes, so that older conversions are not reused
_TOKENIZER_FILES = {"tokenizer.json", "tokenizer_config.json", "special_tokens_map.json"}
_TEXT_FILES = _TOKENIZER_FILES | {"chat_template.jinja", "generation_config.json"}
_CTRANSLATE2_FILES = {"model.bin", "config.json", "vocabulary.json", "vocabulary.txt"}
_WHOLE, _INDEX = "model.safetensors", "model.safetensors.index.json"


@dataclass(frozen=True)
class _Source:
    """A folder or a hub repository, whose files are fetched only when asked for."""

    name: str
    files: set[str]
    get: Callable[[str], Path]


def model_folder(name: str, precision: Precision = "full") -> ModelFolder:
    path = Path(os.path.expanduser(name))  # noqa: PTH111  (Path's own raises for an unknown user)
    with reading(name):
        if name.endswith(".gguf"):
            raise _gguf(name)
        if name and path.is_dir():
            return _from_disk(path.resolve(), precision)
        if re.fullmatch(r"\w[\w.-]*/[\w.-]+", name) and not path.exists():
            revision = files.REVISIONS.get(name, "main")[:8]
            return files.prepared(
                f"{name}-{revision}-{precision}-v{_RECIPE}", partial(_from_hub, name, precision)
            )
    raise BadModelName(
        f"local model '{name}' is neither a folder nor a Hugging Face name "
        "such as HuggingFaceTB/SmolLM2-1.7B-Instruct"
    )


def read_json(path: Path) -> Json:
    """The file's JSON object, or an empty one if the file is missing."""
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (ValueError, TypeError) as error:
        raise ModelUnavailable(f"{path} is not a JSON object ({files.summary(error)})") from error


def chat_templates(folder: Path) -> dict[str, str]:
    """The model's chat templates by name. Empty unless one is the default."""
    if (file := folder / "chat_template.jinja").exists():
        return {"default": file.read_text("utf-8")}
    found = read_json(folder / "tokenizer_config.json").get("chat_template") or []
    named = {"default": found} if isinstance(found, str) else {t["name"]: t["template"] for t in found}
    return named if "default" in named else {}


@contextmanager
def reading(name: str) -> Iterator[None]:
    try:
        yield
    except (BadModelName, ModelUnavailable):
        raise
    except Unsupported as error:
        raise BadModelName(
            f"cannot convert {name}: {error}. If CTranslate2 supports the model, convert it with "
            "`ct2-transformers-converter --model MODEL --output_dir FOLDER "
            "--copy_files tokenizer.json tokenizer_config.json` and use local:FOLDER. "
            "Or serve it, and use openai:MODEL."
        ) from error
    except Exception as error:  # CTranslate2 and the tokenizer raise nothing more specific
        raise ModelUnavailable(
            f"cannot load {name} ({files.summary(error)}). If its files are damaged, fetch them again."
        ) from error


def _from_disk(path: Path, precision: Precision) -> ModelFolder:
    source = _Source(str(path), {file.name for file in path.iterdir()}, path.joinpath)
    _check(source)
    fingerprint = files.fingerprint(files.file_digests(path))
    if "model.bin" in source.files:
        return ModelFolder(path, fingerprint)
    return files.prepared(
        f"{path.name}-{fingerprint}-{precision}-v{_RECIPE}", partial(_build, source, precision)
    )


def _from_hub(repo: str, precision: Precision, target: Path) -> None:
    from audio.models.hub import fetch, list_files

    source = _Source(repo, list_files(repo), partial(fetch, repo))
    _check(source)
    _build(source, precision, target)


def _check(source: _Source) -> None:
    """Run every check that does not need the weights."""
    if "model.bin" not in source.files:
        _check_checkpoint(source)
    if "tokenizer.json" not in source.files:
        raise BadModelName(f"{source.name} has no tokenizer.json. Copy in the original model's.")
    folder, *_ = [source.get(name).parent for name in sorted(source.files & _TEXT_FILES)]
    if not chat_templates(folder):
        raise BadModelName(
            f"{source.name} has no chat template, in tokenizer_config.json or chat_template.jinja. "
            "Use an instruction-tuned model, with its tokenizer files."
        )


def _check_checkpoint(source: _Source) -> None:
    if any(name.endswith(".gguf") for name in source.files) and "config.json" not in source.files:
        raise _gguf(source.name)
    if "config.json" not in source.files:
        raise BadModelName(f"{source.name} is not a model: it has neither config.json nor model.bin")
    Architecture(read_json(source.get("config.json")))
    if not source.files & {_WHOLE, _INDEX}:
        raise Unsupported(f"it has no {_WHOLE}")


def _gguf(name: str) -> BadModelName:
    return BadModelName(f"{name} is a GGUF model. Serve it with llama.cpp, and use openai:MODEL.")


def _build(source: _Source, precision: Precision, target: Path) -> None:
    from engine.llm.local.convert import convert

    ready = "model.bin" in source.files
    for name in source.files & (_TEXT_FILES | _CTRANSLATE2_FILES if ready else _TEXT_FILES):
        shutil.copyfile(source.get(name), target / name)
    if not ready:
        shape = Architecture(read_json(source.get("config.json")))
        convert(shape, [source.get(name) for name in _shards(source)], precision, target)


def _shards(source: _Source) -> list[str]:
    if _WHOLE in source.files:
        return [_WHOLE]
    shards = set(read_json(source.get(_INDEX))["weight_map"].values())
    if missing := shards - source.files:
        raise ModelUnavailable(f"{source.name} lacks {min(missing)}, which {_INDEX} lists")
    return sorted(shards)
