"""The audit trail: events in a hash chain, so that none can be altered, dropped or reordered unseen."""

import hashlib
import json
import secrets
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from datetime import UTC, datetime

from sqlalchemy import Connection, insert, update

from citewell.domain import Principal
from citewell.store import tables
from citewell.store.database import Database

FIRST_HASH = ""


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def link(previous_hash: str, seq: int, at: datetime, kind: str, digest: str) -> str:
    return digest_of(f"{previous_hash}\n{seq}\n{at.isoformat(timespec='microseconds')}\n{kind}\n{digest}")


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
        digest, head = digest_of(payload), tables.trail_head
        with nullcontext(connection) if connection else self._database.write() as writer:
            seq, previous_hash = writer.execute(update(head).values(seq=head.c.seq + 1).returning(*head.c)).one()
            at = datetime.now(UTC)
            event = {"seq": seq, "at": at, "kind": kind, "ref": ref, "actor": actor.name, "payload": payload}
            new_hash = link(previous_hash, seq, at, kind, digest)
            writer.execute(insert(tables.events), event | {"digest": digest, "hash": new_hash})
            writer.execute(update(head), {"hash": new_hash})
            if keys:
                writer.execute(insert(tables.event_passages), [{"seq": seq, "passage_id": key} for key in keys])
        return int(seq)
