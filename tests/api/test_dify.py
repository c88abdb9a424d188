"""Dify's external knowledge API."""

import pytest
from fastapi.testclient import TestClient

from citewell import KnowledgeBase
from citewell.api.app import create_app
from tests.support import Folder, bearer

LEAVE = "# Leave\n\n## Annual\n\nStaff get 15 days of leave.\n\n## Sick\n\nSick leave needs a note.\n"
SOURCES = {
    "handbook": {"leave 2026-01-01.md": LEAVE, "pay.md": "# Pay\n\nDirectors' leave is paid double.\n"},
    "plant": {"shifts.md": "# Plant shifts\n\nShift workers get 20 days of leave.\n"},
    "board": {"pay.md": "# Board\n\nThe board takes leave in August.\n"},
}
OPEN = {"Leave · Annual", "Leave · Sick", "Plant shifts"}


@pytest.fixture(scope="module")
def dify(tmp_path_factory):
    root = tmp_path_factory.mktemp("dify")
    with KnowledgeBase(root / "data") as kb:
        for source, files in SOURCES.items():
            folder = Folder(root / source)
            for name, text in files.items():
                folder.write(name, text)
            if "pay.md" in files:
                folder.rules("access:\n  - path: pay.md\n    roles: [hr]\n")
            kb.ingest(folder.path)
        yield TestClient(create_app(kb), headers=bearer(kb))


def retrieve(dify, knowledge_id="default", *, top_k=100, score_threshold=0.0, conditions=None):
    setting = {"top_k": top_k, "score_threshold": score_threshold}
    body = {"query": "How many days of leave do staff get?", "retrieval_setting": setting}
    return dify.post("/dify/retrieval", json={**body, "knowledge_id": knowledge_id, "metadata_condition": conditions})


def titles(reply):
    return {record["title"] for record in reply.json()["records"]}


def where(name, comparison, value=None):
    return {"name": name, "comparison_operator": comparison, "value": value}


@pytest.mark.parametrize("probe", [None, {}, {"knowledge_id": "", "query": "", "retrieval_setting": {"top_k": 1}}])
def test_the_connection_probe_gets_no_records(dify, probe):
    reply = dify.post("/dify/retrieval", json=probe)
    assert (reply.status_code, reply.json()) == (200, {"records": []})


def test_records_are_ranked_limited_and_thresholded(dify):
    best, *_, worst = retrieve(dify).json()["records"]
    assert best["content"] == "Staff get 15 days of leave."
    assert best["metadata"]["url"] == f"http://testserver/#/passages/{best['metadata']['passage_id']}"
    assert titles(retrieve(dify, top_k=1)) == {best["title"]}
    assert worst["title"] not in titles(retrieve(dify, score_threshold=(best["score"] + worst["score"]) / 2))


def test_a_knowledge_id_names_a_source_and_a_hidden_one_does_not_exist(dify):
    assert titles(retrieve(dify, "plant")) == {"Plant shifts"}
    hidden, absent = retrieve(dify, "board"), retrieve(dify, "nowhere")
    assert (hidden.status_code, hidden.json()["error_code"], hidden.json()) == (404, 2001, absent.json())


def test_errors_have_difys_fields_beside_ours(dify):
    refusal = dify.post("/dify/retrieval", headers={"Authorization": "Bearer cw_made_up"})
    assert (refusal.status_code, refusal.json()["error_code"], refusal.json()["code"]) == (401, 1002, "unauthenticated")
    vague = retrieve(dify, conditions={"conditions": [where("effective", "before", "soon")]})
    assert "needs a number, or a date" in vague.json()["error_msg"]


@pytest.mark.parametrize(
    ("joined_by", "conditions", "expected"),
    [
        ("or", [], OPEN),
        ("and", [where("document", "is", "pay.md")], set()),
        ("or", [where("document", "is", "pay.md"), where("roles", "is not", "hr")], OPEN),
        ("and", [where(["category", "title"], "start with", "PLANT")], {"Plant shifts"}),
        (
            "and",
            [where("source", "in", ["handbook", "board"]), where("section", "not contains", "ann")],
            {"Leave · Sick"},
        ),
        ("or", [where("section", "is", "Sick"), where("effective", "empty")], {"Leave · Sick", "Plant shifts"}),
        ("and", [where("effective", "after", "2025年12月31日")], OPEN - {"Plant shifts"}),
        ("and", [where("effective", "before", 1_767_225_600)], set()),
        ("and", [where("effective", "≤", 1_767_225_600)], OPEN - {"Plant shifts"}),
    ],
)
def test_conditions_only_narrow(dify, joined_by, conditions, expected):
    assert titles(retrieve(dify, conditions={"logical_operator": joined_by, "conditions": conditions})) == expected
