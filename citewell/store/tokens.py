"""Bearer tokens. Only their digests are stored."""

import secrets
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from sqlalchemy import insert, select, update

from citewell.domain import Principal
from citewell.errors import InvalidRequestError, NotFoundError, UnauthenticatedError
from citewell.store import tables
from citewell.store.database import Database
from citewell.store.trail import Trail, digest_of

PREFIX = "cw_"
LONGEST_LIFE = 3_650


class Tokens:
    def __init__(self, database: Database, trail: Trail, *, default_days: int) -> None:
        self._database = database
        self._trail = trail
        self._default_days = default_days

    def create(self, name: str, roles: Iterable[str] = (), *, by: Principal, days: int | None = None) -> str:
        """Tokens of one name are one person: they share answers and conversations."""
        holder = Principal(name=name.strip(), roles=frozenset(roles))
        days = self._default_days if days is None else days
        if not holder.name or "" in holder.roles or not 0 < days <= LONGEST_LIFE:
            raise InvalidRequestError(
                f"A token needs a name, roles that are not empty, and a life of 1 to {LONGEST_LIFE} days.",
                "For example: citewell token create alice --role hr",
            )
        token, now = PREFIX + secrets.token_urlsafe(32), datetime.now(UTC)
        grant = {"name": holder.name, "roles": sorted(holder.roles)}
        life = {"created_at": now, "expires_at": now + timedelta(days=days)}
        with self._database.write() as connection:
            connection.execute(insert(tables.tokens), {"digest": digest_of(token), **grant, **life})
            self._trail.record("token", by, {"created": grant, "days": days}, connection=connection)
        return token

    def revoke(self, name: str, *, by: Principal) -> int:
        tokens = tables.tokens
        revoking = update(tokens).where(tokens.c.name == name, tokens.c.revoked_at.is_(None))
        with self._database.write() as connection:
            count = connection.execute(revoking.values(revoked_at=datetime.now(UTC))).rowcount
            if not count:
                raise NotFoundError(f"No token is named '{name}'.", "Check the name.")
            self._trail.record("token", by, {"revoked": name}, connection=connection)
        return count

    def holder(self, token: str) -> Principal:
        tokens = tables.tokens
        valid = (
            tokens.c.digest == digest_of(token),
            tokens.c.revoked_at.is_(None),
            tokens.c.expires_at > datetime.now(UTC),
        )
        with self._database.read() as connection:
            row = connection.execute(select(tokens.c.name, tokens.c.roles).where(*valid)).first()
        if row is None:
            raise UnauthenticatedError(
                "The token is unknown, expired or revoked.", "Ask an administrator for a new one."
            )
        return Principal(name=row.name, roles=row.roles)
