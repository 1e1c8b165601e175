import json
import subprocess
import sys
from dataclasses import replace

import ctranslate2
import pytest
from tokenizers import Tokenizer

from audio.models.files import ModelUnavailable
from engine.llm.chat import Chat, Message, Reply, ToolCall
from engine.llm.completion import Timing
from engine.llm.faults import ContextOverflow, Refused
from engine.llm.local.folder import model_folder
from engine.llm.local.model import Generation, Generator, LocalModel, load_local
from engine.settings.llm import ModelSettings
from tests.engine.llm.checkpoints import TEMPLATE, write_checkpoint, write_tokenizer

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SHORT = ModelSettings(max_tokens=16)


def ask(words, prompt="You are a helpful assistant."):
    return Chat(prompt, (Message("user", words),), ())


def untimed(completion):
    return replace(completion, timing=None)


@pytest.fixture
def tiny(tmp_path, cache):
    """A random model's folder."""
    write_checkpoint(tmp_path / "tiny")
    return tmp_path / "tiny"


def fresh(name):
    return LocalModel(model_folder(str(name)), threads=1, device="cpu", precision="full")


@pytest.fixture
def calls(monkeypatch):
    """What CTranslate2 is asked to do: a list of calls for each time that it loads a model."""
    loads = []

    class Spy(ctranslate2.Generator):
        def __init__(self, *args, **options):
            super().__init__(*args, **options)
            loads.append([])

        def generate_tokens(self, prompt, **options):
            loads[-1].append((options["static_prompt"], prompt))
            return super().generate_tokens(prompt, **options)

    monkeypatch.setattr(ctranslate2, "Generator", Spy)
    return loads


@pytest.fixture
def writing(tiny, monkeypatch):
    """The completion of a model that writes the given text, at one token (a byte) each millisecond."""

    def writing(text):
        ids = Tokenizer.from_file(str(tiny / "tokenizer.json")).encode(text).ids
        written = Generation(ids, list(range(1, len(ids) + 1)))
        monkeypatch.setattr(Generator, "write", lambda *_, **__: written)
        return fresh(tiny).complete(ask("Hi."), SHORT, 0)

    return writing


def test_a_model_is_loaded_once(tiny):
    assert load_local(str(tiny), 1) is load_local(str(tiny), 1)
    assert load_local(str(tiny), 1).fingerprint != load_local(str(tiny), 2).fingerprint


def test_a_damaged_ctranslate2_folder_is_reported(tiny):
    (tiny / "model.bin").write_bytes(b"")
    with pytest.raises(ModelUnavailable, match=r"cannot load .*tiny"):
        load_local(str(tiny), 1)


def test_the_system_prompt_is_read_once(tiny, calls):
    model = fresh(tiny)
    tokens = [model.complete(ask(words), SHORT, 0).tokens for words in ("One.", "Two.")]
    ((warming, *turns),) = calls
    for (prefix, rest), counted in zip(turns, tokens, strict=True):
        assert prefix == warming[0]
        assert "helpful" in "".join(prefix)
        assert (counted.input, counted.cached) == (len(prefix) + len(rest), len(prefix))


def test_the_cache_is_bounded_and_changes_no_reply(tiny, calls, monkeypatch):
    monkeypatch.setattr("engine.llm.local.model._MAX_CACHED_TOKENS", 100)
    model = fresh(tiny)
    chats = [ask("Hi.", f"The time is now 10:0{minute}.") for minute in range(6)]
    forwards = [untimed(model.complete(chat, SHORT, 0)) for chat in chats]
    backwards = [untimed(model.complete(chat, SHORT, 1)) for chat in reversed(chats)]
    assert forwards == backwards[::-1]
    assert all(sum(map(len, {tuple(prefix) for prefix, _ in load})) <= 100 for load in calls)


def test_sampling_repeats_from_its_seed(tiny):
    model = fresh(tiny)

    def sample(seed, /, **settings):
        return model.complete(ask("Hi."), ModelSettings(max_tokens=16, temperature=1, **settings), seed).reply

    for seed in (1, -1, 2**32 - 1, 2**70):
        assert sample(seed) == sample(seed) != sample(3)
    assert sample(1, seed=0) == sample(2, seed=0) == sample(0)


def test_a_reply_stops_at_its_limit_or_the_end_of_the_context(tiny):
    write_checkpoint(tiny, max_position_embeddings=64)
    model = fresh(tiny)
    limited = model.complete(ask("Hi."), ModelSettings(max_tokens=1), 0)
    assert (limited.tokens.output, limited.truncated) == (1, True)
    full = model.complete(ask("Hi."), ModelSettings(), 0)
    assert (full.tokens.input + full.tokens.output, full.truncated) == (64, True)
    with pytest.raises(ContextOverflow, match="holds 64"):
        model.complete(ask("Hello. " * 10), SHORT, 0)


def test_any_listed_end_token_ends_a_reply(tiny):
    (tiny / "generation_config.json").write_text(json.dumps({"eos_token_id": list(range(264))}))
    completion = fresh(tiny).complete(ask("Hi."), SHORT, 0)
    assert (completion.reply, completion.tokens.output, completion.truncated) == (Reply(), 1, False)


def test_template_variables_must_be_an_object(tiny):
    with pytest.raises(Refused, match="chat_template_kwargs"):
        fresh(tiny).complete(ask("Hi."), ModelSettings(extra='{"chat_template_kwargs": 1}'), 0)


def test_thought_is_not_spoken_and_delays_the_first_word(writing):
    completion = writing("<think>Hm.</think> Hi<|open|>.<|close|>")
    assert (completion.reply, completion.truncated) == (Reply("Hi."), False)
    assert completion.timing == Timing(first_token_ms=20, writing_ms=4)


def test_a_thought_that_the_template_opened_is_not_spoken(tiny, writing):
    write_tokenizer(tiny, TEMPLATE + "<think>")
    assert writing("Hm, still thinking").reply == Reply()
    assert writing("Hm.</think>Hi.").reply == Reply("Hi.")


def test_a_reply_with_no_words_is_timed_to_its_first_call(writing):
    completion = writing('<tool_call>{"name": "a"}<|close|>')
    assert (completion.reply, completion.timing) == (Reply("", (ToolCall("a"),)), Timing(1, 14))


@pytest.mark.models
def test_a_real_model_answers():
    completion = load_local(SMOL, 1).complete(ask("What is the capital of France?"), SHORT, 0)
    assert completion.reply.text.startswith("The capital of France is Paris.")
    assert (completion.tokens.input, completion.tokens.cached) == (27, 14)


@pytest.mark.models
def test_a_real_models_cached_prompt_saves_time():
    model, chat = load_local(SMOL, 1), ask("Hello.", "You are kind. " * 150)
    settings = ModelSettings(max_tokens=1)
    cached = model.complete(chat, settings, 0)
    uncached = model.complete(ask(chat.prompt), settings, 0)
    assert cached.timing.first_token_ms < uncached.timing.first_token_ms / 2


def stories():
    model, chat = load_local(SMOL, 1), ask("Tell me a story.")
    return [untimed(model.complete(chat, ModelSettings(max_tokens=16, temperature=t), 5)) for t in (0, 1)]


@pytest.mark.models
def test_a_real_model_repeats_itself_in_another_process(pytestconfig):
    load_local(SMOL, 1).complete(ask("Something else first."), SHORT, 0)
    code = "from tests.engine.llm.test_local_model import stories; print(ascii(stories()))"
    other = subprocess.check_output([sys.executable, "-c", code], cwd=pytestconfig.rootpath, text=True)
    assert other.strip() == ascii(stories())
