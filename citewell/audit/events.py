"""The trail's events as an auditor sees them: less whatever rests on text that the auditor may not read today."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Annotated, Any

from pydantic import Field, StringConstraints
from sqlalchemy import ColumnElement, Row, select

from citewell.agents.tools import Registry
from citewell.audit.fates import Fates
from citewell.domain import Answer, Principal, Value
from citewell.errors import NotFoundError, SettingsError
from citewell.store import tables
from citewell.store.answers import as_shown
from citewell.store.history import Kept
from citewell.store.store import Store
from citewell.store.trail import vouched_payload

Name = Annotated[str, StringConstraints(max_length=1_000)]

_BATCH = 500
_LONGEST_NUMBER = 18
_OPEN_KINDS = frozenset(
    {"answer", "search", "fetch", "download", "diff", "list", "token", "user", "sign_in", "action", "ticket"}
    | {"feedback", "review", "backup", "restore", "move"}
)
# Any other detail of any other kind may name or count hidden files, so it is for a reader of everything.
_OPEN_DETAILS = {
    "ingest": {"source", "embedder"},
    "upload": {"source"},
    "reindex": {"embedder"},
    "purge": {"of", "before", "erased"},
}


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


def operator_as_auditor(store: Store, roles: Iterable[str] = (), *, all_roles: bool = False) -> Principal:
    """`all_roles` adds each role that a rule or an installed tool names."""
    held = {"auditor", *roles}
    if all_roles:
        held.update(*store.catalogue.snapshot().requirements)
        with suppress(SettingsError):  # A tool that does not load must not stop an audit.
            held |= Registry.installed().all_roles()
    return Principal.operator(held)


class Events:
    """Each reading is itself recorded."""

    def __init__(self, store: Store, reader: Principal) -> None:
        reader.require("auditor")
        self._store = store
        self._reader = reader
        self._load_rules()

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
            self._load_rules()  # A rule may be tightened during a long export.

    def note(self, reading: str, filters: Filters, **more: object) -> None:
        asked = filters.model_dump(mode="json", exclude_none=True)
        self._store.trail.record("audit", self._reader, {"read": reading, **asked, **more})

    def _load_rules(self) -> None:
        snapshot = self._store.catalogue.snapshot()
        self.fates = Fates(self._store, self._reader)
        self._sees_everything = not any(map(self._reader.roles.isdisjoint, snapshot.requirements))
        self._known_sources = {edition.source for edition in snapshot.scope_of_all_editions(self._reader).editions()}

    def _conditions(self, filters: Filters) -> list[ColumnElement[bool]]:
        events, drawn_on = tables.events.c, tables.event_passages.c
        conditions = [events.kind == filters.kind if filters.kind else events.kind != "audit"]
        if filters.person:
            names = self._store.users.identities(filters.person)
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
        rests_on_hidden = len(kept) < len(payload["passages"])
        details = {} if rests_on_hidden else self._open_details(row.kind, payload["details"])
        withheld = rests_on_hidden or details != payload["details"]
        answer, question = None, details.pop("query", None)
        if row.kind == "answer":
            shown = as_shown(payload, readable.keys(), reader=self._reader)
            answer, question, withheld = Answer(**dict(shown)), shown.question, withheld or shown.withheld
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

    def _open_details(self, kind: str, details: Mapping[str, Any]) -> dict[str, Any]:
        if self._sees_everything or kind in _OPEN_KINDS:
            return dict(details)
        shown = {name: value for name, value in details.items() if name in _OPEN_DETAILS.get(kind, ())}
        if shown.get("source") not in self._known_sources:  # A folder's name can tell as much as a file's.
            shown.pop("source", None)
        return shown

    def _place(self, kept: Kept, at: datetime) -> Place:
        passage, revision = kept.passage, self.fates.revision(kept, at=at)
        return Place(
            passage_id=passage.id,
            document=passage.document,
            section=passage.section,
            effective=passage.effective,
            revision=revision.sha256 if revision else None,
        )
