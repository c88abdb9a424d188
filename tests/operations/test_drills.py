"""Each mishap loses nothing that was acknowledged, leaks nothing, and mends without anyone's help."""

import os
import resource
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx2
import pytest
from fastapi.testclient import TestClient
from sqlalchemy import func, select

from citewell import KnowledgeBase, Settings
from citewell.api.app import create_app
from citewell.store import tables
from tests.operations.checks import audit_problems
from tests.operations.servers import Server
from tests.postgres import postgres
from tests.support import COMMAND, bearer, person, visible_text, wait_until

LEAVE = "How many days of annual leave do staff get?"
PAY = "How much does a director earn a day?"


def ask_until_killed(server, token):
    """Kills the server amid a stream of answers, and returns those that it had acknowledged."""
    acknowledged = []

    def keep_asking():
        with suppress(httpx2.TransportError):
            while True:
                acknowledged.append(server.ask(LEAVE, token).raise_for_status().json())

    with ThreadPoolExecutor(4) as threads:
        askers = [threads.submit(keep_asking) for _ in range(4)]
        try:
            wait_until(lambda: len(acknowledged) >= 12)
        finally:
            server.process.kill()
    for asker in askers:
        asker.result()
    return acknowledged


def assert_whole(kb, acknowledged):
    for answer in acknowledged:
        assert kb.store.answers.get(answer["id"], reader=person()).text == answer["text"]
    assert "900" in visible_text(kb, "hr")
    assert "900" not in visible_text(kb)
    assert audit_problems(kb) == []


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process's writes.")
def test_one_server_outlives_a_lost_index_a_full_disk_and_a_kill(kb, handbook, tmp_path):
    """One test, because each start of a real server costs seconds."""
    kb.ingest(handbook.path)
    kb.follower.close()
    staff, data = bearer(kb), kb.settings.data
    with Server(data, tmp_path / "log") as server:
        server.wait_until_healthy()
        acknowledged = [server.ask(LEAVE, staff).json()]

        shutil.rmtree(data / "index")
        assert server.texts(staff) == "Staff get ten days of annual leave a year."

        # As on a full disk, no file can take another byte.
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        unrecorded = server.ask(LEAVE, staff)
        assert (unrecorded.status_code, unrecorded.headers["Retry-After"]) == (503, "5")
        assert "disk" in unrecorded.json()["suggestion"]
        handbook.write("sick.md", "# Sickness\n\nBring a doctor's note after three days.")
        kb.ingest(handbook.path)
        assert server.ask(PAY, staff).status_code == 503
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        server.wait_until_healthy()
        assert "doctor's note" in server.texts(staff)
        assert "900" not in server.ask(PAY, staff).text

        acknowledged += ask_until_killed(server, staff)
    assert_whole(kb, acknowledged)


def test_a_kill_during_an_ingest_leaves_the_last_good_state(kb, handbook):
    def vectors():
        with kb.store.database.read() as connection:
            return connection.scalar(select(func.count()).select_from(tables.vectors))

    kb.ingest(handbook.path)
    before, stored = visible_text(kb, "hr"), vectors()
    handbook.write("bonus.md", "# Bonus\n\nA manager's bonus is 4400.")
    handbook.write("steps.md", "\n\n".join(f"## Step {n}\n\nTurn valve {n} by a quarter." for n in range(200)))
    handbook.rules("access:\n  - {path: pay.md, roles: [hr]}\n  - {path: bonus.md, roles: [hr]}")
    environment = {**os.environ, "CITEWELL_DATA": str(kb.settings.data)}
    with subprocess.Popen([COMMAND, "ingest", handbook.path], env=environment) as ingest:
        try:
            wait_until(lambda: vectors() > stored)
        finally:
            ingest.kill()
    assert visible_text(kb, "hr") == before

    handbook.remove("steps.md")
    assert kb.ingest(handbook.path).added == 1
    assert "4400" in visible_text(kb, "hr")
    assert "4400" not in visible_text(kb)
    assert_whole(kb, [])


def test_a_damaged_index_is_built_again(kb, handbook):
    kb.ingest(handbook.path)
    kb.follower.close()
    for file in kb.settings.data.glob("index/*/*/shard/**/*.json"):
        file.write_bytes(b"\xff")
    assert_whole(kb, [])


def test_a_hanging_language_model_leaves_a_quoted_answer(kb, handbook):
    kb.ingest(handbook.path)
    with socket.create_server(("127.0.0.1", 0)) as silent:  # It takes connections, and never says a word.
        model = {"llm_base_url": f"http://127.0.0.1:{silent.getsockname()[1]}/v1", "llm_model": "slow"}
        settings = Settings(data=kb.settings.data, llm_timeout=0.2, llm_answer_seconds=0.5, **model)
        with KnowledgeBase(settings) as served, TestClient(create_app(served)) as client:
            answer = client.post("/v1/ask", json={"question": LEAVE}, headers=bearer(kb)).json()
        silent.settimeout(1)
        with silent.accept()[0] as call:
            sent = call.makefile("rb").read()
    assert (answer["status"], answer["citations"][0]["quote"]) == (
        "answered",
        "Staff get ten days of annual leave a year.",
    )
    assert b"annual leave" in sent
    assert b"earns" not in sent
    assert_whole(kb, [answer])


def test_two_servers_share_one_postgresql_through_a_restart_and_a_kill(handbook, tmp_path):
    """Each has a data folder of its own, as on separate machines."""
    url = postgres().new_database()
    env = {"CITEWELL_DATABASE_URL": url, "CITEWELL_LOG_LEVEL": "debug"}
    with (
        Server(tmp_path / "one", tmp_path / "one.log", **env) as one,
        Server(tmp_path / "two", tmp_path / "two.log", **env) as two,
        KnowledgeBase(Settings(data=tmp_path / "three", database_url=url)) as kb,
    ):
        kb.ingest(handbook.path)
        staff, hr = bearer(kb), bearer(kb, "hr", name="hana")
        for server in (one, two):
            server.wait_until_healthy()
            assert "900" in server.ask(PAY, hr).json()["text"]
            assert server.ask(PAY, staff).json()["status"] == "not_found"
        acknowledged = [one.ask(LEAVE, staff).json()]
        assert two.http.get(f"/v1/answers/{acknowledged[0]['id']}", headers=staff).status_code == 200
        confirm_one_ticket_everywhere_at_once([one, two], staff)

        handbook.write("leave.md", "# Leave\n\nStaff get twelve days of annual leave a year.")
        kb.ingest(handbook.path)
        assert one.texts(staff) == two.texts(staff) == "Staff get twelve days of annual leave a year."

        postgres().crash()
        try:
            assert [one.ask(PAY, staff).status_code, two.http.get("/healthz").status_code] == [503, 503]
        finally:
            postgres().start()
        acknowledged += [server.ask(LEAVE, staff).raise_for_status().json() for server in (one, two)]

        acknowledged += ask_until_killed(one, staff)
        last = two.ask(LEAVE, staff)
        two.process.terminate()
        assert two.process.wait(60) == 0
        assert_whole(kb, [*acknowledged, last.json()])

    (line,) = [line for line in two.log() if line.get("request_id") == last.headers["X-Request-ID"]]
    assert (line["route"], line["status"]) == ("/v1/ask", 200)
    assert not any(word in str(one.log() + two.log()) for word in ("annual", "director", "printer", "hana"))


def confirm_one_ticket_everywhere_at_once(servers, token):
    wish = "Please open a ticket: the printer in room 301 is broken, it is urgent and it affects the whole team."
    proposal = servers[0].ask(wish, token).json()
    assert proposal["status"] == "needs_confirmation"
    route = f"/v1/actions/{proposal['action']['id']}/confirm"
    with ThreadPoolExecutor(8) as threads:
        replies = list(threads.map(lambda server: server.http.post(route, headers=token), servers * 4))
    assert {reply.status_code for reply in replies} == {200}
    assert len(servers[1].http.get("/v1/tickets", headers=token).json()["tickets"]) == 1
