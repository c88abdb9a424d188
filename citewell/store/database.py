"""Opens the database, brings its schema up to date and hands out transactions."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, TypeVar, cast

from filelock import FileLock
from sqlalchemy import URL, Connection, Table, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import DatabaseError, IntegrityError

from citewell.errors import SettingsError, UnavailableError
from citewell.settings import Settings

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

T = TypeVar("T")

_MIGRATIONS = Path(__file__).with_name("migrations")
_BUSY_SECONDS = 120


class Database:
    def __init__(self, settings: Settings) -> None:
        _make_private(settings.data)
        self.engine = create_engine(
            _url(settings),
            json_serializer=partial(json.dumps, ensure_ascii=False),
            hide_parameters=True,  # An error's text must not carry a document's.
            pool_pre_ping=settings.database_url is not None,
            max_overflow=40,
        )
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        self._one_writer: AbstractContextManager[object] = nullcontext()
        if self.is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)
            self._one_writer = Lock()  # SQLite's own wait for a writer polls, which is slow and unfair.
        with FileLock(settings.data / "schema.lock"):
            self._migrate()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        with self._one_writer, self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    def insert(self, table: Table) -> "sqlite.Insert | postgresql.Insert":
        """An INSERT that can say what to do on a conflict, which each dialect spells for itself."""
        dialect = import_module(f"sqlalchemy.dialects.{self.engine.dialect.name}")
        return cast("sqlite.Insert | postgresql.Insert", dialect.insert(table))

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                if self.is_sqlite:
                    connection.exec_driver_sql(begin)
                yield connection
        except IntegrityError:
            raise
        except DatabaseError as error:
            raise UnavailableError(
                f"The database failed: {error.orig}.", "Check that it is running and that its disk has room."
            ) from error

    def _migrate(self) -> None:
        known = sorted(path.name.partition("_")[0] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))
        with self.read() as connection:
            is_new = not inspect(connection).has_table("alembic_version")
            found = None if is_new else connection.scalar(text("SELECT version_num FROM alembic_version"))
        if found == known[-1]:
            return  # Alembic takes a third of a second to import, so it is asked only when there is work.
        if found and found not in known:
            raise SettingsError(f"The data was stored by a newer citewell (format {found}).", "Upgrade citewell.")
        from alembic import command, config

        with self.write() as connection:
            options = config.Config(attributes={"connection": connection})
            options.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
            command.upgrade(options, "head")


def batches(items: Iterable[T], size: int = 5_000) -> Iterator[list[T]]:
    """The default size keeps an IN list under every database's limit on parameters."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def _url(settings: Settings) -> URL:
    if settings.database_url is None:
        return URL.create("sqlite", database=str(settings.data / "citewell.db"), query={"timeout": str(_BUSY_SECONDS)})
    return make_url(settings.database_url.get_secret_value())


def _make_private(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
    except OSError as error:
        raise SettingsError(
            f"The data folder {folder} cannot be used: {error.strerror}.", "Name another with --data or CITEWELL_DATA."
        ) from error


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # We begin transactions ourselves; the driver would not for reads or DDL.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
