"""The local and the remote client, with the retriever and the tools that stand on them."""

import asyncio
import json
from datetime import date

import pytest

from citewell import Query
from citewell.errors import NotFoundError, UnauthenticatedError, UnavailableError
from citewell.integrations import Local, Remote, async_search_tool, search_tool
from citewell.integrations.llama_index import CitewellRetriever
from tests.integrations.questions import REMOTE_POLICY, REMOTE_WORK, SALARIES, SALARY_FILE
from tests.support import free_port, person


@pytest.fixture(params=["local", "remote"])
def connect(request, server):
    if request.param == "local":
        return lambda *roles: Local(server.kb, reader=person(*roles))
    return lambda *roles: Remote(server.url, server.token(*roles))


def test_it_searches_asks_and_fetches_in_either_style(connect):
    client = connect()
    best = client.search(REMOTE_WORK)[0]
    assert asyncio.run(client.asearch(Query(query=REMOTE_WORK, limit=1)))[0].id == best.id
    citation = asyncio.run(client.aask(REMOTE_WORK)).citations[0]
    assert citation.document == best.document == REMOTE_POLICY
    assert citation.quote in asyncio.run(client.apassage(citation.passage_id)).text


def test_it_has_its_readers_rights_and_no_more(connect):
    restricted = connect("hr").search(SALARIES)[0]
    assert restricted.document == SALARY_FILE
    with pytest.raises(NotFoundError, match="no such passage"):
        connect().passage(restricted.id)


def test_the_llama_index_retriever_gives_scored_nodes_of_the_edition_asked_for(connect):
    node = CitewellRetriever(connect()).retrieve(REMOTE_WORK)[0]
    assert (node.metadata["document"], node.text) == (REMOTE_POLICY, connect().passage(node.id_).text)
    assert 0 < node.score <= 1
    earlier = CitewellRetriever(connect(), limit=1, as_of=date(2025, 6, 1))
    nodes = asyncio.run(earlier.aretrieve(REMOTE_WORK))
    assert [node.metadata["document"] for node in nodes] == ["hr/remote-work-2024.md"]


def test_the_tool_gives_the_same_json_in_either_style(connect):
    found = search_tool(connect())(REMOTE_WORK)
    assert json.loads(found)[0]["document"] == REMOTE_POLICY
    assert asyncio.run(async_search_tool(connect())(REMOTE_WORK)) == found


def test_a_remote_failure_names_its_cause(server):
    with Remote(server.url, "cw_made_up") as stranger, pytest.raises(UnauthenticatedError, match="unknown"):
        stranger.ask(REMOTE_WORK)
    with Remote(f"http://127.0.0.1:{free_port()}", "cw_any") as lost, pytest.raises(UnavailableError, match="serve"):
        lost.search(REMOTE_WORK)
