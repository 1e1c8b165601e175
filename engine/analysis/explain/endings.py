"""Errors in how a call ended."""

import re
from collections import Counter

from engine.analysis.explain.case import FailedCall
from engine.analysis.explain.finding import RERUN, Cause, Detail, Finding, call_details, shown, unclear
from engine.analysis.explain.passages import CallerPassage
from verifier.log.schema import Replied, Wire

_FAREWELL = re.compile(r"(?i)\b(?:good ?bye|bye|that's (?:all|everything)|nothing else)\b")
_LOOP = 5  # times that the agent said the same words, or made the same tool call
_LIMITS = {
    "tool_round_limit": (
        "The agent kept calling tools until it reached the limit for one turn.",
        "If it was going in circles, change the model or its prompt. If not, raise limits.tool_rounds.",
    ),
    "context_overflow": (
        "The conversation outgrew the model's context.",
        "Give the model a longer context, or shorten its prompt and its tools' results.",
    ),
    "model_timeout": (
        "The model did not finish a reply in time, on any attempt.",
        "Use a faster model or server, or limit its reasoning. To wait longer, raise llm.timeout_s.",
    ),
}
_BREAKS = {
    "connection_lost": "The connection was lost before the call was over.",
    "junk_frames": "The connection carried what the protocol does not allow.",
    "agent_never_spoke": "No speech came from the agent.",
}
_HURRY = "Use a faster model or faster tools, or lower the charged delays."
_OWN_LOGS = "Look in the agent's own logs, and at the wire events in the player."


def abrupt(case: FailedCall) -> Finding | None:
    """None if the call came to a proper end."""
    reason = case.log.closing.end_reason
    if reason == "call_length_limit":
        return _too_long(case)
    if reason in _LIMITS:
        summary, advice = _LIMITS[reason]
        details = _last_words(case) + case.undone[:1]
        conclusive = reason in ("tool_round_limit", "model_timeout")  # both happen within one turn
        return Finding("timeout", case.last_tick, summary, details, advice, conclusive=conclusive)
    if reason in _BREAKS:
        details = [(reason, wire.detail) for wire in case.log.events(Wire) if wire.what == reason]
        tick = 0 if reason == "agent_never_spoke" else case.last_tick
        return Finding("unresponsive", tick, _BREAKS[reason], details + _last_words(case), _OWN_LOGS, None)
    if reason in ("dead_air", "caller_gave_up"):
        return _silence(case)
    took_leave = any(_FAREWELL.search(turn.said) for turn in case.turns[-1:])
    if reason == "agent_hung_up" and case.undone and not took_leave:
        tick = case.steps[-1].tick if case.steps else case.last_tick
        summary = "The agent hung up before the task was done or the caller had taken leave."
        advice = "Tell the model to end the call only after the caller has confirmed that nothing is left."
        return Finding("early_termination", tick, summary, _last_words(case) + case.undone[:1], advice)
    return None


def left_undone(case: FailedCall) -> Finding:
    """What remains when nothing else explains a failure."""
    if case.callers_steps and case.failed_to_act:
        return _left_by_either_side(case)
    summary = "The call came to an ordinary end without all that the task calls for."
    details = case.undone or [(check.name, check.detail) for check in case.failed]
    return Finding("logical", case.last_tick, summary, details)


def _left_by_either_side(case: FailedCall) -> Finding:
    last = case.callers_steps[-1]
    details = [*call_details(last.use), *[("it gave", shown(last.use.result))] * last.use.ok, *case.undone]
    summary = "The call ended with something still to be put right, on the agent's side or the caller's."
    return unclear(case.last_tick, summary, details)


def _too_long(case: FailedCall) -> Finding:
    summary, details = "The call reached its length limit", _last_words(case) + case.undone[:1]
    if 2 * (waited := sum(map(len, case.waits))) > case.last_tick:
        summary += f", after {case.log.seconds(waited):.0f} s of waiting for the agent."
        return Finding("timeout", case.last_tick, summary, details, _HURRY, "latency")
    turns = Counter(line.text for line in case.agent_lines if line.words and not line.cut)
    if (repeats := max(turns.values(), default=0)) >= _LOOP:
        summary += f", after the agent had said the same thing {repeats} times."
        return Finding("timeout", case.last_tick, summary, details)
    advice = "If it was getting on, raise limits.call_s, limits.turns or limits.turn_s."
    return Finding("timeout", case.last_tick, f"{summary}.", details, advice, None)


def _silence(case: FailedCall) -> Finding:
    spoke = max((line.end for line in case.agent_lines), default=0)
    unanswered = [turn for turn in case.turns if turn.end > spoke]
    tick = min(unanswered[0].start if unanswered else spoke, case.last_tick)
    summary, advice, cause = _why_silent(case, spoke, unanswered)
    details = (unanswered[0].details() if unanswered else _last_words(case)) + case.failures("completed")
    details += [case.wait_detail(wait) for wait in case.waits if wait.stop > spoke][:1]
    return Finding("unresponsive", tick, summary, details, advice, cause, conclusive=cause == "latency")


def _why_silent(
    case: FailedCall, since: int, unanswered: list[CallerPassage]
) -> tuple[str, str, Cause | None]:
    if "agent" in case.log.header.live:
        advice = f"{_OWN_LOGS} If it is only slow, raise caller.check_in_after_ms."
        return "The agent fell silent.", advice, None
    if unanswered and not any(passage.pieces for passage in unanswered):
        summary = "The agent fell silent, because no turn of the caller's reached its model."
        if any(passage.dropped and not passage.was_screened for passage in unanswered):
            return summary, RERUN, None  # the recogniser had the audio, and may have lost the words
        advice = "Check the vad and endpoint settings against the caller's level, and try vad.screen=false."
        return summary, advice, "endpointer"
    replies = [reply for _, reply in case.events(Replied, since) if reply.side == "agent"]
    if any(not (reply.text.strip() or reply.tool_calls) for reply in replies):
        advice = "Check the model's chat template and llm.max_tokens, and tell it to speak after each tool."
        return "The agent fell silent, because its model gave no words to say.", advice, "model"
    calls = Counter(f"{step.use.name}{step.use.arguments}" for step in case.steps if step.tick >= since)
    if (repeats := max(calls.values(), default=0)) >= _LOOP:
        summary = f"The agent fell silent, while its model made the same tool call {repeats} times."
        return summary, "Change the model, or tell it to speak after each tool.", "model"
    if any(wait.stop > since for wait in case.waits):
        summary = "The agent fell silent, because its replies or its tools' results came too late."
        return summary, _HURRY, "latency"
    return "The agent fell silent, and no reply of its model's was spoken.", RERUN, None


def _last_words(case: FailedCall) -> list[Detail]:
    last = {line.side: line.text for line in case.lines if line.kind == "turn" and line.words}
    return [(f"{side} last said", text) for side, text in last.items()]
