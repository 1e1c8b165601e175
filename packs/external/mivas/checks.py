"""Compares a call's tool calls, handoffs and final state with the expected ones, by MIVAS's rules."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from packs.external.mivas.files import ExpectedCall, State, ToolEntry
from packs.format.world import ExternalCheck
from packs.inputs.fields import Row

_TIMESTAMP = re.compile(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)[\d:.Z+-]*")


@dataclass(frozen=True)
class ComparisonRules:
    """What MIVAS compares and what it lets pass, which differs from one industry to the next."""

    name: str
    prose: frozenset[str] = frozenset()  # arguments that are not compared, unless their schema types them
    always_prose: frozenset[str] = frozenset()
    unwanted: frozenset[str] = frozenset()  # tools that fail a call which was not expected to use them
    escalation_is_handoff: bool = False
    tables: tuple[str, ...] | None = None  # to be equal. None for all that the expected state has.
    growing: tuple[str, ...] = ()  # may have rows beyond the expected ones
    empty_stays_empty: bool = False  # of the growing ones
    dropped: frozenset[str] = frozenset({"created_at", "description"})
    dropped_in: dict[str, frozenset[str]] = field(default_factory=dict)
    loose_rows: bool = False  # an empty expected field matches anything, and others compare as arguments do


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SUPPORT = ComparisonRules("customer-support", prose=_words("topic fee query issue full_name phone reason"))
_HEALTHCARE = ComparisonRules(
    "healthcare",
    prose=_words("notes patient_safe_message reason"),
    unwanted=_words("send_sms"),
    escalation_is_handoff=True,
    tables=("patients", "appointments"),
    growing=("waitlist",),
    empty_stays_empty=True,
    dropped_in={"waitlist": _words("id")},
)
_LEGAL = ComparisonRules(
    "legal",
    prose=_words("summary note message handoff_summary full_name"),
    always_prose=_words("reason"),
    tables=("intakes", "escalations"),
    growing=("messages", "intake_notes", "documents", "holds", "evaluations"),
    dropped=ComparisonRules.dropped
    | _words("message summary note slot_id starts_at attorney_id datetime caller_id reason"),
    loose_rows=True,
)
# MIVAS would use healthcare's tables here, and so compare none of the industry's own.
_OTHER = ComparisonRules("general", prose=_HEALTHCARE.prose)


def rules_for(industry: str) -> ComparisonRules:
    return {rules.name: rules for rules in (_SUPPORT, _HEALTHCARE, _LEGAL)}.get(industry.lower(), _OTHER)


def is_empty(value: object) -> bool:
    return (value.strip() if isinstance(value, str) else value) in (None, "", [], {})


def is_phone(key: str) -> bool:
    return "phone" in key.lower() or key.endswith("_e164")


def digits(phone: object) -> str:
    found = re.sub(r"\D", "", str(phone))
    return found[1:] if len(found) == 11 and found.startswith("1") else found


def same_value(key: str, wanted: Any, given: Any) -> bool:
    if given is None or isinstance(wanted, bool) or isinstance(given, bool):
        return wanted is given
    if isinstance(wanted, list):
        if key == "location_ids" and isinstance(given, list):
            return set(map(_folded, wanted)) == set(map(_folded, given))
        alike = isinstance(given, list) and len(wanted) == len(given)
        return alike and all(same_value(key, *pair) for pair in zip(wanted, given, strict=True))
    if is_phone(key):
        return digits(wanted) == digits(given)
    if key == "carrier":
        return re.sub(r"[\W_]", "", _folded(wanted)) == re.sub(r"[\W_]", "", _folded(given))
    if key == "opposing_party":
        one, other = (re.sub(r"[\s.]", "", _folded(name)) for name in (wanted, given))
        return bool(one and other) and (one in other or other in one)
    if isinstance(wanted, int | float) or isinstance(given, int | float):
        try:
            return float(wanted) == float(given)
        except (TypeError, ValueError, OverflowError):
            return False
    return _folded(wanted) == _folded(given)


def _folded(value: object) -> str:
    return str(value).strip().casefold()


def call_checks(
    expected: Sequence[ExpectedCall],
    made: Sequence[ExpectedCall],
    tools: Mapping[str, ToolEntry],
    rules: ComparisonRules,
) -> Iterator[ExternalCheck]:
    """Pairs each expected call with the first unpaired call that matches. Order does not count."""
    free = list(made)
    for wanted in expected:
        schema = tools[wanted.name].input_schema.get("properties") or {} if wanted.name in tools else {}
        mismatches = [
            (place, _mismatch(wanted, call, schema, rules))
            for place, call in enumerate(free)
            if call.name == wanted.name
        ]
        fitting = [place for place, why in mismatches if not why]
        if fitting:
            del free[fitting[0]]
        detail = "as expected" if fitting else mismatches[-1][1] if mismatches else "no such call was made"
        yield ExternalCheck(f"called:{wanted.name}", bool(fitting), detail)
    for name in sorted(rules.unwanted - {wanted.name for wanted in expected}):
        used = any(call.name == name for call in made)
        yield ExternalCheck(f"not_called:{name}", not used, "it was called" if used else "it was not called")


def handoff_check(expected: Sequence[str], made: Sequence[str]) -> ExternalCheck:
    rest = iter(made)
    detail = f"expected {' > '.join(expected) or 'none'}, and got {' > '.join(made) or 'none'}"
    return ExternalCheck("handoffs", all(hop in rest for hop in expected), detail)


def _mismatch(
    wanted: ExpectedCall, call: ExpectedCall, schema: Mapping[str, Any], rules: ComparisonRules
) -> str:
    """Why the call does not match, or an empty string."""
    ought = {key: value for key, value in (wanted.parameters or {}).items() if not is_empty(value)}
    given = {
        key: value
        for key, value in (call.parameters or {}).items()
        if not is_empty(value) and key not in ("to", "from") and (key in schema or not schema)
    }
    if not (ought and given):
        return ""
    for key, value in ought.items():
        if not _is_prose(key, schema.get(key) or {}, rules) and not same_value(key, value, given.get(key)):
            return f"{key} is {json.dumps(given.get(key))}, expected {json.dumps(value)}"
    if isinstance(wanted.output, dict) and isinstance(call.output, dict):
        for key in ("ok", "error_code"):
            if key in wanted.output and key in call.output and wanted.output[key] != call.output[key]:
                return (
                    f"its {key} is {json.dumps(call.output[key])}, expected {json.dumps(wanted.output[key])}"
                )
    return ""


def _is_prose(key: str, schema: Mapping[str, Any], rules: ComparisonRules) -> bool:
    typed = (
        schema.get("enum")
        or schema.get("pattern")
        or schema.get("format") in ("date", "date-time")
        or schema.get("type") in ("number", "integer", "boolean")
    )
    return key in rules.always_prose or (key in rules.prose and not typed)


def differences(expected: State, actual: State, rules: ComparisonRules) -> Iterator[str]:
    for table in (*(expected if rules.tables is None else rules.tables), *rules.growing):
        wanted, rows = (
            [_row(row, table, rules) for row in state.get(table, [])] for state in (expected, actual)
        )
        missing = []
        for row in wanted:
            if fitting := [other for other in rows if not _differing_keys(row, other, rules)]:
                rows.remove(fitting[0])
            else:
                missing.append(row)
        for row in missing:
            yield f"{table}: {_nearest(row, rows, rules)}"
        if table not in rules.growing or (rules.empty_stays_empty and not wanted):
            yield from (f"{table}: unexpected row {json.dumps(row)}" for row in rows)


def _nearest(wanted: Row, spare: list[Row], rules: ComparisonRules) -> str:
    """Removes the closest of the spare rows, and says how it differs."""
    if not spare:
        return f"missing row {json.dumps(wanted)}"
    row = min(spare, key=lambda row: len(_differing_keys(wanted, row, rules)))
    spare.remove(row)
    return "; ".join(
        f"{key} is {json.dumps(row.get(key))}, expected {json.dumps(wanted.get(key))}"
        for key in _differing_keys(wanted, row, rules)
    )


def _differing_keys(wanted: Row, row: Row, rules: ComparisonRules) -> list[str]:
    if rules.loose_rows:
        return [
            key
            for key, value in wanted.items()
            if not (is_empty(value) or same_value(key, value, row.get(key)))
        ]
    return [key for key in wanted | row if wanted.get(key) != row.get(key)]


def _row(row: Row, table: str, rules: ComparisonRules) -> Row:
    dropped = rules.dropped | rules.dropped_in.get(table, frozenset())
    return {key: _value(key, value) for key, value in row.items() if key not in dropped}


def _value(key: str, value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if is_phone(key):
        return digits(value)
    moment = _TIMESTAMP.fullmatch(value.strip())
    return " ".join(moment.groups()) if moment else value.strip().casefold()
