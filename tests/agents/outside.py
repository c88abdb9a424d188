"""The systems outside citewell, scripted and on loopback: a language model's server and a webhook's receiver."""

import json
from collections import deque
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from typing import NamedTuple

from fastapi.testclient import TestClient

from citewell import KnowledgeBase
from citewell.api.app import create_app
from citewell.settings import Settings
from tests.support import bearer

_TASKS = {"Answer": "write", "Rewrite": "rewrite", "Which": "choose", "Serve": "pick"}


class Post(NamedTuple):
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Receiver:
    """Keeps each post and answers it with the next of `replies`, which are functions of the handler."""

    def __init__(self):
        self.posts, self.replies, self.closing = [], deque(), Event()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            closing = self.closing

            def do_POST(self):
                post = Post(self.headers, self.rfile.read(int(self.headers["content-length"])))
                receiver.posts.append(post)
                with suppress(ConnectionError):
                    receiver.reply_to(post)(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def reply_to(self, post):
        return self.replies.popleft() if self.replies else status(200)

    @property
    def heard(self):
        return "\n".join(json.dumps(post.json, ensure_ascii=False) for post in self.posts)


class Model(Receiver):
    """Has a script for each task. Its last reply repeats, and a task without one is answered NONE."""

    def __init__(self):
        super().__init__()
        self._scripts = {}

    def script(self, task, *replies):
        self._scripts[task] = deque(says(reply) if isinstance(reply, str) else reply for reply in replies)

    def reply_to(self, post):
        script = self._scripts.get(_task_of(post), [says("NONE")])
        return script.popleft() if len(script) > 1 else script[0]

    @property
    def settings(self):
        return {"llm_base_url": f"{self.url}/v1", "llm_model": "first"}

    def asked(self, task):
        return [post.json for post in self.posts if _task_of(post) == task]


def _task_of(post):
    return _TASKS[post.json["messages"][0]["content"].split()[0]]


def status(code, body=b"{}", *, length=None, **headers):
    def send(handler):
        handler.send_response(code)
        usual = {"content_type": "application/json", "content_length": length or len(body)}
        for name, value in (usual | headers).items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(body)

    return send


def completion(finish_reason="stop", **message):
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish_reason}
    return json.dumps({"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 20}}).encode()


def says(text, finish_reason="stop"):
    return status(200, completion(finish_reason, content=text))


def calls(name, arguments):
    spelled = json.dumps(arguments) if isinstance(arguments, dict) else arguments
    call = {"id": "call_1", "type": "function", "function": {"name": name, "arguments": spelled}}
    return status(200, completion("tool_calls", content=None, tool_calls=[call]))


def hangs(handler):
    handler.closing.wait()


def trickles(handler):
    status(200, b"", length=10**6)(handler)
    while not handler.closing.wait(0.05):
        handler.wfile.write(b" ")


def hangs_up(handler):
    handler.close_connection = True


class Chat:
    """One person's conversation, over HTTP."""

    def __init__(self, client, *roles, name="ana"):
        self._client, self._conversation, self.name = client, None, name
        self.headers = bearer(client.app.state.kb, *roles, name=name)

    def say(self, message):
        reply = self.post("/v1/ask", {"question": message, "conversation_id": self._conversation})
        assert reply.status_code == 200, reply.text
        self._conversation = reply.json()["conversation_id"]
        return reply.json()

    def start_over(self):
        self._conversation = None
        return self

    def confirm(self, proposal):
        return self.post(f"/v1/actions/{proposal['action']['id']}/confirm")

    def trace(self, answer):
        return self.get(f"/v1/answers/{answer['id']}/trace").json()

    def post(self, path, body=None):
        return self._client.post(path, json=body, headers=self.headers)

    def get(self, path):
        return self._client.get(path, headers=self.headers)

    @property
    def tickets(self):
        return self.get("/v1/tickets").json()["tickets"]


@contextmanager
def service(data, **settings):
    with KnowledgeBase(Settings(data=data, **settings)) as kb, TestClient(create_app(kb)) as client:
        yield client
