"""Sign-ins on the web page. The browser holds the secret; only its digest is stored."""

from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime, timedelta

from sqlalchemy import JSON, Column, Table, Text, delete, insert, select, update

from citewell.errors import UnauthenticatedError
from citewell.store import tables
from citewell.store.database import Database
from citewell.store.trail import digest_of

_CLAIM = timedelta(seconds=45)

sessions = Table(
    "sessions",
    tables.metadata,
    Column("digest", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("expires_at", tables.Moment, nullable=False, index=True),
    Column("token_digest", Text),
    Column("roles", JSON, nullable=False),
    Column("recheck_at", tables.Moment),
    Column("sealed_refresh_token", Text),
    Column("claimed_until", tables.Moment),
)


@dataclass(frozen=True, slots=True)
class Session:
    """Stands for a token, or else holds the roles that the company's provider vouches for until `recheck_at`."""

    name: str
    expires_at: datetime
    token_digest: str | None = None
    roles: tuple[str, ...] = ()
    recheck_at: datetime | None = None
    sealed_refresh_token: str | None = None

    @property
    def is_due(self) -> bool:
        return self.recheck_at is not None and self.recheck_at <= datetime.now(UTC)


_FIELDS = [field.name for field in fields(Session)]


class Sessions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, secret: str, session: Session) -> None:
        with self._database.write() as connection:
            connection.execute(delete(sessions).where(sessions.c.expires_at <= datetime.now(UTC)))
            connection.execute(insert(sessions), {"digest": digest_of(secret), **asdict(session)})

    def get(self, secret: str) -> Session:
        live = (sessions.c.digest == digest_of(secret)) & (sessions.c.expires_at > datetime.now(UTC))
        with self._database.read() as connection:
            row = connection.execute(select(*(sessions.c[name] for name in _FIELDS)).where(live)).first()
        if row is None:
            raise UnauthenticatedError("Your session has ended.", "Sign in again.")
        return Session(*row)

    def claim(self, secret: str, session: Session) -> bool:
        """Gives one caller the turn to recheck, until it calls `save`: a refresh token may be good only once."""
        now = datetime.now(UTC)
        claiming = update(sessions).where(
            sessions.c.digest == digest_of(secret),
            sessions.c.recheck_at == session.recheck_at,
            sessions.c.claimed_until.is_(None) | (sessions.c.claimed_until < now),
        )
        with self._database.write() as connection:
            return bool(connection.execute(claiming, {"claimed_until": now + _CLAIM}).rowcount)

    def save(self, secret: str, session: Session) -> None:
        saving = update(sessions).where(sessions.c.digest == digest_of(secret))
        with self._database.write() as connection:
            connection.execute(saving, {**asdict(session), "claimed_until": None})

    def end(self, secret: str) -> None:
        with self._database.write() as connection:
            connection.execute(delete(sessions).where(sessions.c.digest == digest_of(secret)))
