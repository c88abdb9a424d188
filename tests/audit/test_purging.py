"""After a purge the text is in no byte on disk, the chain still verifies, and no sync brings it back."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import func, inspect, select, text

from citewell import Answer, KnowledgeBase, Question
from citewell.agents.desk.records import Details
from citewell.agents.review.tables import faq_entries
from citewell.api.app import create_app
from citewell.audit.holdings import ERASED_BY_THEIR_OWN_STEPS, HOLD_NEITHER, HOLDINGS
from citewell.audit.purge import purge_document, purge_older, purge_person
from citewell.errors import InvalidRequestError, NotFoundError, UnauthenticatedError, UnavailableError
from citewell.ingest.admin.jobs import SyncJobs
from citewell.retrieval.index import server
from citewell.store import tables, trail
from citewell.store.sessions import Session, Sessions
from citewell.store.users import User
from tests.audit.trails import (
    BONUS,
    EXPENSES,
    HOTEL,
    MEALS,
    NEXT_EXPENSES,
    OPERATOR,
    PAY,
    RULES,
    ask,
    checked,
    events,
)
from tests.postgres import on_both_databases
from tests.qdrant import LOCAL_MODE, ON_A_SERVER, index_settings
from tests.support import Folder, bearer, person, run, visible_text, wait_until

PAY_WORDS = ("48,613", "51,207", "marigolds", "Zanzibar", "Quokka", "lunar quarters")
PASTED = "Is it so that share options vest over SEVENTEEN lunar quarters of service, as I heard?"


def on_disk(kb, *words):
    """Those that stand in the data folder, or in PostgreSQL's files of this database."""
    files = [*kb.settings.data.rglob("*")]
    if not kb.store.database.is_sqlite:
        with kb.store.database.read() as connection:
            connection.execute(text("CHECKPOINT"))
            place = "SELECT current_setting('data_directory') || '/base/' || oid FROM pg_database WHERE datname = :name"
            files += Path(connection.scalar(text(place), {"name": connection.engine.url.database})).iterdir()
    contents = [file.read_bytes() for file in files if file.is_file()]
    return [word for word in words if any(word.encode() in content for content in contents)]


def count(kb, table):
    with kb.store.database.read() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def open_ticket(kb, summary, name):
    with kb.store.database.write() as connection:
        return kb.assistant.desk.tickets.create(connection, Details(summary=summary), by=person(name=name))


def approve_faq(kb, http, answer, asker, approver, wording):
    verdict = {"helpful": False, "comment": wording}
    assert http.post(f"/v1/answers/{answer.id}/feedback", json=verdict, headers=asker).is_success
    draft = {"text": wording, "citations": [{"passage_id": answer.citations[0].passage_id}]}
    assert http.post(f"/v1/review/{answer.id}/faq", json=draft, headers=approver).is_success


def test_a_purge_has_considered_every_table(kb):
    """A new table goes into `citewell/audit/holdings.py`, which says what a purge does to it."""
    considered = {*(holding.table.name for holding in HOLDINGS), *ERASED_BY_THEIR_OWN_STEPS, *HOLD_NEITHER}
    assert set(inspect(kb.store.database.engine).get_table_names()) == considered


@on_both_databases
def test_a_purged_document_is_in_no_byte(kb, folder):
    http = TestClient(create_app(kb))
    hotel, bonus = ask(kb, HOTEL, "ana"), ask(kb, BONUS, "cy", "hr")
    folder.write("pay.md", PAY.replace("48,613", "51,207"))
    kb.ingest(folder.path)
    support = bearer(kb, "support", "hr", name="sam")
    approve_faq(kb, http, ask(kb, BONUS, "cy", "hr"), bearer(kb, "hr", name="cy"), support, "It is paid in marigolds.")
    kb.ask(PASTED, reader=person(name="outsider"))
    kb.search(PASTED, reader=person(name="outsider"))
    kb.ask(f"Please open a ticket: {PASTED}", reader=person(name="outsider"))
    ticket = open_ticket(kb, PASTED, "outsider")
    head, old_index = checked(kb).head, set(kb.settings.data.glob("index/*/"))
    assert on_disk(kb, *PAY_WORDS) == list(PAY_WORDS)

    with KnowledgeBase(kb.settings) as command:  # Another process's index copy and connections stay open.
        purge_document(command, "pay.md", by=OPERATOR)

    assert on_disk(kb, *PAY_WORDS) == []
    assert old_index
    assert not any(copy.exists() for copy in old_index)
    assert count(kb, tables.vectors) == count(kb, tables.passages)
    assert count(kb, faq_entries) == 0
    assert checked(kb, head).problems == []
    assert events(kb, kind="purge")[0].details["of"] == "document"
    assert kb.store.answers.get(hotel.id, reader=person(name="ana")).text == hotel.text
    with pytest.raises(NotFoundError):
        kb.store.answers.get(bonus.id, reader=person("hr", name="cy"))
    assert kb.assistant.desk.tickets.get(ticket.id, reader=person(name="outsider")).summary == "[erased]"
    assert not kb.ask(BONUS, reader=person("hr", name="cy")).citations
    assert http.get("/v1/review", headers=support).status_code == 200

    report = kb.ingest(folder.path)
    assert ([notice.document for notice in report.skipped], report.failed) == (["pay.md"], ())
    assert "300元" in visible_text(kb, "hr")
    assert on_disk(kb, *PAY_WORDS) == []


def test_a_short_phrase_that_a_ticket_shares_by_chance_stays(kb, folder):
    folder.write("faults.md", "# 故障\n\n打印机无法开机。请先检查电源线是否插紧再联系服务台。\n")
    kb.ingest(folder.path)
    for summary in ("打印机无法开机", "手册說「請先檢查電源線是否插緊再聯繫服務台」"):
        open_ticket(kb, summary, "bo")
    purge_document(kb, "faults.md", by=OPERATOR)
    assert {each.summary for each in kb.assistant.desk.tickets.own(person(name="bo"))} == {"打印机无法开机", "[erased]"}


def test_no_edit_or_move_brings_it_back_but_a_release_does(kb, folder):
    purge_document(kb, "expenses.md", by=OPERATOR)
    folder.write("expenses.md", EXPENSES + "\n第四条 另有规定的除外。\n")
    folder.write("moved.md", EXPENSES)
    assert {notice.document for notice in kb.ingest(folder.path).skipped} == {"expenses.md", "moved.md"}
    assert on_disk(kb, "住宿费") == []
    kb.ingest(folder.path, release=["expenses.md"])
    assert ask(kb, HOTEL, "ana").citations[0].document == "expenses.md"
    assert checked(kb).problems == []
    purge_document(kb, "expenses.md", by=OPERATOR)
    assert (on_disk(kb, "住宿费"), checked(kb).problems) == ([], [])


def test_a_deleted_file_can_be_purged_and_its_copies_are_named(kb, folder):
    folder.write("copy.md", EXPENSES)
    folder.remove("expenses.md")
    kb.ingest(folder.path)
    assert purge_document(kb, "./expenses.md", by=OPERATOR).alike == ["copy.md"]
    assert ask(kb, HOTEL, "ana").citations[0].document == "copy.md"
    purge_document(kb, "copy.md", by=OPERATOR)
    folder.write("expenses.md", EXPENSES)
    kb.ingest(folder.path)
    assert on_disk(kb, "住宿费") == []


def test_a_purged_edition_that_is_declared_still_ends_the_one_before_it(kb, folder):
    folder.write("next.md", NEXT_EXPENSES)
    folder.rules(RULES + "documents:\n  - {path: expenses.md, series: e}\n  - {path: next.md, series: e}\n")
    kb.ingest(folder.path)
    purge_document(kb, "next.md", by=OPERATOR)
    assert not kb.ingest(folder.path).failed
    assert "住宿费" not in visible_text(kb)
    assert "300元" in visible_text(kb, as_of="2024-06-01")


def test_an_unknown_or_ambiguous_name_erases_nothing(kb, tmp_path):
    other = Folder(tmp_path / "other")
    other.write("expenses.md", NEXT_EXPENSES)
    kb.ingest(other.path)
    with pytest.raises(InvalidRequestError, match="--source"):
        purge_document(kb, "expenses.md", by=OPERATOR)
    for purge in (purge_document, purge_person):
        with pytest.raises(NotFoundError):
            purge(kb, "absent", by=OPERATOR)
    assert events(kb, kind="purge") == []
    purge_document(kb, "expenses.md", source="other", by=OPERATOR)
    assert on_disk(kb, "300元", "500元") == ["300元"]


def test_an_answer_that_a_purge_overtakes_is_not_recorded(kb):
    answer = Answer(**dict(ask(kb, BONUS, "cy", "hr")))
    purge_document(kb, "pay.md", by=OPERATOR)
    with pytest.raises(UnavailableError):
        kb.store.answers.record(Question(question=BONUS), answer, reader=person("hr"), made_with={})
    assert (on_disk(kb, *PAY_WORDS), checked(kb).problems) == ([], [])


@pytest.mark.parametrize("index", [LOCAL_MODE, ON_A_SERVER])
def test_a_shared_index_is_dropped_and_built_again(index, request, settings, folder):
    folder.write("expenses.md", EXPENSES)
    folder.write("pay.md", PAY)
    settings = type(settings)(data=settings.data, **index_settings(index, request))
    with KnowledgeBase(settings) as kb:
        kb.ingest(folder.path)
        old = server.collection_name(settings, kb.store.catalogue.snapshot().epoch)
        assert server.connect(settings).collection_exists(old)
        purge_document(kb, "pay.md", by=OPERATOR)
        assert not server.connect(settings).collection_exists(old)
        assert ask(kb, HOTEL, "ana")


@on_both_databases
def test_a_purged_person_is_in_no_byte(kb):
    name, http, desk = "wilhelmina", TestClient(create_app(kb)), kb.assistant.desk
    words = (name, "Timbuktu", "kumquat", "persimmon", "tamarind", "rambutan")
    her, headers = person("support", "admin", name=name), bearer(kb, "support", "admin", name=name)
    made = kb.store.tokens.create("bot", by=her)
    kb.ask("I work in the Timbuktu office.", reader=her)
    kb.ask("Please open a ticket: the kumquat printer in room 12 is jammed.", reader=her)
    approve_faq(kb, http, ask(kb, HOTEL, name), headers, headers, "Ask for the rambutan rate.")
    open_ticket(kb, "My persimmon laptop is slow.", name)
    others = open_ticket(kb, "The door is stuck.", "bo")
    desk.tickets.reply(others.id, "Try tamarind oil.", by=her)
    Sessions(kb.store.database).add("secret", Session(name, datetime.now(UTC) + timedelta(1)))
    SyncJobs(kb.store.database, kb.sources).add(kb.sources.known()[0].id, by=her)
    kb.store.users.enable(name, by=OPERATOR)
    events(kb, person=name)
    kept, head = ask(kb, MEALS, "bo"), checked(kb).head
    assert on_disk(kb, *words) == list(words)

    purge_person(kb, "Wilhelmina", by=OPERATOR)

    assert on_disk(kb, *words) == []
    found = checked(kb, head)
    assert (found.problems, found.answers) == ([], 1)
    assert kb.store.answers.get(kept.id, reader=person(name="bo")).text == kept.text
    assert desk.tickets.get(others.id, reader=person(name="bo")).summary == "The door is stuck."
    assert http.get("/v1/tickets", headers=headers).status_code == 401
    with pytest.raises(UnauthenticatedError):
        kb.store.tokens.holder(made)


def test_a_purge_lets_no_disabled_account_back_in(kb):
    users, user = kb.store.users, User(name="https://id.example#17", login="wilhelmina")
    kb.search(HOTEL, reader=users.admit(user))
    users.disable("wilhelmina", by=OPERATOR)
    purge_person(kb, "wilhelmina", by=OPERATOR)
    assert on_disk(kb, "wilhelmina", HOTEL) == []
    with pytest.raises(UnauthenticatedError):
        users.admit(user)


@on_both_databases
def test_age_erases_what_is_older_and_finished(kb):
    desk, support = kb.assistant.desk, person("support")
    kb.ask("I work in the Timbuktu office.", reader=person())
    closed, waiting = open_ticket(kb, "An old jam.", "bo"), open_ticket(kb, "An open matter.", "bo")
    desk.tickets.update(closed.id, "closed", by=support)
    live = kb.store.tokens.create("bo", by=OPERATOR)
    purge_document(kb, "pay.md", by=OPERATOR)
    cutoff, recent = datetime.now(UTC), ask(kb, HOTEL, "ana")
    assert purge_older(kb, cutoff, by=OPERATOR).rows.keys() >= {"events", "facts", "tickets"}
    assert purge_older(kb, cutoff, by=OPERATOR).rows == {}
    assert [event.kind for event in events(kb) if not event.erased] == ["purge", "answer", "purge"]
    assert checked(kb).problems == []
    assert desk.tickets.own(person(name="bo")) == [waiting]
    assert kb.store.tokens.holder(live).name == "bo"
    assert kb.store.answers.get(recent.id, reader=person(name="ana")).text == recent.text


def test_a_server_applies_the_retention_setting(kb, monkeypatch):
    class LastMonth(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) - timedelta(31)

    with monkeypatch.context() as earlier:
        earlier.setattr(trail, "datetime", LastMonth)
        kb.search("an old kumquat", reader=person())
    kb.search("a new persimmon", reader=person())
    with KnowledgeBase(kb.settings.model_copy(update={"retention_days": 30})) as served, TestClient(create_app(served)):
        wait_until(lambda: events(kb, kind="purge"))
    assert on_disk(kb, "kumquat", "persimmon") == ["persimmon"]
    assert checked(kb).problems == []


def test_the_command_erases_only_when_told_to(kb):
    assert run(kb.settings.data, "purge", "document", "pay.md").returncode == 2
    assert on_disk(kb, "marigolds")
    (kb.settings.data / "moved.db").touch()
    purged = json.loads(run(kb.settings.data, "purge", "document", "pay.md", "--yes", "--json").stdout)
    assert (purged["rows"]["revisions"], Path(purged["old_record"]).name) == (1, "moved.db")
    assert on_disk(kb, *PAY_WORDS) == []
