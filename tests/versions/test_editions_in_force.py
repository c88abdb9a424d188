"""Which edition answers: by date, by declaration, and whatever happens to the files."""

from datetime import UTC, date, datetime

import pytest

from citewell import Query, Question
from citewell.errors import NotFoundError
from citewell.store import snapshot
from tests.support import person

DECLARED = """documents:
  - {path: one.md, series: Travel, effective: 2024-01-01}
  - {path: "two.*", series: travel, effective: 2025-01-01}
"""


def policy(limit, since=None, *, title="Travel Policy", more=""):
    start = f"This policy takes effect on {since}." if since else "Ask the office if in doubt."
    return (
        f"# {title}\n\n## Booking\n\nAsk your manager before you book anything, and keep every receipt for three years."
        f"\n\n## Hotels\n\nThe hotel limit is {limit} a night.\n\n## Closing\n\n{start} {more}\n"
    )


def rules_zh(limit, closing, *, title="差旅管理办法"):
    clauses = (
        "第一条 出差前须经部门负责人批准，并保留全部票据。",
        f"第二条 住宿费每晚 {limit} 元。",
        f"第三条 {closing}",
    )
    return "\n\n".join((f"# {title}", *clauses))


def hotels(kb, *roles, query="hotel limit", as_of=None):
    asked = Query(query=query, limit=50, min_score=0, rerank=False, as_of=as_of)
    return [p for p in kb.search(asked, reader=person(*roles)) if "a night" in p.text or "每晚" in p.text]


def limits(kb, *roles, **asked):
    return sorted(int(word) for p in hotels(kb, *roles, **asked) for word in p.text.split() if word.isdigit())


@pytest.fixture
def sync(kb, folder):
    def write_and_ingest(files=(), rules=None, **options):
        for name, text in dict(files).items():
            folder.write(name, text)
        if rules is not None:
            folder.rules(rules)
        report = kb.ingest(folder.path, **options)
        assert report.rules_are_sound, report.failed
        return report

    return write_and_ingest


def test_dates_come_from_the_text_else_the_name_and_a_question_may_choose(kb, sync):
    last_year = datetime.now().astimezone().year - 1
    report = sync(
        {
            "差旅办法2020.md": rules_zh(200, "本办法由财务部解释。"),
            "差旅办法-旧.md": rules_zh(300, "本办法自二〇二二年三月一日起施行。"),
            "差旅办法.md": rules_zh(500, f"本办法自{last_year + 1}年1月1日起施行。"),
            "差旅办法2099.md": rules_zh(900, "本办法自2099年1月1日起施行。"),
        }
    )
    assert not report.doubts
    assert [each.effective_from for each in kb.library.documents(reader=person())] == ["file name", *["text"] * 3]
    assert limits(kb) == [500]
    days = {"2019-12-31": [], "2022-02-28": [200], "2022-03-01": [300], "2099-01-01": [900]}
    assert {day: limits(kb, as_of=day) for day in days} == days
    assert limits(kb, query="2021年的住宿费标准是多少") == [200]
    assert limits(kb, query="去年住宿费每晚多少") == limits(kb, query="What was the hotel limit last year?") == [300]
    assert limits(kb, query="2021年的住宿费标准是多少", as_of="2099-01-01") == [900]
    answer = kb.ask(Question(question="住宿费每晚多少元？", as_of="2023-01-01"), reader=person())
    assert {citation.effective for citation in answer.citations} == {date(2022, 3, 1)}


def test_a_date_in_the_question_never_hides_an_only_edition(kb, sync):
    sync({"travel.md": policy(500, "1 March 2025"), "travel draft.md": policy(900, "1 March 2026")})
    assert limits(kb, query="What was the hotel limit in 2020?") == [500]
    assert limits(kb, as_of="2020-01-01") == []


def test_a_declaration_wins_over_the_text_and_over_recognition(kb, sync):
    sync({"one.md": policy(300, "1 May 2026", title="Trips"), "two.md": policy(500, "1 May 2020")}, DECLARED)
    assert (limits(kb), limits(kb, as_of="2024-06-01")) == ([500], [300])
    apart = "documents:\n  - {path: one.md, series: a}\n  - {path: two.md, series: b}\n"
    sync({"one.md": policy(300, "1 May 2021")}, apart)
    assert limits(kb) == [300, 500]


def test_an_overwrite_is_a_new_edition_only_with_a_new_date(kb, sync):
    sync({"travel.md": policy(3000, "1 March 2024")})
    [mistake] = hotels(kb)
    sync({"travel.md": policy(300, "1 March 2024")})
    with pytest.raises(NotFoundError):
        kb.library.passage(mistake.id, reader=person())
    sync({"travel.md": policy(500, "1 March 2025")})
    sync({"travel.md": policy(900, "1 March 2099")})
    assert (limits(kb), limits(kb, as_of="2024-06-01"), limits(kb, as_of="2099-06-01")) == ([500], [300], [900])
    sync({"travel.md": policy(550, "1 March 2025")})
    assert [each.effective.year for each in kb.library.documents(reader=person())] == [2024, 2025]
    assert limits(kb) == [550]


def test_an_edition_overwritten_under_faulty_rules_is_whole_again_once_they_are_mended(kb, folder, sync):
    sync({"travel.md": policy(300, "1 March 2024")})
    folder.write("travel.md", policy(500, "1 March 2025"))
    folder.rules("acess: []")
    kb.ingest(folder.path)
    sync(rules="")
    assert (limits(kb), limits(kb, as_of="2024-06-01")) == ([500], [300])


@pytest.mark.parametrize("name", ["travel.md", "travel-2025.md"])
def test_a_draft_supersedes_nothing_unless_declared(kb, sync, name):
    sync({"travel.md": policy(300, "1 March 2024")})
    assert not sync({name: policy(500, "1 March 2025", title="Travel Policy (Draft)")}).doubts
    assert limits(kb) == [300]
    sync(rules=f"documents:\n  - {{path: {name}, series: travel}}\n")
    assert limits(kb) == [500]


def test_editions_in_doubt_are_reported_and_both_answer(kb, sync):
    report = sync({"travel.md": policy(300), "travel-final.md": policy(500, "1 March 2025")})
    assert [(notice.document, "travel.md" in notice.reason) for notice in report.doubts] == [("travel-final.md", True)]
    assert limits(kb) == [300, 500]
    report = sync({"travel-final.md": policy(500, "1 March 2025", more="It supersedes all previous versions.")})
    assert (report.doubts, limits(kb), limits(kb, as_of="2020-01-01")) == ((), [500], [300])


def test_today_is_the_day_in_the_folders_time_zone(kb, sync, monkeypatch):
    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime(2025, 2, 28, 18, tzinfo=UTC).astimezone(tz)

    monkeypatch.setattr(snapshot, "datetime", Clock)
    editions = {"travel-2024.md": policy(300, "1 March 2024"), "travel-2025.md": policy(500, "1 March 2025")}
    sync(editions, "time_zone: Asia/Shanghai")
    assert limits(kb) == [500]
    sync(rules="time_zone: America/Chicago")
    assert limits(kb) == [300]


def test_a_hidden_declared_edition_ends_the_one_before_it(kb, sync):
    sync({"one.md": policy(300), "two.md": policy(500)}, DECLARED + "access:\n  - {path: two.md, roles: [hr]}\n")
    assert (limits(kb), limits(kb, "hr"), limits(kb, as_of="2024-06-01")) == ([], [500], [300])
    assert limits(kb, query="What was the hotel limit in 2024?") == [300]


@pytest.mark.parametrize("name", ["two.docx", "two.wps"])
def test_so_does_one_that_cannot_be_read_until_it_is_taken_away(kb, folder, sync, name):
    for _ in range(2):
        assert sync({"one.md": policy(300), name: "not a document"}, DECLARED).removed == 0
        assert (limits(kb), limits(kb, as_of="2024-06-01")) == ([], [300])
    folder.remove(name)
    sync()
    assert limits(kb) == [300]


def test_so_does_a_broken_overwrite_with_a_declared_date(kb, sync):
    sync({"travel.md": policy(300, "1 March 2024")})
    assert sync({"travel.md": ""}, "documents:\n  - {path: travel.md, effective: 2025-01-01}\n").failed
    assert (limits(kb), limits(kb, as_of="2024-06-01")) == ([], [300])
    sync({"travel.md": policy(500)})
    assert (limits(kb), limits(kb, as_of="2024-06-01")) == ([500], [300])


def test_a_hidden_undeclared_edition_has_no_effect(kb, sync):
    editions = {"travel-2024.md": policy(300, "1 March 2024"), "travel-2025.md": policy(500, "1 March 2025")}
    sync(editions, "access:\n  - {path: travel-2025.md, roles: [hr]}\n")
    assert (limits(kb), limits(kb, "hr")) == ([300], [500])
    assert limits(kb, query="What was the hotel limit in 2020?") == [300]


def test_a_hidden_file_neither_makes_nor_breaks_a_series(kb, sync):
    files = {
        "archive/travel.md": policy(300, "1 March 2024"),
        "staff/travel.md": policy(500, "1 March 2025"),
        "board/travel.md": "# Travel Policy\n\nDirectors fly first class on every route.",
    }
    sync(files, "access:\n  - {path: board, roles: [board]}\n")
    assert limits(kb) == [500]


def test_todays_restriction_covers_earlier_wordings_however_they_were_headed(kb, sync):
    sync({"travel.md": policy(300, "1 March 2024").replace("Hotels", "Lodging")})
    answer = kb.ask("What is the hotel limit a night?", reader=person())
    sync({"travel.md": policy(500, "1 March 2025")})
    sync(rules="access:\n  - {path: travel.md, sections: [Hotels], roles: [finance]}\n")
    assert (limits(kb, as_of="2024-06-01"), limits(kb, "finance", as_of="2024-06-01")) == ([], [300])
    assert kb.store.answers.get(answer.id, reader=person()).withheld


def test_a_deleted_document_keeps_its_last_rule(kb, folder, sync):
    files = {"travel.md": policy(300), "parking.md": "# Parking\n\nVisitors sign in at the desk."}
    sync(files, "access:\n  - {path: travel.md, roles: [hr]}\n")
    answer = kb.ask("What is the hotel limit a night?", reader=person("hr"))
    folder.remove("travel.md")
    sync(rules="contact: the desk", release=["."])
    assert "300" in kb.store.answers.get(answer.id, reader=person("hr", "auditor", name="ida")).text
    assert kb.store.answers.get(answer.id, reader=person("auditor", name="ida")).withheld


@pytest.mark.parametrize("order", [1, -1])
def test_a_repeal_links_rules_of_another_title_in_whichever_order_they_come(kb, folder, sync, order):
    closing = "本规定自2025年1月1日起施行，原《差旅管理办法》（财字〔2022〕3号）同时废止。"
    files = [
        ("差旅办法.md", rules_zh(300, "本办法自2022年3月1日起施行。")),
        ("出行规定.md", rules_zh(500, closing, title="公务出行规定")),
    ]
    for name, text in files[::order]:
        assert not sync({name: text}).doubts
    assert (limits(kb), limits(kb, as_of="2024-06-01")) == ([500], [300])
    sync({"出行规定.md": rules_zh(500, "本规定自2025年1月1日起施行。", title="公务出行规定")})
    assert limits(kb) == [300, 500]


def test_rules_that_replace_two_documents_are_reported_and_merge_neither(kb, sync):
    closing = "本规定自2025年1月1日起施行，《差旅管理办法》、《会议管理办法》同时废止。"
    report = sync(
        {
            "a.md": rules_zh(300, "本办法自2022年3月1日起施行。"),
            "b.md": rules_zh(400, "本办法自2023年3月1日起施行。", title="会议管理办法"),
            "c.md": rules_zh(500, closing, title="费用规定"),
        }
    )
    assert [notice.document for notice in report.doubts] == ["c.md", "c.md"]
    assert limits(kb, as_of="2024-01-01") == [300, 400]


def test_editions_under_unrelated_file_names_are_one_series(kb, sync):
    sync({"travel.md": policy(300, "1 March 2024"), "scan0042.md": policy(500, "1 March 2025")})
    assert limits(kb) == [500]
