"""Runs the HTTP server."""

import gc
import logging
import signal
import socket
import sys

import uvicorn

from citewell.api import running
from citewell.api.app import create_app
from citewell.errors import SettingsError
from citewell.operations.canary_serving import KnowledgeBaseWithCanary
from citewell.operations.logs import logging_json
from citewell.settings import Settings

logger = logging.getLogger(__name__)

# Longer than proxies keep theirs, or one would now and then reuse a connection just as we close it.
_KEEP_ALIVE_SECONDS = 150


def run(host: str, port: int) -> None:
    # Uvicorn lets requests finish and then passes the signal on, which by default would skip closing the stores.
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: sys.exit(0))
    settings = Settings()
    with logging_json(settings.log_level), KnowledgeBaseWithCanary(settings) as kb, _bind(host, port) as listener:
        app, port = create_app(kb), listener.getsockname()[1]
        kb.warm()
        gc.freeze()  # What is loaded by now stays, so no collection need pause a request to look through it.
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            server_header=False,
            ws="none",
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=settings.shutdown_seconds,
        )
        with running.announce(settings.data, host, port, app.state.operator_secret):
            logger.info("Serving on http://%s:%s", host, port)
            uvicorn.Server(config).run([listener])


def _bind(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise SettingsError(f"Cannot listen on {host}:{port}: {error.strerror}.", "Try another --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Its connections inherit this.
    return listener
