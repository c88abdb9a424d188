"""A canary serves a share of people, is compared from the trail, and rolls back by itself."""

import pytest
from fastapi.testclient import TestClient
from pydantic import ValidationError

from citewell import Principal, Question, Settings
from citewell.agents.review.intake import Feedback
from citewell.agents.trace import Step, TracedAnswer
from citewell.api.app import create_app
from citewell.errors import ConflictError, InvalidRequestError, NotFoundError
from citewell.operations.canary import Canary, Trial
from citewell.operations.canary_serving import KnowledgeBaseWithCanary
from tests.agents.outside import Model
from tests.support import bearer, person, wait_until

OPERATOR = Principal.operator()
LEAVE = "How many days of annual leave do staff get?"


@pytest.fixture
def kb(tmp_path, handbook):
    with KnowledgeBaseWithCanary(Settings(data=tmp_path / "data")) as opened:
        opened.ingest(handbook.path)
        yield opened


@pytest.fixture
def canary(kb):
    return Canary(kb.settings, kb.store)


def people(trial, *, inside, count=20):
    names = (name for name in map(str, range(1_000)) if trial.includes(name) == inside)
    return [person(name=next(names)) for _ in range(count)]


def statuses(kb, readers):
    return {kb.ask(LEAVE, reader=reader).status for reader in readers}


def test_the_share_is_as_asked():
    trial = Trial(id="seed", percent=10, changes={})
    assert sum(trial.includes(f"person {n}") for n in range(10_000)) == pytest.approx(1_000, abs=100)


def test_a_worse_canary_is_rolled_back_once_there_is_evidence(kb, canary):
    trial = canary.start({"min_score": "1"}, percent=30, by=OPERATOR)
    kb.follow_canary()
    inside, outside = people(trial, inside=True), people(trial, inside=False)
    assert (statuses(kb, inside[:5]), statuses(kb, outside)) == ({"not_found"}, {"answered"})
    kb.judge_canary()
    assert canary.trial() == trial

    statuses(kb, inside[5:])
    comparison = canary.compare()
    assert (comparison.canary.unanswered, comparison.others.unanswered, comparison.worse) == (20, 0, ["unanswered"])
    kb.judge_canary()
    kb.follow_canary()
    assert statuses(kb, inside[:1]) == {"answered"}
    with pytest.raises(NotFoundError, match="rolled back: more of its answers were unanswered"):
        canary.compare()


def test_an_equal_canary_goes_on_and_opens_nothing(kb, canary):
    trial = canary.start({"min_score": "0"}, percent=50, by=OPERATOR)
    kb.follow_canary()
    inside = people(trial, inside=True)
    assert statuses(kb, inside + people(trial, inside=False)) == {"answered"}
    kb.judge_canary()
    assert canary.trial() == trial
    assert [passage.document for passage in kb.search("director's pay", reader=inside[0])] == ["leave.md"]


def test_a_server_takes_up_a_canary_and_drops_one_that_cannot_load(kb, canary, handbook):
    trial = canary.start({"min_score": "1"}, percent=50, by=OPERATOR)
    token = bearer(kb, name=people(trial, inside=True)[0].name)
    with TestClient(create_app(kb)) as client:
        wait_until(
            lambda: client.post("/v1/ask", json={"question": LEAVE}, headers=token).json()["status"] == "not_found"
        )
    canary.stop(by=OPERATOR)
    canary.start({"reranker": str(handbook.path)}, percent=50, by=OPERATOR)
    kb.follow_canary()
    assert canary.trial() is None


def test_disliked_and_slow_answers_count_against_a_canary(kb, canary):
    trial = canary.start({"min_score": "0.31"}, percent=50, by=OPERATOR)
    for inside, ms in ((True, 3_000), (False, 1_200)):
        for reader in people(trial, inside=inside):
            given = {"id": reader.name, "conversation_id": "c", "agent": "policy", "status": "answered", "text": ""}
            answer = TracedAnswer(**given, steps=[Step(name="search", ms=ms)])
            kb.store.answers.record(Question(question=LEAVE), answer, reader=reader, made_with={})
            kb.review.intake.take_feedback(answer.id, Feedback(helpful=not inside), reader=reader)
    assert canary.compare().worse == ["disliked", "slow"]


def test_a_canarys_prompt_reaches_only_its_share_also_when_answers_are_streamed(kb, canary):
    trial = canary.start({"llm_instructions": "Be formal."}, percent=50, by=OPERATOR)
    with Model() as model:
        settings = Settings(data=kb.settings.data, llm_base_url=f"{model.url}/v1", llm_model="scripted")
        with KnowledgeBaseWithCanary(settings) as served:
            served.follow_canary()
            client = TestClient(create_app(served))
            for inside in (True, False):
                token = bearer(kb, name=people(trial, inside=inside)[0].name)
                client.post("/v1/ask/stream", json={"question": LEAVE}, headers=token)
    assert ["Be formal." in call["messages"][0]["content"] for call in model.asked("write")] == [True, False]


def test_what_a_canary_may_not_do(canary):
    for changes in ({}, {"embedder": "other"}, {"llm_trusted": "true"}, {"llm_base_url": "http://localhost/v1"}):
        with pytest.raises(InvalidRequestError, match="It can change"):
            canary.start(changes, percent=10, by=OPERATOR)
    with pytest.raises(ValidationError):
        canary.start({"min_score": "7"}, percent=10, by=OPERATOR)
    first = canary.start({"min_score": "0.4"}, percent=10, by=OPERATOR)
    with pytest.raises(ConflictError):
        canary.start({"min_score": "0.5"}, percent=10, by=OPERATOR)
    canary.stop(by=OPERATOR)
    second = canary.start({"min_score": "0.5"}, percent=10, by=OPERATOR)
    canary.stop(by=OPERATOR, rolled_back="a late verdict", only=first)
    assert canary.trial() == second
