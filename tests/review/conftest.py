import pytest
from fastapi.testclient import TestClient

from citewell import KnowledgeBase, Settings
from citewell.api.app import create_app
from tests.postgres import new_database_url


@pytest.fixture
def database():
    """A test that is marked `on_both_databases` overrides it."""
    return "sqlite"


@pytest.fixture
def more_settings():
    return {}


@pytest.fixture
def kb(tmp_path, database, more_settings):
    settings = Settings(data=tmp_path / "data", database_url=new_database_url(database), **more_settings)
    with KnowledgeBase(settings) as opened:
        yield opened


@pytest.fixture
def documents(folder):
    folder.write("leave.md", "# Leave\n\n## Annual leave\n\nEvery employee gets 15 days of annual leave a year.\n")
    folder.write("pay.md", "# Pay\n\n## Director bonus\n\nA director's yearly bonus is 480000 yuan, paid in March.\n")
    folder.rules("access:\n  - path: pay.md\n    roles: [hr]\n")
    return folder


@pytest.fixture
def office(kb, documents):
    kb.ingest(documents.path)
    return kb


@pytest.fixture
def client(office):
    return TestClient(create_app(office))
