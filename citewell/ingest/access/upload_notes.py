"""Notes an upload's roles beside the file, so that a new or restored database does not take it for an open one."""

import logging
import os
import secrets
from collections.abc import Sequence
from pathlib import Path

from pydantic import TypeAdapter
from sqlalchemy import select

from citewell.store import tables
from citewell.store.database import Database

logger = logging.getLogger(__name__)

NOTES = ".citewell-uploads"  # A folder beside the uploads, with a note under each one's name.

_ROLES = TypeAdapter(list[str])


def note_of(file: Path) -> Path:
    return file.parent / NOTES / file.name


def noted_roles(file: Path) -> list[str] | None:
    """Empty for an upload to everyone, None for any other file. Raises `OSError` or `ValueError`."""
    try:
        return _ROLES.validate_json(note_of(file).read_bytes())
    except FileNotFoundError:
        return None


def note_roles(file: Path, roles: Sequence[str]) -> None:
    note = note_of(file)
    note.parent.mkdir(exist_ok=True)
    if note.parent.is_symlink():
        raise PermissionError(0, f"{NOTES} is a link")
    unfinished = note.with_name(f".{secrets.token_hex(8)}.part")
    with unfinished.open("xb") as written:
        written.write(_ROLES.dump_json(list(roles)))
        written.flush()
        os.fsync(written.fileno())
    unfinished.replace(note)


def write_missing_notes(database: Database) -> None:
    """The first release wrote none, and a copy of the folder may have left them behind."""
    documents = tables.documents.c
    uploads = (
        select(tables.sources.c.folder, documents.path, documents.upload_roles)
        .join(tables.documents)
        .where(documents.uploaded_by.is_not(None))
    )
    with database.read() as connection:
        rows = connection.execute(uploads).all()
    for folder, path, roles in rows:
        file = Path(folder, path)
        try:
            if file.exists() and not note_of(file).exists():
                note_roles(file, roles or ())
        except OSError as error:
            logger.warning("An upload's roles cannot be noted in %s: %s.", folder, error.strerror)
