import pytest
from fastapi.testclient import TestClient

from citewell import KnowledgeBase, Settings
from citewell.api.app import create_app
from tests.audit.trails import EXPENSES, PAY, RULES
from tests.postgres import new_database_url


@pytest.fixture
def database():
    return "sqlite"


@pytest.fixture
def settings(database, tmp_path):
    return Settings(data=tmp_path / "data", database_url=new_database_url(database))


@pytest.fixture
def kb(settings, folder):
    folder.write("expenses.md", EXPENSES)
    folder.write("pay.md", PAY)
    folder.rules(RULES)
    with KnowledgeBase(settings) as opened:
        opened.ingest(folder.path)
        yield opened


@pytest.fixture
def http(kb):
    with TestClient(create_app(kb)) as opened:
        yield opened
