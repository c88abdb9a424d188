"""Opens the database, brings its schema up to date and hands out transactions."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar, cast

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, exc, inspect, text

from citewell.errors import SettingsError, UnavailableError
from citewell.settings import Settings
from citewell.store import postgres

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

T = TypeVar("T")

FILE_NAME = "citewell.db"

_MIGRATIONS = Path(__file__).with_name("migrations")
_BUSY_SECONDS = 120


class Database:
    """SQLite and PostgreSQL keep the same two promises: a read sees one moment, and writes happen one at a time."""

    def __init__(self, settings: Settings) -> None:
        _make_private(settings.data)
        self._data = settings.data
        self.is_sqlite = settings.database_url is None
        options = {
            "json_serializer": partial(json.dumps, ensure_ascii=False),
            "hide_parameters": True,  # An error's text must not carry a document's.
            "pool_size": 10,
            "max_overflow": 30,
        }
        if settings.database_url is None:
            self.engine = self._for_reading = _open_sqlite(settings.data / FILE_NAME, options)
        else:
            self.engine = postgres.open_engine(settings.database_url.get_secret_value(), options)
            self._for_reading = self.engine.execution_options(isolation_level="REPEATABLE READ")
        self._one_writer = Lock()  # SQLite's own wait for a writer polls, which is slow and unfair.
        with FileLock(settings.data / "schema.lock"):
            self._migrate()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with _transaction(self._for_reading, "BEGIN" if self.is_sqlite else None) as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        first = "BEGIN IMMEDIATE" if self.is_sqlite else postgres.become_the_writer(seconds=_BUSY_SECONDS)
        with self._one_writer, _transaction(self.engine, first) as connection:
            yield connection

    def exclusive(self, job: str) -> AbstractContextManager[object]:
        """Waits until no process that shares the database, on any machine, is at this job. A kill lets go of it."""
        if self.is_sqlite:
            return FileLock(self._data / f"{job}.lock")
        return _transaction(self.engine, postgres.take_lock(job))

    def insert(self, table: Table) -> "sqlite.Insert | postgresql.Insert":
        """An INSERT that can say what to do on a conflict, which each dialect spells for itself."""
        dialect = import_module(f"sqlalchemy.dialects.{self.engine.dialect.name}")
        return cast("sqlite.Insert | postgresql.Insert", dialect.insert(table))

    def close(self) -> None:
        self.engine.dispose()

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


@contextmanager
def _transaction(engine: Engine, first_statement: str | None) -> Iterator[Connection]:
    try:
        with engine.begin() as connection:
            if first_statement:
                connection.exec_driver_sql(first_statement)
            yield connection
    except exc.IntegrityError:
        raise
    except (exc.DBAPIError, exc.TimeoutError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]  # PostgreSQL's later lines quote values.
        raise UnavailableError(
            f"The database failed: {cause}.", "Check that it is running and that its disk has room."
        ) from error


def _open_sqlite(file: Path, options: Mapping[str, Any]) -> Engine:
    engine = create_engine(URL.create("sqlite", database=str(file), query={"timeout": str(_BUSY_SECONDS)}), **options)
    event.listen(engine, "connect", _configure_sqlite)
    return engine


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
