"""The official MCP client, over streamable HTTP and over stdio."""

import asyncio
import os

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from citewell import Principal
from tests.integrations.questions import REMOTE_POLICY, REMOTE_WORK, SALARIES, SALARY_FILE
from tests.support import COMMAND, run


def over_http(server, token, work, **options):
    async def connected():
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60) as http,
            Client(streamable_http_client(f"{server.url}/mcp", http_client=http), **options) as client,
        ):
            return await work(client)

    return asyncio.run(connected())


def call(server, token, tool, **arguments):
    return over_http(server, token, lambda client: client.call_tool(tool, arguments))


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_five_tools_are_typed_and_read_only(server, mode):
    tools = over_http(server, server.token(), lambda client: client.list_tools(), mode=mode).tools
    assert {tool.name for tool in tools} == {"search", "fetch", "ask", "compare", "verify_quote"}
    assert all(tool.annotations.read_only_hint and tool.output_schema["properties"] for tool in tools)


def test_an_answers_citation_can_be_fetched_and_verified(server):
    token = server.token()
    citation = call(server, token, "ask", question=REMOTE_WORK).structured_content["citations"][0]
    passage_id, quote = citation["passage_id"], citation["quote"]
    fetched = call(server, token, "fetch", id=passage_id, neighbours=1).structured_content
    assert fetched["passage"]["document"] == REMOTE_POLICY
    assert quote in fetched["passage"]["text"]
    assert len(fetched["before"]) == 1
    for words, verbatim in ((quote, True), (quote + " Or always.", False)):
        check = call(server, token, "verify_quote", passage_id=passage_id, quote=words).structured_content
        assert (check["verbatim"], check["in_force"]) == (verbatim, True)


def test_compare_takes_a_path_and_finds_the_edition_before(server):
    comparison = call(server, server.token(), "compare", new=REMOTE_POLICY).structured_content
    assert comparison["old"]["document"] == "hr/remote-work-2024.md"
    assert "changed" in {change["kind"] for change in comparison["changes"]}


def test_a_hidden_passage_is_refused_as_one_that_never_existed(server):
    found = call(server, server.token("hr"), "search", query=SALARIES).structured_content["passages"][0]
    assert found["document"] == SALARY_FILE
    hidden, absent = (call(server, server.token(), "fetch", id=each) for each in (found["id"], "0" * 16))
    assert hidden.is_error
    assert hidden.content == absent.content
    assert "no such passage" in hidden.content[0].text


def test_a_bad_argument_is_named(server):
    result = call(server, server.token(), "search", query="x" * 8_001)
    assert result.is_error
    assert "8000 characters" in result.content[0].text


def test_http_needs_a_token_but_no_session_and_takes_any_host_name(server):
    listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    headers = {"Accept": "application/json, text/event-stream", "Host": "kb.example.com"}
    assert httpx2.post(f"{server.url}/mcp", json=listing, headers=headers).status_code == 401
    headers["Authorization"] = f"Bearer {server.token()}"
    reply = httpx2.post(f"{server.url}/mcp", json=listing, headers=headers)
    assert len(reply.json()["result"]["tools"]) == 5
    assert "mcp-session-id" not in reply.headers


def test_stdio_works_beside_the_server_until_its_token_is_revoked(server):
    token = server.token("hr", name="desktop")
    environment = {**os.environ, "CITEWELL_DATA": str(server.data), "CITEWELL_TOKEN": token}

    async def work():
        async with Client(StdioServerParameters(command=str(COMMAND), args=["mcp"], env=environment)) as client:
            before = await client.call_tool("search", {"query": SALARIES})
            server.kb.store.tokens.revoke("desktop", by=Principal.operator())
            return before, await client.call_tool("search", {"query": SALARIES})

    before, after = asyncio.run(work())
    assert before.structured_content["passages"][0]["document"] == SALARY_FILE
    assert after.is_error
    assert "revoked" in after.content[0].text


@pytest.mark.parametrize(("token", "cause"), [("", "CITEWELL_TOKEN is not set"), ("cw_made_up", "unknown")])
def test_stdio_refuses_to_start_without_a_valid_token(server, token, cause):
    refusal = run(server.data, "mcp", CITEWELL_TOKEN=token)
    assert (refusal.returncode, refusal.stdout) == (2, "")
    assert cause in refusal.stderr
