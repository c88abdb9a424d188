"""Lets a command hand its question to a running server, whose models are already loaded.

The server leaves its address and a secret in the data folder. Whoever can read that can read everything, so a
credential signed with the secret may carry any roles.
"""

import base64
import hmac
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from citewell.errors import UnauthenticatedError, UnavailableError, error_from
from citewell.locks import is_locked

PREFIX = "cwo_"

_CREDENTIAL_SECONDS = 60
_PATIENCE_SECONDS = 300
_CALLERS_FAULT = (404, 409, 413, 422)
_ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@contextmanager
def announce(data: Path, host: str, port: int, secret: str) -> Iterator[None]:
    """The lock, which a kill releases, shows that the address is still ours. A second server stays unannounced."""
    lock = FileLock(data / "server.lock", timeout=1)
    with suppress(Timeout):
        lock.acquire()
        (data / "server.json").write_text(json.dumps([_ANY_ADDRESS.get(host, host), port, secret]))
    try:
        yield
    finally:
        lock.release()


def post(data: Path, route: str, body: dict[str, Any], *, roles: Sequence[str]) -> Any | None:
    """The reply of the server that runs on this data folder, or None if there is none."""
    if not ((data / "server.json").exists() and is_locked(data / "server.lock")):
        return None
    from http.client import HTTPConnection, HTTPException  # Every command's start would wait for it.

    try:
        host, port, secret = json.loads((data / "server.json").read_bytes())
        headers = {"Authorization": f"Bearer {_credential(secret, roles)}", "Content-Type": "application/json"}
        connection = HTTPConnection(host, port, timeout=_PATIENCE_SECONDS)
        connection.request("POST", route, json.dumps(body), headers)
    except (ValueError, OSError):
        return None  # It is starting, stopping or on another machine.
    try:
        with connection.getresponse() as response:
            reply = json.load(response)
    except (ValueError, OSError, HTTPException) as error:
        raise UnavailableError("The running server gave no answer.", "Try again; its log may say why.") from error
    if response.status == 200:
        return reply
    if response.status in _CALLERS_FAULT:
        raise error_from(reply)
    raise UnavailableError(reply["message"], reply["suggestion"])


def roles_in(credential: str, secret: str) -> list[str]:
    claims, _, signature = credential.removeprefix(PREFIX).partition(".")
    if hmac.compare_digest(signature.encode(), _sign(secret, claims).encode()):
        expires, roles = json.loads(base64.urlsafe_b64decode(claims))
        if time.time() < expires:
            return list(roles)
    raise UnauthenticatedError("The credential is not valid.", "Send a token made by `citewell token create`.")


def _credential(secret: str, roles: Sequence[str]) -> str:
    claims = base64.urlsafe_b64encode(json.dumps([time.time() + _CREDENTIAL_SECONDS, roles]).encode()).decode()
    return f"{PREFIX}{claims}.{_sign(secret, claims)}"


def _sign(secret: str, claims: str) -> str:
    return hmac.new(secret.encode(), claims.encode(), "sha256").hexdigest()
