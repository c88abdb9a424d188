"""Times a search and an answer through each interface that people and programs call."""

import random
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import httpx2
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from playwright.sync_api import sync_playwright

from bench.commands import build, median_seconds, question, read_options
from bench.server import COMMAND, citewell, forget_outside_services, serving
from bench.sets import print_table
from citewell import KnowledgeBase, Principal

Call = Callable[[str, str], object]
"""Takes the job, `search` or `ask`, and the question."""

FIELD = {"search": "query", "ask": "question"}
_ANSWERED = "count => document.querySelectorAll('.answer:not([aria-busy])').length > count"


@contextmanager
def python(data: Path, _: httpx2.Client) -> Iterator[Call]:
    with KnowledgeBase(data) as kb:
        yield lambda job, text: getattr(kb, job)(text, reader=Principal(name="bench"))


@contextmanager
def http(_: Path, server: httpx2.Client) -> Iterator[Call]:
    yield lambda job, text: server.post(f"/v1/{job}", json={FIELD[job]: text}).raise_for_status()


@contextmanager
def command_line(data: Path, _: httpx2.Client) -> Iterator[Call]:
    yield lambda job, text: citewell(data, job, text)


def mcp_over_http(_: Path, server: httpx2.Client) -> AbstractContextManager[Call]:
    signed_in = httpx2.AsyncClient(headers=server.headers, trust_env=False)
    return _mcp(Client(streamable_http_client(str(server.base_url.join("/mcp")), http_client=signed_in)))


def mcp_on_stdio(data: Path, server: httpx2.Client) -> AbstractContextManager[Call]:
    env = {"CITEWELL_DATA": str(data), "CITEWELL_TOKEN": _token(server)}
    return _mcp(Client(StdioServerParameters(command=str(COMMAND), args=["mcp"], env=env)))


@contextmanager
def page(_: Path, server: httpx2.Client) -> Iterator[Call]:
    """From the Enter key until the answer stands."""
    with sync_playwright() as driver, driver.chromium.launch(executable_path=shutil.which("chromium")) as browser:
        tab = browser.new_page(base_url=str(server.base_url), bypass_csp=True)
        tab.request.post("/auth/token-session", data={"token": _token(server)})

        def ask(_: str, text: str) -> None:
            earlier = tab.locator(".answer").count()
            tab.locator("[name=question]").fill(text)
            tab.keyboard.press("Enter")
            tab.wait_for_function(_ANSWERED, arg=earlier)

        tab.goto("/")
        yield ask


@contextmanager
def _mcp(client: Client) -> Iterator[Call]:
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):

        def call(job: str, text: str) -> None:
            if (result := portal.call(client.call_tool, job, {FIELD[job]: text})).is_error:
                raise RuntimeError(result.content)

        yield call


def _token(server: httpx2.Client) -> str:
    return server.headers["Authorization"].removeprefix("Bearer ")


def milliseconds(call: Call, job: str) -> str:
    chance = random.Random()
    call(job, question(chance))
    return f"{1000 * median_seconds(lambda: call(job, question(chance)), runs=25):.0f}"


def measure(data: Path) -> dict[str, list[str]]:
    figures = {}
    with serving(data) as (server, _):
        for interface in (python, http, mcp_over_http, mcp_on_stdio, command_line, page):
            with interface(data, server) as call:
                search = "" if interface is page else milliseconds(call, "search")
                figures[interface.__name__.replace("_", " ")] = [search, milliseconds(call, "ask")]
    return figures


def main() -> None:
    options = read_options(__doc__)
    forget_outside_services()
    results = [measure(build(options.work, passages)) for passages in options.passages]
    print_table(
        ["ms", *(f"`{job}`, {passages:,} passages" for passages in options.passages for job in FIELD)],
        ([name, *(cell for figures in results for cell in figures[name])] for name in results[0]),
    )


if __name__ == "__main__":
    main()
