"""A backup is the record as a gzipped SQLite database, whichever kind it came from.

The index is left out: it is rebuilt from the stored vectors.
"""

import gzip
import os
import shutil
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, select, update

from citewell.domain import Principal, Value
from citewell.errors import ConflictError, InvalidRequestError
from citewell.knowledge_base import KnowledgeBase
from citewell.locks import is_locked
from citewell.operations.copying import copy_record
from citewell.settings import Settings
from citewell.store import tables
from citewell.store.database import FILE_NAME, Database
from citewell.store.vectors import new_epoch

MOVED_FILE = "moved.db"

_SQLITE_HEADER = b"SQLite format 3\0"


class Copied(Value):
    """`head` is the end of the audit chain in what was copied."""

    events: int
    head: str


def back_up(kb: KnowledgeBase, file: Path, *, by: Principal) -> Copied:
    """Reads one moment of the record and holds no lock, so servers go on answering."""
    if file.exists():
        raise ConflictError(f"{file} already exists.", "Name a new file; a backup never replaces another.")
    if not file.parent.is_dir():
        raise InvalidRequestError(f"{file.parent} is not a folder.", "Make it first.")
    with TemporaryDirectory(prefix=".citewell-backup-", dir=file.parent) as private:
        work = Path(private)
        with _database_in(work, kb.settings) as copy, kb.store.database.read() as source, copy.write() as target:
            copy_record(source, target)
            copied = _summary(target)
        if not copied.events:  # Or a mistyped data folder would give a backup of nothing, night after night.
            raise InvalidRequestError("Nothing is stored here yet.", "Check --data and CITEWELL_DATABASE_URL.")
        _pack(work / FILE_NAME, work / "packed")
        (work / "packed").rename(file)
    kb.store.trail.record("backup", by, copied.model_dump())
    return copied


def restore(kb: KnowledgeBase, file: Path, *, by: Principal) -> Copied:
    """Fills an unused installation. A backup of an older format is brought up to date on the way."""
    with TemporaryDirectory(prefix="restoring-", dir=kb.settings.data) as work:
        _unpack(file, Path(work, FILE_NAME))
        copied = _take_in(kb, Path(work), event="restore", by=by)
    kb.follower.catch_up(kb.store.catalogue.snapshot())
    return copied


def move_to_servers(kb: KnowledgeBase, *, by: Principal) -> Copied:
    """Copies the data folder's SQLite into PostgreSQL and its vectors into Qdrant, whichever the settings name."""
    settings = kb.settings
    if not (settings.database_url or settings.qdrant_url):
        raise InvalidRequestError("No server is named.", "Set CITEWELL_DATABASE_URL, CITEWELL_QDRANT_URL or both.")
    if settings.database_url:
        if not (settings.data / FILE_NAME).exists():
            raise InvalidRequestError(f"{settings.data} holds no {FILE_NAME}.", "Name the data folder with --data.")
        if any(is_locked(settings.data / name) for name in ("server.lock", "sync.lock")):
            raise ConflictError("A server or a sync is still writing to this data folder.", "Stop it first.")
        _take_in(kb, settings.data, event="move", by=by)
        # A process that lacks the new settings must not go on serving from the old record.
        (settings.data / FILE_NAME).rename(settings.data / MOVED_FILE)
    kb.follower.catch_up(kb.store.catalogue.snapshot())
    if settings.qdrant_url:
        shutil.rmtree(settings.data / "index", ignore_errors=True)
    with kb.store.database.read() as connection:
        return _summary(connection)


def _take_in(kb: KnowledgeBase, folder: Path, *, event: str, by: Principal) -> Copied:
    with _database_in(folder, kb.settings) as old, old.read() as source, kb.store.database.write() as target:
        copy_record(source, target)
        # The original may live on, and reach the same generations with other contents.
        target.execute(update(tables.installation).values(epoch=new_epoch()))
        copied = _summary(target)
        kb.store.trail.record(event, by, copied.model_dump(), connection=target)
    return copied


def _database_in(folder: Path, settings: Settings) -> closing[Database]:
    return closing(Database(settings.model_copy(update={"data": folder, "database_url": None})))


def _summary(connection: Connection) -> Copied:
    events, head = connection.execute(select(*tables.trail_head.c["seq", "hash"])).one()
    return Copied(events=events, head=head)


def _pack(record: Path, file: Path) -> None:
    file.touch(mode=0o600)
    with record.open("rb") as plain, file.open("wb") as written:
        with gzip.open(written, "wb", compresslevel=1) as packed:
            shutil.copyfileobj(plain, packed)
        written.flush()
        os.fsync(written.fileno())


def _unpack(file: Path, record: Path) -> None:
    refusal = InvalidRequestError(f"{file} is not a whole backup.", "Give a file that `citewell backup` wrote.")
    try:
        with gzip.open(file) as packed, record.open("wb") as plain:
            if packed.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
                raise refusal
            packed.rewind()
            shutil.copyfileobj(packed, plain)
    except (FileNotFoundError, IsADirectoryError, gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise refusal from error
