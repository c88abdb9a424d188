"""Opens the index that the settings ask for. Each epoch has its own, so a new one is built beside the old."""

import shutil
from importlib.util import find_spec
from pathlib import Path

from citewell.errors import SettingsError
from citewell.locks import is_locked
from citewell.retrieval.index import Index
from citewell.retrieval.index.embedded import EmbeddedIndex
from citewell.settings import Settings


def open_index(settings: Settings, epoch: str) -> Index:
    if settings.qdrant_url:
        if not find_spec("qdrant_client"):
            raise SettingsError("Qdrant's client is not installed.", 'Run `pip install ".[servers]"`.')
        from citewell.retrieval.index.server import ServerIndex

        return ServerIndex(settings, epoch)
    index = EmbeddedIndex(settings.data / "index" / epoch, exact=settings.exact_search)
    for folder in _epochs_on_disk(settings):
        if folder.name != epoch and not _is_in_use(folder):
            shutil.rmtree(folder, ignore_errors=True)
    return index


def is_followed_elsewhere(settings: Settings) -> bool:
    """Whether another process, such as a server, has the index open and will bring it up to date itself."""
    return not settings.qdrant_url and any(map(_is_in_use, _epochs_on_disk(settings)))


def _epochs_on_disk(settings: Settings) -> list[Path]:
    return list(settings.data.glob("index/*/"))


def _is_in_use(folder: Path) -> bool:
    return any(map(is_locked, folder.glob("*.lock")))
