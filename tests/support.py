"""Helpers that tests share."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx2

from citewell import Principal, Query

CORPORA = Path(__file__).parents[1] / "corpora"
COMMAND = Path(sys.executable).with_name("citewell")


class Folder:
    def __init__(self, path):
        self.path = path
        path.mkdir()

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(text, encoding="utf-8")

    def rules(self, text):
        self.write("citewell.yaml", text)

    def remove(self, name):
        (self.path / name).unlink()


def person(*roles, name="reader"):
    return Principal(name=name, roles=frozenset(roles))


def bearer(kb, *roles, name="reader"):
    return {"Authorization": f"Bearer {kb.store.tokens.create(name, roles, by=Principal.operator())}"}


def visible_text(kb, *roles, as_of=None):
    """All that a search can show to someone with these roles, in a knowledge base of under 50 passages."""
    query = Query(query="everything", limit=50, min_score=0, as_of=as_of, rerank=False)
    return "\n".join(passage.text for passage in kb.search(query, reader=person(*roles)))


def run(data, *args, **env):
    """Runs the real command."""
    environment = {**os.environ, "CITEWELL_DATA": str(data), **env}
    return subprocess.run([COMMAND, *map(str, args)], env=environment, capture_output=True, text=True, check=False)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(data, *, port=None, **env):
    """Runs the real server, and yields its URL."""
    port = port or free_port()
    environment = {**os.environ, "CITEWELL_DATA": str(data), **env}
    server = subprocess.Popen([COMMAND, "serve", "--port", str(port)], env=environment)
    try:
        url = f"http://127.0.0.1:{port}"
        wait_until(lambda: server.poll() is not None or _is_healthy(url), seconds=180)
        assert server.poll() is None, "the server stopped"
        yield url
    finally:
        server.terminate()
        server.wait(60)


def wait_until(condition, *, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


def _is_healthy(url):
    try:
        return httpx2.get(f"{url}/healthz", trust_env=False).status_code == 200
    except httpx2.TransportError:
        return False
