from datetime import date

import pytest

from citewell.ingest.editions import Effective, is_draft, stated_effective

FILLER = ["Receipts are needed for every claim."] * 4


@pytest.mark.parametrize(
    "texts",
    [
        ["第九条 本办法自2026年3月1日起施行。"],
        ["第九条 本条例自二〇二六年三月一日起施行。"],
        ["本要點自民國115年3月1日起實施。"],
        ["本制度由财务部负责解释，自2026年3月1日起执行。2024年1月1日起施行的《费用制度》同时废止。"],
        ["本办法自2026年3月1日起施行，原办法（自2024年1月1日起施行）同时废止。"],
        ["本办法自2026年3月1日起施行。本办法第五条自2027年1月1日起施行。"],
        ["《Travel Policy》自2026年3月1日起生效。"],
        ["文件编号：HR-7 生效日期：2026-03-01"],
        ["2026年2月3日 董事会通过\n2026年3月1日 公布", *FILLER, "本办法自公布之日起施行。", *FILLER],
        [*FILLER, "本通知自印发之日起执行。", "澄岚科技有限公司\n2026年3月1日"],
        ["2009年8月7日 第一次修正\n2026年3月1日 第二次修正", *FILLER, "本法自1995年1月1日起施行。"],
        ["2026年4月9日 修订", "本办法自2026年3月1日起施行。"],
        ["Effective 1 March 2026. This policy supersedes the policy effective 1 July 2024."],
        ["Owner: Finance | Effective date: March 1st, 2026 | Next review: 1 March 2027"],
        [*FILLER, "These regulations shall come into force on 1 March 2026.", *FILLER],
        ["This policy replaces the one of 1 July 2024 and takes effect on 1 March 2026."],
        ["The Travel Policy is effective as of March 2026."],
        ["Effective March 1, 2026, this handbook applies to all staff."],
        ["Issued: 1 March 2026", "This policy takes effect immediately."],
    ],
)
def test_the_text_states_the_date(texts):
    assert stated_effective("Travel Policy", "travel-2020.md", texts) == Effective(date(2026, 3, 1), "text")


@pytest.mark.parametrize(
    "text",
    [
        "根据2021年1月1日起施行的《民法典》，制定本办法。",
        "本办法依据《数据条例》制定，该条例自2021年9月1日起施行。",
        "本条自2026年3月1日起施行。",
        "新的税率自2026年3月1日起执行。",
        "本办法自公布之日起施行。",
        "Effective January 1, 2025, the mileage rate rises to 70 cents.",
        "This policy follows the Data Act, which took effect on 1 June 2021.",
        "This policy supersedes the edition effective 1 July 2024.",
        "Effective date: 01/02/2026",
        "Last updated: 3 March 2026",
    ],
)
def test_the_date_of_something_else_is_not_taken(text):
    assert stated_effective("Travel Policy", "travel.md", [text]) is None


@pytest.mark.parametrize(
    ("file_name", "day"),
    [
        ("hr/travel_2025_final.docx", date(2025, 1, 1)),
        ("差旅办法（2025年版）.docx", date(2025, 1, 1)),
        ("差旅办法(2025-06-27).md", date(2025, 6, 27)),
        ("20250627 travel.pdf", date(2025, 6, 27)),
        ("Office 2019 setup.md", None),
        ("CVE-2015-2012.txt", None),
        ("ISO 9001-2015.pdf", None),
    ],
)
def test_the_file_name_is_the_fallback(file_name, day):
    assert stated_effective("Travel", file_name, FILLER) == (day and Effective(day, "file name"))


def test_the_title_is_the_last_resort():
    assert stated_effective("员工手册（2025版）", "a.docx", FILLER) == Effective(date(2025, 1, 1), "title")


@pytest.mark.parametrize(
    ("title", "file_name", "opening", "expected"),
    [
        ("休假办法（征求意见稿）", "a.md", "", True),
        ("休假辦法（修訂草案）", "a.md", "", True),
        ("休假办法", "休假办法草案2026.docx", "", True),
        ("休假办法", "a.md", "（征求意见稿）", True),
        ("Travel Policy", "travel_draft_v2.docx", "", True),
        ("Travel Policy", "DRAFT-travel.docx", "", True),
        ("Draft Travel Policy", "a.md", "", True),
        ("[DRAFT] Travel", "a.md", "", True),
        ("Travel Policy", "a.md", "DRAFT - not for distribution", True),
        ("Travel Policy", "a.md", "Owner: HR\nStatus: Draft", True),
        ("Contract Drafting Policy", "drafting.md", "Draft contracts go to Legal.", False),
        ("Paying by bank draft", "a.md", "", False),
        ("How to draft a policy", "a.md", "Send the draft for review.", False),
        ("Draft fan maintenance", "draft-fan-maintenance.md", "", False),
        ("制度草案审查办法", "a.md", "草案应当公开征求意见。", False),
        ("休假办法（试行）", "a.md", "", False),
    ],
)
def test_drafts_are_told_from_documents_about_drafts(title, file_name, opening, expected):
    assert is_draft(title, file_name, [opening, *FILLER]) is expected
