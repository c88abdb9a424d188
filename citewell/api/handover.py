"""Hands a small sync to the running server, because loading the embedder takes far longer than an edit does."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from citewell.api import running
from citewell.errors import UnavailableError
from citewell.places import data_folder

ROUTE = "/v1/operator/syncs"

_BEARING_ON_A_SYNC = ("CITEWELL_EMBEDDER", "CITEWELL_PARSE_", "CITEWELL_DATABASE_URL")


def sync_on_server(folder: Path) -> dict[str, Any] | None:
    """The report, or None if no server runs or it leaves the work to us."""
    with suppress(OSError, UnavailableError):
        folder = folder.expanduser().resolve()
        body = {"folder": str(folder), "circumstances": circumstances(folder)}
        report: dict[str, Any] | None = running.post(data_folder(), ROUTE, body, roles=[])
        return report
    return None


def circumstances(folder: Path) -> str:
    """Equal in two processes that see the same folder and would sync it alike."""
    found = folder.stat()
    settings = sorted(item for item in os.environ.items() if item[0].upper().startswith(_BEARING_ON_A_SYNC))
    return sha256(repr((found.st_dev, found.st_ino, settings)).encode()).hexdigest()
