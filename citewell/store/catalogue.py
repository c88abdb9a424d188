"""The one door to documents' text: each read takes a scope, which only a `Principal` can open."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from threading import Lock

from sqlalchemy import Executable, and_, bindparam, select, union_all

from citewell.domain import Passage, Principal
from citewell.errors import NotFoundError
from citewell.store import tables
from citewell.store.database import Database, batches
from citewell.store.editions import Edition
from citewell.store.snapshot import Scope, Snapshot

_PUBLIC_ID = re.compile(r"[0-7][0-9a-f]{15}")
# Building a statement takes longer than running it, so those that every search needs are built once.
_READ = select(
    *tables.passages.c["id", "edition_id", "audience_id", "position", "section", "headings", "page", "text"]
).where(tables.passages.c.live)
_HAS_KEY = tables.passages.c.id.in_(bindparam("keys", expanding=True))
_BY_KEY = _READ.where(_HAS_KEY)
_VECTORS = (
    select(*tables.passages.c["id", "edition_id", "audience_id"], tables.vectors.c.vector)
    .join(tables.vectors, tables.vectors.c.content_id == tables.passages.c.content_id)
    .where(tables.passages.c.live, _HAS_KEY, tables.vectors.c.embedder == bindparam("embedder"))
    .order_by(tables.passages.c.id)
)
_STATE = select(*tables.installation.c["epoch", "generation"])
_SEEN_IN_EDITION = and_(
    tables.passages.c.live,
    tables.passages.c.edition_id == bindparam("edition"),
    tables.passages.c.audience_id.in_(bindparam("audiences", expanding=True)),
)
_POSITION = tables.passages.c.position
_AROUND = union_all(
    *(
        _READ.where(_SEEN_IN_EDITION, side).order_by(nearest_first).limit(bindparam(count)).subquery().select()
        for side, nearest_first, count in (
            (bindparam("position") > _POSITION, _POSITION.desc(), "before"),
            (bindparam("position") < _POSITION, _POSITION.asc(), "after"),
        )
    )
)


def public_id(key: int) -> str:
    return f"{key:016x}"


def passage_key(passage_id: str) -> int:
    """An id that is not of our making gives a key that no passage has."""
    return int(passage_id, 16) if _PUBLIC_ID.fullmatch(passage_id) else -1


@dataclass(frozen=True, slots=True)
class Clause:
    """A passage that a reader may see, with what the layers above need to know about where it stands."""

    key: int
    edition: Edition
    position: int
    restricted: bool
    section: str | None
    headings: tuple[str, ...]
    page: int | None
    text: str

    def passage(self, score: float | None = None, explanation: dict[str, float] | None = None) -> Passage:
        return Passage(
            id=public_id(self.key),
            document=self.edition.document,
            title=self.edition.title,
            section=self.section,
            headings=self.headings,
            page=self.page,
            text=self.text,
            score=score,
            effective=self.edition.effective,
            updated=self.edition.updated,
            explanation=explanation,
        )


class Catalogue:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._snapshot: Snapshot | None = None
        self._loading = Lock()

    def snapshot(self) -> Snapshot:
        """The database is asked each time whether anything changed, so another process's sync counts at once."""
        with self._loading, self._database.read() as connection:
            state = connection.execute(_STATE).one()
            if self._snapshot is None or (self._snapshot.epoch, self._snapshot.generation) != tuple(state):
                self._snapshot = Snapshot(connection)
            return self._snapshot

    def clause(self, passage_id: str, *, reader: Principal) -> Clause:
        """Hidden and absent passages raise the same error."""
        scope = self.snapshot().scope_of_all_editions(reader)
        for clause in self.clauses([passage_key(passage_id)], scope):
            return clause
        raise NotFoundError("There is no such passage.", "Search again; the document may have changed.")

    def clauses(self, keys: Iterable[int], scope: Scope) -> list[Clause]:
        return [clause for batch in batches(keys) for clause in self._read(_BY_KEY, {"keys": batch}, scope)]

    def vectors(self, keys: Iterable[int], scope: Scope) -> dict[int, bytes]:
        """Still packed, so that commands which only open the store need not import NumPy."""
        with self._database.read() as connection:
            rows = connection.execute(_VECTORS, {"keys": list(keys), "embedder": scope.snapshot.embedder}).all()
        return {row.id: row.vector for row in rows if _is_seen(row.audience_id, row.edition_id, scope)}

    def clauses_of(self, edition: Edition, scope: Scope, *, sections: Iterable[str] | None = None) -> list[Clause]:
        """In reading order."""
        condition = tables.passages.c.edition_id == edition.id
        if sections is not None:
            condition &= tables.passages.c.section.in_(list(sections))
        return sorted(self._read(_READ.where(condition), {}, scope), key=lambda clause: clause.position)

    def sections_of(self, edition: Edition, scope: Scope) -> list[str]:
        query = select(tables.passages.c.section).distinct().where(_SEEN_IN_EDITION)
        with self._database.read() as connection:
            return list(filter(None, connection.scalars(query, _seen_in(edition, scope))))

    def around(self, clause: Clause, scope: Scope, *, before: int, after: int) -> list[Clause]:
        """The clause amid its neighbours, in reading order. Hidden passages are not counted, so they leave no gap."""
        values = {**_seen_in(clause.edition, scope), "position": clause.position, "before": before, "after": after}
        others = self._read(_AROUND, values, scope)
        return sorted([clause, *others], key=lambda neighbour: neighbour.position)

    def readable(self, keys: Iterable[int], *, reader: Principal) -> set[int]:
        """Which of these passages, served or not, the reader may see today. For records of what was once shown."""
        audience_ids = self.snapshot().audience_ids(reader.roles)
        found: set[int] = set()
        with self._database.read() as connection:
            for batch in batches(keys):
                query = select(*tables.passages.c["id", "audience_id"]).where(tables.passages.c.id.in_(batch))
                found.update(row.id for row in connection.execute(query) if row.audience_id in audience_ids)
        return found

    def _read(self, query: Executable, values: Mapping[str, object], scope: Scope) -> list[Clause]:
        with self._database.read() as connection:
            rows = connection.execute(query, values).all()
        editions, audiences = scope.snapshot.editions, scope.snapshot.audiences
        return [
            Clause(
                key, editions[edition], position, audiences[audience].restricted, section, tuple(headings), page, text
            )
            for key, edition, audience, position, section, headings, page, text in rows
            if _is_seen(audience, edition, scope)
        ]


def _is_seen(audience_id: int, edition_id: int, scope: Scope) -> bool:
    return audience_id in scope.audience_ids and scope.admits(edition_id)


def _seen_in(edition: Edition, scope: Scope) -> dict[str, object]:
    audience_ids = edition.audience_ids & scope.audience_ids if scope.admits(edition.id) else ()
    return {"edition": edition.id, "audiences": list(audience_ids)}
