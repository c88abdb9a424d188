import random
from datetime import date, timedelta

import pytest

from citewell.text.dates import Period, find_dates, moment_in

TODAY = date(2026, 6, 15)
END_OF_2025 = date(2025, 12, 31)


@pytest.mark.parametrize(
    "written",
    [
        "2026年3月1日",
        "2026 年 03 月 01 号",
        "二〇二六年三月一日",
        "二○二六年三月一日",
        "二O二六年三月一日",
        "二零二六年三月一號",
        "中華民國115年3月1日",
        "民国一百一十五年三月一日",
        "民國一一五年三月一日",
        "115年3月1日",
        "115.03.01",
        "２０２６年３月１日",
        "２０２６／３／１",
        "2026-03-01",
        "2026.3.1",
        "20260301",
        "1 March 2026",
        "1st day of March, 2026",
        "01-MAR-2026",
        "March 1st, 2026",
        "Mar. 1,\n2026",
    ],
)
def test_a_day_is_found_with_its_offsets(written):
    text = f"见 ﬁle: {written}。"
    [(start, end, period)] = find_dates(text)
    assert (text[start:end], period) == (written, Period.of(2026, 3, 1))


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("2024年2月", Period(date(2024, 2, 1), date(2024, 2, 29))),
        ("Sept 2025", Period.of(2025, 9)),
        ("2025年度", Period.of(2025)),
        ("二〇二五年元月卅一日", Period.of(2025, 1, 31)),
        ("25/02/2026", Period.of(2026, 2, 25)),
        ("02/25/2026", Period.of(2026, 2, 25)),
        ("02/02/2026", Period.of(2026, 2, 2)),
    ],
)
def test_periods_and_days_with_only_one_reading(text, period):
    assert [found.period for found in find_dates(text)] == [period]


@pytest.mark.parametrize(
    "text",
    ["01/02/2026", "2026年2月30日", "31 April 2026", "CVE-2015-5011", "ISO 9001:2015", "满10年", "2025", "110.10.10.1"],
)
def test_what_is_not_surely_a_date_is_not_guessed(text):
    assert find_dates(text) == []


def test_any_day_survives_any_spelling():
    chance = random.Random(5)
    spellings = ["{0:%Y-%m-%d}", "{0.year}年{0.month}月{0.day}日", "{0.day} {0:%B %Y}", "{0:%b} {0.day}, {0.year}"]
    for _ in range(300):
        days = [date(1950, 1, 1) + timedelta(chance.randrange(50_000)) for _ in range(3)]
        text = chance.choice(["; ", "、", " to "]).join(chance.choice(spellings).format(day) for day in days)
        assert [found.period.first for found in find_dates(text)] == days, text


@pytest.mark.parametrize(
    ("question", "moment"),
    [
        ("2025年的通讯费标准是多少？", END_OF_2025),
        ("去年体检能报几次", END_OF_2025),
        ("那去年呢？", END_OF_2025),
        ("去年的年假有几天？", END_OF_2025),
        ("去年可以报销两次，为什么现在不行？", END_OF_2025),
        ("去年和今年有什么不同？", END_OF_2025),
        ("2025版制度怎么规定招待费", END_OF_2025),
        ("2026年以前通讯费是多少？", END_OF_2025),
        ("前年的住宿标准", date(2024, 12, 31)),
        ("去年三月的住宿标准是多少", date(2025, 3, 31)),
        ("两年前能报多少？", date(2024, 6, 30)),
        ("上个月的标准是什么", date(2026, 5, 31)),
        ("明年年假有几天？", date(2027, 12, 31)),
        ("截至2025年6月1日，限额是多少", date(2025, 6, 1)),
        ("What was the hotel limit in 2025?", END_OF_2025),
        ("In 2025, how many days could I work from home?", END_OF_2025),
        ("hotel limit last year", END_OF_2025),
        ("hotel limit 2025", END_OF_2025),
        ("住宿标准（2025）", END_OF_2025),
        ("FY2025 meal allowance", END_OF_2025),
        ("Under the old 2025 policy, how many days did I get?", END_OF_2025),
        ("What changed since 2025?", END_OF_2025),
        ("2025的住宿标准", END_OF_2025),
        ("And last year?", END_OF_2025),
        ("What was last year's meal allowance?", END_OF_2025),
        ("What does the 2025 policy say about taxis?", END_OF_2025),
        ("Last year I could claim twice; why not now?", END_OF_2025),
        ("What was the limit before 2026?", END_OF_2025),
        ("I joined in 2025. What was the notice period then?", END_OF_2025),
        ("What was the rule last March?", date(2026, 3, 31)),
        ("What was the rule last June?", date(2025, 6, 30)),
        ("What applied in March last year?", date(2025, 3, 31)),
        ("What was it the year before last?", date(2024, 12, 31)),
        ("What is the limit as of 1 June 2025?", date(2025, 6, 1)),
        ("What was the limit on June 1, 2025?", date(2025, 6, 1)),
        ("How many days can I take from 1 March 2027?", date(2027, 3, 1)),
        ("What will the limit be next March?", date(2027, 3, 31)),
    ],
)
def test_the_moment_that_a_question_asks_about(question, moment):
    assert moment_in(question, today=TODAY) == moment


@pytest.mark.parametrize(
    "question",
    [
        "去年没休完的年假今年还能用吗",
        "去年没休完的年假怎么办",
        "去年的发票能报销吗",
        "我2019年入职，有几天年假？",
        "2019年入职的员工有几天年假",
        "我去年出过一次差，住宿能报多少？",
        "年假能留到明年吗",
        "花了2025元超过标准怎么办",
        "目前年假有几天",
        "税前年收入怎么算",
        "结婚后年假有几天",
        "请说明年度考核流程",
        "2026年的住宿标准是多少",
        "Can I use leave left over from last year?",
        "Can I claim a taxi that I took last month?",
        "Can I carry leave into next year?",
        "I joined in 2019. How much leave do I get?",
        "What if I was born in 1955?",
        "Is my bonus based on the last year of service?",
        "How do I install Office 2019?",
        "Do we run Standard edition 2019?",
        "Why is the rate limit 2048?",
        "Is there a fix for CVE-2015-5011?",
        "Are we certified to ISO 9001:2015?",
        "Who approves a claim of 2000 yuan?",
        "Can I pay in 2000 yuan instalments?",
        "The job failed on 2025-03-01 with error 5. How do I restart it?",
        "What was the limit as of 01/02/2026?",
    ],
)
def test_a_passing_mention_leaves_the_question_about_today(question):
    assert moment_in(question, today=TODAY) is None
