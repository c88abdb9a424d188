"""A real `citewell serve` that a test can signal, and whose log it can read."""

import json
import os
import subprocess
from contextlib import suppress

import httpx2

from tests.support import COMMAND, free_port, wait_until


class Server:
    def __init__(self, data, log, **env):
        self._log, port = log, free_port()
        self.http = httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False)
        environment = {**os.environ, "CITEWELL_DATA": str(data), **env}
        with log.open("wb") as errors:
            self.process = subprocess.Popen([COMMAND, "serve", "--port", str(port)], env=environment, stderr=errors)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.http.close()

    def wait_until_healthy(self):
        def is_healthy():
            assert self.process.poll() is None, self._log.read_text()
            with suppress(httpx2.TransportError):
                return self.http.get("/healthz").status_code == 200

        wait_until(is_healthy, seconds=180)

    def ask(self, question, token, **more):
        return self.http.post("/v1/ask", json={"question": question, **more}, headers=token)

    def texts(self, token):
        """All that a search shows, in a small knowledge base."""
        everything = {"query": "everything", "limit": 50, "min_score": 0, "rerank": False}
        found = self.http.post("/v1/search", json=everything, headers=token).raise_for_status()
        return " ".join(passage["text"] for passage in found.json()["passages"])

    def log(self):
        return [json.loads(line) for line in self._log.read_text().splitlines()]
