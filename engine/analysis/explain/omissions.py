"""Why something was never done, where no tool call shows the reason."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pydantic import JsonValue

from engine.analysis.explain.case import FailedCall
from engine.analysis.explain.finding import CHECK_THE_CALLER, Finding, shown, unclear
from engine.analysis.explain.origins import FAIR_TRIES, lost, mishearing, never_heard, origin
from engine.analysis.explain.passages import CallerPassage
from engine.analysis.explain.spoken_values import content_words, parts
from verifier.checks.evidence import leaves
from verifier.log.schema import Trouble

_SHORTEST_VALUE = 3  # a row's number 2 is not the caller's "two"
_FEWEST_WORDS = 2


def likeliest(case: FailedCall) -> Finding | None:
    """From the surest rule that has anything to say."""
    if not case.undone:
        return None
    since = case.progress(len(case.log.ticks))
    stuck = [turn for turn in case.turns if turn.start >= since]
    for rule in (
        _never_heard_in_retries(case, stuck),
        _unheard_needs(case),
        _never_let_finish(case, stuck),
        _misheard_lookup(case),
        _garbled(case, stuck),
        _puzzled(case, since),
    ):
        if found := min(rule, key=lambda finding: finding.tick, default=None):
            return found.with_details(case.undone[0])
    return None


def _never_heard_in_retries(case: FailedCall, stuck: Sequence[CallerPassage]) -> Iterator[Finding]:
    """The agent asked again and again, and never got a value, or a word of the answer."""
    answers = [passage for passage in stuck if passage.asked_for]
    values = [(key, passage) for passage in answers for key in lost(case, passage)]
    words = [
        (word, passage)
        for passage in answers
        for word in sorted({*passage.missing_words}, key=lambda word: (-len(word), word))
    ]
    for losses, enough in ((values, 2), (words, FAIR_TRIES)):  # a word is less sure to have been needed
        counts = Counter(key for key, _ in losses if not case.got_through(key, case.last_tick))
        for key, count in counts.most_common(1):
            if count >= enough:
                tries = [passage for other, passage in losses if other == key]
                yield mishearing(case, tries, f"{shown(key)} did not reach the model in {count} tries")
                return


def _unheard_needs(case: FailedCall) -> Iterator[Finding]:
    needs: list[JsonValue] = [value for _, value in case.cells()[0] if isinstance(value, str)]
    needs += [value for pattern in case.calls_never_made for _, value in leaves(pattern.arguments)]
    for part in (part for value in needs for part in parts(value) if len(part) >= _SHORTEST_VALUE):
        yield from never_heard(case, part, case.last_tick)


def _never_let_finish(case: FailedCall, stuck: Sequence[CallerPassage]) -> Iterator[Finding]:
    """Most of the caller's turns were cut off, or cut into pieces."""
    cut = [passage for passage in stuck if not passage.came_whole]
    if len(cut) >= FAIR_TRIES and 2 * len(cut) > len(stuck):
        effect = f"only {len(stuck) - len(cut)} of its last {len(stuck)} turns came whole"
        yield mishearing(case, cut, effect)


def _misheard_lookup(case: FailedCall) -> Iterator[Finding]:
    """The last tool that worked was asked about a misheard value, such as the wrong day's free slots."""
    for step in case.work[-1:] if case.failed_to_act else ():
        for name, given in step.arguments:
            cause = origin(case, step, name, given, case.last_tick)
            if cause and cause.type == "transcription":
                yield cause.without_cause()


def _garbled(case: FailedCall, stuck: Sequence[CallerPassage]) -> Iterator[Finding]:
    """Most of a turn was lost, and at no time did those words get through."""
    heard = {word for passage in case.passages for word in content_words(passage.heard)}
    for passage in stuck:
        said = set(content_words(passage.said))
        if len(said) >= _FEWEST_WORDS and 2 * len(said - heard) > len(said):
            yield mishearing(case, [passage], "the call got no further").without_cause()


def _puzzled(case: FailedCall, since: int) -> Iterator[Finding]:
    """The agent put the same question more than once, and the caller never understood it."""
    troubles = [(tick, trouble.text) for tick, trouble in case.events(Trouble, since)]
    counts = Counter(text for _, text in troubles)
    for tick, text in troubles:
        if counts[text] > 1 and text.rstrip().endswith("?"):
            summary = f"The caller could not place a question that the agent put {counts[text]} times."
            yield unclear(tick, summary, [("agent said", text)], CHECK_THE_CALLER)
