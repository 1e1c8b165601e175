"""An arena's rounds, votes and calls, in SQLite."""

import json
import logging
import secrets
import sqlite3
import threading
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from engine.settings.extra import redacted
from engine.settings.schema import MAX_CALL_S
from engine.web.arena import eligibility
from engine.web.arena.eligibility import AttemptOutcome
from engine.web.arena.link import ArenaStopped
from packs.inputs.errors import BadInput
from verifier.log.schema import Log

logger = logging.getLogger(__name__)

RoundSlot = Literal["a", "b"]
VoteChoice = Literal["a", "b", "tie"]
Rating = Literal["yes", "no", "unsure"]
Answers = dict[RoundSlot, dict[str, Rating]]

SLOTS: tuple[RoundSlot, ...] = ("a", "b")
MAX_TEXT_CHARS = 2000

# The diagnostic questions, which are asked of each call after the vote and never enter the scores.
# By the name under which its answers are stored: the board's heading, and the question.
QUESTIONS = {
    "helped": ("Helped", "Did you get what you called for?"),
    "understood": ("Understood", "Did it understand you?"),
    "prompt": ("Prompt", "Did it answer without awkward waits?"),
    "turns": ("Took turns", "Did it let you finish, and stop when you cut in?"),
    "natural": ("Natural", "Did it sound natural?"),
}

STORE_NAME = "arena.sqlite"
CALLS_NAME = "calls"
VERSION = 1
IDLE_S = 3600  # after which a round is over, so that a vote counts even if its questions were left

_APPLICATION_ID = int.from_bytes(b"Tick")
_KILLED = f"{ArenaStopped.__name__}: the arena was killed during the call, so it has no log or sound"
_SCHEMA = Path(__file__).with_name("schema.sql")


@dataclass(frozen=True)
class Round:
    number: int
    token: str  # known only to the browser that plays it
    scenario: str
    names: dict[RoundSlot, str]
    outcomes: dict[RoundSlot, AttemptOutcome]  # of the last attempt at each call
    error: str | None  # of the last attempt
    vote: VoteChoice | None
    is_over: bool

    @property
    def next_call(self) -> RoundSlot | None:
        return next((slot for slot in SLOTS if self.outcomes.get(slot) != "made"), None)


class ArenaStore:
    """Thread-safe. Each write checks its own preconditions, so a repeated request is idempotent."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._lock = folder, threading.RLock()
        path = folder / STORE_NAME
        try:
            self._db = sqlite3.connect(path, check_same_thread=False)
            self._db.row_factory = sqlite3.Row
            self._prepare(path)
        except sqlite3.Error as error:
            raise BadInput(f"cannot open {path}: {error}") from error

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def rows(self, sql: str, *parameters: object) -> list[dict[str, Any]]:
        with self._transaction():
            return [dict(row) for row in self._db.execute(sql, parameters)]

    def enrol(self, name: str, identity: Mapping[str, object]) -> None:
        """Refuses new settings under a name that has calls. New code may be unrelated, so only warns."""
        query = (
            "SELECT identity FROM contestants JOIN named_calls USING (name) "
            "WHERE name = ? AND outcome = 'made' LIMIT 1"
        )
        for row in self.rows(query, name):
            before = json.loads(row["identity"])
            # Earlier releases stored these whole.
            before |= {key: redacted(text) for key, text in before.items() if key.endswith(".extra") and text}
            keys = (key for key in {*before, *identity} if not key.endswith("_price"))
            changed = sorted(key for key in keys if before.get(key) != identity.get(key))
            problem = (
                f"{name} has calls in {self.folder}, and its {', '.join(changed)} changed since. "
                "To keep the votes apart, rename it in --contestants FILE, or choose another --out."
            )
            if changed == ["code"]:
                logger.warning(problem)
            elif changed:
                raise BadInput(problem)
        self.rows("INSERT OR REPLACE INTO contestants VALUES (?, ?)", name, json.dumps(identity))

    def played(self) -> Counter[str]:
        return Counter(row["scenario"] for row in self.rows("SELECT scenario FROM rounds"))

    def begin(self, a: str, b: str, scenario: str) -> str:
        token, now = secrets.token_hex(16), time.time()
        insert = "INSERT INTO rounds (token, scenario, a, b, began_at, ends_at) VALUES (?, ?, ?, ?, ?, ?)"
        self.rows(insert, token, scenario, a, b, now, now + IDLE_S)
        return token

    def round(self, token: str) -> Round | None:
        query = "SELECT * FROM rounds LEFT JOIN votes ON round = number WHERE token = ?"
        with self._transaction():
            for row in self.rows(query, token):
                calls = self.rows(
                    "SELECT slot, outcome, error FROM calls WHERE round = ? ORDER BY rowid", row["number"]
                )
                outcomes = {call["slot"]: call["outcome"] for call in calls}
                names = {slot: row[slot] for slot in SLOTS}
                error, is_over = calls[-1]["error"] if calls else None, row["ends_at"] <= time.time()
                return Round(
                    row["number"], token, row["scenario"], names, outcomes, error, row["choice"], is_over
                )
        return None

    def open_rounds(self) -> list[Round]:
        tokens = self.rows("SELECT token FROM rounds WHERE ends_at > ?", time.time())
        return [found for row in tokens if (found := self.round(row["token"]))]

    def keep_open(self, round: Round, more_s: float = 0) -> None:
        """Postpones the round's expiry. A finished round stays finished, since its names may be known."""
        now = time.time()
        update = "UPDATE rounds SET ends_at = ? WHERE number = ? AND ends_at > ?"
        self.rows(update, now + IDLE_S + more_s, round.number, now)

    def end(self, round: Round) -> None:
        self.rows("UPDATE rounds SET ends_at = 0 WHERE number = ?", round.number)

    def begin_call(self, round: Round, slot: RoundSlot, id: str) -> None:
        """Writes a placeholder row, which the call's end replaces unless the process is killed."""
        self.add_failure(round, slot, id, _KILLED, "dropped")
        self.keep_open(round, MAX_CALL_S)

    def add_call(self, round: Round, slot: RoundSlot, id: str, log: Log) -> None:
        if "caller" not in log.header.live:
            raise ValueError("only a person's call belongs in an arena")
        judged = (eligibility.outcome(log), eligibility.succeeded(log), eligibility.why_ineligible(log))
        self._add_call(round, slot, id, *judged, log.closing.error)

    def add_failure(
        self, round: Round, slot: RoundSlot, id: str, error: str, outcome: AttemptOutcome = "failed"
    ) -> None:
        """Records a call that left no log."""
        self._add_call(round, slot, id, outcome, None, "the call has no verdict", error)

    def vote(self, token: str, choice: VoteChoice) -> None:
        with self._transaction():
            round = self.round(token)
            if round and not (round.is_over or round.next_call or round.vote):
                self.rows("INSERT INTO votes VALUES (?, ?, ?)", round.number, choice, time.time())
                self.keep_open(round)

    def answer(self, token: str, answers: Answers, comment: str) -> None:
        with self._transaction():
            round = self.round(token)
            if round and round.vote and not round.is_over:
                given = [(round.number, slot, *item) for slot, own in answers.items() for item in own.items()]
                self._db.executemany("INSERT INTO answers VALUES (?, ?, ?, ?)", given)
                self.rows("UPDATE rounds SET comment = ? WHERE number = ?", comment, round.number)
                self.end(round)

    def override(self, call: str, eligible: bool | None, note: str) -> bool:
        """None restores the rule. Returns whether the call exists, has a verdict and its round is over."""
        insert = (
            "INSERT INTO overrides (call, eligible, note, made_at) SELECT id, ?, ?, ? FROM named_calls "
            "WHERE id = ? AND succeeded IS NOT NULL AND ends_at <= ? RETURNING call"
        )
        return bool(self.rows(insert, eligible, note, time.time(), call, time.time()))

    def _add_call(self, round: Round, slot: RoundSlot, id: str, *judged: object) -> None:
        row = (id, round.number, slot, *judged, time.time())
        with self._transaction():
            self.rows("INSERT OR REPLACE INTO calls VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row)
            self.keep_open(round)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._lock:
            if self._db.in_transaction:
                yield
                return
            with self._db:
                self._db.execute("BEGIN")
                yield

    def _prepare(self, path: Path) -> None:
        application, version, tables = (
            self._db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "schema_version")
        )
        if not (application or tables):
            marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {VERSION};"
            self._db.executescript(f"BEGIN; {_SCHEMA.read_text('utf-8')} {marks} COMMIT;")
        elif application != _APPLICATION_ID:
            raise BadInput(f"{path} is not an arena's database")
        elif version > VERSION:
            raise BadInput(
                f"{path} has version {version}, and this release reads {VERSION}: it needs a newer Tickline"
            )
        elif self._db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("it is damaged")
        self._db.execute("PRAGMA foreign_keys = ON")
