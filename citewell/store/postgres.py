"""What is particular to PostgreSQL: its URL, its locks, and the one character that it cannot store."""

import zlib
from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

from sqlalchemy import Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from citewell.errors import SettingsError

# Without these, a database that has gone silent holds a request for as long as TCP keeps trying.
_CONNECTION_DEFAULTS = {"connect_timeout": "5", "tcp_user_timeout": "30000", "keepalives_idle": "15"}


def open_engine(written_url: str, options: Mapping[str, Any]) -> Engine:
    try:
        url = make_url(written_url)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        raise SettingsError(
            "CITEWELL_DATABASE_URL is not a PostgreSQL URL.",
            "Write it as postgresql://user:password@host/database, or unset it to use SQLite.",
        )
    if not find_spec("psycopg"):
        raise SettingsError("PostgreSQL's driver is not installed.", 'Run `pip install ".[servers]"`.')
    url = url.set(drivername="postgresql+psycopg", query={**_CONNECTION_DEFAULTS, **url.query})
    engine = create_engine(url, pool_pre_ping=True, **options)
    event.listen(engine, "connect", _replace_nuls)
    return engine


def take_lock(name: str) -> str:
    """A statement that waits for the lock of this name, and holds it until the transaction ends."""
    return f"SELECT pg_advisory_xact_lock({zlib.crc32(f'citewell {name}'.encode())})"


def become_the_writer(*, seconds: int) -> str:
    """As `take_lock`, but nobody waits for ever, and a writer that freezes is cut off."""
    limits = ("lock_timeout", "idle_in_transaction_session_timeout")
    return "".join(f"SET LOCAL {limit} = '{seconds}s'; " for limit in limits) + take_lock("write")


def _replace_nuls(connection: Any, _: object) -> None:
    from psycopg.abc import Buffer
    from psycopg.types.string import StrDumperUnknown

    class WithoutNuls(StrDumperUnknown):
        def dump(self, obj: str) -> Buffer | None:
            return super().dump(obj.replace("\0", "\N{REPLACEMENT CHARACTER}"))

    connection.adapters.register_dumper(str, WithoutNuls)
