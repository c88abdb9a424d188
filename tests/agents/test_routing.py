"""Messages reach the right agent, and a question reaches the search whole."""

import asyncio
import subprocess
import sys

from citewell import Query, Question
from citewell.domain import Answer
from tests.agents.staff import Talk, ask, cited
from tests.support import CORPORA, person, wait_until

LEAVE, NOTICE = "hr/休假管理办法.md", "hr/notice-periods.md"
STORY = (
    "Hi everyone, hope you are all well! I have been here for three years and have really enjoyed it. "
    "Sadly my partner got a job abroad, and so we are moving. Also, my manager is away. "
    "How much notice must an employee give to resign? Thanks a lot, any help would be appreciated."
)


def test_the_labelled_messages_reach_their_agents():
    bench = CORPORA.parent / "bench" / "routing.py"
    done = subprocess.run([sys.executable, bench], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_small_talk_costs_no_search_and_is_in_the_persons_language(company):
    for message, reply in [("Hello!", "Hello"), ("你好", "您好"), ("Thanks a lot", "welcome"), ("再见", "再见")]:
        talk = Talk(company)
        answer = talk(message)
        assert (answer.agent, answer.status, answer.citations) == ("chat", "small_talk", ())
        assert reply in answer.text
        assert not talk.steps(answer, "search")


def test_a_pleasantry_after_an_answer_does_not_bring_it_again(company):
    talk = Talk(company)
    talk("When is final pay made?")
    assert [talk(message).status for message in ("有劳了", "ok", "Thanks!")] == ["small_talk"] * 3


def test_a_question_is_searched_once_with_all_its_words(company):
    for message in [
        STORY,
        "Hi! How are you? How much notice must an intern give?",
        "你好，婚假有几天？",
        "谢谢！工资几号发",
        "早上好，E17",
        "老板拖欠工资，另外还不给交社保，我该怎么办？",
        "How much does it cost? Where do I pay?",
        "人工智能是什么",
    ]:
        talk = Talk(company)
        answer = talk(message)
        assert answer.agent in ("policy", "fault"), message
        assert [step.input for step in talk.steps(answer, "search")] == [message]


def test_the_retrievers_quotes_are_cited_first_and_in_its_order(company):
    for message in [STORY, "试用期能休生日假吗？", "E17是什么故障？", "How much is the meal allowance?"]:
        query = Query(query=message)
        quotes = company.retriever.find(query, company.retriever.scope(query, reader=person())).quotes
        assert quotes, message
        citations = ask(company, message).citations
        assert [each.quote for each in citations[: len(quotes)]] == [quote.text for quote in quotes]


def test_routing_embeds_nothing_that_the_search_would_not(company, monkeypatch):
    ask(company, "When is final pay made?")
    embedded, embed = [], company.models.embed_queries
    monkeypatch.setattr(company.models, "embed_queries", lambda texts, by: embedded.extend(texts) or embed(texts, by))
    company.search(STORY, reader=person())
    embedded.clear()
    assert ask(company, STORY).status == "answered"
    assert embedded == []


def test_two_requests_are_both_answered_under_one_numbering(company):
    answer = ask(company, "婚假有几天？另外E17怎么处理？")
    assert [cited(answer)[0], answer.citations[-1].document] == [(LEAVE, "第九条"), "service/封箱机故障处理手册.md"]
    assert answer.text.index("婚假10天") < answer.text.index("问：E17怎么处理？") < answer.text.index("滤网")
    assert all(f"[{n}]" in answer.text for n in range(1, len(answer.citations) + 1))

    answer = ask(company, "What is the notice period for interns, and how many days can I work from home?")
    assert {(NOTICE, "1.3"), ("hr/remote-work-2026.md", "2")} <= set(cited(answer))


def test_two_requests_can_be_asked_from_inside_an_event_loop(company):
    async def asking():
        return ask(company, "婚假有几天？另外E17怎么处理？")

    assert "滤网" in asyncio.run(asking()).text


def test_a_question_beside_a_ticket_is_answered_while_the_ticket_waits(company):
    talk = Talk(company)
    answer = talk("How many days can I work from home? Also, please open a ticket for my broken monitor on floor 3.")
    assert (answer.status, answer.action.tool) == ("needs_confirmation", "open_ticket")
    assert "3 days a week" in answer.text
    talk("yes")
    assert len(company.assistant.desk.tickets.own(talk.reader)) == 1


def test_an_unclear_message_gets_one_question_back(company):
    talk = Talk(company)
    assert talk("我有个问题").status == "needs_input"
    assert cited(talk("婚假有几天"))[0] == (LEAVE, "第九条")

    talk = Talk(company)
    assert talk("Can you help me?").status == "needs_input"
    assert talk("I need some help.").status != "needs_input"


def test_in_doubt_the_documents_are_asked_first(kb, folder):
    folder.write("parking.md", "# Parking tickets\n\nIf you lost your ticket, get a copy from the lodge for 5 euros.")
    folder.write("乐队.md", "# 早安少女组\n\n早安少女组是一个歌唱组合，现有十二位成员。")
    kb.ingest(folder.path)
    assert "lodge" in ask(kb, "I lost my ticket, can I get a copy?").text
    assert "十二位" in ask(kb, "早安少女组有几位成员？").text
    assert ask(kb, "Show me the tickets I've raised.").agent == "ticket"
    assert ask(kb, "有劳了").status == "small_talk"


def test_a_stream_tells_its_steps_and_ends_in_the_answer_that_ask_gives(company):
    question = Question(question="When is final pay made?")
    *progress, answer = company.assistant.stream(question, reader=person())
    assert [each.step for each in progress][:2] == ["route", "search"]
    assert isinstance(answer, Answer)
    assert answer.text == company.assistant.rehearse(question, reader=person()).answer.text


def test_a_stream_that_is_dropped_is_still_recorded(company):
    next(company.assistant.stream(Question(question="When is final pay made?"), reader=person()))
    wait_until(lambda: company.assistant.conversations.latest(reader=person(), limit=1))
