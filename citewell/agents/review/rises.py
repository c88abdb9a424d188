"""The daily check for a fault, a topic or a kind of ticket that many more people raise than usual."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Literal, NamedTuple

from sqlalchemy import Row, Select, select, update

from citewell.agents.desk.tables import tickets
from citewell.agents.desk.webhook import Webhook
from citewell.agents.review.queue import question_in
from citewell.agents.review.tables import answers, rises
from citewell.agents.review.topics import Topics
from citewell.agents.review.visibility import kept_answers, visible_answers
from citewell.domain import Principal, Value, place_name
from citewell.errors import NotFoundError
from citewell.settings import Settings
from citewell.store import tables
from citewell.store.records import key_of
from citewell.store.store import Store

_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)
_MOST_GROUPED = 1_000
_MOST_MEMBERS = 2_000
_events = tables.events.c

RiseKind = Literal["fault", "topic", "unanswered", "tickets"]


class Rise(Value):
    """`people` raised it on that day (UTC), against `usual` a day in the week before."""

    id: str
    day: date
    kind: RiseKind
    title: str
    people: int
    usual: float


class _Sighting(NamedTuple):
    key: int
    person: str
    at: datetime


class _Subject(NamedTuple):
    kind: RiseKind
    sightings: list[_Sighting]
    category: str | None = None


class Rises:
    def __init__(self, settings: Settings, store: Store, topics: Topics, webhook: Webhook) -> None:
        self._settings = settings
        self._store = store
        self._topics = topics
        self._webhook = webhook

    def check(self, day: date) -> None:
        """Any server may run it, as often as it likes: a rise is noted and announced once."""
        start = datetime.combine(day, time(), UTC)
        with self._store.database.exclusive("rises"):
            for subject in (*self._cited(start), *self._unanswered(start), *self._tickets(start)):
                members = [each for each in subject.sightings if each.at >= start]
                earlier = [each for each in subject.sightings if each.at < start]
                if self._is_a_rise(members, earlier):
                    self._note(day, subject, members, earlier)
            self._announce()

    def open(self, reader: Principal) -> list[Rise]:
        """Worked out again from the answers that the reader may see, so a hidden one neither shows nor counts."""
        reader.require("support")
        with self._store.database.read() as connection:
            rows = connection.execute(select(rises).where(~rises.c.dismissed).order_by(rises.c.day.desc())).all()
        return [rise for row in rows if (rise := self._as_seen(row, reader))]

    def dismiss(self, rise_id: str, *, by: Principal) -> None:
        if rise_id not in {rise.id for rise in self.open(by)}:
            raise NotFoundError("There is no such item in the review queue.", "Load the queue again.")
        with self._store.database.write() as connection:
            connection.execute(update(rises).where(rises.c.id == rise_id).values(dismissed=True))
            self._store.trail.record("review", by, {"decision": "dismissed"}, ref=rise_id, connection=connection)

    def _is_a_rise(self, members: Sequence[_Sighting], earlier: Sequence[_Sighting]) -> bool:
        return _people(members) >= max(self._settings.rise_people, self._settings.rise_factor * _usual(earlier))

    def _cited(self, start: datetime) -> Iterator[_Subject]:
        query = kept_answers(answers.c.passage_id, answers.c.agent, answers.c.seq, _events.actor, _events.at)
        rows = self._read(query.where(answers.c.passage_id.is_not(None)), start - _WEEK, start + _DAY)
        faults, by_clause = {row.passage_id for row in rows if row.agent == "fault"}, defaultdict(list)
        for key, _, *sighting in rows:
            by_clause[key].append(_Sighting(*sighting))
        return (_Subject("fault" if key in faults else "topic", seen) for key, seen in by_clause.items())

    def _unanswered(self, start: datetime) -> Iterator[_Subject]:
        query = kept_answers(_events.payload, answers.c.seq, _events.actor, _events.at)
        query = query.where(answers.c.status == "not_found").order_by(answers.c.seq.desc()).limit(_MOST_GROUPED)
        if len(rows := self._read(query, start, start + _DAY)) < self._settings.rise_people:
            return
        rows += self._read(query, start - _WEEK, start)
        for group in self._topics.group([question_in(row.payload) for row in rows]):
            yield _Subject("unanswered", [_Sighting(*rows[place][1:]) for place in group])

    def _tickets(self, start: datetime) -> Iterator[_Subject]:
        query = select(*tickets.c["details", "number", "person", "created_at"])
        query = query.where(tickets.c.created_at.between(start - _WEEK, start + _DAY))
        by_category = defaultdict(list)
        with self._store.database.read() as connection:
            for details, *sighting in connection.execute(query):
                by_category[details["category"]].append(_Sighting(*sighting))
        return (_Subject("tickets", seen, category) for category, seen in by_category.items())

    def _read(self, query: Select[*tuple[Any, ...]], since: datetime, until: datetime) -> list[Row[*tuple[Any, ...]]]:
        with self._store.database.read() as connection:
            return list(connection.execute(query.where(_events.at >= since, _events.at < until)))

    def _note(self, day: date, subject: _Subject, members: list[_Sighting], earlier: list[_Sighting]) -> None:
        """A group of questions shifts as the day goes on, so a rise is known again by the members that it shares."""
        keys = {"members": _keys(members), "earlier": _keys(earlier)}
        alike = select(rises).where(rises.c.day == day, (rises.c.kind == "tickets") == (subject.kind == "tickets"))
        with self._store.database.write() as connection:
            noted = connection.execute(alike).all()
            if same := next((row for row in noted if set(row.members).intersection(keys["members"])), None):
                connection.execute(update(rises).where(rises.c.id == same.id).values(keys))
                return
            rise_id = f"rise-{key_of(subject.kind, keys['members']):016x}"
            new = {"id": rise_id, "day": day, "kind": subject.kind, "category": subject.category, "dismissed": False}
            connection.execute(rises.insert().values(**new, **keys, announced=not self._settings.webhook_url))

    def _announce(self) -> None:
        """The post names no document and no question, because its receiver has no roles."""
        with self._store.database.read() as connection:
            waiting = connection.execute(select(rises).where(~rises.c.announced).order_by(rises.c.day)).all()
        for row in waiting:
            told = {"id": row.id, "day": str(row.day), "kind": row.kind, "category": row.category}
            told |= {"count": len(row.members), "week_before": len(row.earlier)}
            if not self._webhook.post(row.id, json.dumps({"event": "rise", "rise": told})):
                return
            with self._store.database.write() as connection:
                connection.execute(update(rises).where(rises.c.id == row.id).values(announced=True))

    def _as_seen(self, rise: Row[Any], reader: Principal) -> Rise | None:
        keys, snapshot = [*rise.members, *rise.earlier], self._store.catalogue.snapshot()
        if rise.kind == "tickets":
            query = select(*tickets.c["number", "person", "created_at"]).where(tickets.c.number.in_(keys))
        else:
            query = visible_answers(snapshot.audience_ids(reader.roles), answers.c.seq, _events.actor, _events.at)
            query = query.where(answers.c.seq.in_(keys))
        with self._store.database.read() as connection:
            seen = {row[0]: _Sighting(*row) for row in connection.execute(query)}
        members, earlier = ([seen[key] for key in each if key in seen] for each in (rise.members, rise.earlier))
        if not self._is_a_rise(members, earlier):
            return None
        title = rise.category or self._title(members[0].key)
        usual = round(_usual(earlier), 1)
        return Rise(id=rise.id, day=rise.day, kind=rise.kind, title=title, people=_people(members), usual=usual)

    def _title(self, seq: int) -> str:
        """Of an answer that has passed the access check: the clause that it cites, else its question."""
        with self._store.database.read() as connection:
            payload = connection.execute(select(_events.payload).where(_events.seq == seq)).scalar_one()
        for citation in json.loads(payload)["details"]["answer"]["citations"]:
            return place_name(citation["document"], citation["section"])
        return question_in(payload)


def _keys(sightings: Sequence[_Sighting]) -> list[int]:
    return [each.key for each in sightings[:_MOST_MEMBERS]]


def _people(sightings: Sequence[_Sighting]) -> int:
    return len({(each.person, each.at.date()) for each in sightings})


def _usual(earlier: Sequence[_Sighting]) -> float:
    return _people(earlier) / _WEEK.days
