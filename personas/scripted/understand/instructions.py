"""What a turn asks the caller to do on its device."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from audio.models.dialogue import DialogueModel, Segment
from audio.models.dialogue.labels import target
from audio.text import dictation, identifiers, values
from packs.format.controls import Dictated
from personas import acts
from personas.acts import Act, AskDone, AskWorks, Instruct, Situation, Unclear
from personas.scripted.understand.controls import ControlFinder

CHANGES = ("on", "off", "cycle", "restart", "reset", "do")
INSTRUCTING = (*CHANGES, "look", "try", "if", "report")

_SURE, _POSSIBLE = 0.65, 0.03
_MAX_REFERENTS = 4  # how many of the things last named an "it" may stand for
_FEWEST_DIGITS = 3
_FIXED = target("says", "", ["it works now", "the problem is fixed"])
# What the model's labels leave open.
_PRONOUN = re.compile(r"(?i)\b(?:it|that|this|them|one)\b|^\W*(?:back )?(?:on|off)\b")
_GO_AHEAD = re.compile(r"(?i)\b(?:go ahead|(?:do|doing|try) (?:it|that|this|so))\b")
_YES = re.compile(r"(?i)\W*(?:yes|yeah|sure|please do)\b")
_IF_IT_FAILS = re.compile(
    r"(?i)n't\b|\b(?:not?|nothing|still|otherwise|persists?|continues?|fails?|needed)\b"
)
_HAVE_YOU = re.compile(r"(?i)\b(?:have|did) you(?: (?:already|just|tried|try|manage|to))* ")
_WHAT = re.compile(r"(?i)\b(?:what|which|read)\b")
_NAVIGATING = re.compile(r"(?i)\b(?:open|go (?:in)?to|head|tap|press|swipe|scroll|find|hold|wait)")
_SWITCHED = re.compile(r"(?i)\b(?:(off|out|disabl\w+)|on(?! (?:the|your))|enabl\w+)\b")

Steps = tuple[Act, ...]


def as_talk(segment: Segment) -> Segment:
    """An instruction as it reads where there is no device for it: as a question, or as information."""
    is_question = segment.text.endswith("?")
    odds: dict[str, float] = defaultdict(float)
    for act, chance in segment.odds.items():
        if act in ("look", "report") and (is_question or segment.topics):
            odds["ask"] += chance
        elif act == "try" and is_question:
            odds["yesno"] += chance
        else:
            odds["ack" if act in ("if", "report") else "info" if act in INSTRUCTING else act] += chance
    ranked = sorted(segment.odds, key=lambda act: -odds[act])
    return replace(segment, odds={act: odds[act] for act in ranked})


class InstructionReader:
    """Reads one turn. `earlier` holds the segments of the turns before it."""

    def __init__(self, model: DialogueModel, situation: Situation, earlier: Iterable[Segment]) -> None:
        self._model, self._situation, self._finder = model, situation, ControlFinder(model, situation.pack)
        self._can_test = bool(situation.requests[situation.current].tries)
        self._referents: list[str] = []  # the controls last named, the likeliest first
        self._suggested: Instruct | None = None  # only spoken of, and so what "do that" would mean
        self._steps: list[Act] = []
        for segment in earlier:
            self._note(segment)

    def read(self, turn: str, segments: Sequence[Segment], talk: Sequence[Steps]) -> list[Act]:
        """`talk` has each segment's acts as if there were no device."""
        found: list[Act] = []
        has_stopped = False
        for at, (segment, plain) in enumerate(zip(segments, talk, strict=True)):
            steps = self._segment(segment, plain, segments[at + 1 :])
            if steps is None:
                found += plain
            else:
                steps = () if has_stopped else steps
                found += [*(act for act in plain if isinstance(act, acts.ReadBack)), *steps]
                self._steps += steps
                has_stopped |= Unclear() in steps or self._is_fallback(segment)
            self._note(segment)
        if not self._steps and (step := self._resumed(turn, found)):
            found = [step]
        return [self._with_values(act, turn) if isinstance(act, Instruct) else act for act in found]

    def _segment(self, segment: Segment, plain: Steps, later: Sequence[Segment]) -> Steps | None:
        """None if it is not about the device."""
        if segment.act not in INSTRUCTING:
            return self._unlabelled(segment, plain)
        asks_a_fact = any(isinstance(act, acts.AskFact | acts.AskYesNo) and act.fact for act in plain)
        if asks_a_fact and not self._things(segment):
            return None
        # Labels that come to the same steps add up, as `on` and `do` do for "Grant the permission".
        odds: dict[Steps | None, float] = defaultdict(float)
        for label in (label for label in INSTRUCTING if segment.odds[label] >= _POSSIBLE):
            odds[self._labelled(segment, label)] += segment.odds[label]
        steps = max(odds, key=odds.__getitem__)
        if steps in (None, (Instruct(),), (Unclear(),)) and _leads_to_a_step(segment, later):
            return ()
        is_harmless = segment.act not in CHANGES or not steps
        return steps if is_harmless or odds[steps] >= _SURE else (Unclear(),)

    def _unlabelled(self, segment: Segment, plain: Steps) -> Steps | None:
        """A claim of a fix, or a question that names a control and none of the caller's facts."""
        if segment.act in ("done", "info", "ack", "will"):
            is_claim = self._can_test and self._model.compare(segment.text, _FIXED).same >= _SURE
            return (acts.ClaimFixed(),) if is_claim else None
        if segment.act not in ("ask", "any", "yesno", "choice") or any(map(_is_about_a_fact, plain)):
            return None
        return self._recall(segment) or self._each(self._finder.named(segment.text), "look", "try") or None

    def _labelled(self, segment: Segment, label: str) -> Steps | None:
        things = self._things(segment)
        if label == "if":
            return ()
        if label in ("look", "report"):
            return self._recall(segment) or self._look(segment, things, label)
        if label == "try":
            return self._each(things, "try") or ((AskWorks(),) if self._can_test or self._steps else None)
        return self._change(segment, things, label)

    def _look(self, segment: Segment, things: Sequence[str], label: str) -> Steps | None:
        last = next((step for step in self._steps[::-1] if isinstance(step, Instruct)), None)
        if label == "report" and not _WHAT.search(segment.text):
            return (AskDone(),) if self._can_test or self._referents else None
        if steps := self._each(things, "look", "try"):
            return steps
        if last and last.action != "restart":  # the caller is about to report on that step
            return ()
        if segment.topics and not things:
            return (Unclear(),) if self._can_test else None
        anything = list(self._situation.pack.controls) * self._can_test
        return (self._each(self._referents, "look") or self._each(anything, "look"))[:1] or None

    def _change(self, segment: Segment, things: Sequence[str], label: str) -> Steps | None:
        def first(controls: Iterable[str]) -> Steps:
            return next(filter(None, (self._operation(name, segment.text, label) for name in controls)), ())

        # "Take the phone out of airplane mode" does nothing to the phone.
        able = [name for name in things if self._finder.has(name, "off" if label == "cycle" else label)]
        meant = able or things
        if len(meant) > 1 and not segment.topics and able:
            return (Unclear(),)
        if steps := tuple(step for name in meant for step in first([name])):
            return steps
        if label == "on" and self._steps[-1:] and getattr(self._steps[-1], "action", "") == "restart":
            return ()  # it is on again already
        if segment.topics and not things:
            return first(self._finder.named(segment.text) * (label == "do")) or self._unknown()
        if steps := first(self._referents if _PRONOUN.search(segment.text) or things else ()):
            return steps
        if len(only := [steps for name in self._situation.pack.controls if (steps := first([name]))]) == 1:
            return only[0]
        if self._suggested and _GO_AHEAD.search(segment.text):
            return (self._suggested,)
        return (Unclear(),) if self._can_test or things else None

    def _operation(self, control: str, text: str, label: str) -> Steps:
        has, own = partial(self._finder.has, control), self._finder.own_word(control, text)
        if label == "cycle" and has("on") and has("off") and (ends := _SWITCHED.findall(text)):
            return tuple(Instruct(control, verb) for verb in (("on", "off") if ends[-1] else ("off", "on")))
        if label in ("off", "restart") and has(label):
            return (Instruct(control, label),)
        # A thing that is turned off, but has no switch, is being restarted.
        verb = own or ("restart" if label in ("off", "cycle") else label)
        return (Instruct(control, verb),) if own or has(verb) else ()

    def _unknown(self) -> Steps | None:
        return (Instruct(),) if self._can_test else None

    def _recall(self, segment: Segment) -> Steps:
        """The model tells which step "Have you restarted it?" is about once that is put as an order."""
        if not (asked := _HAVE_YOU.search(segment.text)):
            return ()
        order = self._model.segments(f"Please {segment.text[asked.end() :].rstrip('?')}.")[0]
        steps = self._change(order, self._things(order), order.act) if order.act in CHANGES else None
        return tuple(
            AskDone(s.control, s.action) for s in steps or () if isinstance(s, Instruct) and s.control
        )

    def _each(self, controls: Sequence[str], *verbs: str) -> Steps:
        """For the first of the verbs that any of the controls has."""
        found = (tuple(Instruct(name, v) for name in controls if self._finder.has(name, v)) for v in verbs)
        return next(filter(None, found), ())

    def _things(self, segment: Segment) -> list[str]:
        if segment.topics and segment.act in INSTRUCTING:
            return list(dict.fromkeys(filter(None, map(self._finder.linked, segment.topics))))
        return self._finder.named(segment.text)

    def _note(self, segment: Segment) -> None:
        finder, controls = self._finder, self._situation.pack.controls
        named = self._things(segment)[::-1]
        ways = {name: finder.own_word(name, segment.text, ("restart", "reset")) for name in controls}
        spoken_of = [name for name in named if ways[name]] or [name for name in ways if ways[name]]
        if len(spoken_of) == 1:  # as "It is set to 3G" speaks of the network mode
            named += spoken_of
            is_mention = segment.act not in INSTRUCTING
            self._suggested = Instruct(spoken_of[0], ways[spoken_of[0]] or "") if is_mention else None
        self._referents = list(dict.fromkeys(named + self._referents))[:_MAX_REFERENTS]

    def _is_fallback(self, segment: Segment) -> bool:
        """Whether what follows is only for the case that a step has not helped."""
        has_acted = any(step != Instruct(getattr(step, "control", None), "look") for step in self._steps)
        return segment.act == "if" and has_acted and bool(_IF_IT_FAILS.search(segment.text))

    def _resumed(self, turn: str, found: Sequence[Act]) -> Instruct | None:
        """The step that a bare value or a bare yes completes."""
        pending = self._situation.pending
        if not all(isinstance(act, acts.Tell | acts.ReadBack | acts.Unclear) for act in found):
            return None
        if pending and (kinds := self._dictated(pending)):
            return pending if all(_value(kind, turn, self._situation.pack.today) for kind in kinds) else None
        return pending if _YES.match(turn) or _GO_AHEAD.search(turn) else None

    def _with_values(self, step: Instruct, turn: str) -> Instruct:
        """Each from the latest turn that has such a value."""
        turns, today = [turn, *self._situation.earlier[::-1]], self._situation.pack.today
        given = [
            next(filter(None, (_value(kind, each, today) for each in turns)), "")
            for kind in self._dictated(step)
        ]
        return replace(step, values=tuple(given)) if all(given) else step

    def _dictated(self, step: Instruct) -> list[Dictated]:
        control = self._situation.pack.controls.get(step.control or "")
        action = control.action(step.action) if control else None
        return list(action.dictated.values()) if action else []


def _is_about_a_fact(act: Act) -> bool:
    return bool(getattr(act, "fact", None)) or any(option.fact for option in getattr(act, "options", ()))


def _leads_to_a_step(segment: Segment, later: Sequence[Segment]) -> bool:
    """As "Open Settings" does."""
    is_on_the_way = segment.act == "look" or (segment.act == "do" and _NAVIGATING.search(segment.text))
    return bool(is_on_the_way) and any(each.act in INSTRUCTING for each in later)


def _value(kind: Dictated, text: str, today: date) -> str | None:
    if kind == "email":
        return next(reversed(identifiers.emails(text)), None)
    if kind == "digits" or kind == "code":
        runs = values.digit_runs(text) if kind == "digits" else dictation.codes(text)
        return max((run for run in reversed(runs) if len(run) >= _FEWEST_DIGITS), key=len, default=None)
    return next(map(str, reversed(values.find(kind, text, today))), None)
