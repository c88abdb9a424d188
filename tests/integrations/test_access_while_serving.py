"""What a running server keeps closed, and what goes on working beside it."""

import json

import httpx2
import pytest

from tests.integrations.questions import REMOTE_POLICY, REMOTE_WORK, SALARIES, SALARY_FILE
from tests.support import CORPORA, bearer, run


@pytest.fixture
def http(server):
    with httpx2.Client(base_url=server.url, headers=bearer(server.kb), timeout=60) as client:
        yield client


def documents_found(http, query, **fields):
    reply = http.post("/v1/search", json={"query": query, "min_score": 0, "rerank": False, **fields})
    return {passage["document"] for passage in reply.json()["passages"]}


def test_a_restricted_passage_file_or_page_is_as_one_that_never_existed(server, http):
    insider = bearer(server.kb, "hr", "executive")
    documents = http.get("/v1/documents", headers=insider).json()["documents"]
    ids = {document["document"]: document["id"] for document in documents}
    travel = http.get(f"/v1/documents/{ids['finance/travel-policy.pdf']}/passages", headers=insider).json()["passages"]
    executive = next(passage["id"] for passage in travel if "Executive travel" in str(passage["headings"]))
    for route, restricted in (
        ("/v1/passages/{}", executive),
        ("/v1/passages/{}/page", executive),
        ("/v1/documents/{}/file", ids[SALARY_FILE]),
    ):
        assert http.get(route.format(restricted), headers=insider).status_code == 200
        hidden, absent = http.get(route.format(restricted)), http.get(route.format("0" * 16))
        assert (hidden.status_code, hidden.content) == (404, absent.content)


def test_filters_only_narrow(http):
    assert documents_found(http, SALARIES, documents=[SALARY_FILE]) == set()
    assert documents_found(http, SALARIES, documents=[SALARY_FILE, REMOTE_POLICY]) == {REMOTE_POLICY}
    assert documents_found(http, SALARIES, documents=[]) == documents_found(http, SALARIES)
    assert SALARY_FILE not in documents_found(http, SALARIES, documents=[], roles=["hr"])


def test_ingest_and_ask_work_while_the_server_holds_the_index(server):
    assert json.loads(run(server.data, "ingest", CORPORA, "--json").stdout)["failed"] == []
    answer = json.loads(run(server.data, "ask", REMOTE_WORK, "--json").stdout)
    assert answer["citations"][0]["document"] == REMOTE_POLICY
