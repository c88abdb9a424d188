"""Qdrant for tests: the client's local mode, and a real server when QDRANT_URL names one."""

import os
import secrets

import pytest
from qdrant_client import QdrantClient

from citewell.retrieval.index import server

ON_A_SERVER = pytest.param("server", marks=pytest.mark.skipif(not os.environ.get("QDRANT_URL"), reason="no QDRANT_URL"))
LOCAL_MODE = pytest.param("local mode", marks=pytest.mark.filterwarnings("ignore::UserWarning"))


def index_settings(kind, request):
    """The settings that choose this kind of index. Every knowledge base that is given them shares the collections."""
    if kind == "embedded":
        return {}
    prefix = f"test-{secrets.token_hex(6)}"
    if kind == "server":
        url, key = os.environ["QDRANT_URL"], os.environ.get("QDRANT_API_KEY")
        request.addfinalizer(lambda: _drop_collections(QdrantClient(url, api_key=key), prefix))
        return {"qdrant_url": url, "qdrant_api_key": key, "qdrant_collection": prefix}
    shared, patch = QdrantClient(":memory:"), request.getfixturevalue("monkeypatch")
    patch.setattr(shared, "close", lambda: None)
    patch.setattr(server, "connect", lambda settings: shared)
    return {"qdrant_url": "http://local-mode.invalid", "qdrant_collection": prefix}


def _drop_collections(client, prefix):
    for collection in client.get_collections().collections:
        if collection.name.startswith(prefix):
            client.delete_collection(collection.name)
