"""The trail's events as an auditor sees them: less whatever rests on text that the auditor may not read today."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, date, datetime, time
from typing import Annotated, Any

from pydantic import Field, StringConstraints
from sqlalchemy import ColumnElement, Row, select

from citewell.audit.fates import Fates
from citewell.domain import Answer, Principal, Value
from citewell.errors import NotFoundError
from citewell.store import tables
from citewell.store.answers import as_shown
from citewell.store.catalogue import passage_key
from citewell.store.history import Kept
from citewell.store.store import Store
from citewell.store.trail import vouched_payload
from citewell.store.users import Users

Name = Annotated[str, StringConstraints(max_length=1_000)]

_BATCH = 500
_LONGEST_NUMBER = 18
# Any other kind may name a hidden file or heading, so its details are for a reader of everything.
_SAFE_KINDS = frozenset(
    {"answer", "search", "fetch", "download", "diff", "list", "token", "user", "sign_in", "action", "ticket"}
    | {"feedback", "review", "upload", "backup", "restore", "move", "reindex", "purge"}
)


class Filters(Value):
    person: Name | None = Field(None, description="A token's name, or a login or identity.")
    document: Name | None = Field(None, description="A path, relative to the ingested folder.")
    clause: Name | None = Field(None, description="A label or heading, as a citation's `section`; or a passage's id.")
    since: date | None = Field(None, description="The first day, in UTC.")
    until: date | None = Field(None, description="The last day, in UTC.")
    kind: Name | None = Field(None, description="Absent: all but `audit`, which records the reading of the trail.")


class Place(Value):
    passage_id: str
    document: str
    section: str | None
    effective: date | None
    revision: str | None = Field(description="The SHA-256 of the file from which it was served.")


class Event(Value):
    id: int
    at: datetime
    kind: str
    hash: str
    erased: bool = False
    altered: bool = Field(
        False, description="Its contents are not those that the chain vouches for, and are not shown."
    )
    withheld: bool = Field(False, description="Part of it is left out, because the caller may not read it today.")
    ref: str | None = Field(None, description="The id of the answer, ticket or action.")
    person: str | None = None
    roles: tuple[str, ...] = ()
    question: str | None = Field(None, description="Of an answer or a search.")
    answer: Answer | None = None
    passages: tuple[Place, ...] = Field((), description="Those that it drew on and the caller may read.")
    details: dict[str, Any] = Field({}, description="By kind. For an answer, `as_of` and the models and settings.")


class Page(Value):
    events: list[Event]
    next: int | None = Field(description="Send it as `before` for the next page. Null on the last.")


class Events:
    """Each reading is itself recorded."""

    def __init__(self, store: Store, reader: Principal) -> None:
        reader.require("auditor")
        self._store = store
        self._reader = reader
        self.fates = Fates(store, reader)

    def page(self, filters: Filters, *, before: int | None = None, limit: int = 50) -> Page:
        """The latest first."""
        earlier = [tables.events.c.seq < before] if before else []
        rows = self._rows([*self._conditions(filters), *earlier], tables.events.c.seq.desc(), limit + 1)
        self.note("list", filters)
        return Page(events=self._shown(rows[:limit]), next=rows[limit - 1].seq if len(rows) > limit else None)

    def get(self, event_id: str) -> Event:
        """By its number, or an answer by its id."""
        events = tables.events.c
        is_number = event_id.isascii() and event_id.isdigit() and len(event_id) <= _LONGEST_NUMBER
        which = events.seq == int(event_id) if is_number else (events.ref == event_id) & (events.kind == "answer")
        for event in self._shown(self._rows([which], events.seq, 1)):
            self.note("show", Filters(), event=event.id)
            return event
        raise NotFoundError("There is no such event.", "Give an event's number or an answer's id.")

    def export(self, filters: Filters) -> Iterator[Event]:
        """The oldest first, a batch in memory at a time."""
        self.note("export", filters)
        return self.matching(*self._conditions(filters))

    def matching(self, *conditions: ColumnElement[bool]) -> Iterator[Event]:
        seq, last = tables.events.c.seq, 0
        while rows := self._rows([*conditions, seq > last], seq, _BATCH):
            yield from self._shown(rows)
            last = rows[-1].seq
            self.fates = Fates(self._store, self._reader)  # A rule may be tightened during a long export.

    def note(self, reading: str, filters: Filters, **more: object) -> None:
        asked = filters.model_dump(mode="json", exclude_none=True)
        self._store.trail.record("audit", self._reader, {"read": reading, **asked, **more})

    def _conditions(self, filters: Filters) -> list[ColumnElement[bool]]:
        events, drawn_on = tables.events.c, tables.event_passages.c
        conditions = [events.kind == filters.kind if filters.kind else events.kind != "audit"]
        if filters.person:
            names = Users(self._store.database, self._store.trail).identities(filters.person)
            conditions.append(events.actor.in_([filters.person, *names]))
        if filters.since:
            conditions.append(events.at >= datetime.combine(filters.since, time.min, UTC))
        if filters.until:
            conditions.append(events.at <= datetime.combine(filters.until, time.max, UTC))
        if filters.document or filters.clause:
            meant = self.fates.history.matching(document=filters.document, clause=filters.clause)
            keys = select(tables.passages.c.id).where(meant)
            conditions.append(events.seq.in_(select(drawn_on.seq).where(drawn_on.passage_id.in_(keys))))
        return conditions

    def _rows(self, conditions: list[ColumnElement[bool]], order: ColumnElement[int], limit: int) -> Sequence[Row[Any]]:
        with self._store.database.read() as connection:
            return connection.execute(select(tables.events).where(*conditions).order_by(order).limit(limit)).all()

    def _shown(self, rows: Sequence[Row[Any]]) -> list[Event]:
        payloads = list(map(vouched_payload, rows))
        readable = self.fates.history.passages({key for each in payloads if each for key in each["passages"]})
        return [self._event(row, payload, readable) for row, payload in zip(rows, payloads, strict=True)]

    def _event(self, row: Row[Any], payload: dict[str, Any] | None, readable: Mapping[int, Kept]) -> Event:
        link = {"id": row.seq, "at": row.at, "kind": row.kind, "hash": row.hash}
        if payload is None:
            return Event(**link, erased=row.payload is None, altered=row.payload is not None)
        kept = [readable[key] for key in payload["passages"] if key in readable]
        is_open = row.kind in _SAFE_KINDS or (row.kind == "ingest" and not payload["details"]["released"])
        withheld = len(kept) < len(payload["passages"]) or not (is_open or self.fates.sees_everything)
        details = {} if withheld else dict(payload["details"])
        answer, question = None, details.pop("query", None)
        if "source" in details and not self.fates.may_name(details["source"]):
            withheld, details = True, {key: value for key, value in details.items() if key != "source"}
        if row.kind == "answer":
            shown = as_shown(payload, readable.keys(), reader=self._reader)
            answer, question = Answer(**dict(shown)), shown.question
            details = {"as_of": payload["details"]["question"]["as_of"], "made_with": payload["details"]["made_with"]}
        return Event(
            **link,
            withheld=withheld,
            ref=payload["ref"],
            person=payload["actor"],
            roles=payload["roles"],
            question=question,
            answer=answer,
            passages=tuple(self._place(each, row.at) for each in kept),
            details=details,
        )

    def _place(self, kept: Kept, at: datetime) -> Place:
        passage, revision = kept.passage, self.fates.revision(kept, at=at)
        return Place(
            passage_id=passage.id,
            document=passage.document,
            section=passage.section,
            effective=passage.effective,
            revision=revision.sha256 if revision else None,
        )


def keys_shown(event: Event) -> set[int]:
    """Of an answer, what it cited or offered; not what only a language model saw."""
    if event.answer:
        ids = [citation.passage_id for citation in event.answer.citations] + [each.id for each in event.answer.related]
        return set(map(passage_key, ids))
    return {passage_key(place.passage_id) for place in event.passages}
