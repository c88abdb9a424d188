"""The check for sudden rises and the report."""

import hmac
import json
import os
from datetime import UTC, datetime, timedelta

import pytest
from fastapi.testclient import TestClient
from lxml import html
from sqlalchemy import update

from citewell import KnowledgeBase
from citewell.agents.desk.records import Details
from citewell.agents.review.intake import Feedback
from citewell.api.app import create_app
from citewell.errors import ConflictError, NotFoundError, UnavailableError
from citewell.store import tables
from tests.agents.outside import Receiver, status
from tests.postgres import on_both_databases
from tests.support import bearer, person, run

LEAVE = "How many days of annual leave do I get?"
BONUS = "What is a director's yearly bonus?"
PARKING = "Where can I park my motorcycle?"
SUPPORT, HR_SUPPORT = person("support"), person("support", "hr")


@pytest.fixture
def receiver():
    with Receiver() as listening:
        yield listening


@pytest.fixture
def more_settings(receiver):
    return {"webhook_url": receiver.url, "webhook_secret": "key", "rise_people": 3}


def crowd_asks(kb, question, *roles, people=3):
    return [kb.ask(question, reader=person(*roles, name=f"person {n}")) for n in range(people)]


def open_tickets(kb, count):
    for n in range(count):
        kb.assistant.desk.tickets.hand_off(Details(summary="It jams\0", category="printer"), by=person(name=f"p{n}"))


def rises(kb, reviewer):
    return {(rise.kind, rise.title): rise.people for rise in kb.review.agenda(reviewer).rises}


@on_both_databases
def test_a_rise_is_queued_for_those_who_may_see_it_and_announced_once_without_its_words(office, receiver):
    crowd_asks(office, PARKING)
    crowd_asks(office, BONUS, "hr")
    for _ in range(5):
        office.ask(LEAVE, reader=person(name="insistent"))
    open_tickets(office, 3)
    receiver.replies.append(status(500))
    office.review.check_for_rises()
    crowd_asks(office, "Is there parking for motorcycles?", people=4)
    for _ in range(2):
        office.review.check_for_rises()

    seen = rises(office, SUPPORT)
    assert sorted((kind, people) for (kind, _), people in seen.items()) == [("tickets", 3), ("unanswered", 4)]
    assert rises(office, HR_SUPPORT).keys() - seen.keys() == {("topic", "pay.md Director bonus")}
    assert sorted(post.json["rise"]["kind"] for post in receiver.posts[1:]) == ["tickets", "topic", "unanswered"]
    assert not any(word in receiver.heard for word in ("pay.md", "onus", "motorcycle", "person"))
    headers, body = receiver.posts[-1]
    signed = f"{headers['Citewell-Id']}.{headers['Citewell-Timestamp']}.".encode() + body
    assert headers["Citewell-Signature"] == hmac.new(b"key", signed, "sha256").hexdigest()

    (hidden,) = (rise for rise in office.review.rises.open(HR_SUPPORT) if rise.kind == "topic")
    with pytest.raises(NotFoundError):
        office.review.dismiss(hidden.id, by=SUPPORT)
    office.review.dismiss(hidden.id, by=HR_SUPPORT)
    office.review.check_for_rises()
    assert rises(office, HR_SUPPORT) == seen


def test_what_is_asked_every_day_is_no_rise(office):
    for days_ago in (3, 2, 1, 0):
        ids = [answer.id for answer in crowd_asks(office, LEAVE)]
        with office.store.database.write() as connection:
            then = datetime.now(UTC) - timedelta(days_ago)
            connection.execute(update(tables.events).where(tables.events.c.ref.in_(ids)).values(at=then))
    office.review.intake.catch_up()
    office.review.rises.check(datetime.now(UTC).date())
    assert rises(office, SUPPORT) == {}


@on_both_databases
def test_the_report_counts_what_its_reader_may_see_and_keeps_text_as_text(kb, documents):
    os.utime(documents.path / "leave.md", (1e9, 1e9))
    kb.ingest(documents.path)
    first, *_ = crowd_asks(kb, LEAVE)
    kb.review.intake.take_feedback(first.id, Feedback(helpful=False), reader=person(name="person 0"))
    crowd_asks(kb, "Where can I park my <script>motorcycle</script>?", people=2)
    open_tickets(kb, 2)
    before = kb.review.reports.gather(SUPPORT, days=7, restricted=True)
    crowd_asks(kb, BONUS, "hr", people=4)

    period = {"id", "since", "until"}
    for reader, restricted in ((SUPPORT, True), (HR_SUPPORT, False)):
        report = kb.review.reports.gather(reader, days=7, restricted=restricted)
        assert report.model_dump(exclude=period) == before.model_dump(exclude=period)
    usage = report.usage
    assert (usage.messages, usage.people, usage.liked, usage.disliked) == (5, 3, 0, 1)
    assert [(day.answered, day.unanswered) for day in usage.days] == [(0, 0)] * 6 + [(3, 2)]
    assert [(each.name, each.count) for each in report.stale] == [("leave.md Annual leave", 3)]
    assert [(each.name, each.count) for each in report.tickets.categories] == [("printer", 2)]
    page = html.fromstring(report.page())
    assert "<script>motorcycle" in page.text_content()
    assert (len(page.xpath("//svg[@role='img']")), page.xpath("//script | //@src | //@href")) == (2, [])

    whole = kb.review.reports.gather(HR_SUPPORT, days=7, restricted=True)
    assert (whole.id, whole.most_cited[0].name, len(whole.stale)) == (None, "pay.md Director bonus", 1)


def test_a_report_is_sent_only_when_approved_and_only_as_it_was_read(office, documents, receiver):
    client, reviewer = TestClient(create_app(office)), bearer(office, "support", name="sam")
    crowd_asks(office, LEAVE, people=1)
    read, outdated = (client.post("/v1/reports", json={}, headers=reviewer).json() for _ in range(2))
    crowd_asks(office, LEAVE, people=2)
    route = f"/v1/reports/{read['report']['id']}/approve"
    assert client.post(route, headers=bearer(office, "admin")).status_code == 403
    assert client.post("/v1/reports/2-7-0/approve", headers=reviewer).status_code == 404
    assert receiver.posts == []

    receiver.replies.append(status(500))
    with pytest.raises(UnavailableError):
        office.review.reports.approve(read["report"]["id"], by=SUPPORT)
    assert [client.post(route, headers=reviewer).status_code for _ in range(2)] == [200, 200]
    assert [post.json["report"]["html"] for post in receiver.posts[1:]] == [read["html"]]

    documents.rules("access:\n  - {path: '*.md', roles: [hr]}")
    office.ingest(documents.path)
    with pytest.raises(ConflictError):
        office.review.reports.approve(outdated["report"]["id"], by=HR_SUPPORT)


def test_the_commands_list_the_queue_and_write_and_send_the_report(tmp_path, documents, receiver):
    data, file = tmp_path / "data", tmp_path / "week.html"
    with KnowledgeBase(data) as kb:
        kb.ingest(documents.path)
        kb.ask(PARKING, reader=person())
    assert f"unanswered: {PARKING}" in run(data, "review").stdout
    made = json.loads(run(data, "report", file, "--json").stdout)
    webhook = {"CITEWELL_WEBHOOK_URL": receiver.url, "CITEWELL_WEBHOOK_SECRET": "key"}
    assert run(data, "report", "--approve", made["id"], **webhook).returncode == 0
    assert [post.json["report"]["html"] for post in receiver.posts] == [file.read_text(encoding="utf-8")]
