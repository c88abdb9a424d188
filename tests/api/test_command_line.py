"""What all commands share: their options, and handing work to a running server."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from typer.testing import CliRunner

from citewell.api import cli, console, running
from citewell.errors import RulesError, TooManyRequestsError, UnavailableError


@pytest.mark.parametrize("place", [0, 1, 2])
def test_data_and_json_may_stand_anywhere(kb, tmp_path, monkeypatch, place):
    monkeypatch.setattr(console, "_json_wanted", False)
    words = ["token", "create", "ana"]
    words[place:place] = ["--data", str(kb.settings.data), "--json"]
    result = CliRunner().invoke(cli.build(), words, env={"CITEWELL_DATA": str(tmp_path / "other")})
    assert kb.store.tokens.holder(json.loads(result.stdout)["token"]).name == "ana"


@contextmanager
def server_that_fails(data, error):
    """Without an error, it hangs up."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            if error:
                self.send_response(error.http_status)
                self.end_headers()
                self.wfile.write(json.dumps(error.as_json()).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server, running.announce(data, *server.server_address, "secret"):
        Thread(target=server.handle_request, daemon=True).start()
        yield


@pytest.mark.parametrize(
    ("sent", "raised", "cause"),
    [
        (RulesError("Line 3 is wrong."), RulesError, "Line 3"),
        (TooManyRequestsError("Too many."), UnavailableError, "Too many"),
        (None, UnavailableError, "gave no answer"),
    ],
)
def test_a_running_servers_failure_keeps_its_cause(tmp_path, sent, raised, cause):
    with server_that_fails(tmp_path, sent), pytest.raises(raised, match=cause):
        running.post(tmp_path, "/v1/ask", {}, roles=[])
