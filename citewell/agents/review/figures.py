"""A report's figures. Each worker here reads one section from SQL, as far as one reader may see."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, func, select

from citewell.agents.desk.tables import tickets
from citewell.agents.review.queue import question_in
from citewell.agents.review.tables import answers
from citewell.agents.review.topics import Topics
from citewell.agents.review.visibility import visible_answers
from citewell.domain import Value, place_name
from citewell.store import tables
from citewell.store.catalogue import Clause
from citewell.store.snapshot import Scope
from citewell.store.store import Store

_LISTED = 10
_MOST_GROUPED = 1_000
_events = tables.events.c


class Day(Value):
    day: date
    answered: int = 0
    unanswered: int = 0


class Usage(Value):
    messages: int
    people: int
    liked: int
    disliked: int
    days: list[Day]


class Tally(Value):
    name: str
    count: int
    note: str = ""


class TicketTrends(Value):
    days: list[Tally]
    categories: list[Tally]


@dataclass(frozen=True)
class Figures:
    store: Store
    topics: Topics
    scope: Scope
    since: datetime
    until: datetime
    stale_before: date

    def usage(self) -> Usage:
        earlier = tables.events.alias()
        rated = select(earlier.c.at).where(earlier.c.seq == answers.c.feedback_seq).scalar_subquery() < self.until
        verdicts = (func.count().filter(rated, answers.c.helpful == helpful) for helpful in (True, False))
        totals = self._visible(func.count(), func.count(_events.actor.distinct()), *verdicts)
        messages, people, liked, disliked = self._read(totals)[0]
        day = func.date(_events.at)
        counts = (func.count().filter(answers.c.status == status) for status in ("answered", "not_found"))
        found = {str(row[0]): row for row in self._read(self._visible(day, *counts).group_by(day))}
        rows = (found.get(str(each), (each, 0, 0)) for each in self._days())
        days = [Day(day=each, answered=answered, unanswered=unanswered) for each, answered, unanswered in rows]
        return Usage(messages=messages, people=people, liked=liked, disliked=disliked, days=days)

    def gaps(self) -> list[Tally]:
        query = self._visible(_events.payload).where(answers.c.status == "not_found").order_by(answers.c.seq.desc())
        questions = [question_in(payload) for (payload,) in self._read(query.limit(_MOST_GROUPED))]
        return [Tally(name=questions[group[0]], count=len(group)) for group in self.topics.group(questions)[:_LISTED]]

    def most_cited(self) -> list[Tally]:
        return [_tally(clause, count) for clause, count in self._cited()[:_LISTED]]

    def stale(self) -> list[Tally]:
        old = [(clause, count) for clause, count in self._cited() if clause.edition.updated < self.stale_before]
        return [_tally(clause, count) for clause, count in old[:_LISTED]]

    def tickets(self) -> TicketTrends:
        opened, day = tickets.c.created_at, func.date(tickets.c.created_at)
        per_day = select(day, func.count()).where(self._within(opened)).group_by(day)
        found = {str(each): count for each, count in self._read(per_day)}
        # PostgreSQL refuses to look inside JSON that holds a NUL, so the categories are read whole.
        now, before = (
            Counter(details["category"] for (details,) in self._read(select(tickets.c.details).where(period)))
            for period in (self._within(opened), opened.between(self.since - (self.until - self.since), self.since))
        )
        return TicketTrends(
            days=[Tally(name=str(each), count=found.get(str(each), 0)) for each in self._days()],
            categories=[
                Tally(name=name, count=now[name], note=str(before[name]))
                for name in sorted(now | before, key=lambda name: (-now[name], name))
            ],
        )

    def _cited(self) -> list[tuple[Clause, int]]:
        """Clauses in force, by how many answers cited them first."""
        query = self._visible(answers.c.passage_id, func.count()).where(answers.c.passage_id.is_not(None))
        counts = {row[0]: row[1] for row in self._read(query.group_by(answers.c.passage_id))}
        clauses = self.store.catalogue.clauses(counts, self.scope)
        return sorted(((clause, counts[clause.key]) for clause in clauses), key=lambda pair: (-pair[1], pair[0].key))

    def _days(self) -> list[date]:
        return [self.since.date() + timedelta(n) for n in range((self.until.date() - self.since.date()).days + 1)]

    def _within(self, moment: ColumnElement[datetime]) -> ColumnElement[bool]:
        return (moment >= self.since) & (moment < self.until)

    def _visible(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        return visible_answers(self.scope.audience_ids, *columns).where(self._within(_events.at))

    def _read(self, query: Select[*tuple[Any, ...]]) -> list[Row[*tuple[Any, ...]]]:
        with self.store.database.read() as connection:
            return list(connection.execute(query))


def _tally(clause: Clause, count: int) -> Tally:
    edition = clause.edition
    note = ", ".join(filter(None, (str(edition.updated), edition.owner)))
    return Tally(name=place_name(edition.document, clause.section), count=count, note=note)
