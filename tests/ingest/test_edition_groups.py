from datetime import date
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


def dated(path, title, year, *more, texts=OLD):
    return Candidate(path, title, [*texts, *more], date(year, 1, 1))


@pytest.mark.parametrize(
    ("old", "new", "together"),
    [
        ("travel.md", "scan0042.pdf", True),
        ("Scan_0042.pdf", "Scan_0107.pdf", True),
        ("附件1.docx", "3f9a6c0e71d2.pdf", True),
        ("FIN-POL-017.docx", "getting-around.md", True),
        ("beijing.md", "shanghai.md", False),
        ("travel.md", "实习生.md", False),
        ("unit-a1.md", "unit-b7.md", False),
        ("bookings.md", "trains.md", False),
        ("north/a.md", "south/b.md", False),
    ],
)
def test_unrelated_file_names_hide_no_edition_unless_they_say_whose_it_is(old, new, together):
    assert bool(grouped(dated(old, "Travel Policy", 2024), dated(new, "Travel Policy", 2026, texts=NEW))) == together


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("This policy applies to Acme Ltd.", "This policy applies to Acme GmbH."),
        ("本办法适用于一厂。", "本办法适用于二厂。"),
        ("Send claims to the London office.", "Send claims to the Berlin office."),
    ],
)
def test_variants_under_meaningless_names_stay_apart(one, other):
    assert not grouped(dated("a.md", "Travel Policy", 2024, one), dated("b.md", "Travel Policy", 2026, other))


def test_rules_that_took_effect_together_are_not_each_others_editions():
    assert not grouped(dated("a.md", "Travel Policy", 2024), dated("b.md", "Travel Policy", 2024))


@pytest.mark.parametrize(
    ("title", "sentence", "together"),
    [
        ("Travel Policy", "This policy supersedes the Travel Policy.", True),
        ("Travel Policy", "These rules apply from May and replace nothing.", False),
        (
            "Travel Policy 2024",
            "This policy takes effect in May and replaces the Travel Policy dated 1 May 2024.",
            True,
        ),
        ("Travel Policy", "Supersedes: Travel Policy v2.1", True),
        ("Travel Policy", "This policy supersedes section 4 of the Travel Policy.", False),
        ("Travel Policy", "This policy supersedes the Travel Policy for staff in Japan.", False),
        ("Travel Policy", "This policy supersedes the Travel Policy, where they conflict.", False),
        ("Travel Policy", "The Mobility Handbook supersedes the Travel Policy.", False),
        ("Travel Policy", "This policy supersedes all previous versions.", False),
        ("差旅办法", "本规定自即日起施行。2024年1月1日发布的《差旅办法（试行）》同时废止。", True),
        ("差旅办法", "原差旅辦法同時廢止。", True),
        ("差旅办法", "本规定取代《差旅办法》。", True),
        ("差旅办法", "本规定施行后，《差旅办法》第五条同时废止。", False),
        ("差旅办法", "本规定施行后，《差旅办法》中与本规定不一致的内容同时废止。", False),
        ("差旅办法", "本规定依据《差旅办法》制定，《会议办法》同时废止。", False),
        ("差旅办法", "《出行制度》已经施行，《差旅办法》同时废止。", False),
    ],
)
def test_only_a_whole_repeal_by_the_document_itself_makes_it_the_next_edition(title, sentence, together):
    assert bool(grouped(dated("a.md", title, 2024), dated("b.md", "Trips", 2026, texts=[sentence]))) == together


def test_a_repeal_that_fits_two_documents_or_comes_from_two_links_none():
    repeal = ["This policy supersedes the Travel Policy."]
    olds = [dated(f"travel-{city}.md", "Travel Policy", 2024) for city in ("beijing", "shanghai")]
    heirs = [dated(f"{title}.md", title, 2026, texts=repeal) for title in ("Flights", "Hotels")]
    assert not grouped(*olds, heirs[0])
    assert not grouped(olds[0], *heirs)
    assert not grouped(olds[0], dated("travel-shanghai-2026.md", "Travel Policy", 2026, *repeal))


def test_repeals_link_a_line_of_titles():
    titles = ("Travel Policy", "Trip Rules", "Mobility Handbook")
    line = [
        dated(f"{n}.md", title, 2020 + n, texts=[f"This policy replaces the {titles[n - 1]}."] if n else OLD)
        for n, title in enumerate(titles)
    ]
    assert grouped(*line) == [["0.md", "1.md", "2.md"]]
