"""Runs the real command, and the real server, for the benchmarks."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx2
import psutil

COMMAND = Path(sys.executable).with_name("citewell")


def forget_outside_services() -> None:
    """A benchmark must not write to a real installation, or leave this machine."""
    for name in ("DATABASE_URL", "QDRANT_URL", "WEBHOOK_URL", "LLM_BASE_URL", "OTLP_ENDPOINT"):
        os.environ.pop(f"CITEWELL_{name}", None)


def citewell(data: Path, *args: object) -> str:
    command = [str(part) for part in (COMMAND, "--data", data, *args)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


@contextmanager
def serving(data: Path) -> Iterator[tuple[httpx2.Client, psutil.Process]]:
    """Yields a signed-in client and the server, once it has given its first answer."""
    headers = {"Authorization": f"Bearer {citewell(data, 'token', 'create', 'bench')}"}
    command = [str(COMMAND), "--data", str(data), "serve", "--port", "0"]
    announcement = data / "server.json"
    announcement.unlink(missing_ok=True)
    with subprocess.Popen(command, env=os.environ | {"CITEWELL_LOG_LEVEL": "ERROR"}) as server:
        try:
            while not (announcement.exists() and announcement.read_text()):
                if server.poll() is not None:
                    sys.exit("The server stopped.")
                time.sleep(0.1)
            url = "http://{}:{}".format(*json.loads(announcement.read_text()))
            with httpx2.Client(base_url=url, headers=headers, timeout=120, trust_env=False) as client:
                client.post("/v1/ask", json={"question": "Who approves travel?"}).raise_for_status()
                yield client, psutil.Process(server.pid)
        finally:
            server.terminate()
