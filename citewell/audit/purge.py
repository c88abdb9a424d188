"""Erases a document, a person, or whatever is older than a date."""

import json
from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime, time, timedelta
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, Row, delete, func, select, update

from citewell.agents.desk.tables import deliveries, tickets
from citewell.agents.review.tables import echoed, faq_entries
from citewell.audit.erasure import Erasure
from citewell.audit.holdings import HOLDINGS
from citewell.audit.leftovers import clear_leftovers, empty_the_log
from citewell.audit.quotations import ERASED, Quotations
from citewell.domain import Principal, Value
from citewell.errors import InvalidRequestError, NotFoundError
from citewell.knowledge_base import KnowledgeBase
from citewell.operations.backup import MOVED_FILE
from citewell.store import tables
from citewell.store.ledger import next_generation
from citewell.store.records import PURGED
from citewell.store.tokens import token_makers
from citewell.store.users import users
from citewell.store.vectors import new_epoch

_events, _documents, _editions, _passages = tables.events.c, tables.documents.c, tables.editions.c, tables.passages.c
_NAMING_KINDS = ("token", "user", "audit")


class Purged(Value):
    rows: dict[str, int] = Field(description="How many were erased or changed, by table.")
    alike: list[str] = Field([], description="Other documents that repeat half or more of the purged one.")
    old_record: Path | None = Field(None, description="The database from before a move, which still holds it all.")


def purge_document(kb: KnowledgeBase, path: str, *, by: Principal, source: str | None = None) -> Purged:
    """Every revision of the file at that path, and each event that drew on it or quotes it."""
    database = kb.store.database
    with kb.sources.turn():
        with database.read() as connection:  # The long search is done first, so that it holds up no writer.
            document = _document_at(connection, path, source)
            texts = connection.scalars(select(_passages.text).where(_are_its(document))).all()
            quotations, searched = Quotations(texts), connection.scalar(select(tables.trail_head.c.seq)) or 0
            quoting, alike = list(_events_quoting(connection, quotations, after=0)), _alike(connection, document)
        with database.write() as connection:
            erasure = Erasure(connection)
            erasure.erase_events([*quoting, *_events_quoting(connection, quotations, after=searched)])
            _erase_what_rests_on(erasure, document)
            _strike_quotations(erasure, quotations)
            _erase_text(erasure, document)
            # An index keeps deleted points on disk for a while, so every copy is made afresh.
            old_epoch = connection.scalar(select(tables.installation.c.epoch))
            next_generation(connection)
            connection.execute(update(tables.installation).values(epoch=new_epoch()))
            erasure.record(kb.store.trail, by, of="document", index=old_epoch)
    return _finished(kb, erasure, alike)


def purge_person(kb: KnowledgeBase, name: str, *, by: Principal) -> Purged:
    """What they asked, wrote and signed in with. `name` is a token's name, or a login or identity."""
    known = kb.store.users.identities(name)
    if len(known) > 1 and name not in known:
        raise InvalidRequestError(f"Several people go by '{name}'.", f"Give one of: {', '.join(known)}.")
    identity = known[0] if len(known) == 1 else name
    with kb.sources.turn(), kb.store.database.write() as connection:
        erasure, theirs = Erasure(connection), _events.actor == identity
        login = connection.scalar(select(users.c.login).where(users.c.name == identity))
        their_answers = select(_events.ref).where(theirs, _events.kind == "answer")
        erasure.change(delete(faq_entries).where(faq_entries.c.answer_id.in_(their_answers)))
        erasure.erase_events(select(_events.seq).where(theirs))
        erasure.erase_events(list(_events_naming(connection, {name, identity, login or identity})))
        for holding in HOLDINGS:
            if holding.theirs:
                erasure.change(delete(holding.table).where(holding.theirs([identity])))
            if (signature := holding.signature) is not None:
                erasure.change(update(holding.table).where(signature == identity).values({signature: ERASED}))
        _erase_notes(erasure, identity)
        _erase_account(erasure, identity)
        if not erasure.rows:
            raise NotFoundError(f"Nothing is stored of '{name}'.", "`citewell user list` shows who is known.")
        erasure.record(kb.store.trail, by, of="person")
    return _finished(kb, erasure)


def purge_older(kb: KnowledgeBase, cutoff: datetime, *, by: Principal) -> Purged:
    """Records of people, not documents. Open tickets and live tokens stay."""
    return _finished(kb, _erase_older(kb, cutoff, by))


def apply_retention(kb: KnowledgeBase) -> None:
    """A server's chore. It does not rewrite the database's files, for which requests would have to wait."""
    days = kb.settings.retention_days
    if days and _erase_older(kb, days_ago(days), Principal.operator()).rows:
        empty_the_log(kb.store.database)


def days_ago(days: int) -> datetime:
    """The start of that day in UTC, so that retention erases once a day however often it is applied."""
    return datetime.combine(datetime.now(UTC).date() - timedelta(days), time.min, UTC)


def _finished(kb: KnowledgeBase, erasure: Erasure, alike: Iterable[str] = ()) -> Purged:
    clear_leftovers(kb)
    moved = kb.settings.data / MOVED_FILE
    return Purged(rows=erasure.rows, alike=list(alike), old_record=moved if moved.exists() else None)


def _erase_older(kb: KnowledgeBase, cutoff: datetime, by: Principal) -> Erasure:
    with kb.store.database.write() as connection:
        erasure, tokens = Erasure(connection), tables.tokens.c
        erasure.erase_events(select(_events.seq).where(_events.at < cutoff, _events.payload.is_not(None)))
        for holding in HOLDINGS:
            if holding.aged:
                erasure.change(delete(holding.table).where(holding.aged(cutoff)))
        _erase_tokens(erasure, (tokens.expires_at < cutoff) | (tokens.revoked_at < cutoff))
        if erasure.rows:
            erasure.record(kb.store.trail, by, of="age", before=cutoff.isoformat())
    return erasure


def _document_at(connection: Connection, path: str, source: str | None) -> Row[Any]:
    query = select(tables.documents, tables.sources.c.name.label("source")).join(tables.sources)
    query = query.where(_documents.path == str(PurePosixPath(path)), _documents.id.in_(select(_editions.document_id)))
    found = [row for row in connection.execute(query) if source in (None, row.source)]
    if not found:
        raise NotFoundError(f"No document is stored at '{path}'.", "Give its path within the ingested folder.")
    if len(found) > 1:
        names = ", ".join(row.source for row in found)
        raise InvalidRequestError(f"Several sources hold '{path}'.", f"Choose one with --source: {names}.")
    return found[0]


def _are_its(document: Row[Any]) -> ColumnElement[bool]:
    return _passages.edition_id.in_(select(_editions.id).where(_editions.document_id == document.id))


def _alike(connection: Connection, document: Row[Any]) -> list[str]:
    its_texts = select(_passages.text).where(_are_its(document), _passages.current).distinct()
    count = connection.scalar(select(func.count()).select_from(its_texts.subquery()))
    query = (
        select(_documents.path)
        .select_from(tables.passages.join(tables.editions).join(tables.documents))
        .where(_documents.id != document.id, _passages.text.in_(its_texts.correlate(None)))
        .group_by(_documents.id)
        .having(2 * func.count(_passages.text.distinct()) >= count)
    )
    return sorted(connection.scalars(query))


def _events_quoting(connection: Connection, quotations: Quotations, *, after: int) -> Iterator[int]:
    """What an answer cites is another document's text, even where the words are the same."""
    kept = select(_events.seq, _events.payload).where(_events.seq > after, _events.payload.is_not(None))
    for seq, payload in connection.execute(kept, execution_options={"yield_per": 1_000}):
        details = json.loads(payload)["details"] | {"made_with": None}
        if answer := details.get("answer"):
            answer |= {"citations": None, "related": None, "text": None if answer["citations"] else answer["text"]}
        if quotations.stand_in(details):
            yield seq


def _erase_what_rests_on(erasure: Erasure, document: Row[Any]) -> None:
    its_keys = select(_passages.id).where(_are_its(document))
    for table in (tables.event_passages, echoed):
        erasure.erase_events(select(table.c.seq).where(table.c.passage_id.in_(its_keys)).distinct())
    keys = set(erasure.connection.scalars(its_keys))
    for entry in erasure.connection.execute(select(faq_entries.c.id, faq_entries.c.passage_ids)).all():
        if keys.intersection(entry.passage_ids):
            erasure.change(delete(faq_entries).where(faq_entries.c.id == entry.id))


def _strike_quotations(erasure: Erasure, quotations: Quotations) -> None:
    for table, written in ((holding.table, holding.written) for holding in HOLDINGS if holding.written):
        for row in erasure.connection.execute(select(table)).mappings().all():
            struck = {name: quotations.struck_from(row[name]) for name in written}
            if any(struck[name] != row[name] for name in written):
                erasure.change(update(table).where(*(key == row[key.name] for key in table.primary_key)).values(struck))


def _erase_text(erasure: Erasure, document: Row[Any]) -> None:
    """The path and the file's digest stay, so that no sync reads it in again."""
    connection, revisions = erasure.connection, tables.revisions.c
    its_editions = select(_editions.id).where(_editions.document_id == document.id)
    read_from = select(revisions.digest).where(revisions.edition_id.in_(its_editions)).order_by(revisions.id.desc())
    digest = connection.scalar(read_from.limit(1)) or document.digest.removeprefix(PURGED)
    ours, others = (select(_passages.content_id).where(side) for side in (_are_its(document), ~_are_its(document)))
    erasure.change(delete(tables.vectors).where(tables.vectors.c.content_id.in_(ours.except_(others))))
    erasure.change(delete(tables.passages).where(_are_its(document)))
    erasure.change(delete(tables.revisions).where(revisions.edition_id.in_(its_editions)))
    # A declared edition goes on ending the one before it, as a hidden one does.
    stands_in = _editions.declared & (_editions.id == max(connection.scalars(its_editions)))
    blank = {"title": "", "owner": None, "audience_ids": [], "retired": _editions.retired | ~stands_in}
    connection.execute(update(tables.editions).where(_editions.document_id == document.id).values(blank))
    gone = {"digest": PURGED + digest, "removed": True, "hold": None}
    connection.execute(update(tables.documents).where(_documents.id == document.id).values(gone))
    # A sync that another machine began earlier would write the text back. This makes it stop.
    source = tables.sources.c
    its_source = (source.id == document.source_id) & source.synced_at.is_not(None)
    connection.execute(update(tables.sources).where(its_source).values(synced_at=datetime.now(UTC)))


def _events_naming(connection: Connection, names: Collection[str]) -> Iterator[int]:
    """Other people's events about this person: a token made or revoked, an account disabled, an auditor's filter."""
    kept = select(_events.seq, _events.payload).where(_events.kind.in_(_NAMING_KINDS), _events.payload.is_not(None))
    folded = {name.casefold() for name in names}
    for seq, payload in connection.execute(kept):
        details = json.loads(payload)["details"]
        named = [details.get("created", {}).get("name"), details.get("revoked"), details.get("person")]
        named += [*details.get("disabled", ()), *details.get("enabled", ())]
        if any(each.casefold() in folded for each in named if each):
            yield seq


def _erase_notes(erasure: Erasure, name: str) -> None:
    """Those on other people's tickets, and the posts that would have told of them."""
    for number, notes in erasure.connection.execute(select(tickets.c.number, tickets.c.notes)).all():
        if any(note["author"] == name for note in notes):
            kept = [_anonymous(note) if note["author"] == name else note for note in notes]
            erasure.change(update(tickets).where(tickets.c.number == number).values(notes=kept))
            erasure.change(delete(deliveries).where(deliveries.c.ticket_number == number))


def _anonymous(note: dict[str, Any]) -> dict[str, Any]:
    return note | {"author": ERASED, "text": note["text"] if note["kind"] == "status" else ERASED}


def _erase_account(erasure: Erasure, name: str) -> None:
    """A purge lets nobody in: the tokens that they made end, and a disabled company account keeps its bare id."""
    tokens, made = tables.tokens.c, token_makers.c.maker == name
    theirs_to_see = tokens.digest.in_(select(token_makers.c.digest).where(made)) & tokens.revoked_at.is_(None)
    erasure.change(update(tables.tokens).where(theirs_to_see).values(revoked_at=datetime.now(UTC)))
    erasure.change(delete(token_makers).where(made))
    _erase_tokens(erasure, tokens.name == name)
    stays_shut_out = users.c.disabled_at.is_not(None) & users.c.name.contains("://")
    erasure.change(delete(users).where(users.c.name == name, ~stays_shut_out))
    erasure.change(update(users).where(users.c.name == name).values(login=None, display_name=None, roles=[]))


def _erase_tokens(erasure: Erasure, which: ColumnElement[bool]) -> None:
    erasure.change(delete(token_makers).where(token_makers.c.digest.in_(select(tables.tokens.c.digest).where(which))))
    erasure.change(delete(tables.tokens).where(which))
