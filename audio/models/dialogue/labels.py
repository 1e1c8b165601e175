"""The inputs and outputs that training and inference must agree on."""

from collections.abc import Iterable

BASE = "sentence-transformers/all-MiniLM-L12-v2"
MAX_TOKENS = 160

# benchmarks/training/turns/README.md defines these. `cut` is a sentence that breaks off.
ACTS = (
    *("ask", "prefer", "any", "why", "self", "proxy", "keep", "change", "yesno", "choice"),
    *("again", "slow", "spell", "purpose"),
    *("recap", "confirm", "proceed", "offer", "pick", "alt"),
    *("info", "done", "will", "refuse", "hold", "ack"),
    *("more", "bye", "wait", "chat", "there"),
    *("look", "on", "off", "cycle", "restart", "reset", "try", "do", "if", "report"),
    "cut",
)
LINKED_ACTS = ("proceed", "confirm", "recap", "offer", "done", "will", "refuse", "info", "yesno")
# A token is outside any span, or begins or continues a topic (what is asked for) or a value.
TAGS = ("outside", "topic", "topic+", "value", "value+")
RELATIONS = ("same", "opposite", "unrelated")

_WORDS_BEFORE, _WORDS_AFTER = 10, 5


def target(kind: str, name: str, wordings: Iterable[str]) -> str:
    """What words may be linked to: a fact of some kind, or a `request`, an `offer` or a `thing`."""
    return f"{kind}: {'; '.join(filter(None, (name, *wordings)))}".replace("_", " ")


def marked(text: str, start: int, end: int) -> str:
    """A span in brackets with the words around it, to be compared with a target."""
    before, after = text[:start].split()[-_WORDS_BEFORE:], text[end:].split()[:_WORDS_AFTER]
    return " ".join([*before, f"[{text[start:end]}]", *after])
