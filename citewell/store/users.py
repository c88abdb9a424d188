"""The people and programs that call us, and which of them are shut out."""

from collections import defaultdict
from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import JSON, Column, Connection, Row, Table, Text, select

from citewell.domain import Principal, Value
from citewell.errors import NotFoundError, UnauthenticatedError
from citewell.store import tables
from citewell.store.database import Database
from citewell.store.trail import Trail

# Everyone who has signed in through the company's provider, and the holders of tokens who were ever disabled.
users = Table(
    "users",
    tables.metadata,
    Column("name", Text, primary_key=True),
    Column("login", Text),
    Column("display_name", Text),
    Column("roles", JSON, nullable=False, default=()),
    Column("disabled_at", tables.Moment),
)


class User(Value):
    """`name` is the identity. The provider's `login` and `display_name` may change, and decide nothing."""

    name: str
    login: str | None = None
    display_name: str | None = None
    roles: tuple[str, ...] = ()
    disabled: bool = False

    @property
    def known_as(self) -> str:
        return self.display_name or self.login or self.name


class Users:
    def __init__(self, database: Database, trail: Trail) -> None:
        self._database = database
        self._trail = trail

    def get(self, name: str) -> User | None:
        return next(iter(self.named([name])), None)

    def named(self, names: Collection[str]) -> list[User]:
        with self._database.read() as connection:
            rows = connection.execute(select(users).where(users.c.name.in_(names))).all()
        return list(map(_user, rows))

    def admit(self, user: User) -> Principal:
        """Keeps what the provider says of someone, unless they are shut out."""
        known = self.get(user.name)
        if known and known.disabled:
            raise account_disabled()
        if user != known:
            with self._database.write() as connection:
                self._save(connection, user.name, user.model_dump(include={"login", "display_name", "roles"}))
        return Principal(name=user.name, roles=frozenset(user.roles))

    def all(self) -> list[User]:
        """A token holder's roles are those of their tokens that have not ended."""
        tokens, now = tables.tokens, datetime.now(UTC)
        held: defaultdict[str, set[str]] = defaultdict(set)
        with self._database.read() as connection:
            rows = connection.execute(select(users)).all()
            for token in connection.execute(select(tokens)):
                held[token.name].update(token.roles if token.revoked_at is None and token.expires_at > now else ())
        everyone = {row.name: _user(row) for row in rows}
        for name, roles in held.items():
            everyone[name] = everyone.get(name, User(name=name)).model_copy(update={"roles": tuple(sorted(roles))})
        return sorted(everyone.values(), key=lambda user: user.login or user.name)

    def disable(self, name: str, *, by: Principal) -> list[str]:
        """Shuts out everyone of this name or login, with the tokens that they made. Returns their identities."""
        return self._set_disabled(name, datetime.now(UTC), by)

    def enable(self, name: str, *, by: Principal) -> list[str]:
        return self._set_disabled(name, None, by)

    def identities(self, name: str) -> list[str]:
        """Of everyone who has this name or login."""
        wanted = name.strip().casefold()
        return [
            user.name for user in self.all() if wanted in (user.name.casefold(), (user.login or user.name).casefold())
        ]

    def _set_disabled(self, name: str, since: datetime | None, by: Principal) -> list[str]:
        names = self.identities(name)
        if not names:
            raise NotFoundError(f"No user is named '{name}'.", "`citewell user list` shows who is known.")
        with self._database.write() as connection:
            for each in names:
                self._save(connection, each, {"disabled_at": since})
            self._trail.record("user", by, {"disabled" if since else "enabled": names}, connection=connection)
        return names

    def _save(self, connection: Connection, name: str, values: dict[str, object]) -> None:
        adding = self._database.insert(users).values(name=name, **values)
        connection.execute(adding.on_conflict_do_update(index_elements=[users.c.name], set_=values))


def account_disabled() -> UnauthenticatedError:
    return UnauthenticatedError("This account is disabled.", "Ask an administrator to enable it.")


def _user(row: Row[Any]) -> User:
    return User(**row._mapping, disabled=row.disabled_at is not None)
