"""Puts an uploaded file into a source's folder, with its readers on record before it appears."""

import os
import secrets
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import Self

from filelock import Timeout
from sqlalchemy import update

from citewell.domain import Principal, fold_role
from citewell.errors import ConflictError, ForbiddenError, InvalidRequestError, UnavailableError
from citewell.ingest.access.rules import Rules
from citewell.ingest.access.rules_file import is_rules_name
from citewell.ingest.access.upload_notes import note_roles
from citewell.ingest.admin.veil import Veil
from citewell.ingest.preview import Preview, preview_of
from citewell.ingest.readers import is_supported
from citewell.ingest.sources import Sources
from citewell.ingest.sync.folder import is_data_folder, is_system, stamp_of
from citewell.ingest.sync.worker import Workers
from citewell.settings import Settings
from citewell.store import tables
from citewell.store.records import SourceRecord
from citewell.store.store import Store

_LONGEST_NAME_BYTES = 255
_NOT_IN_A_NAME = frozenset('\\:*?"<>|')
_PATIENCE_SECONDS = 30
_REPLACED = "replaced"  # No file's digest, so the next sync places the file anew even if its bytes are the same.


@dataclass(frozen=True)
class Upload:
    """Without `roles`, the folder's own rules alone decide who reads it."""

    path: PurePosixPath
    roles: tuple[str, ...]
    sender: Principal

    @classmethod
    def checked(cls, path: str, roles: list[str], *, everyone: bool, sender: Principal) -> Self:
        granted = tuple(sorted(set(map(fold_role, roles))))
        if bool(granted) == everyone:
            raise InvalidRequestError("An upload states who may read it.", "Give either `role` or `everyone=true`.")
        if not sender.roles.issuperset(granted):
            raise ForbiddenError("You can grant only roles that you hold.", "Ask someone who holds them to upload it.")
        if not all(map(_is_plain_name, path.split("/"))):
            raise InvalidRequestError(
                "The path must lie inside the folder, and name neither the rules file nor a hidden or system file.",
                "Give one such as policies/travel.pdf.",
            )
        if not is_supported(Path(path)):
            raise InvalidRequestError(f"Files of type '{Path(path).suffix}' are not read.", "Save it as PDF or DOCX.")
        return cls(PurePosixPath(path), granted, sender)


class Uploads:
    def __init__(self, settings: Settings, store: Store, sources: Sources) -> None:
        self._workers = Workers(settings)
        self._store = store
        self._sources = sources

    def preview(self, source: SourceRecord, upload: Upload, received: Path) -> Preview:
        """Raises what `place` would, and `UnreadableFileError`."""
        self._check(source, upload)
        rules, path = Rules.model_validate(source.rules or {}), str(upload.path)
        parsed = self._workers.parse(received, rules.declaration(path).kind, rules.section_rules(path))
        return preview_of(parsed, received, path, rules, upload.roles)

    def place(self, source: SourceRecord, upload: Upload, received: Path) -> None:
        target = Path(source.folder, upload.path)
        unfinished = Path(source.folder, f".{secrets.token_hex(8)}.part")
        try:
            with self._sources.turn(_PATIENCE_SECONDS):
                self._check(source, upload)
                with received.open("rb") as original, unfinished.open("xb") as copy:
                    shutil.copyfileobj(original, copy)
                    copy.flush()
                    os.fsync(copy.fileno())
                target.parent.mkdir(parents=True, exist_ok=True)
                note_roles(target, upload.roles)
                self._record(source, upload)
                unfinished.replace(target)
        except Timeout as error:
            raise UnavailableError("A sync is running.", "Upload the file again when it has finished.") from error
        except OSError as error:
            raise UnavailableError(
                f"The folder cannot be written to: {error.strerror}.", "Check its permissions and its free space."
            ) from error
        finally:
            if os.path.lexists(unfinished):
                unfinished.unlink()

    def _check(self, source: SourceRecord, upload: Upload) -> None:
        root, veil = Path(source.folder), Veil(self._store.database, source, upload.sender)
        if not source.settled:
            raise ConflictError("The folder's rules file is faulty or missing.", "Have it mended, and sync first.")
        # A file put on a bare mount point would make it look as if all the others had been deleted.
        present = [path for path, document in veil.documents.items() if document.served]
        if not root.is_dir() or (present and not any(os.path.lexists(root / path) for path in present)):
            raise ConflictError("The folder is missing or empty, as an unmounted share would be.", "Mount it first.")
        if not _may_write(root, upload, veil):
            raise ForbiddenError("You may not put a file at that path.", "Choose another name or folder.")

    def _record(self, source: SourceRecord, upload: Upload) -> None:
        database, documents = self._store.database, tables.documents
        readers = {"uploaded_by": upload.sender.name, "upload_roles": list(upload.roles) or None, "stamp": ""}
        new = database.insert(documents).values(
            source_id=source.id, path=str(upload.path), digest="", removed=True, **readers
        )
        ours = documents.c.source_id == source.id, documents.c.path == str(upload.path)
        with database.write() as connection:
            # A sync that another machine began earlier knows nothing of these readers. This makes it stop.
            touch = update(tables.sources).where(tables.sources.c.id == source.id)
            connection.execute(touch.values(synced_at=datetime.now(UTC)))
            connection.execute(new.on_conflict_do_update(index_elements=["source_id", "path"], set_=readers))
            connection.execute(update(documents).where(*ours, documents.c.digest != "").values(digest=_REPLACED))
            details = {"source": source.name, "roles": upload.roles}
            self._store.trail.record("upload", upload.sender, details, connection=connection)


def _is_plain_name(name: str) -> bool:
    return (
        name.isprintable()
        and 0 < len(name.encode()) <= _LONGEST_NAME_BYTES
        and name == name.strip().rstrip(".")
        and _NOT_IN_A_NAME.isdisjoint(name)
        and not (is_system(name) or is_rules_name(name))
    )


def _may_write(root: Path, upload: Upload, veil: Veil) -> bool:
    """One answer for every cause, so that it does not tell whether a hidden file is there."""
    path, target = str(upload.path), root / upload.path
    folders = [root / parent for parent in upload.path.parents[:-1] if os.path.lexists(root / parent)]
    if any(folder.is_symlink() or not folder.is_dir() or is_data_folder(folder) for folder in folders):
        return False
    known = veil.documents.get(path)
    if known and not all(audience.admits(upload.sender.roles) for audience in known.ever):
        return False
    # Nobody can tell who may read a file until it has been synced as it now is.
    if os.path.lexists(target) and not (known and known.stamp == stamp_of(target.lstat())):
        return False
    return veil.rules_admit(path, by_default=not upload.roles)
