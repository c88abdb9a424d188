import pytest
from fastapi.testclient import TestClient

from citewell.api.app import create_app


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
