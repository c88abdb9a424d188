"""Rechecks the chain, the stored passages and every quote, with one batch of events in memory at a time."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import inf
from typing import Any, Literal

from pydantic import BaseModel, Field
from sqlalchemy import Connection, Row, select

from citewell.audit.fates import Fates, Standing
from citewell.domain import Principal, Value, place_name
from citewell.errors import InvalidRequestError
from citewell.store import tables
from citewell.store.catalogue import passage_key, public_id
from citewell.store.database import batches
from citewell.store.history import altered_passages
from citewell.store.store import Store
from citewell.store.trail import FIRST_HASH, link, vouched_payload

MOST_NAMED = 10_000

_BATCH = 1_000
_HEAD = re.compile(r"[0-9a-f]{64}")

ProblemKind = Literal["missing", "chain", "payload", "erasure", "passage", "quote", "head"]


class Problem(Value):
    kind: ProblemKind
    message: str
    event: int | None = None
    passage_id: str | None = None


class ChangedCitation(Value):
    answer_id: str
    n: int
    passage_id: str
    document: str
    section: str | None
    standing: Standing


class Verification(BaseModel):
    """A changed clause is no problem. Each list names the first 10,000, and its count covers all."""

    head: str = Field("", description="Keep it elsewhere. Given back later, it reveals a cut or rewritten trail.")
    events: int = 0
    erased: int = 0
    answers: int = 0
    citations: int = 0
    problem_count: int = 0
    problems: list[Problem] = []
    changed_count: int = 0
    changed: list[ChangedCitation] = Field([], description="Of the passages that the caller may read.")


def verify(store: Store, *, reader: Principal, head: str | None = None) -> Verification:
    reader.require("auditor")
    if head is not None and not _HEAD.fullmatch(head := head.strip()):
        raise InvalidRequestError("That is not a head.", "Give it as `audit verify` printed it: 64 hexadecimal digits.")
    fates = Fates(store, reader)
    with store.database.read() as connection:
        check = _Check(connection, fates)
        check.passages()
        check.events()
        if head:
            check.passes_through(head)
    return check.found


class _Check:
    def __init__(self, connection: Connection, fates: Fates) -> None:
        self.found = Verification()
        self._connection = connection
        self._fates = fates
        self._last = 0, FIRST_HASH
        # An erasure is covered if any run that begins at or before it reaches it.
        runs = sorted(_recorded_erasures(connection))
        self._runs = list(zip((first for first, _ in runs), accumulate((last for _, last in runs), max), strict=True))

    def passages(self) -> None:
        for keys in batches(altered_passages(self._connection)):
            readable = self._fates.history.passages(keys)
            for key in keys:
                message, shown = "A stored passage was altered or deleted.", None
                if kept := readable.get(key):
                    place = place_name(kept.passage.document, kept.passage.section)
                    message, shown = f"A stored passage of {place} was altered.", public_id(key)
                self._problem("passage", message, passage_id=shown)

    def events(self) -> None:
        for rows in _events_in_batches(self._connection):
            drawn_on = _passages_of(self._connection, rows[0].seq, rows[-1].seq)
            cited = []
            for row in rows:
                self._check_link(row)
                payload = self._sound_payload(row, drawn_on[row.seq])
                if payload and row.kind == "answer":
                    self.found.answers += 1
                    cited += [(row, citation) for citation in payload["details"]["answer"]["citations"]]
            self._check_quotes(cited)
        self.found.head = self._last[1]
        if [tuple(row) for row in self._connection.execute(select(tables.trail_head))] != [self._last]:
            self._problem("missing", f"The trail ends at event {self._last[0]}, which is not its recorded end.")

    def passes_through(self, head: str) -> None:
        if not self._connection.execute(select(tables.events.c.seq).where(tables.events.c.hash == head)).first():
            self._problem("head", "The trail does not pass through the given head: it was cut or rewritten.")

    def _check_link(self, row: Row[Any]) -> None:
        seq, previous_hash = self._last
        if row.seq != seq + 1:
            self._problem("missing", f"Events are missing between {seq} and {row.seq}.", seq + 1)
        elif row.hash != link(previous_hash, row.seq, row.at, row.kind, row.digest):
            self._problem("chain", f"Event {row.seq} does not follow from the one before it.", row.seq)
        self._last = row.seq, row.hash
        self.found.events += 1

    def _sound_payload(self, row: Row[Any], drawn_on: set[int]) -> dict[str, Any] | None:
        if row.payload is None:
            self.found.erased += 1
            nth = bisect_right(self._runs, (row.seq, inf))
            if not nth or self._runs[nth - 1][1] < row.seq:
                self._problem("erasure", f"Event {row.seq} was erased, but no purge records it.", row.seq)
            return None
        payload = vouched_payload(row)
        if payload is None:
            self._problem("payload", f"The contents of event {row.seq} were altered.", row.seq)
        elif (payload["actor"], payload["ref"], set(payload["passages"])) != (row.actor, row.ref, drawn_on):
            self._problem("payload", f"The person, id or passages of event {row.seq} were altered.", row.seq)
        return payload

    def _check_quotes(self, cited: list[tuple[Row[Any], dict[str, Any]]]) -> None:
        keys = {passage_key(citation["passage_id"]) for _, citation in cited}
        passages, texts = tables.passages.c, dict[int, str]()
        for batch in batches(keys):
            stored = self._connection.execute(select(passages.id, passages.text).where(passages.id.in_(batch)))
            texts.update((row.id, row.text) for row in stored)
        standings = {key: self._fates.of(kept).standing for key, kept in self._fates.history.passages(keys).items()}
        for row, citation in cited:
            self.found.citations += 1
            key = passage_key(citation["passage_id"])
            if key not in texts or not texts[key].startswith(citation["quote"], citation["start"]):
                message = f"A quote of answer {row.ref} is not in its stored passage."
                self._problem("quote", message, row.seq, public_id(key) if key in standings else None)
            elif standings.get(key, "unchanged") != "unchanged":
                self.found.changed_count += 1
                if self.found.changed_count <= MOST_NAMED:
                    self.found.changed.append(ChangedCitation(**citation, answer_id=row.ref, standing=standings[key]))

    def _problem(
        self, kind: ProblemKind, message: str, event: int | None = None, passage_id: str | None = None
    ) -> None:
        self.found.problem_count += 1
        if self.found.problem_count <= MOST_NAMED:
            self.found.problems.append(Problem(kind=kind, message=message, event=event, passage_id=passage_id))


def _events_in_batches(connection: Connection) -> Iterator[Sequence[Row[Any]]]:
    first = select(tables.events).order_by(tables.events.c.seq).limit(_BATCH)
    query = first
    while rows := connection.execute(query).all():
        yield rows
        query = first.where(tables.events.c.seq > rows[-1].seq)


def _passages_of(connection: Connection, first: int, last: int) -> defaultdict[int, set[int]]:
    drawn_on = defaultdict(set)
    query = select(tables.event_passages).where(tables.event_passages.c.seq.between(first, last))
    for seq, key in connection.execute(query):
        drawn_on[seq].add(key)
    return drawn_on


def _recorded_erasures(connection: Connection) -> Iterator[tuple[int, int]]:
    for row in connection.execute(select(tables.events).where(tables.events.c.kind == "purge")):
        if payload := vouched_payload(row):
            yield from ((first, last) for first, last in payload["details"].get("erased", ()))
