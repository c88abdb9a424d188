"""All of the catalogue but its text, as of one generation, and the part of it that a reader may search."""

from dataclasses import dataclass, field, fields, replace
from datetime import date, datetime
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, select

from citewell.domain import Principal
from citewell.store import tables
from citewell.store.audience import load_audiences
from citewell.store.editions import Edition, in_force, named_by_question


@dataclass(frozen=True)
class Scope:
    """What one reader may search on one day: passages of these audiences, in any edition but the excluded ones."""

    audience_ids: frozenset[int]
    excluded_editions: frozenset[int]
    only_editions: frozenset[int] | None
    snapshot: "Snapshot" = field(repr=False)

    def admits(self, edition_id: int) -> bool:
        narrowed_out = self.only_editions is not None and edition_id not in self.only_editions
        return edition_id in self.snapshot.editions and edition_id not in self.excluded_editions and not narrowed_out

    def editions(self) -> list[Edition]:
        admitted = (edition for edition in self.snapshot.editions.values() if self.admits(edition.id))
        return [edition for edition in admitted if not edition.audience_ids.isdisjoint(self.audience_ids)]


class Snapshot:
    def __init__(self, connection: Connection) -> None:
        state = connection.execute(select(tables.installation)).one()
        self.generation: int = state.generation
        self.epoch: str = state.epoch
        self.embedder: str | None = state.embedder
        self.audiences = load_audiences(connection)
        self.editions = {edition.id: edition for edition in _load_editions(connection)}
        sources = connection.execute(
            select(tables.sources.c.name, tables.sources.c.rules).order_by(tables.sources.c.id)
        )
        rules: dict[str, dict[str, Any]] = {name: stored or {} for name, stored in sources}
        self.contact = "; ".join(dict.fromkeys(filter(None, (each.get("contact") for each in rules.values())))) or None
        self.glossary = tuple(
            (term, *others) for each in rules.values() for term, others in each.get("glossary", {}).items()
        )
        # Each set of roles of which some text needs one. A rule counts even if its files could not be read.
        self.requirements = {roles for audience in self.audiences.values() for roles in audience.requires}
        self.requirements |= {frozenset(rule["roles"]) for each in rules.values() for rule in each.get("access", ())}
        self._zones = {name: each.get("time_zone") for name, each in rules.items()}
        self.series: dict[tuple[str, str], list[Edition]] = {}
        for edition in self.editions.values():
            self.series.setdefault((edition.source, edition.series), []).append(edition)
        self.audience_ids = lru_cache(1_024)(self._audience_ids)
        self._excluded = lru_cache(256)(self._out_of_force)

    def today(self, source: str | None = None) -> date:
        """In the source's time zone; without a source, in the first that any source names."""
        zone = self._zones.get(source) if source else next(filter(None, self._zones.values()), None)
        return datetime.now(ZoneInfo(zone) if zone else None).date()

    def scope(self, reader: Principal, *, as_of: date | None = None, named_day: date | None = None) -> Scope:
        """`named_day` comes from the question. It only chooses among editions, so it never hides a lone one."""
        audience_ids = self.audience_ids(reader.roles)
        todays = tuple((source, self.today(source)) for source in self._zones)
        return Scope(audience_ids, self._excluded(audience_ids, as_of, named_day, todays), None, self)

    def scope_of_all_editions(self, reader: Principal) -> Scope:
        """For comparisons and for following a citation, which may read what is no longer or not yet in force."""
        return Scope(self.audience_ids(reader.roles), frozenset(), None, self)

    def _audience_ids(self, roles: frozenset[str]) -> frozenset[int]:
        return frozenset(key for key, audience in self.audiences.items() if audience.admits(roles))

    def _out_of_force(
        self,
        audience_ids: frozenset[int],
        as_of: date | None,
        named_day: date | None,
        todays: tuple[tuple[str, date], ...],
    ) -> frozenset[int]:
        today_in = dict(todays)
        excluded: set[int] = set()
        for (source, _), series in self.series.items():
            visible = {edition.id for edition in series if not edition.audience_ids.isdisjoint(audience_ids)}
            chosen = named_by_question(series, audience_ids, named_day) if named_day and not as_of else None
            if chosen is None:
                chosen = in_force(series, audience_ids, as_of or today_in[source])
            excluded |= visible - {edition.id for edition in chosen}
        return frozenset(excluded)


def _load_editions(connection: Connection) -> list[Edition]:
    editions, documents = tables.editions, tables.documents
    own = [editions.c[column.name] for column in fields(Edition) if column.name in editions.c]
    joined = (
        tables.sources.c.name.label("source"),
        documents.c.path.label("document"),
        documents.c.uploaded_by.is_not(None).label("uploaded"),
    )
    query = select(*own, *joined).select_from(editions.join(documents).join(tables.sources)).where(~editions.c.retired)
    stored = (Edition(**row._asdict()) for row in connection.execute(query.order_by(editions.c.id)))
    return [replace(edition, audience_ids=frozenset(edition.audience_ids)) for edition in stored]
