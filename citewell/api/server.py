"""Runs the HTTP server."""

import socket

import uvicorn

from citewell.api import running
from citewell.api.app import create_app
from citewell.api.console import say
from citewell.errors import SettingsError
from citewell.knowledge_base import KnowledgeBase


def run(host: str, port: int) -> None:
    with KnowledgeBase() as kb, _bind(host, port) as listener:
        kb.warm()
        app, port = create_app(kb), listener.getsockname()[1]
        config = uvicorn.Config(app, log_level=kb.settings.log_level.lower(), access_log=False, server_header=False)
        with running.announce(kb.settings.data, host, port, app.state.operator_secret):
            say(f"Serving on http://{host}:{port}", stderr=True)
            uvicorn.Server(config).run([listener])


def _bind(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise SettingsError(f"Cannot listen on {host}:{port}: {error.strerror}.", "Try another --port.") from error
