"""One answer's citations rechecked, and everyone who was shown a clause that has since changed."""

from datetime import datetime

from pydantic import Field
from sqlalchemy import select

from citewell.audit.events import Event, Events, Filters
from citewell.audit.fates import Standing
from citewell.domain import Citation, Passage, Principal, Value
from citewell.errors import NotFoundError
from citewell.store import tables
from citewell.store.catalogue import passage_key
from citewell.store.database import batches
from citewell.store.history import altered_passages
from citewell.store.store import Store

_TELLING = ("answer", "search", "fetch", "download")


class RecheckedCitation(Value):
    citation: Citation
    sound: bool = Field(description="The quote stands at its offset, in a passage that is as it was stored.")
    revision: str | None = Field(description="The SHA-256 of the file from which it was served.")
    standing: Standing
    then: Passage
    now: Passage | None = Field(description="The wording that took its place.")


class Recheck(Value):
    id: str
    event: int
    withheld: bool = Field(description="Citations that the caller may not read today are left out.")
    citations: list[RecheckedCitation]


class RecheckedEvent(Event):
    recheck: Recheck | None


class Telling(Value):
    person: str
    at: datetime
    kind: str
    event: int
    answer_id: str | None
    question: str | None


class OldWording(Value):
    standing: Standing
    then: Passage
    now: Passage | None
    told: list[Telling]


class Told(Value):
    people: list[str]
    wordings: list[OldWording]


def recheck(store: Store, answer_id: str, *, reader: Principal) -> Recheck:
    if rechecked := rechecked_event(store, answer_id, reader=reader).recheck:
        return rechecked
    raise NotFoundError("There is no such answer.", "Check its id.")


def rechecked_event(store: Store, event_id: str, *, reader: Principal) -> RecheckedEvent:
    """By its number, or an answer by its id. Only an answer has a `recheck`."""
    events = Events(store, reader)
    event, fates = events.get(event_id), events.fates
    if event.answer is None:
        return RecheckedEvent(**dict(event), recheck=None)
    stored = fates.history.passages(passage_key(citation.passage_id) for citation in event.answer.citations)
    with store.database.read() as connection:
        altered = set(altered_passages(connection, of_editions={kept.edition_id for kept in stored.values()}))
    revisions = {place.passage_id: place.revision for place in event.passages}
    citations = [
        RecheckedCitation(
            citation=citation,
            sound=kept.key not in altered and kept.passage.text.startswith(citation.quote, citation.start),
            revision=revisions.get(citation.passage_id),
            then=kept.passage,
            **fates.of(kept)._asdict(),
        )
        for citation in event.answer.citations
        if (kept := stored.get(passage_key(citation.passage_id)))
    ]
    rechecked = Recheck(id=event.answer.id, event=event.id, withheld=event.withheld, citations=citations)
    return RecheckedEvent(**dict(event), recheck=rechecked)


def who_was_told(store: Store, document: str, clause: str | None = None, *, reader: Principal) -> Told:
    """The clause may be named as it was or as it is now. Without one, every changed clause of the document."""
    events = Events(store, reader)
    fates = events.fates

    def is_meant(passage: Passage | None) -> bool:
        return bool(passage and passage.document == document and clause in (None, passage.section, passage.id))

    named = {(kept.source, kept.series) for kept in fates.history.of_document(document) if is_meant(kept.passage)}
    if not named:
        raise NotFoundError(
            "There is no such clause." if clause else "There is no such document.",
            "Name them as a citation does. Restricted text needs its role.",
        )
    judged = ((kept, fates.of(kept)) for series in sorted(named) for kept in fates.history.of_series(*series))
    changed = {
        kept.key: (OldWording(then=kept.passage, told=[], **fate._asdict()), fates.superseded_at(kept))
        for kept, fate in judged
        if fate.standing != "unchanged" and (is_meant(kept.passage) or is_meant(fate.now))
    }
    for keys in batches(changed):
        drew_on = select(tables.event_passages.c.seq).where(tables.event_passages.c.passage_id.in_(keys))
        for event in events.matching(tables.events.c.seq.in_(drew_on), tables.events.c.kind.in_(_TELLING)):
            telling = Telling(**dict(event), event=event.id, answer_id=event.ref)
            for wording, ended in map(changed.__getitem__, _keys_shown(event).intersection(keys)):
                if ended is None or event.at <= ended:
                    wording.told.append(telling)
    events.note("told", Filters(document=document, clause=clause))
    wordings = [wording for wording, _ in changed.values() if wording.told]
    return Told(people=sorted({each.person for wording in wordings for each in wording.told}), wordings=wordings)


def _keys_shown(event: Event) -> set[int]:
    """Of an answer, what it cited or offered; not what only a language model saw."""
    if event.answer:
        ids = [citation.passage_id for citation in event.answer.citations] + [each.id for each in event.answer.related]
        return set(map(passage_key, ids))
    return {passage_key(place.passage_id) for place in event.passages}
