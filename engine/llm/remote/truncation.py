"""Warns of a server that drops the oldest turns, and says nothing, when its context is full."""

from urllib.parse import SplitResult

from engine.agents.chat import Chat
from engine.llm.faults import warn

_OLLAMA_PORT = 11434
_REMEDY = "Start Ollama with OLLAMA_CONTEXT_LENGTH=16384 or more."


def warn_of_ollama(url: SplitResult) -> None:
    if url.port == _OLLAMA_PORT or "ollama" in f"{url.hostname}{url.path}".lower():
        warn(
            "this endpoint looks like Ollama, which silently drops the oldest turns when its context is "
            f"full, by default often at 4096 tokens. {_REMEDY}"
        )


class GrowthWatch:
    def __init__(self) -> None:
        self._last: tuple[Chat, int] | None = None

    def see(self, chat: Chat, prompt_tokens: int | None) -> None:
        if not prompt_tokens:
            return
        if self._last and _grew(self._last[0], chat) and prompt_tokens <= self._last[1]:
            warn(
                "the chat grew but the endpoint's count of prompt tokens did not, so it may be dropping "
                f"the oldest turns. Give it a longer context. {_REMEDY}"
            )
        self._last = chat, prompt_tokens


def _grew(before: Chat, after: Chat) -> bool:
    """Only by new messages, since a turn that was cut short or heard again can shrink."""
    known = len(before.messages)
    same = (before.prompt, before.tools, before.messages) == (
        after.prompt,
        after.tools,
        after.messages[:known],
    )
    # A chat that ends on the model's turn is sent with a stand-in for the user's, which may be the longer.
    return same and 0 < known < len(after.messages) and before.messages[-1].role != "assistant"
