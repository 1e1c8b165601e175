"""Which of a pack's controls and actions some words name."""

import re
from collections.abc import Iterable
from functools import cache

from audio.models.dialogue import DialogueModel, Span
from audio.models.dialogue.labels import target
from packs.format.schema import PackSpec
from personas.scripted.understand.exact import bare_words
from personas.scripted.understand.links import Linker

_NAMED = 20  # the odds on a control whose name is among the words
_SURE_IF_NAMED, _SURE = 0.5, 0.95
_REPLACED = re.compile(r"\b(?:from|than|not|instead of) \w+")  # the setting that is to be given up


class ControlFinder:
    def __init__(self, model: DialogueModel, pack: PackSpec) -> None:
        self._controls = controls = pack.controls
        # A fact's name may hold a control's, as "phone number" does.
        self._names = [(name, _form(each)) for name, control in controls.items() for each in control.called]
        self._names += [("", _form(each)) for fact in pack.facts.values() for each in fact.asked_as]
        targets = {
            name: [target("thing", name, each.called[:2]), *(target("thing", "", [c]) for c in each.called)]
            for name, each in controls.items()
        }
        self._linker = Linker(model, targets)

    def named(self, text: str) -> list[str]:
        """By their `called`, in the order spoken. A name within a longer one does not count."""
        words = _plain(text)
        found = [(*at.span(), name) for name, form in self._names for at in form.finditer(words)]
        whole = [
            (start, name)
            for start, end, name in found
            if name and not any(s <= start and end <= e and e - s > end - start for s, e, _ in found)
        ]
        return list(dict.fromkeys(name for _, name in sorted(whole)))

    def linked(self, thing: Span) -> str | None:
        """By its name if the words are no more than that, and otherwise by their meaning."""
        words, named = _plain(thing.text), self.named(thing.text)
        if exact := [name for name, form in self._names if name and form.fullmatch(words)]:
            return exact[0]
        link = self._linker.link(thing, dict.fromkeys(named, _NAMED)) if self._controls else None
        return (
            link.best if link and link.chance >= (_SURE_IF_NAMED if link.best in named else _SURE) else None
        )

    def has(self, control: str, verb: str) -> bool:
        return any(action.verb == verb for action in self._controls[control].actions)

    def own_word(self, control: str, text: str, verbs: Iterable[str] = ()) -> str | None:
        """The `asked_as`, or one of `verbs`, by which the text asks for just one of the control's actions."""
        words, actions = _REPLACED.sub("", _plain(text)), self._controls[control].actions
        ways = [[*action.asked_as, *(verb for verb in verbs if verb == action.verb)] for action in actions]
        found = [said for each in ways if (said := [way for way in each if _verb(way).search(words)])]
        return found[0][0] if len(found) == 1 else None


def _plain(text: str) -> str:
    """Without determiners, and with spelled letters joined up, as in "A P N" and "5 G"."""
    words = " ".join(word for word in bare_words(text) if word not in ("your", "my"))
    return re.sub(r"\b\w(?: [a-z]\b)+", lambda run: run[0].replace(" ", ""), words)


@cache
def _form(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b{(_plain(name) or re.escape(name.lower())).replace(' ', ' ?')}s?\b")


@cache
def _verb(phrase: str) -> re.Pattern[str]:
    """In any regular form. Its object may come in the middle, as in "taking the card out"."""
    first, *rest = _plain(phrase).split() or [re.escape(phrase.lower())]
    later = "".join(rf"(?: \S+){{0,3}}? {word}" for word in rest)
    return re.compile(rf"\b(?:{first}s?|{first.removesuffix('e')}{first[-1]}?(?:ed|ing)){later}\b")
