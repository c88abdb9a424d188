"""What has become of a passage since it was shown, as far as one reader may know."""

from datetime import UTC, date, datetime, time
from functools import lru_cache
from typing import Literal, NamedTuple

from citewell.domain import Passage, Principal
from citewell.retrieval.diff import compare
from citewell.store.catalogue import passage_key
from citewell.store.editions import Edition
from citewell.store.history import History, Kept, Revision
from citewell.store.store import Store

Standing = Literal["unchanged", "corrected", "superseded", "removed"]


class Fate(NamedTuple):
    """`now` is the wording that took its place. A new number alone is no change."""

    standing: Standing
    now: Passage | None = None


class Fates:
    """For one request: it remembers what it has worked out."""

    def __init__(self, store: Store, reader: Principal) -> None:
        self._catalogue = store.catalogue
        self._snapshot = store.catalogue.snapshot()
        self._all_editions = self._snapshot.scope_of_all_editions(reader)
        self._in_force = self._snapshot.scope(reader)
        self.history = History(store.database, self._all_editions)
        self._revisions = lru_cache(256)(self.history.revisions)
        self._changes = lru_cache(256)(self._changes_since)

    def revision(self, kept: Kept, *, at: datetime) -> Revision | None:
        """The one that was served at that moment."""
        holding = [each for each in self._revisions(kept.edition_id) if kept.key in each.places]
        return next((each for each in reversed(holding) if each.created_at <= at), None)

    def of(self, kept: Kept) -> Fate:
        if kept.live and not self._successors(kept):
            return Fate("unchanged")
        holding = [nth for nth, each in enumerate(self._revisions(kept.edition_id)) if kept.key in each.places]
        changes = self._changes(kept.source, kept.series, kept.edition_id, holding[-1]) if holding else {}
        if kept.key not in changes:
            return Fate("unchanged")
        if now := changes[kept.key]:
            return Fate("superseded" if kept.live else "corrected", now)
        return Fate("removed")

    def superseded_at(self, kept: Kept) -> datetime | None:
        """When a later edition was both stored and in force. Any later reader was reading history."""
        moments = (
            max(revisions[0].created_at, datetime.combine(later.effective or date.min, time.max, UTC))
            for later in self._successors(kept)
            if (revisions := self._revisions(later.id))
        )
        return min(moments, default=None)

    def _successors(self, kept: Kept) -> list[Edition]:
        """The editions that have ended this passage's, or none if it still stands or is yet to begin."""
        own = self._snapshot.editions.get(kept.edition_id)
        if own is None or self._in_force.admits(own.id):
            return []
        today = self._snapshot.today(own.source)
        known = (e for e in self._snapshot.series[own.source, own.series] if e.declared or self._is_visible(e))
        return [later for later in known if later.supersedes(own) and (later.effective or today) <= today]

    def _changes_since(self, source: str, series: str, edition_id: int, nth_revision: int) -> dict[int, Passage | None]:
        """For each passage of a revision that today's wording lacks, the passage that replaces it."""
        places = self._revisions(edition_id)[nth_revision].places
        old = sorted(self.history.passages(places).values(), key=lambda kept: places[kept.key])
        editions = self._snapshot.series.get((source, series), ())
        standing = [each for each in editions if self._is_visible(each) and self._in_force.admits(each.id)]
        if (own := self._snapshot.editions.get(edition_id)) and old and not self._successors(old[0]):
            standing = [own]
        new = [clause.passage() for each in standing for clause in self._catalogue.clauses_of(each, self._all_editions)]
        changes = compare([kept.passage for kept in old], new)
        return {passage_key(each.old.id): each.new for each in changes if each.old and each.kind != "renumbered"}

    def _is_visible(self, edition: Edition) -> bool:
        return not edition.audience_ids.isdisjoint(self._all_editions.audience_ids)
