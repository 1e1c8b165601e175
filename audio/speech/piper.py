"""Speech from Piper, with seeded prosody and word times."""

import json
import re
import shutil
import threading
from collections.abc import Sequence
from functools import cache, partial
from importlib.metadata import version
from itertools import accumulate
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from piper.config import PiperConfig
from piper.phoneme_ids import phonemes_to_ids
from piper.phonemize_espeak import EspeakPhonemizer
from rapidfuzz.distance import Levenshtein

from audio.line.effects import at_band_level
from audio.samples import RATE, SPEECH_DBFS, Samples, from_pcm16, resample, silence, to_pcm16
from audio.speech import files
from audio.speech.tts import Speech
from audio.text.spoken import spoken_forms

_RECIPE = 1  # raise this when a change here alters the sound, so that cached speech is not reused
_REPO = "rhasspy/piper-voices"
_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
# Noise is needed for each channel of each frame. A phoneme takes about three frames on average.
_NOISE_PER_ID = 192 * 24
_QUIET = 0.02  # of the peak: anything softer at either end of a sentence is trimmed
_ESPEAK_LOCK = threading.Lock()  # espeak-ng keeps its state in globals


class Piper:
    def __init__(self, voice: str, threads: int = 1) -> None:
        """`voice` is a name such as en_US-john-medium, or the path of an .onnx file."""
        folder = _voice_folder(voice)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            folder.path / "voice.onnx", options, providers=["CPUExecutionProvider"]
        )
        self._config = PiperConfig.from_dict(json.loads((folder.path / "voice.json").read_bytes()))
        libraries = [version(name) for name in ("piper-tts", "onnxruntime", "soxr")]
        self.fingerprint = files.fingerprint(folder.fingerprint, _RECIPE, threads, libraries)

    def speak(self, words: Sequence[str], pace: float, seed: int) -> Speech:
        spoken = spoken_forms(words)
        phonemes = self._phonemes(" ".join(spoken))
        if not any(phoneme.isalpha() for phoneme in phonemes):
            return Speech(silence(0), (0,) * len(words))
        samples, phoneme_ends = self._render(phonemes, pace, seed)
        loud = np.flatnonzero(np.abs(samples) >= _QUIET * np.abs(samples).max())
        samples = at_band_level(samples[loud[0] : loud[-1] + 1], SPEECH_DBFS)
        lasts = _last_phonemes([self._phonemes(phrase) for phrase in spoken], phonemes)
        ends = np.clip(phoneme_ends[lasts] - loud[0], 0, len(samples))
        # Rounded to 16 bits here, so that speech from the cache is the same to the last bit.
        return Speech(from_pcm16(to_pcm16(samples)), (*ends[:-1].tolist(), len(samples)))

    def _phonemes(self, text: str) -> list[str]:
        with _ESPEAK_LOCK:
            parts = _espeak().phonemize(self._config.espeak_voice, text)
        known = [p for part in parts for p in [*part, " "] if p in self._config.phoneme_id_map]
        return list("".join(known).strip())

    def _render(self, phonemes: list[str], pace: float, seed: int) -> tuple[Samples, NDArray[np.int64]]:
        """The sound, and the sample at which each phoneme ends."""
        config = self._config
        ids = phonemes_to_ids(phonemes, config.phoneme_id_map)
        rng = np.random.default_rng(seed)
        inputs = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array(
                [config.noise_scale, config.length_scale / pace, config.noise_w_scale], np.float32
            ),
            "noise_0": rng.standard_normal(2 * len(ids), np.float32),
            "noise_1": rng.standard_normal(round(_NOISE_PER_ID * len(ids) / pace), np.float32),
        }
        if config.num_speakers > 1:
            inputs["sid"] = np.zeros(1, np.int64)
        wave, *_, frames = self._session.run(None, inputs)
        ends = np.cumsum(frames.ravel()) * config.hop_length * RATE / config.sample_rate
        # The ids are a start mark and its pad, each phoneme and its pad, and an end mark.
        return resample(wave.ravel(), config.sample_rate, RATE), ends[3::2].astype(np.int64)


@cache
def _espeak() -> EspeakPhonemizer:
    return EspeakPhonemizer()


def _last_phonemes(words: list[list[str]], sentence: list[str]) -> list[int]:
    """Where each word ends in the sentence's phonemes.

    Counting spaces would not do: in a sentence espeak-ng joins small words ("of the"). So the words
    are phonemised alone too, and the two readings aligned.
    """
    alone = "".join("".join(word) + " " for word in words)
    position = [0] * len(alone)
    for step in Levenshtein.opcodes(alone, "".join(sentence)):
        for index in range(step.src_start, step.src_end):
            position[index] = max(0, min(step.dest_start + index - step.src_start, step.dest_end - 1))
    ends = accumulate(len(word) + 1 for word in words)
    return [position[max(0, len(alone[:end].rstrip(" ,.;:!?")) - 1)] for end in ends]


def _voice_folder(voice: str) -> files.ModelFolder:
    if name := _NAME.fullmatch(voice):
        locale, language, speaker, quality = name.groups()
        remote = f"{language}/{locale}/{speaker}/{quality}/{voice}.onnx"
        return files.prepared(f"{voice}-{files.REVISIONS[_REPO][:8]}", partial(_download, remote))
    model = Path(voice).expanduser()
    config = Path(f"{model}.json")
    if not (model.is_file() and config.is_file()):
        raise files.BadModelName(
            f"voice '{voice}' is neither a Piper name such as en_US-john-medium, "
            "nor an .onnx file with its .onnx.json beside it"
        )
    content = files.fingerprint(files.digest(model), files.digest(config))
    return files.prepared(f"{model.stem}-{content}", partial(_install, model, config))


def _download(remote: str, folder: Path) -> None:
    from audio.speech.hub import fetch

    _install(fetch(_REPO, remote), fetch(_REPO, f"{remote}.json"), folder)


def _install(model: Path, config: Path, folder: Path) -> None:
    from google.protobuf.message import DecodeError

    from audio.speech.piper_graph import make_repeatable

    try:
        PiperConfig.from_dict(json.loads(config.read_bytes()))
        make_repeatable(model, folder / "voice.onnx")
    except (DecodeError, ValueError, KeyError) as error:
        raise files.ModelUnavailable(
            f"cannot use the voice {model} ({files.summary(error)}). "
            "If it is damaged, delete it and its .json and fetch them again."
        ) from error
    shutil.copyfile(config, folder / "voice.json")
