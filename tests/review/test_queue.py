"""Feedback, the review queue, and what a reviewer makes of an item."""

import pytest

from citewell import KnowledgeBase, Question
from citewell.agents.review.cases import parse_cases
from citewell.agents.review.evaluation import evaluate
from citewell.agents.review.faq import Draft
from citewell.agents.review.intake import Feedback
from citewell.agents.review.queue import Expectation
from citewell.audit.purge import purge_document, purge_person
from citewell.errors import InvalidRequestError, NotFoundError
from citewell.settings import Settings
from tests.postgres import on_both_databases
from tests.support import bearer, person

LEAVE = "How many days of annual leave do I get?"
BONUS = "What is a director's yearly bonus?"
PARKING = "Where can I park my motorcycle?"
SUPPORT, HR_SUPPORT, HR = person("support"), person("support", "hr"), person("hr", name="hana")


def disliked(kb, question, asker=None, comment=""):
    answer = kb.ask(question, reader=asker or person())
    kb.review.intake.take_feedback(answer.id, Feedback(helpful=False, comment=comment), reader=asker or person())
    return answer


def items(kb, reviewer=SUPPORT):
    return {item.id: item for topic in kb.review.agenda(reviewer).topics for item in topic.items}


def approve(kb, item, text, passage_id, *, by=SUPPORT, quote=None, question=None):
    draft = Draft(text=text, question=question, citations=[{"passage_id": passage_id, "quote": quote}])
    return kb.review.faq.approve(item.id, draft, by=by)


@on_both_databases
def test_unanswered_and_disliked_answers_are_queued_and_can_be_dismissed(office, client):
    ana, reviewer = bearer(office, name="ana"), bearer(office, "support", name="sam")
    missing, answered = (client.post("/v1/ask", json={"question": q}, headers=ana).json() for q in (PARKING, LEAVE))

    def queued():
        topics = client.get("/v1/review", headers=reviewer).json()["topics"]
        return {item["id"]: (item["reasons"], item["comment"]) for topic in topics for item in topic["items"]}

    def rate(headers, **feedback):
        return client.post(f"/v1/answers/{answered['id']}/feedback", json=feedback, headers=headers).status_code

    assert queued() == {missing["id"]: (["unanswered"], None)}
    assert rate(bearer(office, "auditor", name="other"), helpful=False) == 404
    assert rate(ana, helpful=False, comment="Wrong. Call 138 0013 8000") == 200
    assert queued()[answered["id"]] == (["disliked"], "Wrong. Call <phone>")
    assert rate(ana, helpful=True) == 200
    assert client.get("/v1/review", headers=ana).status_code == 403
    assert client.post(f"/v1/review/{missing['id']}/dismiss", headers=ana).status_code == 403
    assert client.post(f"/v1/review/{missing['id']}/dismiss", headers=reviewer).status_code == 200
    assert queued() == {}


def test_an_answer_with_a_low_score_is_doubtful(office):
    with KnowledgeBase(Settings(data=office.settings.data, doubtful_score=1)) as strict:
        answer = strict.ask("Is there any annual leave in a year?", reader=person())
        assert items(strict)[answer.id].reasons == ["doubtful"]


def test_questions_are_grouped_by_topic_across_languages(office):
    parking = [PARKING, "Is there parking for motorcycles?", "摩托车可以停在哪里？"]
    others = ["Does the canteen serve vegan meals?", "Who signs a lease for a warehouse?"]
    for question in (*others, *parking):
        disliked(office, question)
    groups = [{item.question for item in topic.items} for topic in office.review.agenda(SUPPORT).topics]
    assert groups[0] == set(parking)
    assert len(groups) == 3


def test_a_reviewer_neither_sees_nor_acts_on_what_drew_on_hidden_text(office):
    answer = disliked(office, BONUS, HR)
    follow_up = disliked(office, Question(question=PARKING, conversation_id=answer.conversation_id), HR)
    commented = disliked(office, LEAVE, HR, comment="And why do directors get 480000?")
    plain = disliked(office, LEAVE, person(name="ana"))
    assert items(office).keys() == {plain.id}
    assert items(office, HR_SUPPORT).keys() == {answer.id, follow_up.id, commented.id, plain.id}
    with pytest.raises(NotFoundError):
        office.review.dismiss(answer.id, by=SUPPORT)
    with pytest.raises(NotFoundError):
        approve(office, plain, "See this.", answer.citations[0].passage_id)


def test_an_item_goes_when_its_source_is_closed_later(office, documents):
    answer = disliked(office, LEAVE)
    assert answer.id in items(office)
    documents.rules("access:\n  - path: '*.md'\n    roles: [hr]\n")
    office.ingest(documents.path)
    assert items(office) == {}


def test_an_item_becomes_a_case_that_eval_runs(office, client):
    reviewer, hr_reviewer = bearer(office, "support"), bearer(office, "support", "hr")
    missing, right, hidden = disliked(office, PARKING), disliked(office, LEAVE), disliked(office, BONUS, HR)
    assert client.post(f"/v1/review/{missing.id}/case", headers=reviewer).status_code == 200
    for answer in (right, hidden):
        expected = {"passage_id": answer.citations[0].passage_id}
        assert client.post(f"/v1/review/{answer.id}/case", json=expected, headers=hr_reviewer).status_code == 200
    assert "pay.md" not in client.get("/v1/review/cases", headers=reviewer).text
    outcome = evaluate(parse_cases(client.get("/v1/review/cases", headers=hr_reviewer).text), office.assistant, {})
    assert (outcome.passed, outcome.regressions) == (2, [missing.id])
    assert items(office, HR_SUPPORT) == {}


def test_a_kept_case_stays_when_its_item_is_reopened_or_answered(office):
    item = disliked(office, LEAVE)
    case = office.review.queue.make_case(item.id, Expectation(), by=SUPPORT)
    office.review.intake.take_feedback(item.id, Feedback(helpful=False), reader=person())
    assert office.review.queue.cases(SUPPORT) == [case]
    approve(office, item, "Three working weeks.", item.citations[0].passage_id)
    assert office.review.queue.cases(SUPPORT) == [case]


@on_both_databases
def test_an_faq_entry_answers_with_its_citation_until_its_source_changes(office, documents):
    item = disliked(office, LEAVE)
    with pytest.raises(InvalidRequestError):
        approve(office, item, "Three weeks.", item.citations[0].passage_id, quote="21 days")
    approve(office, item, "Three working weeks.", item.citations[0].passage_id, quote="15 days")
    answer = office.ask("how many days of annual leave do I get, please", reader=person(name="bo"))
    assert (answer.agent, answer.text, answer.citations[0].quote) == ("faq", "Three working weeks. [1]", "15 days")
    assert office.ask("How many days of annual leave do interns get?", reader=person()).agent != "faq"
    documents.write("leave.md", "# Leave\n\n## Annual leave\n\nEvery employee gets 20 days of annual leave a year.\n")
    office.ingest(documents.path)
    assert "20 days" in office.ask(LEAVE, reader=person()).text
    assert [entry.answering for entry in office.review.faq.entries(SUPPORT)] == [False]


def test_an_faq_entry_stops_when_a_new_edition_takes_force_or_it_is_withdrawn(office, documents, client):
    item = disliked(office, LEAVE)
    entry = approve(office, item, "Three working weeks.", item.citations[0].passage_id)
    documents.write("new.md", "# Leave\n\n## Annual leave\n\nEvery employee gets 20 days of annual leave a year.\n")
    documents.rules(
        "access:\n  - {path: pay.md, roles: [hr]}\ndocuments:\n"
        "  - {path: leave.md, series: leave, effective: 2020-01-01}\n"
        "  - {path: new.md, series: leave, effective: 2022-01-01}\n"
    )
    office.ingest(documents.path)
    back_then = Question(question=LEAVE, as_of="2021-01-01")
    assert "20 days" in office.ask(LEAVE, reader=person()).text
    assert office.ask(back_then, reader=person()).agent == "faq"
    assert client.delete(f"/v1/review/faq/{entry.id}", headers=bearer(office, "support")).status_code == 204
    assert office.ask(back_then, reader=person()).agent != "faq"


@pytest.mark.parametrize("cited", [BONUS, LEAVE], ids=["cites it", "only repeats it"])
def test_an_faq_entry_is_no_more_open_than_its_restricted_source(office, cited):
    item, source = disliked(office, BONUS, HR), office.ask(cited, reader=HR).citations[0]
    approve(office, item, "It is 480000 yuan.", source.passage_id, by=HR_SUPPORT)
    assert office.ask(BONUS, reader=HR).agent == "faq"
    assert "480000" not in office.ask(BONUS, reader=person(name="bo")).model_dump_json()
    assert office.review.faq.entries(SUPPORT) == []


@pytest.mark.parametrize("purged", ["document", "asker"])
def test_a_purge_takes_items_comments_and_faq_entries_with_it(office, purged):
    closed, waiting = (disliked(office, question, HR, comment="Quite zany.") for question in (BONUS, f"Hi. {BONUS}"))
    approve(office, closed, "A splendid sum.", closed.citations[0].passage_id, by=HR_SUPPORT)
    assert items(office, HR_SUPPORT).keys() == {waiting.id}
    if purged == "document":
        purge_document(office, "pay.md", by=SUPPORT)
    else:
        purge_person(office, HR.name, by=SUPPORT)
    assert (items(office, HR_SUPPORT), office.review.faq.entries(HR_SUPPORT)) == ({}, [])
    stored = b"".join(file.read_bytes() for file in office.settings.data.glob("citewell.db*"))
    assert not any(words in stored for words in (b"zany", b"splendid", b"What is a director"))
