"""What the trail records on each face, and how much of it an auditor is shown."""

import csv
import io
import json
from datetime import UTC, datetime, timedelta
from hashlib import sha256

import pytest

from citewell import Query, Question
from citewell.audit.citations import who_was_told
from citewell.audit.events import operator_as_auditor
from citewell.audit.purge import purge_document
from citewell.errors import NotFoundError
from tests.audit.trails import BONUS, EXPENSES, HOTEL, MEALS, NEXT_EXPENSES, OPERATOR, PAY, RULES, ask, auditor, events
from tests.postgres import on_both_databases
from tests.support import bearer, person, run

SECRETS = ("48,613", "pay.md", "Retention", "retention bonus", "Zanzibar")


def test_each_face_is_recorded_with_who_what_and_how(kb, http):
    ana = bearer(kb, "staff", name="ana")

    def mcp(tool, **arguments):
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        return http.post("/mcp", json=call, headers=ana | {"Accept": "application/json, text/event-stream"})

    def post(route, **body):
        return http.post(route, json=body, headers=ana)

    passage = kb.search(HOTEL, reader=person())[0].id
    document = kb.library.documents(reader=person())[0].id
    faces = [
        ("answer", lambda: post("/v1/ask", question=HOTEL)),
        ("answer", lambda: post("/v1/chat/completions", messages=[{"role": "user", "content": HOTEL}], stream=True)),
        ("answer", lambda: mcp("ask", question=HOTEL)),
        ("search", lambda: post("/v1/search", query=HOTEL)),
        ("search", lambda: post("/dify/retrieval", query=HOTEL)),
        ("search", lambda: mcp("search", query=HOTEL)),
        ("fetch", lambda: http.get(f"/v1/passages/{passage}", headers=ana)),
        ("fetch", lambda: http.get(f"/v1/documents/{document}/passages", headers=ana)),
        ("fetch", lambda: mcp("fetch", id=passage)),
        ("download", lambda: http.get(f"/v1/documents/{document}/file", headers=ana)),
    ]
    for count, (kind, call) in enumerate(faces, 1):
        assert call().status_code == 200
        recorded = events(kb, person="ana")
        event = recorded[-1]
        assert (len(recorded), event.kind, event.roles) == (count, kind, ("staff",))
        place = next(place for place in event.passages if place.passage_id == passage)
        assert (place.section, place.revision) == ("第一条", sha256(EXPENSES.encode()).hexdigest())
        if kind in ("answer", "search"):
            assert (event.question, event.details["made_with"]["embedder"]) == (HOTEL, kb.settings.embedder)


def test_changes_of_rules_and_tokens_and_confirmed_actions_are_recorded(kb, http, folder):
    folder.rules(RULES.replace("[hr]", "[hr, board]"))
    kb.ingest(folder.path)
    admin = bearer(kb, "admin", name="root")
    assert http.post("/v1/tokens", json={"name": "new"}, headers=admin).status_code == 201
    assert http.delete("/v1/tokens/new", headers=admin).is_success
    asked = {"question": "Please open a ticket: the printer in room 12 is jammed."}
    action = http.post("/v1/ask", json=asked, headers=admin).json()["action"]
    assert http.post(f"/v1/actions/{action['id']}/confirm", headers=admin).status_code == 200
    assert [event.kind for event in events(kb, person="operator")] == ["rules", "ingest", "rules", "ingest", "token"]
    assert events(kb, "hr", kind="rules")[-1].details["rules"]["access"][0]["roles"] in (
        ["hr", "board"],
        ["board", "hr"],
    )
    assert [event.kind for event in events(kb, person="root")] == ["token", "token", "answer", "action", "ticket"]


@on_both_databases
def test_filters_and_pages(kb, http):
    hotel, _, bonus = ask(kb, HOTEL, "ana"), ask(kb, MEALS, "bo"), ask(kb, BONUS, "ana", "hr")
    headers, today = bearer(kb, "auditor", "hr"), datetime.now(UTC).date()

    def page(**asked):
        return http.get("/v1/audit/events", params={"kind": "answer", **asked}, headers=headers).json()

    def refs(**asked):
        return [event["ref"] for event in page(**asked)["events"]]

    assert refs(person="ana") == [bonus.id, hotel.id]
    assert refs(document="pay.md") == refs(clause="Retention") == [bonus.id]
    assert refs(person="ana", clause=hotel.citations[0].passage_id) == [hotel.id]
    assert refs(document="pay.md", clause="第一条") == refs(person="no\0body") == []
    assert len(refs(since=today - timedelta(1), until=today + timedelta(1))) == 3
    assert refs(until=today - timedelta(2)) == refs(since="9999-12-31") == []
    first = page(limit=2)
    assert (refs(limit=2, before=first["next"]), page(limit=3)["next"]) == ([hotel.id], None)
    for absent in ("0", "9" * 40, "²", "nothing"):
        assert http.get(f"/v1/audit/events/{absent}", headers=headers).status_code == 404
    assert {event.details["read"] for event in events(kb, "hr", kind="audit", person="reader")} == {"list"}


def test_an_auditor_is_shown_nothing_of_what_they_may_not_read(kb, http, folder):
    bonus = ask(kb, BONUS, "cy", "hr")
    kb.search(BONUS, reader=person("hr"))
    folder.write("pay.md", "# Pay\n\nNothing is paid.\n")
    kb.ingest(folder.path, release=["pay.md"])

    def everything(headers):
        reads = ["events", f"events/{bonus.id}", "export", "export?format=csv", "events?kind=audit"]
        replies = [http.get(f"/v1/audit/{route}", headers=headers) for route in reads]
        replies += [http.post(f"/v1/audit/{r}", headers=headers) for r in (f"answers/{bonus.id}/recheck", "verify")]
        return {reply.status_code for reply in replies}, "\n".join(reply.text for reply in replies)

    plain, cleared = bearer(kb, "auditor", name="audrey"), bearer(kb, "auditor", "hr", name="hanna")
    assert http.get("/v1/audit/told?document=pay.md", headers=cleared).json()["people"] == ["cy", "reader"]
    assert [secret in everything(cleared)[1] for secret in SECRETS] == [True] * len(SECRETS)
    statuses, shown = everything(plain)
    assert (statuses, [secret for secret in SECRETS if secret in shown]) == ({200}, [])
    assert http.get(f"/v1/audit/events/{bonus.id}", headers=plain).json()["withheld"]
    for route in ("events?document={}", "told?document={}"):
        hidden, absent = (http.get(f"/v1/audit/{route.format(name)}", headers=plain) for name in ("pay.md", "no.md"))
        assert (hidden.status_code, hidden.text) == (absent.status_code, absent.text)
    assert everything(bearer(kb, "admin", "hr", name="root"))[0] == {403}


def test_no_count_tells_an_auditor_how_much_is_hidden(kb, folder):
    def details(*roles):
        return [(event.kind, event.details) for event in events(kb, *roles) if event.kind in ("ingest", "purge")]

    folder.write("pay.md", PAY + "\n## Cars\n\nEach director has a car.\n")
    kb.ingest(folder.path)
    purge_document(kb, "pay.md", by=OPERATOR)
    ingest = ("ingest", {"source": "docs", "embedder": kb.settings.embedder})
    assert details() == [ingest, ingest, ("purge", {"of": "document", "erased": []})]
    (_, first), (_, second), (_, purge) = details("hr")
    assert (first["added"], second["updated"], purge["rows"]["revisions"]) == (2, 1, 2)


def test_a_rule_whose_files_cannot_be_read_hides_their_names_too(kb, folder):
    folder.write("merger.pdf", "%PDF-1.7 and no more")
    folder.rules(RULES + "  - path: merger.pdf\n    roles: [Board]\n")
    assert kb.ingest(folder.path).failed
    assert "merger" not in str(events(kb, "hr"))
    assert "merger" in str(events(kb, *operator_as_auditor(kb.store, all_roles=True).roles))


def test_reading_someone_elses_answer_is_recorded(kb, http):
    answer = ask(kb, HOTEL, "ana")
    for name, role, status in (("ana", "staff", 200), ("bo", "admin", 404), ("ida", "auditor", 200)):
        for route in (f"/v1/answers/{answer.id}", f"/v1/answers/{answer.id}/trace"):
            assert http.get(route, headers=bearer(kb, role, name=name)).status_code == status
    readings = [(event.person, event.details) for event in events(kb, "hr", kind="audit") if event.person != "audrey"]
    assert readings == [("ida", {"read": "answer", "event": events(kb, kind="answer")[0].id})] * 2


def test_exports_keep_what_people_wrote_as_text(kb, http):
    queries = ['=HYPERLINK("http://example.invalid")', "＋1+1", "\u200b@SUM(A1)", "-2", 'a,"b"\n=c', "住宿\u2028费"]
    for query in queries:
        kb.search(Query(query=query, rerank=False), reader=person(name="=ana"))
    headers = bearer(kb, "auditor")
    lines = http.get("/v1/audit/export?kind=search", headers=headers).text.splitlines()
    assert [json.loads(line)["question"] for line in lines] == queries
    sheet = http.get("/v1/audit/export?kind=search&format=csv", headers=headers).content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(sheet, newline="")))
    assert [row["question"] for row in rows] == [f"'{query}" for query in queries[:4]] + queries[4:]
    assert {row["person"] for row in rows} == {"'=ana"}


@on_both_databases
def test_who_was_told_a_clause_before_it_changed(kb, folder):
    hotel = ask(kb, HOTEL, "ana").citations[0].passage_id
    kb.library.passage(hotel, reader=person(name="bo"))
    kb.library.passage(ask(kb, HOTEL, "ana").citations[0].passage_id, reader=person(name="ana"))
    kb.library.passage(kb.search(Query(query=MEALS, limit=1), reader=person(name="cy"))[0].id, reader=person(name="cy"))
    assert who_was_told(kb.store, "expenses.md", "第一条", reader=auditor()).people == []
    folder.write("expenses-2025.md", NEXT_EXPENSES)
    kb.ingest(folder.path)
    ask(kb, HOTEL, "told the new rule")
    ask(kb, Question(question=HOTEL, as_of="2024-06-01"), "asked for history")
    for named in (("expenses.md", "第一条"), ("expenses-2025.md", "第二条"), ("expenses.md", hotel), ("expenses.md",)):
        told = who_was_told(kb.store, *named, reader=auditor())
        assert told.people == ["ana", "bo"], named
        assert "300" in told.wordings[0].then.text
        assert "500" in told.wordings[0].now.text
    assert who_was_told(kb.store, "expenses.md", "第二条", reader=auditor()).people == []
    with pytest.raises(NotFoundError):
        who_was_told(kb.store, "expenses.md", "第九条", reader=auditor())


def test_the_commands(kb, folder):
    hotel, _ = ask(kb, HOTEL, "ana"), ask(kb, BONUS, "cy", "hr")
    folder.write("expenses.md", EXPENSES.replace("300", "500"))
    kb.ingest(folder.path)

    def audit(*args):
        done = run(kb.settings.data, "audit", *args)
        assert done.returncode == 0, done.stderr
        return done.stdout

    listed = audit("list", "--since", "2020-01-01")
    assert (HOTEL in listed, BONUS in listed, "--all-roles" in listed) == (True, False, True)
    assert "quote holds, clause corrected" in audit("show", hotel.id)
    assert "Told: ana." in audit("told", "expenses.md", "第一条")
    assert json.loads(audit("export", "--person", "cy", "--all-roles"))["question"] == BONUS


def test_as_of_reaches_the_compatible_faces(kb, http, folder):
    folder.write("expenses-2025.md", NEXT_EXPENSES)
    kb.ingest(folder.path)
    bodies = {
        "/dify/retrieval": {"query": HOTEL},
        "/v1/chat/completions": {"messages": [{"role": "user", "content": HOTEL}]},
    }
    for route, body in bodies.items():
        then, now = (
            http.post(route, json=body | {"as_of": day}, headers=bearer(kb)).text for day in ("2024-06-01", None)
        )
        assert ("300元" in then, "500元" in now, "300元" in now) == (True, True, False)
    assert "expenses.md · 第一条 · 2024-01-01 起施行" in then
