"""The audit trail: events in a hash chain, so that none can be altered, dropped or reordered unseen."""

import hashlib
import json
import secrets
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import BigInteger, Connection, Row, bindparam, insert, select, update

from citewell.domain import Principal
from citewell.errors import UnavailableError
from citewell.settings import Settings
from citewell.settings.retrieval import RetrievalSettings
from citewell.store import tables
from citewell.store.database import Database, batches

FIRST_HASH = ""

_SEARCH_SETTINGS = set(RetrievalSettings.model_fields) - {"model_cache", "threads"}
_APPEND, _MOVE_HEAD = insert(tables.events), update(tables.trail_head)
_TAKE_NEXT_PLACE = _MOVE_HEAD.values(seq=tables.trail_head.c.seq + 1).returning(*tables.trail_head.c)
_STILL_STORED = select(bindparam("event", type_=BigInteger), tables.passages.c.id).where(
    tables.passages.c.id.in_(bindparam("keys", expanding=True))
)
_NOTE_PASSAGES = (
    insert(tables.event_passages)
    .from_select(["seq", "passage_id"], _STILL_STORED)
    .returning(tables.event_passages.c.passage_id)
)


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def link(previous_hash: str, seq: int, at: datetime, kind: str, digest: str) -> str:
    return digest_of(f"{previous_hash}\n{seq}\n{at.isoformat(timespec='microseconds')}\n{kind}\n{digest}")


def vouched_payload(row: Row[Any]) -> dict[str, Any] | None:
    """None unless the payload is the one that the chain vouches for."""
    if not isinstance(row.payload, str) or digest_of(row.payload) != row.digest:
        return None
    try:
        payload = json.loads(row.payload)
    except ValueError:
        return None
    is_ours = isinstance(payload, dict) and payload.keys() >= {"actor", "ref", "passages", "details"}
    return payload if is_ours and (row.kind != "answer" or "answer" in payload["details"]) else None


class Trail:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(
        self,
        kind: str,
        actor: Principal,
        details: Mapping[str, object],
        *,
        ref: str | None = None,
        passage_keys: Iterable[int] = (),
        connection: Connection | None = None,
    ) -> int:
        """Returns the event's `seq`. `passage_keys` are what it drew on. Pass `connection` to commit with a change."""
        keys = sorted(set(passage_keys))
        # The salt keeps an erased payload from being guessed back from its digest.
        who = {"actor": actor.name, "roles": sorted(actor.roles), "salt": secrets.token_hex(16)}
        payload = json.dumps({**who, "ref": ref, "passages": keys, "details": details}, ensure_ascii=False)
        digest = digest_of(payload)
        with nullcontext(connection) if connection else self._database.write() as writer:
            seq, previous_hash = writer.execute(_TAKE_NEXT_PLACE).one()
            at = datetime.now(UTC)
            event = {"seq": seq, "at": at, "kind": kind, "ref": ref, "actor": actor.name, "payload": payload}
            new_hash = link(previous_hash, seq, at, kind, digest)
            writer.execute(_APPEND, event | {"digest": digest, "hash": new_hash})
            writer.execute(_MOVE_HEAD, {"hash": new_hash})
            _note_passages(writer, seq, keys)
        return int(seq)


def search_settings(settings: Settings, embedder: str | None) -> dict[str, object]:
    """What decides which passages are found. `embedder` is the one that built the index."""
    return settings.model_dump(mode="json", include=_SEARCH_SETTINGS) | {"embedder": embedder or settings.embedder}


def _note_passages(writer: Connection, seq: int, keys: list[int]) -> None:
    """Refuses a request that a purge has overtaken, which would put the erased text back."""
    for batch in batches(keys):
        if len(writer.execute(_NOTE_PASSAGES, {"event": seq, "keys": batch}).all()) < len(batch):
            raise UnavailableError("The documents changed during this request.", "Try again.")
