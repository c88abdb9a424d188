"""Chooses the index that the settings ask for."""

from citewell.locks import is_locked
from citewell.retrieval.index import Index
from citewell.retrieval.index.embedded import EmbeddedIndex
from citewell.settings import Settings


def open_index(settings: Settings) -> Index:
    return EmbeddedIndex(settings.data / "index", exact=settings.exact_search)


def is_followed_elsewhere(settings: Settings) -> bool:
    """Whether another process, such as a server, has the index open and will bring it up to date itself."""
    return is_locked(settings.data / "index" / "0.lock")
