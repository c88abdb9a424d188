"""Bearer tokens. Only their digests are stored."""

import secrets
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Table,
    Text,
    bindparam,
    exists,
    insert,
    select,
    update,
)

from citewell.domain import Principal, Value
from citewell.errors import ConflictError, ForbiddenError, InvalidRequestError, NotFoundError, UnauthenticatedError
from citewell.store import tables
from citewell.store.database import Database
from citewell.store.tables import tokens
from citewell.store.trail import Trail, digest_of
from citewell.store.users import users

PREFIX = "cw_"
LONGEST_LIFE = 3_650
LONGEST_NAME = 200

_OPERATOR = Principal.operator().name
_SHOWN_DIGITS = 12

# The admin who made a token, and whoever made theirs. Each has seen, or could have had, its secret.
token_makers = Table(
    "token_makers",
    tables.metadata,
    Column("digest", ForeignKey("tokens.digest"), primary_key=True),
    Column("maker", Text, primary_key=True),
)

_DISABLED = select(users.c.name).where(users.c.disabled_at.is_not(None))
_IS_SHUT_OUT = tokens.c.name.in_(_DISABLED) | exists().where(
    token_makers.c.digest == tokens.c.digest, token_makers.c.maker.in_(_DISABLED)
)
_NOW = bindparam("now", callable_=lambda: datetime.now(UTC), type_=tables.Moment)
_HAS_NOT_ENDED = tokens.c.revoked_at.is_(None) & (tokens.c.expires_at > _NOW)
_HOLDER = select(*tokens.c["name", "roles"]).where(
    tokens.c.digest == bindparam("digest"), _HAS_NOT_ENDED, ~_IS_SHUT_OUT
)


class Token(Value):
    """`id` tells the tokens of one name apart; it opens nothing."""

    id: str
    name: str
    roles: tuple[str, ...]
    created_at: datetime
    expires_at: datetime
    disabled: bool


class Tokens:
    def __init__(self, database: Database, trail: Trail, *, default_days: int) -> None:
        self._database = database
        self._trail = trail
        self._default_days = default_days

    def create(self, name: str, roles: Iterable[str] = (), *, by: Principal, days: int | None = None) -> str:
        """Tokens of one name are one person: they share answers and conversations."""
        holder = Principal(name=name.strip(), roles=frozenset(roles))
        days = self._default_days if days is None else days
        _check_form(holder, days)
        token, now = PREFIX + secrets.token_urlsafe(32), datetime.now(UTC)
        grant = {"name": holder.name, "roles": sorted(holder.roles)}
        life = {"created_at": now, "expires_at": now + timedelta(days=days)}
        with self._database.write() as connection:
            if by.name == _OPERATOR:
                _check_no_admin_took(connection, holder.name)
            else:
                _check_admin_may_grant(connection, holder, by)
            makers = set() if by.name == _OPERATOR else {by.name, *_makers_of(connection, tokens.c.name == by.name)}
            connection.execute(insert(tokens), {"digest": digest_of(token), **grant, **life})
            for maker in makers:
                connection.execute(insert(token_makers), {"digest": digest_of(token), "maker": maker})
            self._trail.record("token", by, {"created": grant, "days": days}, connection=connection)
        return token

    def all(self) -> list[Token]:
        """Those that have not expired or been revoked."""
        listing = select(tokens, _IS_SHUT_OUT.label("disabled")).where(_HAS_NOT_ENDED)
        with self._database.read() as connection:
            rows = connection.execute(listing.order_by(tokens.c.name, tokens.c.created_at))
            return [Token(id=row.digest[:_SHOWN_DIGITS], **row._mapping) for row in rows]

    def revoke(self, name: str, *, by: Principal) -> int:
        """Ends every token of this name, or the one token of this id."""
        chosen = tokens.c.name == name
        if len(name) == _SHOWN_DIGITS:
            chosen |= tokens.c.digest.startswith(name, autoescape=True)
        revoking = update(tokens).where(chosen, tokens.c.revoked_at.is_(None))
        with self._database.write() as connection:
            count = connection.execute(revoking.values(revoked_at=datetime.now(UTC))).rowcount
            if not count:
                raise NotFoundError(f"No token has the name or id '{name}'.", "Look it up in the list of tokens.")
            self._trail.record("token", by, {"revoked": name}, connection=connection)
        return count

    def holder(self, token: str) -> Principal:
        return self.holder_by_digest(digest_of(token))

    def holder_by_digest(self, digest: str) -> Principal:
        with self._database.read() as connection:
            row = connection.execute(_HOLDER, {"digest": digest}).first()
        if row is None:
            raise UnauthenticatedError(
                "The token is unknown, expired, revoked or disabled.", "Ask an administrator for a new one."
            )
        return Principal(name=row.name, roles=row.roles)


def _makers_of(connection: Connection, which_tokens: ColumnElement[bool]) -> set[str]:
    return set(connection.scalars(select(token_makers.c.maker).join(tokens).where(which_tokens)))


def _check_form(holder: Principal, days: int) -> None:
    names = (holder.name, *holder.roles)
    if not all(0 < len(name) <= LONGEST_NAME and name.isprintable() for name in names) or not 0 < days <= LONGEST_LIFE:
        raise InvalidRequestError(
            f"A token's name and roles need 1 to {LONGEST_NAME} visible characters each, "
            f"and its life is 1 to {LONGEST_LIFE} days.",
            "For example: citewell token create alice --role hr",
        )
    # A company sign-in is named by its issuer's URL.
    if holder.name.casefold() == _OPERATOR or "://" in holder.name:
        raise InvalidRequestError(
            f"'{_OPERATOR}' and names that hold '://' are kept for the command line and company sign-ins.",
            "Choose another name.",
        )


def _check_admin_may_grant(connection: Connection, holder: Principal, admin: Principal) -> None:
    admin.require("admin")
    if lacking := sorted(holder.roles - admin.roles):
        raise ForbiddenError(
            f"You can grant only roles that you hold, and not {', '.join(lacking)}.",
            "Ask the operator to run `citewell token create`.",
        )
    was_used = exists().where(tokens.c.name == holder.name) | exists().where(tables.events.c.actor == holder.name)
    if holder.name != admin.name and connection.scalar(select(was_used)):
        raise ConflictError(
            f"The name '{holder.name}' is someone else's, and its token would open their answers.",
            "Choose a new name, or ask the operator to run `citewell token create`.",
        )


def _check_no_admin_took(connection: Connection, name: str) -> None:
    """Or an admin could take a newcomer's name beforehand, and read what they go on to ask."""
    theirs = (tokens.c.name == name) & _HAS_NOT_ENDED
    own = select(token_makers.c.digest).where(token_makers.c.maker == name)
    if makers := _makers_of(connection, theirs & tokens.c.digest.not_in(own)):
        raise ConflictError(
            f"A token named '{name}' was made by {', '.join(sorted(makers))}, and would open the new holder's answers.",
            "Revoke it first, or choose another name.",
        )
