"""Recognition by faster-whisper, on a window little longer than the clip.

Whisper pads every clip to 30 s, which makes a one-second partial as slow as a long one. Its encoder
accepts less, but the decoder then sometimes loops. So a decode that looks unreliable is redone on the
full window, unless it is only a draft.
"""

import math
import re
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
from faster_whisper import WhisperModel, available_models
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens

from audio.models import files
from audio.models.device import INFERENCE_LOCK, Device, compute_type, fingerprint_parts
from audio.samples import RATE, Samples, resample

Item = TypeVar("Item")
Result = TypeVar("Result")

_RECIPE = 1  # raise this when a change here alters transcripts, so that cached ones are not reused
_WHISPER_RATE = 16_000
_FULL_WINDOW_S = 30
_MIN_WINDOW_S = 6
_MIN_PADDING_S = 2
# A spelled name, the densest real speech, comes to about seven tokens a second.
_TOKENS_PER_S = 10
_SPARE_TOKENS = 8
_MAX_TOKENS = 224
_MAX_BATCH = {"cpu": 4, "cuda": 32}  # on a CPU, more would only take memory
_MIN_LOG_PROBABILITY = -1.0  # Whisper's own threshold for a failed decode
_REPEATED = re.compile(r"\b(\w+(?: \w+){1,12}) \1\b|\b(\w+)(?: \2){2}\b|^(\w+) \3$")


class Batcher(Generic[Item, Result]):
    """The thread that gets the inference lock runs every waiting request of the same size.

    Nothing waits for a batch to fill: requests pile up while the device is busy, and a lone one goes at once.
    """

    def __init__(self, run: Callable[[Sequence[Item]], Sequence[Result]], max_batch: int) -> None:
        self._run, self._max_batch = run, max_batch
        self._waiting: dict[int, deque[tuple[Item, Future[Result]]]] = {}

    def __call__(self, size: int, item: Item) -> Result:
        future, queue = Future[Result](), self._waiting.setdefault(size, deque())
        queue.append((item, future))
        with INFERENCE_LOCK:
            while not future.done():
                self._serve([queue.popleft() for _ in range(min(len(queue), self._max_batch))])
        return future.result()

    def _serve(self, batch: list[tuple[Item, Future[Result]]]) -> None:
        try:
            results = self._run([item for item, _ in batch])
        except BaseException as error:
            for _, future in batch:
                future.set_exception(error)
        else:
            for (_, future), result in zip(batch, results, strict=True):
                future.set_result(result)


@dataclass(frozen=True)
class _Window:
    features: Samples
    limit: int  # of tokens


class Whisper:
    def __init__(
        self, model: str, threads: int = 1, short_window: bool = True, device: Device = "cpu"
    ) -> None:
        """`model` is an openai/whisper-* checkpoint, or the name or folder of a CTranslate2 Whisper."""
        folder = model_folder(model)
        try:
            self._whisper = WhisperModel(
                str(folder.path), device, compute_type=compute_type(device), cpu_threads=threads
            )
        except Exception as error:  # CTranslate2 and the tokenizer raise nothing more specific
            raise files.ModelUnavailable(
                f"cannot load the recogniser in {folder.path} ({files.summary(error)}). "
                "If it is damaged, delete it and fetch or convert it again."
            ) from error
        self._tokenizer = Tokenizer(
            self._whisper.hf_tokenizer, self._whisper.model.is_multilingual, "transcribe", "en"
        )
        self._prompt = [*self._tokenizer.sot_sequence, self._tokenizer.no_timestamps]
        self._suppressed = get_suppressed_tokens(self._tokenizer, [-1])
        self._short_window = short_window
        self._batcher = Batcher(self._decode_batch, _MAX_BATCH[device])
        libraries = [version(name) for name in ("faster-whisper", "ctranslate2", "soxr")]
        self.fingerprint = files.fingerprint(
            folder.fingerprint, _RECIPE, threads, short_window, libraries, *fingerprint_parts(device)
        )

    def transcribe(self, clip: Samples, draft: bool = False) -> str:
        audio = resample(clip, RATE, _WHISPER_RATE)
        window_s = max(_MIN_WINDOW_S, math.ceil(len(clip) / RATE) + _MIN_PADDING_S)
        if self._short_window and window_s < _FULL_WINDOW_S:
            text, is_reliable = self._decode(audio, window_s)
            if is_reliable or draft:
                return text
        return self._decode(audio, _FULL_WINDOW_S)[0]

    def _decode(self, audio: Samples, window_s: int) -> tuple[str, bool]:
        """The text, and whether the decode looks reliable."""
        extractor = self._whisper.feature_extractor
        padded = np.pad(audio, (0, max(0, window_s * _WHISPER_RATE - len(audio))))
        features = extractor(padded)[:, : window_s * _WHISPER_RATE // extractor.hop_length]
        limit = min(_MAX_TOKENS, _SPARE_TOKENS + _TOKENS_PER_S * len(audio) // _WHISPER_RATE)
        return self._batcher(window_s, _Window(features, limit))

    def _decode_batch(self, windows: Sequence[_Window]) -> list[tuple[str, bool]]:
        """Greedy, since sampling would not repeat. Each text is cut to its own limit, as if alone."""
        results = self._whisper.model.generate(
            self._whisper.encode(np.stack([window.features for window in windows])),
            [self._prompt] * len(windows),
            beam_size=1,
            max_length=2 * max(window.limit for window in windows),  # CTranslate2 writes half of this at most
            suppress_tokens=self._suppressed,
            return_scores=True,
        )
        return [
            self._read(result.sequences_ids[0][: window.limit], result.scores[0], window.limit)
            for window, result in zip(windows, results, strict=True)
        ]

    def _read(self, tokens: list[int], score: float, limit: int) -> tuple[str, bool]:
        text = self._tokenizer.decode(tokens).strip()
        return text, len(tokens) < limit and score > _MIN_LOG_PROBABILITY and not repeats_itself(text)


def repeats_itself(text: str) -> bool:
    """Real digit runs repeat too, so this only asks for a second look and never discards."""
    return bool(_REPEATED.search(" ".join(re.findall(r"\w+", text.lower()))))


def model_folder(model: str) -> files.ModelFolder:
    path = Path(model).expanduser()
    if (path / "model.bin").is_file():
        return files.ModelFolder(path, files.fingerprint(files.file_digests(path)))
    if path.is_dir() and model not in available_models():
        raise files.BadModelName(f"{path} is not a CTranslate2 Whisper folder: it has no model.bin")
    if model.startswith("openai/whisper-"):
        return files.prepared(f"{model}-{files.REVISIONS.get(model, 'main')[:8]}", partial(_convert, model))
    repo = _repository(model) if model in available_models() else model
    if re.fullmatch(r"\w[\w.-]*/[\w.-]+", repo):
        return files.prepared(repo, partial(_download, repo))
    raise files.BadModelName(
        f"recogniser '{model}' is not a folder, a Hugging Face name such as openai/whisper-base, "
        f"or one of {', '.join(available_models())}"
    )


def _repository(short_name: str) -> str:
    """faster-whisper resolves its short names only within its own download, which hides its progress."""
    if short_name.endswith("turbo"):
        return "mobiuslabsgmbh/faster-whisper-large-v3-turbo"
    if short_name == "distil-large-v3.5":
        return "distil-whisper/distil-large-v3.5-ct2"
    size = "large-v3" if short_name == "large" else short_name
    return f"Systran/faster-whisper-{size}".replace("whisper-distil", "distil-whisper")


def _convert(repo: str, folder: Path) -> None:
    from safetensors import SafetensorError

    from audio.asr.whisper_convert import SOURCE_FILES, convert
    from audio.models.hub import fetch

    source, *_ = [fetch(repo, name).parent for name in SOURCE_FILES]
    try:
        convert(source, folder)
    except (SafetensorError, ValueError, KeyError) as error:
        raise files.ModelUnavailable(
            f"cannot convert {repo} ({files.summary(error)}). "
            f"If the download is damaged, delete {source.parent.parent} and run again."
        ) from error


def _download(repo: str, folder: Path) -> None:
    from audio.models.hub import fetch_ctranslate2

    fetch_ctranslate2(repo, folder)
