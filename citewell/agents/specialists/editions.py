"""The editions of a document that a reader may see, and what changed between two of them."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from citewell.agents.cache import Cache
from citewell.domain import Passage
from citewell.retrieval.diff import Figure, compare
from citewell.store.catalogue import Catalogue, Clause, passage_key
from citewell.store.editions import Edition
from citewell.store.snapshot import Scope

_COMPARISONS_KEPT = 16


class Revision(NamedTuple):
    """A clause whose wording changed, or that only one side has. Renumbering is no revision."""

    old: Clause | None
    new: Clause | None
    figures: tuple[Figure, ...]

    @property
    def clauses(self) -> list[Clause]:
        return [clause for clause in (self.old, self.new) if clause]


class Editions:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._series: Cache[dict[int, list[Edition]]] = Cache(_COMPARISONS_KEPT)
        self._revisions: Cache[list[Revision]] = Cache(_COMPARISONS_KEPT)

    def series(self, scope: Scope) -> dict[int, list[Edition]]:
        """By an edition's id, all of its series, oldest first. A document with one visible edition is left out."""
        scope = of_all_days(scope)
        if (series := self._series.get(scope, "")) is None:
            grouped: defaultdict[tuple[str, str], list[Edition]] = defaultdict(list)
            for edition in sorted(scope.editions(), key=lambda each: (each.effective or date.min, each.id)):
                grouped[edition.source, edition.series].append(edition)
            series = {edition.id: group for group in grouped.values() if len(group) > 1 for edition in group}
            self._series.put(scope, "", series)
        return series

    def clauses(self, edition: Edition, scope: Scope) -> list[Clause]:
        return self._catalogue.clauses_of(edition, of_all_days(scope))

    def revisions(self, old: Edition, new: Edition, scope: Scope) -> list[Revision]:
        scope = of_all_days(scope)
        if (revisions := self._revisions.get(scope, (old.id, new.id))) is None:
            revisions = _revisions(self.clauses(old, scope), self.clauses(new, scope))
            self._revisions.put(scope, (old.id, new.id), revisions)
        return revisions


def of_all_days(scope: Scope, only: list[Edition] | None = None) -> Scope:
    """The same reader's scope without regard to what is in force, narrowed to `only` if that is given."""
    ids = None if only is None else frozenset(edition.id for edition in only)
    return replace(scope, excluded_editions=frozenset(), only_editions=ids)


def is_adopted(edition: Edition) -> bool:
    return edition.declared or not (edition.draft or edition.uploaded)


def _revisions(old: list[Clause], new: list[Clause]) -> list[Revision]:
    by_key = {clause.key: clause for clause in (*old, *new)}

    def clause(passage: Passage | None) -> Clause | None:
        return by_key[passage_key(passage.id)] if passage else None

    changes = compare([each.passage() for each in old], [each.passage() for each in new])
    return [Revision(clause(c.old), clause(c.new), c.figures) for c in changes if c.kind != "renumbered"]
