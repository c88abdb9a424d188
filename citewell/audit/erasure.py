"""One purge's transaction: what it takes out of SQL, and the event that accounts for it."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from sqlalchemy import Connection, Delete, Select, Update, delete, select, update

from citewell.agents.review.tables import answers, echoed
from citewell.domain import Principal
from citewell.store import tables
from citewell.store.database import batches
from citewell.store.trail import Trail

# A purge accounts for the erased events, and the latest canary event is the state of the trial. Neither names anyone.
_KEPT_KINDS = ("purge", "canary")
_ABOUT_AN_ANSWER = ("feedback", "review")

_events = tables.events.c


class Erasure:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.rows: Counter[str] = Counter()
        self._erased: set[int] = set()

    def change(self, statement: Delete | Update) -> None:
        if count := self.connection.execute(statement).rowcount:
            self.rows[statement.entity_description["name"]] += count

    def erase_events(self, chosen: Select[int] | Iterable[int]) -> None:
        """Their time, kind and digest stay, so the chain holds. What was said about an answer goes with it."""
        for seqs in batches(self.connection.scalars(chosen).all() if isinstance(chosen, Select) else chosen):
            refs = select(_events.ref).where(_events.seq.in_(seqs), _events.kind == "answer")
            remarks = select(_events.seq).where(_events.ref.in_(refs), _events.kind.in_(_ABOUT_AN_ANSWER))
            for batch in batches([*seqs, *self.connection.scalars(remarks)]):
                self._erase(batch)

    def record(self, trail: Trail, by: Principal, **details: object) -> None:
        in_order = enumerate(sorted(self._erased))
        runs = ([seq for _, seq in run] for _, run in groupby(in_order, lambda pair: pair[1] - pair[0]))
        account = {"rows": dict(self.rows), "erased": [[run[0], run[-1]] for run in runs]}
        trail.record("purge", by, details | account, connection=self.connection)

    def _erase(self, seqs: list[int]) -> None:
        blank = update(tables.events).values(payload=None, actor=None, ref=None).returning(_events.seq)
        chosen = _events.seq.in_(seqs), _events.payload.is_not(None), _events.kind.not_in(_KEPT_KINDS)
        if erased := self.connection.scalars(blank.where(*chosen)).all():
            self._erased.update(erased)
            self.rows["events"] += len(erased)
            for table in (tables.event_passages, answers, echoed):
                self.connection.execute(delete(table).where(table.c.seq.in_(erased)))
