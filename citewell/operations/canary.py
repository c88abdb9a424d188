"""Tries other settings on a share of people, and ends the trial if their answers are worse.

The trial and its figures are both read from the audit trail, so every server sees the same and none keeps state.
"""

import json
import math
import secrets
import statistics
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from citewell.agents.review.tables import answers
from citewell.domain import Principal, Value
from citewell.errors import ConflictError, InvalidRequestError, NotFoundError
from citewell.settings import Settings
from citewell.settings.retrieval import RetrievalSettings
from citewell.store import tables
from citewell.store.store import Store
from citewell.store.trail import digest_of

# Nothing that decides what leaves the machine or who reads what, and nothing that the shared index depends on.
_FIXED = {"embedder", "model_cache", "runtime", "threads"}
CHANGEABLE = sorted(RetrievalSettings.model_fields.keys() - _FIXED | {"llm_model", "llm_instructions"})

_LATEST_EVENTS = 5_000
_FEWEST_ANSWERS = 20
_STANDARD_ERRORS = 3  # Strict, because the figures are looked at again every minute.
_NEVER_SLOW_MS = 1_000
_QUESTIONS = ("answered", "not_found", "handed_off")


class Trial(Value):
    id: str
    percent: int
    changes: dict[str, Any]

    def includes(self, name: str) -> bool:
        """A person stays on one side for the whole trial, and each trial draws anew."""
        return int(digest_of(f"{self.id} {name}"), 16) % 100 < self.percent

    def applied_to(self, settings: Settings) -> Settings:
        return Settings(**{**dict(settings), **self.changes})


class Figures(Value):
    """An answer is `slow` if it took over a second, and over twice the others' median."""

    answers: int = 0
    unanswered: int = 0
    disliked: int = 0
    slow: int = 0


class Comparison(Value):
    """`worse` names the figures on which the canary is behind by more than chance explains."""

    trial: Trial
    canary: Figures
    others: Figures
    worse: list[str]


class _Outcome(NamedTuple):
    person: str
    unanswered: bool
    disliked: bool
    ms: float


class Canary:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings = settings
        self._store = store

    def start(self, changes: Mapping[str, object], *, percent: int, by: Principal) -> Trial:
        if not changes or changes.keys() - CHANGEABLE:
            raise InvalidRequestError("A canary cannot try that.", f"It can change: {', '.join(CHANGEABLE)}.")
        trial = Trial(id=secrets.token_hex(8), percent=percent, changes=dict(changes))
        trial.applied_to(self._settings)  # A wrong value is refused here, and not by each server.
        with self._store.database.write() as connection:
            if _running(connection):
                raise ConflictError("A canary is already running.", "End it with `citewell canary stop`.")
            self._record({"started": trial.model_dump(mode="json")}, by, connection)
        return trial

    def stop(self, *, by: Principal, rolled_back: str | None = None, only: Trial | None = None) -> None:
        """`rolled_back` gives the reason. `only` keeps a late verdict on one trial from ending the next."""
        with self._store.database.write() as connection:
            running = _running(connection)
            if running and only in (None, running[1]):
                self._record({"stopped": running[1].id, "rolled_back": rolled_back}, by, connection)

    def trial(self) -> Trial | None:
        with self._store.database.read() as connection:
            running = _running(connection)
        return running[1] if running else None

    def compare(self) -> Comparison:
        sides: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
        with self._store.database.read() as connection:
            if (running := _running(connection)) is None:
                reason = _latest(connection)[1].get("rolled_back")
                last = f" The last was rolled back: {reason}." if reason else ""
                raise NotFoundError(f"No canary is running.{last}", "Start one with `citewell canary start`.")
            since, trial = running
            outcomes = list(_outcomes(connection, since))
        usual = statistics.median([each.ms for each in outcomes if not trial.includes(each.person)] or [0])
        for person, unanswered, disliked, ms in outcomes:
            slow = ms > max(_NEVER_SLOW_MS, 2 * usual)
            sides[trial.includes(person)].update(answers=1, unanswered=+unanswered, disliked=+disliked, slow=+slow)
        canary, others = sides[True], sides[False]
        worse = [name for name in Figures.model_fields if _is_worse(name, canary, others)]
        return Comparison(trial=trial, canary=Figures(**canary), others=Figures(**others), worse=worse)

    def _record(self, details: Mapping[str, object], by: Principal, connection: Connection) -> None:
        self._store.trail.record("canary", by, details, ref="canary", connection=connection)


def _latest(connection: Connection) -> tuple[int, dict[str, Any]]:
    events = tables.events.c
    newest = select(events.seq, events.payload).where(events.ref == "canary", events.kind == "canary")
    row = connection.execute(newest.order_by(events.seq.desc()).limit(1)).first()
    return (row.seq, json.loads(row.payload)["details"]) if row and row.payload else (0, {})


def _running(connection: Connection) -> tuple[int, Trial] | None:
    seq, details = _latest(connection)
    return (seq, Trial(**details["started"])) if "started" in details else None


def _outcomes(connection: Connection, since: int) -> Iterator[_Outcome]:
    events = tables.events.c
    recorded = (
        select(events.actor, events.payload, answers.c.helpful)
        .outerjoin(answers, answers.c.seq == events.seq)
        .where(events.seq > since, events.kind == "answer", events.payload.is_not(None))
    )
    for person, payload, helpful in connection.execute(recorded.order_by(events.seq.desc()).limit(_LATEST_EVENTS)):
        answer = json.loads(payload)["details"]["answer"]
        if answer["status"] in _QUESTIONS:
            ms = sum(step["ms"] for step in answer.get("steps", ()))
            yield _Outcome(person, answer["status"] != "answered", helpful is False, ms)


def _is_worse(figure: str, canary: Counter[str], others: Counter[str]) -> bool:
    """A one-sided test of two proportions."""
    ours, theirs = canary["answers"], others["answers"]
    if min(ours, theirs) < _FEWEST_ANSWERS:
        return False
    pooled = (canary[figure] + others[figure]) / (ours + theirs)
    standard_error = math.sqrt(pooled * (1 - pooled) * (1 / ours + 1 / theirs))
    return canary[figure] / ours - others[figure] / theirs > _STANDARD_ERRORS * standard_error
