"""Runs every example against the real server. Only the agents' own language model is scripted."""

import json
import runpy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.integrations.questions import REMOTE_POLICY
from tests.support import CORPORA

EXAMPLES = sorted(CORPORA.with_name("examples").glob("*.py"))


class ScriptedModel(BaseHTTPRequestHandler):
    """Puts the user's question to the tool that it is offered, then says what the tool gave."""

    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        last = asked["messages"][-1]
        if last["role"] == "tool":
            message = {"content": last["content"]}
        else:
            tool = asked["tools"][0]["function"]
            (parameter,) = tool["parameters"]["required"]
            call = {"name": tool["name"], "arguments": json.dumps({parameter: last["content"]})}
            message = {"content": None, "tool_calls": [{"id": "1", "type": "function", "function": call}]}
        reason = "stop" if message["content"] else "tool_calls"
        choice = {"index": 0, "finish_reason": reason, "message": {"role": "assistant", **message}}
        reply = {"id": "1", "object": "chat.completion", "created": 0, "model": asked["model"], "choices": [choice]}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())


@pytest.fixture(scope="module")
def model_url():
    with ThreadingHTTPServer(("127.0.0.1", 0), ScriptedModel) as model:
        Thread(target=model.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{model.server_port}/v1"
        model.shutdown()


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_finds_the_policy(example, server, model_url, monkeypatch, capsys):
    ours = {"CITEWELL_URL": server.url, "CITEWELL_TOKEN": server.token(), "CITEWELL_DATA": str(server.data)}
    models = {"OPENAI_BASE_URL": model_url, "OPENAI_API_KEY": "unused", "OPENAI_MODEL": "scripted"}
    for name, value in (ours | models).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("sys.argv", [str(example), str(CORPORA)])
    runpy.run_path(str(example), run_name="__main__")
    assert REMOTE_POLICY in capsys.readouterr().out
