import shutil

import pytest
from fastapi.testclient import TestClient

from citewell import KnowledgeBase, Settings
from citewell.api.app import create_app
from tests.access.planted import plant


@pytest.fixture(scope="session")
def planted(tmp_path_factory, _isolated_and_sharing_models):
    return plant(tmp_path_factory.mktemp("planted"))


@pytest.fixture
def api(planted, tmp_path):
    """A client of this test's own copy of the planted company."""
    data = shutil.copytree(planted.data, tmp_path / "data", ignore=shutil.ignore_patterns("index"))
    with (
        KnowledgeBase(Settings(data=data, requests_per_minute=10**6)) as kb,
        TestClient(create_app(kb), raise_server_exceptions=False) as client,
    ):
        yield client
