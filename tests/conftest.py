"""Fixtures for every test. The models are real, and are loaded once for the whole run."""

import os
import shutil
from functools import cache

import pytest
from fastapi.testclient import TestClient

from citewell import KnowledgeBase
from citewell.api.app import create_app
from citewell.retrieval.models import Models
from citewell.settings import Settings
from tests.support import CORPORA, Folder


@pytest.fixture(scope="session", autouse=True)
def _isolated_and_sharing_models(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("CITEWELL_")]:
            patch.delenv(name)
        patch.setenv("CITEWELL_DATA", str(tmp_path_factory.mktemp("default-data")))
        shared = Models(Settings())
        patch.setattr(Models, "_open", staticmethod(cache(shared._open)))
        yield


@pytest.fixture
def folder(tmp_path):
    """An empty folder of documents."""
    return Folder(tmp_path / "docs")


@pytest.fixture
def kb(tmp_path):
    """An empty knowledge base."""
    with KnowledgeBase(tmp_path / "data") as opened:
        yield opened


@pytest.fixture(scope="session")
def _company_template(tmp_path_factory, _isolated_and_sharing_models):
    data = tmp_path_factory.mktemp("company") / "data"
    with KnowledgeBase(data) as opened:
        report = opened.ingest(CORPORA)
    assert not (report.failed or report.held)
    return data


@pytest.fixture
def company_data(_company_template, tmp_path):
    """A data folder of this test's own, with `corpora/` ingested."""
    return shutil.copytree(_company_template, tmp_path / "company", ignore=shutil.ignore_patterns("index"))


@pytest.fixture
def company(company_data):
    with KnowledgeBase(company_data) as opened:
        yield opened


@pytest.fixture
def client(company):
    with TestClient(create_app(company)) as opened:
        yield opened
