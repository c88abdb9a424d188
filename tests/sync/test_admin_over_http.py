import json
import shutil
from datetime import UTC, datetime

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import update

from citewell import KnowledgeBase, Settings
from citewell.api import handover, running
from citewell.api.app import create_app
from citewell.ingest.access.upload_notes import NOTES
from citewell.ingest.admin.jobs import LEASE, SyncJobs, sync_jobs
from citewell.operations.backup import back_up, restore
from tests.support import bearer, person, visible_text, wait_until

RULES = "access:\n  - path: 'zebra/**'\n    roles: [hr]\n"
BONUS = "# Bonus\n\nThe bonus pool is four percent of profit.\n"


@pytest.fixture
def kb(tmp_path, folder):
    folder.rules(RULES)
    folder.write("leave.md", "# Leave\n\nAnnual leave is ten days.\n")
    folder.write("zebra/quagga.md", "# Okapi\n\nThe director earns nine hundred thousand a year.\n")
    with KnowledgeBase(Settings(data=tmp_path / "data", upload_megabytes=1)) as opened:
        opened.ingest(folder.path)
        yield opened


@pytest.fixture
def client(kb):
    with TestClient(create_app(kb), headers=bearer(kb, "admin", "finance", name="ada")) as opened:
        yield opened


def finished(client, job, **options):
    def poll():
        state = client.get(f"/v1/syncs/{job['id']}", **options).json()
        return state["state"] in ("done", "failed") and state

    return wait_until(poll)


def upload(client, path, text=BONUS, headers=None, **params):
    return client.post("/v1/sources/1/uploads", params={"path": path, **params}, content=text, headers=headers)


def test_only_an_admin_manages_sources(client, kb):
    staff = bearer(kb, "hr", "support", "auditor")
    for route in ("sources", "sources/1/documents", "syncs/1"):
        assert client.get(f"/v1/{route}", headers=staff).status_code == 403
    assert client.post("/v1/sources/1/syncs", headers=staff).status_code == 403
    assert upload(client, "a.md", role="hr", headers=staff).status_code == 403
    assert client.post("/v1/sources/9/syncs").status_code == 404


def test_a_brief_sync_is_taken_over_from_the_command_line_and_from_nobody_else(client, kb, folder):
    def hand_over(credential, circumstances):
        body = {"folder": str(folder.path), "circumstances": circumstances}
        return client.post(handover.ROUTE, json=body, headers=credential)

    operator = {"Authorization": f"Bearer {running._credential(client.app.state.operator_secret, [])}"}
    alike = handover.circumstances(folder.path)
    assert hand_over(bearer(kb, "admin"), alike).status_code == 403
    assert hand_over(operator, alike).json()["unchanged"] == 2
    assert hand_over(operator, "another embedder").json() is None
    folder.write("long.txt", "word " * 2**18)
    assert hand_over(operator, alike).json() is None


def test_an_admin_follows_a_sync_and_sees_opaque_ids_for_what_it_may_not_read(client, kb, folder):
    folder.write("zebra/wombat.docx", "not a document")
    folder.write("zebra/numbat.exe", "skipped")
    folder.write("broken.docx", "not a document")
    folder.write("dingo.md", (folder.path / "zebra/quagga.md").read_text())
    job = finished(client, client.post("/v1/sources/1/syncs").json())
    sources, reach = client.get("/v1/sources").json(), client.get("/v1/sources/1/documents").json()

    shown = json.dumps([job, sources, reach])
    assert not [word for word in ("zebra", "quagga", "Okapi", "wombat", "numbat", "dingo") if word in shown]
    named, hidden = job["report"]["failed"]
    assert (named["document"], hidden["hidden"]) == ("broken.docx", True) and "damaged" in named["reason"]
    assert sources["sources"][0]["report"] == job["report"]
    assert [(each["hidden"], each["readers"]) for each in reach["documents"]] == [(False, [[]])] + 2 * [
        (True, [[["hr"]]])
    ]
    assert client.get("/v1/sources/1/documents", params={"role": "Finance"}).json()["total"] == 1
    for_hr = client.get("/v1/sources", headers=bearer(kb, "admin", "hr")).text
    assert all(name in for_hr for name in ("zebra/wombat.docx", "zebra/numbat.exe", "dingo.md"))


def test_faulty_rules_show_only_their_line_and_hide_files_that_they_might_cover(client, folder):
    folder.rules(RULES + "  - path: 'takeover/**'\n    role: [board]\n")
    folder.write("takeover/broken.docx", "not a document")
    job = finished(client, client.post("/v1/sources/1/syncs").json())
    assert "takeover" not in json.dumps(job) and "citewell.yaml, line" in json.dumps(job)
    assert upload(client, "bonus.md", role="finance").status_code == 409


def test_an_upload_is_previewed_and_served_to_its_roles_alone(client, kb, folder):
    previewed = upload(client, "pay/bonus.md", role="Finance", dry_run=True).json()
    assert [passage["readers"] for passage in previewed["preview"]["passages"]] == ["finance"]
    assert previewed["job"] is None and not (folder.path / "pay").exists()

    assert finished(client, upload(client, "pay/bonus.md", role="finance").json()["job"])["report"]["added"] == 1
    assert "bonus pool" in visible_text(kb, "finance")
    assert "bonus pool" not in visible_text(kb)


def test_uploading_the_same_bytes_for_fewer_readers_closes_them(client, kb, folder):
    finished(client, upload(client, "leave.md", (folder.path / "leave.md").read_text(), role="finance").json()["job"])
    assert "Annual leave" in visible_text(kb, "finance")
    assert "Annual leave" not in visible_text(kb)


@pytest.mark.parametrize("restored", [True, False], ids=["restored", "new"])
def test_an_upload_keeps_its_roles_in_a_database_that_never_saw_it(client, kb, folder, tmp_path, restored):
    back_up(kb, tmp_path / "earlier.gz", by=person())
    for path, text in (("pay/bonus.md", BONUS), ("leave.md", (folder.path / "leave.md").read_text())):
        finished(client, upload(client, path, text, role="finance").json()["job"])
    finished(client, upload(client, "pay/day.md", "Payday is the tenth.", everyone=True).json()["job"])
    with KnowledgeBase(Settings(data=tmp_path / "other")) as other:
        if restored:
            restore(other, tmp_path / "earlier.gz", by=person())
        other.ingest(folder.path)
        assert visible_text(other).strip() == "Payday is the tenth."
        assert all(words in visible_text(other, "finance") for words in ("bonus pool", "Annual leave"))


@pytest.mark.parametrize("first", ["ingest", "serve"])
def test_an_upload_of_the_first_release_gets_its_note_and_a_damaged_note_opens_nothing(kb, folder, tmp_path, first):
    with TestClient(create_app(kb), headers=bearer(kb, "admin", "finance")) as client:
        finished(client, upload(client, "bonus.md", role="finance").json()["job"])
    shutil.rmtree(folder.path / NOTES)
    if first == "ingest":
        kb.ingest(folder.path)
    else:
        with TestClient(create_app(kb)):
            pass
    note = folder.path / NOTES / "bonus.md"
    assert note.read_text() == '["finance"]' and "bonus pool" not in visible_text(kb)

    note.write_text("")
    with KnowledgeBase(Settings(data=tmp_path / "other")) as other:
        assert [notice.document for notice in other.ingest(folder.path).failed] == ["bonus.md"]
        assert "bonus pool" not in visible_text(other)


def test_an_upload_is_refused_where_it_could_do_harm(client, folder, tmp_path):
    (folder.path / "out").symlink_to(tmp_path)
    folder.write("unsynced.md", "Nobody knows yet who may read this.")
    before = {path: path.read_bytes() for path in folder.path.rglob("*") if path.is_file()}
    outside = ["../x.md", str(tmp_path / "x.md"), "a/../../x.md", "..\\x.md", "a//x.md", ""]
    for path in (*outside, "citewell.yaml", "CiteWell.yml.txt", "~$x.docx", "x.exe", "x\0.md", "长" * 90 + ".md"):
        assert upload(client, path, everyone=True).status_code == 422, path
    forbidden = ("zebra/quagga.md", "zebra/absent.md", "ZEBRA/x.md", "out/x.md", "leave.md/x.md", "unsynced.md")
    replies = {(reply.status_code, reply.text) for reply in (upload(client, p, role="finance") for p in forbidden)}
    assert [status for status, _ in replies] == [403]
    assert upload(client, "x.md").status_code == 422
    assert upload(client, "x.md", role="hr").status_code == 403
    assert upload(client, "x.md", "x" * (2**20 + 1), everyone=True).status_code == 413
    assert upload(client, "leave.md", "", everyone=True).json()["code"] == "unreadable_file"
    assert before == {path: path.read_bytes() for path in folder.path.rglob("*") if path.is_file()}
    assert not (tmp_path / "x.md").exists()


def test_nothing_is_uploaded_to_an_unmounted_share(client, folder, tmp_path):
    folder.path.rename(tmp_path / "unmounted")
    assert "not there" in finished(client, client.post("/v1/sources/1/syncs").json())["error"]
    folder.path.mkdir()
    assert upload(client, "bonus.md", everyone=True).status_code == 409


def test_one_server_takes_a_job_and_another_takes_over_when_it_dies(kb):
    dying, other = (SyncJobs(kb.store.database, kb.sources) for _ in range(2))
    job_id = dying.add(1, by=person("admin"))
    assert other.add(1, by=person("admin")) == job_id
    seen_by_both = dying._next()
    assert dying._claim(seen_by_both) and not other._claim(seen_by_both)
    other.tick()
    assert other.get(job_id).attempts == 1

    with kb.store.database.write() as connection:
        connection.execute(update(sync_jobs).values(alive_at=datetime.now(UTC) - LEASE))
    other.tick()
    wait_until(lambda: dying.get(job_id).state == "done")
    assert dying.get(job_id).attempts == 2
