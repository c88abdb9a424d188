"""Strikes restricted text out of a person's own words, before they go where its rule does not reach."""

from collections.abc import Iterable
from functools import lru_cache

from sqlalchemy import func, select

from citewell.domain import Principal
from citewell.store import tables
from citewell.store.catalogue import Clause
from citewell.store.store import Store
from citewell.text.folding import fold, has_chinese, units
from citewell.text.sentences import sentence_spans

STRUCK = "[…]"
_LATEST_EVENTS = 500
_SHARED_RUN = 8
"""In Chinese characters. A word counts as two, and a figure or a code as four."""


def strike_restricted(text: str, store: Store, *, reader: Principal, also: Iterable[Clause] = ()) -> str:
    """Drops each sentence that repeats a restricted passage which this person was lately shown, or one of `also`."""
    secret = {run for clause in _restricted(store, reader, also) for run in _runs_of_passage(clause.text)}
    for span in reversed(sentence_spans(text) if secret else []):
        if not secret.isdisjoint(_runs(span.of(text))):
            text = text[: span.start] + STRUCK + text[span.end :]
    return text


def restricted_in(text: str, store: Store, *, reader: Principal, also: Iterable[Clause] = ()) -> set[int]:
    """The keys of the passages for which `strike_restricted` would strike something."""
    restricted = _restricted(store, reader, also)
    written = _runs(text) if restricted else frozenset()
    return {clause.key for clause in restricted if not written.isdisjoint(_runs_of_passage(clause.text))}


def _restricted(store: Store, reader: Principal, also: Iterable[Clause]) -> list[Clause]:
    return [clause for clause in (*_lately_shown(store, reader), *also) if clause.restricted]


def _lately_shown(store: Store, reader: Principal) -> list[Clause]:
    if not reader.roles:
        return []
    events, drawn_on = tables.events, tables.event_passages
    latest = select(events.c.seq).where(events.c.actor == reader.name).order_by(events.c.seq.desc())
    restricted = (
        select(func.distinct(drawn_on.c.passage_id))
        .join(tables.passages, tables.passages.c.id == drawn_on.c.passage_id)
        .join(tables.audiences)
        .where(drawn_on.c.seq.in_(latest.limit(_LATEST_EVENTS)), tables.audiences.c.restricted)
    )
    with store.database.read() as connection:
        keys = connection.scalars(restricted).all()
    return store.catalogue.clauses(keys, store.catalogue.snapshot().scope_of_all_editions(reader)) if keys else []


@lru_cache(1_024)
def _runs_of_passage(text: str) -> frozenset[int]:
    return _runs(text)


def _runs(text: str) -> frozenset[int]:
    """From each unit, the shortest run that is too long to be shared by chance. A long figure is one by itself."""
    found, words = set(), units(fold(text).replace(",", ""))
    for start in range(len(words)):
        weight = 0
        for end, word in enumerate(words[start : start + _SHARED_RUN], start + 1):
            weight += _weight(word)
            if weight >= _SHARED_RUN:
                found.add(hash(tuple(words[start:end])))
                break
    return frozenset(found)


def _weight(unit: str) -> int:
    digits = sum(map(str.isdigit, unit))
    return _SHARED_RUN if digits > 4 else 4 if digits else 1 if has_chinese(unit) else 2
