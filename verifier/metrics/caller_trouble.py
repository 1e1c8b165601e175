"""How often the simulated caller failed to understand the agent, or stated a value outside its brief."""

from collections.abc import Sequence

from verifier.fields import Count, JsonModel
from verifier.log.schema import Fault, Log, Trouble
from verifier.log.transcript import TranscriptLine, caller_turns


class CallerCounts(JsonModel):
    turns: Count
    troubles: Count
    faults: Count


def caller_faults(log: Log) -> list[Fault]:
    """The values that were found as the caller spoke, and what else a judge found that it had made up."""
    faults, finding = list(log.events(Fault)), log.closing.findings.get("caller")
    quotes = finding.quotes if finding and finding.verdict == "fail" else ()
    new = (quote.text for quote in quotes if not any(fault.value in quote.text for fault in faults))
    return faults + [Fault(side="caller", value=text, text=text) for text in new]


def caller_counts(log: Log, lines: Sequence[TranscriptLine]) -> CallerCounts:
    troubles, faults = list(log.events(Trouble)), caller_faults(log)
    return CallerCounts(turns=len(caller_turns(lines)), troubles=len(troubles), faults=len(faults))


def total_counts(calls: Sequence[CallerCounts]) -> CallerCounts:
    totals = {name: sum(getattr(call, name) for call in calls) for name in CallerCounts.model_fields}
    return CallerCounts(**totals)
