"""The queue, the rate limit and the limit on a request's size."""

import asyncio
import platform
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from threading import Event

import psutil
import pytest
from fastapi.testclient import TestClient

from citewell import KnowledgeBase, Settings
from citewell.api.app import create_app
from citewell.errors import CitewellError, TooManyRequestsError, UnavailableError
from citewell.ingest.sync import giving_way
from citewell.operations.fair_queue import FairQueue
from citewell.operations.rate_limit import RateLimit
from tests.postgres import new_database_url
from tests.support import bearer, person, wait_until


def outcomes(people, *, seconds=0, **settings):
    """Sends a request for each person, all at once. Returns the order in which they ran, and the refusals."""
    queue, order = FairQueue(Settings(concurrency=1, **settings)), []

    async def request(person):
        async with queue.turn(person):
            order.append(person)
            await asyncio.sleep(seconds)

    async def all_at_once():
        return await asyncio.gather(*map(request, people), return_exceptions=True)

    refusals = [type(result) for result in asyncio.run(all_at_once()) if result]
    assert (queue.running, queue.waiting) == (0, 0)
    return "".join(order), refusals


def test_people_take_turns_however_much_one_of_them_sends():
    assert outcomes("aaaaabcb") == ("aabcabaa", [])


def test_one_persons_flood_is_refused_and_leaves_room_for_others():
    assert outcomes("aaaaab", queue_per_person=2) == ("aaba", [TooManyRequestsError] * 2)


def test_a_full_queue_and_a_long_wait_are_refused():
    assert outcomes("abcd", queue_size=2) == ("abc", [UnavailableError])
    assert outcomes("ab", seconds=0.05, queue_seconds=0.001) == ("a", [UnavailableError])


@pytest.mark.parametrize("seed", range(20))
def test_no_place_is_lost_or_doubled_when_requests_are_cancelled(seed):
    chance, queue = random.Random(seed), FairQueue(Settings(concurrency=3, queue_size=30, queue_per_person=12))
    inside = most_inside = 0

    async def request():
        nonlocal inside, most_inside
        async with queue.turn(chance.choice("abc")):
            inside += 1
            most_inside = max(most_inside, inside)
            try:
                for _ in range(chance.randint(1, 4)):
                    await asyncio.sleep(0)
            finally:
                inside -= 1

    async def storm():
        requests = [asyncio.create_task(request()) for _ in range(50)]
        for victim in chance.sample(requests, 25):
            await asyncio.sleep(0)
            victim.cancel()
        return await asyncio.gather(*requests, return_exceptions=True)

    assert all(isinstance(each, CitewellError | asyncio.CancelledError | None) for each in asyncio.run(storm()))
    assert (most_inside, queue.running, queue.waiting) == (3, 0, 0)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_the_rate_limit_holds_across_servers_and_lifts_with_the_minute(database, tmp_path):
    now = 6_000_045
    with KnowledgeBase(Settings(data=tmp_path, database_url=new_database_url(database))) as kb:
        servers = [RateLimit(kb.store.database, per_minute=4, clock=lambda: now) for _ in range(3)]
        for server in (servers[0], servers[0], servers[1], servers[1]):
            server.count("ana")
            server.share()
        for server in servers:
            server.share()
            server.count("bo")
            with pytest.raises(TooManyRequestsError) as refusal:
                server.count("ana")
            assert refusal.value.retry_after == 15
        now += 15
        for server in servers:
            server.count("ana")


@contextmanager
def served(tmp_path, **settings):
    with KnowledgeBase(Settings(data=tmp_path, **settings)) as kb, TestClient(create_app(kb)) as client:
        yield kb, client


def test_a_person_over_the_rate_gets_429_with_any_of_their_tokens(tmp_path):
    with served(tmp_path, requests_per_minute=3) as (kb, client):
        # Of seven, over three fall in one minute, wherever its end comes.
        replies = [client.get("/v1/models", headers=bearer(kb, name="ana")) for _ in range(7)]
        refused = next(reply for reply in replies if reply.status_code == 429)
        assert 1 <= int(refused.headers["Retry-After"]) <= 60
        assert refused.json()["code"] == "too_many_requests"
        assert client.get("/v1/models", headers=bearer(kb, name="bo")).status_code == 200


def test_a_busy_server_refuses_in_words_and_stays_healthy(tmp_path):
    with served(tmp_path, concurrency=1, queue_size=1, queue_per_person=1) as (kb, client):
        finish, queue = Event(), client.app.state.queue
        client.app.post("/long")(lambda: finish.wait(60))
        ana, bo = bearer(kb, name="ana"), bearer(kb, name="bo")
        with ThreadPoolExecutor(2) as threads:
            admitted = [threads.submit(client.post, "/long", headers=ana) for _ in range(2)]
            try:
                wait_until(lambda: queue.waiting)
                refused = [client.post("/long", headers=token) for token in (ana, bo)]
                assert client.get("/healthz").status_code == 200
            finally:
                finish.set()
        assert [(reply.status_code, reply.headers["Retry-After"]) for reply in refused] == [(429, "1"), (503, "5")]
        assert [reply.result().status_code for reply in admitted] == [200, 200]


def test_a_large_body_is_refused_whether_or_not_it_states_its_size(tmp_path, handbook):
    with served(tmp_path / "data", body_megabytes=1) as (kb, client):
        admin, large = bearer(kb, "admin"), b" " * (2**20 + 1)
        for route, body in (("/v1/ask", large), ("/v1/ask", iter([large])), ("/auth/session", large)):
            reply = client.post(route, content=body, headers=admin)
            assert (reply.status_code, reply.json()["code"]) == (413, "too_large")

        kb.ingest(handbook.path)
        upload = {"path": "long.txt", "everyone": True, "dry_run": True}
        assert client.post("/v1/sources/1/uploads", params=upload, content=b"Hello." + large, headers=admin).is_success


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc needs asking.")
def test_a_server_hands_freed_memory_back(kb):
    app, resident = create_app(kb), lambda: psutil.Process().memory_info().rss
    scattered = [b"x" * 50_000 for _ in range(4_000)][::100]  # What is left pins 200 MB of the heap.
    before = resident()
    with TestClient(app):
        wait_until(lambda: resident() < before - 100 * 2**20, seconds=10)
    del scattered


@pytest.mark.parametrize("asking", [True, False])
def test_an_ingest_embeds_little_at_a_time_only_while_people_ask(kb, folder, monkeypatch, asking):
    calls, embed = [], kb.models.embed_passages
    monkeypatch.setattr(kb.models, "embed_passages", lambda texts, name: calls.append(texts) or embed(texts, name))
    monkeypatch.setattr(giving_way, "_LATELY", timedelta(hours=1))
    if asking:
        kb.search("valves", reader=person())
    folder.write("steps.md", "\n\n".join(f"## Step {n}\n\nTurn valve {n} by a quarter." for n in range(20)))
    kb.ingest(folder.path)
    assert max(map(len, calls)) == (8 if asking else 20)
    assert len({text for texts in calls for text in texts if "Turn valve" in text}) == 20
