"""`audit verify` catches each kind of tampering, and tells a changed clause from a problem."""

import json

import pytest
from sqlalchemy import select, text, update

from citewell.audit import verify as verifying
from citewell.audit.citations import recheck
from citewell.errors import InvalidRequestError
from citewell.store import tables
from citewell.store.trail import FIRST_HASH, digest_of, link
from tests.audit.trails import BONUS, EXPENSES, HOTEL, MEALS, NEXT_EXPENSES, ask, auditor, checked, events
from tests.postgres import on_both_databases
from tests.support import run

# Events 1 and 2 are the rules and the ingest; 3 to 5 are answers.
DROP = "DELETE FROM event_passages WHERE seq = {0}; DELETE FROM events WHERE seq = {0}"
SWAP = (
    "CREATE TEMPORARY TABLE was AS SELECT * FROM events; "
    "UPDATE events SET (at, ref, actor, digest, hash, payload) = "
    "(SELECT at, ref, actor, digest, hash, payload FROM was WHERE was.seq = 7 - events.seq) WHERE seq IN (3, 4)"
)
TAMPERING = {
    "UPDATE events SET payload = replace(payload, '300', '900') WHERE seq = 3": "payload",
    "UPDATE events SET payload = 'not JSON' WHERE seq = 3": "payload",
    "UPDATE events SET actor = 'bo' WHERE seq = 3": "payload",
    "UPDATE events SET ref = NULL WHERE seq = 3": "payload",
    "DELETE FROM event_passages WHERE seq = 3": "payload",
    "UPDATE events SET at = '2020-01-01 00:00:00.000000' WHERE seq = 3": "chain",
    "UPDATE events SET kind = 'search' WHERE seq = 3": "chain",
    "UPDATE events SET kind = 'answer' WHERE seq = 2": "chain",
    "UPDATE events SET payload = NULL WHERE seq = 3": "erasure",
    DROP.format(1): "missing",
    DROP.format(4): "missing",
    DROP.format(5): "missing",
    SWAP: "chain",
    "UPDATE passages SET text = replace(text, '300', '900')": "quote",
    "UPDATE passages SET text = text || '另加200元。' WHERE section = '第一条'": "passage",
    "UPDATE passages SET section = '第九条' WHERE section = '第三条'": "passage",
    "DELETE FROM passages WHERE section = '第一条'": "quote",
    "DELETE FROM revisions": "passage",
}


@pytest.fixture
def answers(kb):
    return [ask(kb, HOTEL, "ana"), ask(kb, MEALS, "bo"), ask(kb, BONUS, "cy", "hr")]


def tamper(kb, statements):
    with kb.store.database.write() as connection:
        for statement in statements.split("; "):
            connection.execute(text(statement))


def put_back(kb, saved):
    with kb.store.database.write() as connection:
        for table in reversed(saved):
            connection.execute(table.delete())
        for table, rows in saved.items():
            connection.execute(table.insert(), rows)


@on_both_databases
def test_each_kind_of_tampering_is_caught(kb, answers, monkeypatch):
    monkeypatch.setattr(verifying, "_BATCH", 2)
    sound = checked(kb)
    assert (sound.answers, sound.citations) == (3, sum(len(answer.citations) for answer in answers))
    with kb.store.database.read() as connection:
        touched = (tables.events, tables.event_passages, tables.passages, tables.revisions)
        saved = {table: [row._asdict() for row in connection.execute(select(table))] for table in touched}
    for statements, kind in TAMPERING.items():
        tamper(kb, statements)
        assert kind in {problem.kind for problem in checked(kb).problems}, statements
        put_back(kb, saved)
        assert checked(kb).problems == []


def test_only_a_kept_head_reveals_a_trail_that_was_cut_or_rewritten_with_care(kb, answers):
    head = checked(kb).head
    ask(kb, HOTEL, "di")
    assert checked(kb, head).problems == []
    with kb.store.database.write() as connection:
        previous = FIRST_HASH
        for row in connection.execute(select(tables.events).order_by(tables.events.c.seq)).all():
            payload = row.payload.replace("住宿费每晚最多报销多少", "另一个问题")
            previous = link(previous, row.seq, row.at, row.kind, digest_of(payload))
            forged = {"payload": payload, "digest": digest_of(payload), "hash": previous}
            connection.execute(update(tables.events).where(tables.events.c.seq == row.seq), forged)
        connection.execute(update(tables.trail_head), {"hash": previous})
    assert checked(kb).problems == []
    assert [problem.kind for problem in checked(kb, head).problems] == ["head"]

    head = checked(kb).head
    tamper(kb, DROP.format(6) + "; UPDATE trail_head SET seq = 5, hash = (SELECT hash FROM events WHERE seq = 5)")
    assert checked(kb).problems == []
    assert [problem.kind for problem in checked(kb, head).problems] == ["head"]
    with pytest.raises(InvalidRequestError):
        checked(kb, "")


@pytest.mark.parametrize(
    ("name", "new_text", "standing"),
    [
        ("expenses.md", EXPENSES.replace("300", "500"), "corrected"),
        ("expenses.md", NEXT_EXPENSES, "superseded"),
        ("expenses-2025.md", NEXT_EXPENSES, "superseded"),
        ("expenses.md", EXPENSES.replace("第一条 住宿费每晚最多报销300元。", ""), "removed"),
        ("expenses-2099.md", NEXT_EXPENSES.replace("2025", "2099"), "unchanged"),
        ("expenses.md", EXPENSES.replace("第一条", "第零条"), "unchanged"),
    ],
)
def test_a_changed_clause_is_named_and_is_no_problem(kb, folder, name, new_text, standing):
    hotel, _ = ask(kb, HOTEL, "ana"), ask(kb, MEALS, "bo")
    folder.write(name, new_text)
    kb.ingest(folder.path)
    found, cited = checked(kb), recheck(kb.store, hotel.id, reader=auditor()).citations[0]
    assert found.problems == []
    changed = {(each.section, each.standing) for each in found.changed}
    assert changed == (set() if standing == "unchanged" else {("第一条", standing)})
    assert (cited.sound, cited.standing) == (True, standing)
    assert "300" in cited.then.text
    assert bool(cited.now and "500" in cited.now.text) == (standing in ("corrected", "superseded"))


def test_an_altered_event_is_listed_as_such_and_not_believed(kb, answers):
    tamper(kb, "UPDATE events SET payload = replace(payload, '300', '900') WHERE seq = 3")
    assert [(event.altered, bool(event.answer)) for event in events(kb, person="ana")] == [(True, False)]


def test_a_recheck_fails_once_the_passage_is_altered(kb, answers):
    tamper(kb, "UPDATE passages SET text = text || '另加200元。' WHERE section = '第一条'")
    verdicts = [recheck(kb.store, answer.id, reader=auditor()).citations[0].sound for answer in answers[:2]]
    assert verdicts == [False, True]


def test_a_problem_in_hidden_text_is_counted_but_not_placed(kb, answers):
    tamper(kb, "UPDATE passages SET text = replace(text, '48,613', '1')")
    found = verifying.verify(kb.store, reader=auditor())
    assert found.problem_count == checked(kb).problem_count > 0
    assert "pay.md" not in found.model_dump_json()
    assert answers[2].citations[0].passage_id not in found.model_dump_json()


def test_the_command_exits_1_on_a_mismatch(kb, answers):
    sound = run(kb.settings.data, "audit", "verify", "--json")
    assert (sound.returncode, json.loads(sound.stdout)["problems"]) == (0, [])
    tamper(kb, DROP.format(4))
    broken = run(kb.settings.data, "audit", "verify", "--head", json.loads(sound.stdout)["head"])
    assert broken.returncode == 1
    assert "missing between 3 and 5" in broken.stdout
