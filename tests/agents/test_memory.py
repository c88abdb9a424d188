"""Conversations, lasting facts and the answer cache. None of them opens anything."""

import json
import re

import pytest

from citewell import KnowledgeBase, Question
from citewell.agents.memory.facts import Fact, facts_in
from citewell.agents.review.traces import Traces
from citewell.settings import Settings
from tests.agents.staff import Talk, ask, cited
from tests.support import bearer, person, run

BONUS = "How large is the retention bonus?"
CLOSED = "access:\n  - {path: bonus.md, roles: [hr]}\n"


@pytest.fixture
def office(kb, folder):
    folder.write("bonus.md", "# Retention bonus\n\nThe retention bonus is 4321 euros, paid in June.")
    folder.write("canteen.md", "# Canteen\n\nThe canteen opens at noon on weekdays.")
    kb.ingest(folder.path)
    return kb


def test_a_follow_up_leans_on_the_question_before_even_across_small_talk(company):
    talk = Talk(company)
    talk("How much notice must an employee give to resign?")
    talk("Thanks!")
    assert cited(talk("And for contractors?"))[0] == ("hr/notice-periods.md", "1.2")

    history = [{"role": "user", "content": "婚假有几天？"}]
    assert cited(ask(company, "那陪产假呢？", history=history))[0] == ("hr/休假管理办法.md", "第十条")


def test_each_mark_of_a_long_conversation_opens_its_passage(company, client):
    questions = {"婚假有几天？": "婚假", "When is final pay made?": "Final pay", "E17是什么故障？": "滤网"}
    headers = bearer(company)
    for question in [*questions] * 8:
        client.post("/v1/ask", json={"question": question, "conversation_id": "long"}, headers=headers)
    exchanges = client.get("/v1/conversations/long", headers=headers).json()["exchanges"]
    assert [each["question"] for each in exchanges] == [*questions] * 8
    for exchange in exchanges:
        answer = exchange["answer"]
        assert questions[exchange["question"]] in answer["text"]
        assert set(map(int, re.findall(r"\[(\d+)\]", answer["text"]))) == {each["n"] for each in answer["citations"]}
        for citation in answer["citations"]:
            assert (
                citation["quote"]
                in client.get(f"/v1/passages/{citation['passage_id']}", headers=headers).json()["text"]
            )


def test_a_conversation_is_its_owners_alone(company, client):
    ana, bo = bearer(company, name="ana"), bearer(company, "auditor", "admin", name="bo")
    client.post("/v1/ask", json={"question": "婚假有几天？", "conversation_id": "ours"}, headers=ana)
    assert [each["id"] for each in client.get("/v1/conversations", headers=ana).json()["conversations"]] == ["ours"]
    assert client.get("/v1/conversations", headers=bo).json() == {"conversations": []}
    assert client.get("/v1/conversations/ours", headers=bo).status_code == 404


@pytest.mark.parametrize(
    ("message", "facts"),
    [
        ("I am grade G3, and my laptop is a ThinkPad X1.", {"grade": "G3", "device": "ThinkPad X1"}),
        ("我的职级是G3，我在上海办公", {"grade": "G3", "office": "上海"}),
        ("If I am grade G4, what do I get?", {}),
        ("我是G3吗？", {}),
        ("My laptop is a mess", {}),
    ],
)
def test_only_what_is_plainly_stated_is_a_fact(message, facts):
    assert {fact.kind: fact.value for fact in facts_in(message)} == facts


def test_a_fact_outlasts_its_conversation_and_sharpens_a_sum(company):
    assert ask(company, "I am grade G3").status == "small_talk"
    question = "How much can I claim for 4 nights in a Tier 1 hotel?"
    text = ask(company, question).text
    assert "= CNY 3,200" in text
    assert "= CNY 2,400" not in text
    assert "You told me" not in Talk(company, name="someone else")(question).text


def test_facts_are_listed_and_deleted_over_http_in_words_and_by_command(company, client):
    headers, talk = bearer(company), Talk(company)
    talk("I am grade G3, I work in the Shanghai office, my laptop is a ThinkPad X1")
    assert len(client.get("/v1/memory", headers=headers).json()["facts"]) == 3
    assert client.get("/v1/memory", headers=bearer(company, name="other")).json() == {"facts": []}
    assert client.delete("/v1/memory/device", headers=headers).json() == {"forgotten": 1}
    assert client.delete("/v1/memory/device", headers=headers).status_code == 404

    company.assistant.rehearse(Question(question="Forget my office"), reader=talk.reader)
    assert talk("What do you remember about me?").text == "You told me that your grade is G3; your office is Shanghai."
    talk("忘掉我的职级")
    assert company.assistant.facts.of(talk.reader) == [Fact(kind="office", value="Shanghai")]

    forgotten = run(company.settings.data, "memory", "forget", "--person", "reader", "--json")
    assert json.loads(forgotten.stdout) == {"forgotten": 1}
    assert company.assistant.facts.of(talk.reader) == []


def test_a_fact_never_grants_access(kb, folder):
    folder.write("bonus.md", "# Retention bonus\n\nThe retention bonus for grade G4 is 4321 euros.")
    folder.rules("access:\n  - {path: bonus.md, roles: [G4, HR]}\n")
    kb.ingest(folder.path)
    talk = Talk(kb)
    talk("I am grade G4. I work in the HR office.")
    assert {fact.value for fact in kb.assistant.facts.of(talk.reader)} == {"G4", "HR"}
    assert talk(BONUS).status == "not_found"
    assert ask(kb, BONUS, "g4").status == "answered"


def test_revoked_text_is_gone_from_the_cache_the_conversation_and_the_context(office, folder):
    talk = Talk(office)
    assert "4321" in talk(BONUS).text
    folder.rules(CLOSED)
    office.ingest(folder.path)

    context = office.assistant.conversations.context(
        Question(question="?", conversation_id=talk.id), reader=talk.reader
    )
    assert context.history == ()
    later = [ask(office, BONUS), talk("And when is it paid?"), talk("Can you repeat that?")]
    conversation = office.assistant.conversations.get(talk.id, reader=talk.reader)
    assert conversation.exchanges[0].answer.withheld
    assert not any("4321" in each.model_dump_json() for each in (*later, conversation))


@pytest.mark.parametrize("trusted", [False, True])
def test_revoked_text_reaches_no_prompt_even_if_it_was_pasted(office, folder, model, trusted):
    with KnowledgeBase(Settings(data=office.settings.data, llm_trusted=trusted, **model.settings)) as modelled:
        talk = Talk(modelled)
        talk(f"{talk(BONUS).citations[0].quote} Is it taxed?")
        assert "4321" in model.heard
        folder.rules(CLOSED)
        office.ingest(folder.path)
        model.posts.clear()
        talk("When does the canteen open?")
        talk("And on weekdays?")
    assert model.asked("rewrite")
    assert "4321" not in model.heard


@pytest.mark.parametrize("keeps_own_history", [False, True])
def test_a_trace_that_repeats_an_earlier_answer_is_withheld_with_it(office, folder, model, keeps_own_history):
    folder.rules(CLOSED)
    office.ingest(folder.path)
    model.script("rewrite", "When does the canteen open on weekdays, 4321 euros?")
    with KnowledgeBase(Settings(data=office.settings.data, llm_trusted=True, **model.settings)) as modelled:
        talk = Talk(modelled, "hr")
        history = [{"role": "assistant", "content": talk(BONUS).text}]
        answer = talk("When does the canteen open?", history=history if keeps_own_history else ())
    assert cited(answer) == [("canteen.md", None)]
    assert "4321" in talk.steps(answer, "search")[0].input
    assert "4321" not in Traces(office.store).get(answer.id, reader=person("auditor", name="al")).model_dump_json()


def test_the_cache_serves_only_readers_who_see_the_same(office, folder):
    folder.rules(CLOSED)
    office.ingest(folder.path)
    first, colleague = ask(office, BONUS, "hr"), Talk(office, "hr", name="colleague")
    second = colleague(BONUS)
    assert colleague.steps(second, "cache")
    assert second.citations == first.citations != ()
    assert ask(office, BONUS).status == "not_found"


def test_the_cache_dies_with_any_change_even_from_another_process(office, folder):
    def after(change):
        ask(office, BONUS)
        change()
        with KnowledgeBase(office.settings.data) as other:
            other.ingest(folder.path)
        return ask(office, BONUS)

    text = "# Retention bonus\n\nThe retention bonus is {} euros, paid in June."
    assert "5555" in after(lambda: folder.write("bonus.md", text.format(5555))).text
    assert after(lambda: folder.remove("bonus.md")).status == "not_found"
    assert "desk 9" in after(lambda: folder.rules("contact: desk 9")).text
    assert "6666" in after(lambda: folder.write("new.md", text.format(6666))).text
