"""One real server for all the real clients."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from citewell import KnowledgeBase, Principal
from tests.support import serving


@dataclass(frozen=True)
class Server:
    url: str
    data: Path
    kb: KnowledgeBase

    def token(self, *roles, name="agent"):
        return self.kb.store.tokens.create(name, roles, by=Principal.operator())


@pytest.fixture(scope="session")
def server(_company_template, tmp_path_factory):
    data = tmp_path_factory.mktemp("served") / "data"
    shutil.copytree(_company_template, data, ignore=shutil.ignore_patterns("index"))
    with serving(data) as url, KnowledgeBase(data) as kb:
        yield Server(url, data, kb)
