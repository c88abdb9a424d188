"""Clears the places where deleted rows linger: old index copies, free pages and the database's log."""

import json
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from sqlalchemy import Connection, exc, func, select, text

from citewell.audit.holdings import ERASED_BY_THEIR_OWN_STEPS, HOLDINGS
from citewell.errors import UnavailableError
from citewell.knowledge_base import KnowledgeBase
from citewell.retrieval.index.opening import open_index
from citewell.store import tables
from citewell.store.database import Database
from citewell.store.feed import current_epoch

_PATIENCE_SECONDS = 120
_OLDER_READERS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() "
    "AND backend_type = 'client backend' AND backend_xmin IS NOT NULL AND xact_start < :moment"
)


def clear_leftovers(kb: KnowledgeBase) -> None:
    """It rewrites the database's files, and writers wait meanwhile. It may be run at any time."""
    database = kb.store.database
    with _outside_a_transaction(database) as connection:
        if database.is_sqlite:
            connection.exec_driver_sql("VACUUM")
        else:
            _rewrite_tables(connection)
    empty_the_log(database)
    _drop_old_indexes(kb)


def empty_the_log(database: Database) -> None:
    """SQLite zeroes what it deletes, but its log keeps the pages as they were. PostgreSQL's is not ours to empty."""
    if database.is_sqlite:
        with _outside_a_transaction(database) as connection:
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise _unfinished("a long read still holds the old pages")


def _rewrite_tables(connection: Connection) -> None:
    """VACUUM keeps whatever an open transaction could still see, so those are waited for."""
    moment, deadline = connection.scalar(select(func.now())), time.monotonic() + _PATIENCE_SECONDS
    while connection.scalar(_OLDER_READERS, {"moment": moment}):
        if time.monotonic() > deadline:
            raise _unfinished("a long read still holds the old rows")
        time.sleep(0.1)
    for name in sorted({*ERASED_BY_THEIR_OWN_STEPS, *(holding.table.name for holding in HOLDINGS)}):
        connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {name}")
    connection.exec_driver_sql("VACUUM FULL pg_statistic")  # The planner keeps sample values.


def _drop_old_indexes(kb: KnowledgeBase) -> None:
    """A process whose copy is deleted under it opens the new one."""
    database, events = kb.store.database, tables.events.c
    kb.follower.close()
    folders, epoch = list(kb.settings.data.glob("index/*/")), current_epoch(database)
    with database.read() as connection:
        purges = connection.scalars(select(events.payload).where(events.kind == "purge", events.payload.is_not(None)))
        replaced = {json.loads(payload)["details"].get("index") for payload in purges} - {None}
    for folder in folders:
        if folder.name != epoch:
            shutil.rmtree(folder, ignore_errors=True)
    for old_epoch in replaced if kb.settings.qdrant_url else ():
        with closing(open_index(kb.settings, old_epoch)) as index:
            index.reset()


@contextmanager
def _outside_a_transaction(database: Database) -> Iterator[Connection]:
    try:
        with database.engine.connect() as connection:  # On SQLite, only `read` and `write` begin one.
            yield connection if database.is_sqlite else connection.execution_options(isolation_level="AUTOCOMMIT")
    except exc.DBAPIError as error:
        raise _unfinished(str(error.orig).partition("\n")[0]) from error


def _unfinished(cause: str) -> UnavailableError:
    return UnavailableError(
        f"The rows are erased, but their bytes may still be on disk: {cause}.", "Run `citewell purge leftovers`."
    )
