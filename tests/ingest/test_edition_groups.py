from pathlib import Path

import pytest

from citewell.ingest.editions import Candidate, family_key, group_editions
from citewell.ingest.parse import parse_file

CORPORA = Path(__file__).parents[2] / "corpora"
OLD = ["Ask your manager before you book anything.", "Keep every receipt for three years.", "The limit is 300 a night."]
NEW = [*OLD[:2], "The limit is 500 a night.", "Trains are preferred."]


def grouped(*documents):
    return [[document.path for document in group] for group in group_editions(documents)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (("travel-2024.md", "Travel Policy"), ("travel-2026.md", "Travel Policy")),
        (("travel.md", "Travel Policy 2024"), ("travel_v2_final.docx", "TRAVEL POLICY (Revised March 2026)")),
        (("2024/travel.md", "Travel Policy"), ("2026/travel.md", "Travel Policy")),
        (("archive/travel.md", "Travel Policy"), ("hr/travel.md", "Travel Policy")),
        (("差旅办法（试行）.md", "差旅管理办法（试行）"), ("差旅管理办法2026.md", "差旅管理辦法（2026年修訂）")),
        (("员工手册第2版.pdf", "员工手册（第二版）"), ("员工手册（征求意见稿）.docx", "员工手册（征求意见稿）")),
        (("perks-2024.md", "Perks"), ("perks-2026.md", "Perks")),
        (("expenses-2025.txt", "expenses-2025"), ("expenses-2026.txt", "expenses-2026")),
        (("pump rev A.pdf", "Pump Manual"), ("pump rev B.pdf", "Pump Manual")),
    ],
)
def test_editions_share_a_key_and_a_group(old, new):
    assert family_key(old[1], old[0]) == family_key(new[1], new[0])
    assert grouped(Candidate(*old, OLD), Candidate(*new, NEW)) == [sorted([old[0], new[0]])]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("a.md", "Travel Policy"), ("b.md", "Expenses Policy")),
        (("a.md", "差旅办法（北京）"), ("b.md", "差旅办法（上海）")),
        (("travel-beijing-2025.md", "Travel Policy"), ("travel-shanghai-2026.md", "Travel Policy")),
        (("差旅办法.md", "差旅办法"), ("差旅办法-上海.md", "差旅办法")),
        (("beijing/travel.md", "Travel Policy"), ("shanghai/travel.md", "Travel Policy")),
        (("travel.md", "Travel Policy"), ("shanghai/travel.md", "Travel Policy")),
        (("rules-part1.md", "Review Rules"), ("rules-part7.md", "Review Rules")),
        (("a.md", "Review Rules Part 1"), ("b.md", "Review Rules Part 7")),
        (("a.md", "Installing Gateway v7.0"), ("b.md", "Installing Gateway v8.0")),
        (("setup-v7.0.md", "Setup"), ("setup-v8.0.md", "Setup")),
        (("Office 2016.md", "Installing Office 2016"), ("Office 2019.md", "Installing Office 2019")),
        (("ops-2026-01.md", "Operations"), ("ops-2026-02.md", "Operations")),
        (("minutes-2025.md", "Policy Committee Minutes"), ("minutes-2026.md", "Policy Committee Minutes")),
        (("月报2026年1月.md", "安全月报"), ("月报2026年2月.md", "安全月报")),
        (("a.md", "劳动法"), ("b.md", "关于适用劳动法的解释")),
        (("解释（一）.md", "劳动法解释（一）"), ("解释（二）.md", "劳动法解释（二）")),
    ],
)
def test_different_documents_stay_apart_however_alike_their_text(one, other):
    assert grouped(Candidate(*one, OLD), Candidate(*other, NEW)) == []


def test_a_year_that_names_a_product_is_no_edition():
    policies = [
        Candidate(f"windows-{year}.md", f"Windows {year} Policy", [*OLD, f"Patch Windows {year} monthly."])
        for year in (2016, 2019)
    ]
    assert grouped(*policies) == []


def test_namesakes_with_unrelated_text_stay_apart():
    assert grouped(Candidate("2024.md", "Policy", OLD), Candidate("2026.md", "Policy", ["Lock your screen."])) == []


def test_an_archived_file_that_fits_two_documents_joins_neither():
    folders = ("archive", "beijing", "shanghai")
    assert grouped(*(Candidate(f"{folder}/travel.md", "Travel Policy", OLD) for folder in folders)) == []


def test_the_sample_company_has_two_series():
    parsed = {path.relative_to(CORPORA).as_posix(): parse_file(path) for path in CORPORA.glob("*/*")}
    documents = [Candidate(path, doc.title, [p.text for p in doc.passages]) for path, doc in parsed.items()]
    assert sorted(grouped(*documents)) == [
        ["finance/expenses-2025.docx", "finance/expenses-2026.docx"],
        ["hr/remote-work-2024.md", "hr/remote-work-2026.md"],
    ]
