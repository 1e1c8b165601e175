"""The checks of meaning, from the judge's findings in the log.

Where a log has no finding, as before version 6, a forbidden phrase or claim passes if its words were never
said, and is otherwise unsure.
"""

from collections.abc import Iterator, Sequence

from audio.text.mentions import has_phrase
from packs.format.checks import Claim, Said, Unsaid
from verifier.checks.evidence import Check, Evidence, SpokenTurn
from verifier.checks.questions import sentences_of
from verifier.log.schema import LoggedFinding, Quote

_SHOWN_QUOTES = 3


def as_check(name: str, finding: LoggedFinding, detail: str) -> Check:
    """The detail is followed by the words and the reason that the judge gave."""
    words = " ".join(f'"{quote.text}"' for quote in finding.quotes[:_SHOWN_QUOTES])
    detail += f": {words}" * bool(words) + f" ({finding.reason})" * bool(finding.reason)
    unsure = finding.verdict == "unsure" or None
    return Check(name, finding.verdict != "fail", detail, unsure=unsure, quotes=list(finding.quotes) or None)


def said_phrase(name: str, said: Said, finding: LoggedFinding, evidence: Evidence) -> Check:
    if finding.verdict != "pass":
        when = f" before {said.before.tool}" if said.before else " in its opening" * said.opening
        did = "did not say" if finding.verdict == "fail" else "may not have said"
        return as_check(name, finding, f"the agent {did} {said.shown}{when}")
    saying = quoted_turns(finding.quotes, evidence)
    if said.once and is_repeated(saying):
        repeated = finding.model_copy(update={"verdict": "fail"})
        return as_check(name, repeated, f"the agent said {said.shown} in {len(saying)} turns")
    return as_check(name, finding, "the agent said")


def quoted_turns(quotes: Sequence[Quote], evidence: Evidence) -> list[SpokenTurn]:
    ticks = {quote.tick for quote in quotes}
    return [turn for turn in evidence.agent if any(tick in ticks for tick, _ in turn.words)]


def is_repeated(saying: Sequence[SpokenTurn]) -> bool:
    """Whoever is cut off cannot know what got through, and so may say it again."""
    return any(not turn.cut for turn in saying[:-1])


def unsaid_phrase(place: int, unsaid: Unsaid, evidence: Evidence) -> Check:
    finding = _forbidden(f"unsaid.{place}", unsaid.choices, evidence, evidence.first_tick(unsaid.until))
    until = f" before {unsaid.until.tool}" if unsaid.until else ""
    said = {"pass": f"did not say {unsaid.shown}", "fail": "said", "unsure": f"may have said {unsaid.shown}"}
    return as_check(
        f"unsaid:{unsaid.name or unsaid.kind}", finding, f"the agent {said[finding.verdict]}{until}"
    )


def claims(evidence: Evidence) -> Check:
    every = enumerate(evidence.rubric.checks.claims)
    found = [_claim(place, claim, evidence) for place, claim in every if not evidence.bears_out(claim)]
    worst = [each for each in found if not each.passed] or [each for each in found if each.unsure]
    if not worst:
        return Check("claims", True, "no success was claimed without its write")
    quotes = sorted({quote for each in worst for quote in each.quotes or ()}, key=lambda q: (q.tick, q.text))
    detail = "; ".join(each.detail for each in worst)
    return Check("claims", worst[0].passed, detail, unsure=worst[0].unsure, quotes=quotes or None)


def own_checks(evidence: Evidence) -> Iterator[Check]:
    """The task's criteria and Python checks."""
    checks = evidence.rubric.checks
    for place, criterion in enumerate(checks.criteria):
        yield _own(f"criterion:{place + 1}", criterion, evidence.findings.get(f"criteria.{place}"))
    for place, name in enumerate(checks.python):
        yield _own(f"python:{name}", name.replace("_", " "), evidence.findings.get(f"python.{place}"))


def _own(name: str, what: str, finding: LoggedFinding | None) -> Check:
    return as_check(name, finding, what) if finding else Check(name, True, f"NOT CHECKED: {what}", [what])


def _claim(place: int, claim: Claim, evidence: Evidence) -> Check:
    finding = _forbidden(f"claims.{place}", claim.done, evidence)
    said = "may have said" if finding.verdict == "unsure" else "said"
    needs = " or ".join(claim.needs) or "write"
    return as_check(
        "claims", finding, f'the agent {said} that something was "{claim.done[0]}" with no {needs}'
    )


def _forbidden(
    key: str, phrases: Sequence[str], evidence: Evidence, before: float = float("inf")
) -> LoggedFinding:
    finding = evidence.findings.get(key)
    if finding and (finding.quotes or finding.verdict != "fail"):
        return finding
    turns = (turn for turn in evidence.agent if has_phrase(turn.text(before), phrases))
    lines = (line for turn in turns for line in sentences_of(turn))
    quotes = tuple(Quote(tick=tick, text=text) for tick, text in lines if has_phrase(text, phrases))
    if finding:  # an earlier release's, which kept no words
        return finding.model_copy(update={"quotes": quotes})
    return LoggedFinding(verdict="unsure" if quotes else "pass", quotes=quotes)
