"""One real server, one company provider and one Chromium for all the page's tests."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from citewell import KnowledgeBase, Principal
from tests.api.oidc import CLIENT_ID, CLIENT_SECRET
from tests.page.visitor import MARKUP, Visitor
from tests.support import CORPORA, Folder, free_port, serving

PATIENCE_MS = 60_000
QUIET = "gpu quic background-networking component-update sync"

_serial = count(1)


@dataclass
class Site:
    url: str
    issuer: str
    kb: KnowledgeBase
    folder: Folder

    def owns(self, url):
        return url.removeprefix("blob:").startswith((f"{self.url}/", f"{self.issuer}/", "data:"))

    def token(self, name, *roles):
        return self.kb.store.tokens.create(name, roles, by=Principal.operator())


@pytest.fixture(scope="package")
def browser():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    flags = ["--no-first-run", *(f"--disable-{feature}" for feature in QUIET.split())]
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium, args=flags) as launched:
        yield launched


@pytest.fixture(scope="package")
def site(browser, _company_template, tmp_path_factory):
    """`corpora/`, and a second source, `notes`, that tests may write to."""
    home, port = tmp_path_factory.mktemp("page"), free_port()
    url = f"http://localhost:{port}"  # Another site than the provider's, as in life, so that SameSite applies.
    data = shutil.copytree(_company_template, home / "data", ignore=shutil.ignore_patterns("index"))
    command = [sys.executable, "-m", "tests.page.provider", home, f"{url}/auth/callback"]
    with subprocess.Popen(command, cwd=CORPORA.parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as provider:
        folder = _notes(home / "notes")
        with KnowledgeBase(data) as kb:
            kb.ingest(folder.path)
        issuer = provider.stdout.readline().decode().strip()
        oidc = {"ISSUER": issuer, "CLIENT_ID": CLIENT_ID, "CLIENT_SECRET": CLIENT_SECRET}
        env = {f"CITEWELL_OIDC_{name}": value for name, value in (oidc | {"ROLES": '{"People Team": "hr"}'}).items()}
        with serving(data, port=port, CITEWELL_LOG_LEVEL="WARNING", **env), KnowledgeBase(data) as kb:
            yield Site(url, issuer, kb, folder)


@pytest.fixture
def visit(browser, site):
    """Opens a place as a new person with these roles, in a browser profile of their own."""
    visitors = []

    def arrive(place, *roles, signed_in=True, **context):
        visitor = Visitor(browser.new_page(**{"locale": "en-GB", **context}), site)
        visitors.append(visitor)
        visitor.page.set_default_timeout(PATIENCE_MS)
        visitor.name = f"person-{next(_serial)}"
        if signed_in:
            visitor.page.request.post(
                f"{site.url}/auth/token-session", data={"token": site.token(visitor.name, *roles)}
            )
        visitor.go(place)
        return visitor

    yield arrive
    for visitor in visitors:
        visitor.page.close()
    assert [trouble for visitor in visitors for trouble in visitor.troubles] == []


def _notes(path):
    folder = Folder(path)
    bicycles = f"🚲𠮷 Bicycles are parked in the north shed. The shed's door code is {MARKUP} and changes monthly."
    folder.write(f"{MARKUP}.txt", f"Bicycle parking {MARKUP}\n\n{bicycles}\n")
    folder.write("lockers.md", "# Lockers\n\n## 1. Deposit\n\nThe deposit for a locker key is 50 yuan.\n")
    folder.write("secret-merger.md", "# Merger\n\nThe merger with Aurora closes in May.\n")
    folder.write("broken.pdf", "This is no PDF.")
    folder.rules("access:\n  - path: secret-merger.md\n    roles: [board]\n")
    return folder
