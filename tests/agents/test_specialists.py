"""Policies come with their exceptions and workings, and faults with their steps and a way on."""

import pytest

from citewell.agents.specialists.quantities import counts_in
from tests.agents.staff import Talk, ask

EXCEPTION = "The allowance is not paid for a day on which the host provides all meals."


def test_a_rule_comes_with_its_exception(company):
    assert "但试用期员工除外" in ask(company, "生日假每年有几天？").text
    assert EXCEPTION in ask(company, "How much is the meal allowance in a Tier 1 city?").text


@pytest.mark.parametrize(
    ("question", "working", "cited_input"),
    [
        ("How much is the meal allowance for 3 days in a Tier 2 city?", "CNY 120 × 3 days = CNY 360", "CNY 120"),
        ("开新能源车外出办公120公里，充电费能报多少？", "0.8元 × 120公里 = 96元", "0.8元"),
        ("2026年3月5日发生的费用，最晚哪天提交报销单？", "2026-03-05 + 30日 = 2026-04-04", "30日"),
    ],
)
def test_a_working_cites_its_input(company, question, working, cited_input):
    talk = Talk(company)
    answer = talk(question)
    (line,) = [line for line in answer.text.splitlines() if working in line]
    assert any(line.endswith(f"[{each.n}]") and cited_input in each.quote for each in answer.citations)
    assert [step.outcome for step in talk.steps(answer, "tool")] == ["calculator"]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("twenty-five nights", [25]),
        ("Fourteen days", [14]),
        ("one hundred and five km", []),
        ("出差十二天", [12]),
        ("开了一百零五公里", [105]),
        ("住两三晚", []),
        ("加班三点五小时", []),
    ],
)
def test_a_count_is_read_whole_or_not_at_all(text, numbers):
    assert [count.number for count in counts_in(text)] == numbers


def test_a_follow_up_varies_the_sum(company):
    talk = Talk(company)
    talk("How much is the meal allowance for 3 days in a Tier 2 city?")
    text = talk("And the meal allowance for 5 days?").text
    assert "= CNY 600" in text
    assert "= CNY 750" not in text


def test_nothing_is_worked_out_without_a_figure_to_work_on(company):
    talk = Talk(company)
    answer = talk("How much is the meal allowance in a Tier 2 city?")
    assert answer.status == "answered"
    assert not talk.steps(answer, "tool")


def test_a_fault_gives_its_cause_and_then_every_step_in_order(company):
    answer = ask(company, "E17是什么故障？")
    places = [answer.text.index(words) for words in ("滤网堵塞", "切断电源", "拆下滤网", "长按复位键", "停止使用")]
    assert (answer.agent, places) == ("fault", sorted(places))


@pytest.mark.parametrize(
    ("messages", "problem"),
    [
        (["The printer shows QX-2210", "Thanks!", "That didn't help"], "The printer shows QX-2210"),
        (["婚假有几天？另外封箱机报E17怎么处理？", "还是不行"], "封箱机报E17怎么处理？"),
        (["封箱机报E17", "怎么处理？", "试过了没用"], "封箱机报E17"),
        (["怎样连接公司VPN？", "还是不行"], "怎样连接公司VPN？"),
        (["咖啡机漏水了"], "咖啡机漏水了"),
    ],
)
def test_a_ticket_is_offered_when_nothing_helps_and_is_about_the_problem(company, messages, problem):
    talk = Talk(company)
    *_, offer = map(talk, messages)
    assert offer.agent == "fault"
    assert offer.status in ("needs_input", "not_found")
    answer = talk("yes")
    if answer.status == "needs_input":
        answer = talk("三楼" if "？" in answer.text else "floor 3")
    assert answer.status == "needs_confirmation"
    assert problem.rstrip("？") in answer.text
    assert "婚假" not in answer.text
    assert company.assistant.desk.tickets.own(talk.reader) == []


def test_after_steps_to_try_only_a_yes_takes_up_the_offer(company):
    for reply, agent in (("ok", "chat"), ("yes please", "ticket")):
        talk = Talk(company)
        talk("The printer shows QX-2210")
        assert talk(reply).agent == agent


def test_a_bare_code_is_answered_in_the_language_of_its_entry(company):
    assert ask(company, "E17").text.endswith("提交工单。")
    assert ask(company, "QX-2210").text.endswith("open a ticket.")


def test_a_declined_offer_leads_nowhere(company):
    talk = Talk(company)
    talk("The coffee machine is leaking")
    assert talk("no thanks").status == "small_talk"
    assert talk("yes").action is None


def test_what_no_document_covers_is_not_found_and_names_the_contact(company):
    answer = ask(company, "Who won the World Cup in 2018?")
    assert (answer.status, answer.citations) == ("not_found", ())
    assert "extension 8000" in answer.text


def test_a_documents_own_bracketed_number_is_not_taken_for_a_mark(kb, folder):
    folder.write("badges.txt", "A lost badge is replaced for 20 euros, as the fee table [7] says.")
    kb.ingest(folder.path)
    answer = ask(kb, "What does it cost to replace a lost badge?")
    assert "[7]" in answer.citations[0].quote
    assert "[7]" not in answer.text
