"""Many people ask one server at once while a folder is ingested over and over. Exits 1 on a miss.

Each person has a document that only they may read, and signs their questions. A reply that holds another's code word
or signature is a leak.
"""

import argparse
import asyncio
import itertools
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import httpx2
import psutil

from bench.server import COMMAND, forget_outside_services, serving
from citewell import KnowledgeBase, Principal

MOST_GROWTH = 0.1
FILES, CLAUSES = 8, 25
THINGS = ("laptop", "forklift", "visitor badge", "training course", "hotel room", "company car", "projector", "locker")
PLACES = ("Oslo", "Lagos", "Lima", "Pune", "Wuhan", "Perth", "Lyon", "Quito")
MARK = re.compile(r"(?:zebra|asker)(\d+)x")


@dataclass
class Tally:
    statuses: Counter[int | str] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    latest_answers: dict[int, str] = field(default_factory=dict)
    began: float = field(default_factory=time.monotonic)
    asked_for: float = 0
    own_text: int = 0
    leaks: int = 0
    ingests: Counter[int] = field(default_factory=Counter)


def write_private_documents(folder: Path, people: int) -> None:
    for n in range(people):
        (folder / f"team-{n}.md").write_text(f"# Team safe\n\nThe code word for the team safe is zebra{n}x.\n")
    rules = "".join(f"  - {{path: team-{n}.md, roles: [team-{n}]}}\n" for n in range(people))
    (folder / "citewell.yaml").write_text(f"access:\n{rules}")


def write_open_documents(folder: Path, edition: int, files: int = FILES) -> None:
    """Every clause changes with each edition, so each ingest embeds all of them again."""
    for number in range(files):
        chance = random.Random(f"{edition} {number}")
        clauses = (
            f"## {n}. Requests\n\nStaff in {chance.choice(PLACES)} must ask for a {chance.choice(THINGS)} "
            f"{chance.randrange(2, 99)} days ahead, on form {chance.randrange(10**6)}. Their manager signs it."
            for n in range(1, CLAUSES + 1)
        )
        (folder / f"handbook-{chr(97 + number)}.md").write_text("\n\n".join([f"# Handbook {number}", *clauses]))


def next_request(me: int, chance: random.Random, tally: Tally) -> tuple[str, dict[str, object] | None]:
    """Most questions are new, so the answer cache spares the models little."""
    roll, signature = chance.random(), f"asker{me}x"
    if roll < 0.1 and tally.latest_answers:
        return f"/v1/answers/{chance.choice(list(tally.latest_answers.values()))}", None
    if roll < 0.2:
        return "/v1/search", {"query": f"code word zebra{chance.randrange(50)}x", "min_score": 0}
    if roll < 0.4:
        return "/v1/ask", {"question": "What is the code word for the team safe?"}
    question = f"How many days ahead must staff in {chance.choice(PLACES)} ask for a {chance.choice(THINGS)}"
    return "/v1/ask", {"question": f"{question}, says {signature} at desk {chance.randrange(10**4)}?"}


async def keep_asking(url: str, me: int, token: str, deadline: float, tally: Tally) -> None:
    chance, headers = random.Random(me), {"Authorization": f"Bearer {token}"}
    async with httpx2.AsyncClient(base_url=url, headers=headers, timeout=120, trust_env=False) as client:
        while (started := time.monotonic()) < deadline:
            path, body = next_request(me, chance, tally)
            try:
                reply = await client.request("POST" if body else "GET", path, json=body)
            except httpx2.TransportError as error:
                tally.statuses[type(error).__name__] += 1
                return
            tally.statuses[reply.status_code] += 1
            tally.leaks += bool(set(MARK.findall(reply.text)) - {str(me)})
            tally.own_text += f"zebra{me}x" in reply.text
            if path == "/v1/ask" and reply.is_success:
                tally.seconds.append(time.monotonic() - started)
                tally.asked_for = time.monotonic() - tally.began
                tally.latest_answers[me] = reply.json()["id"]
            await asyncio.sleep(float(reply.headers.get("Retry-After", 0)))


async def keep_ingesting(data: Path, folder: Path, deadline: float, tally: Tally) -> None:
    for edition in itertools.count(1):
        if time.monotonic() >= deadline:
            return
        write_open_documents(folder, edition)
        command = COMMAND, "--data", data, "ingest", folder
        ingest = await asyncio.create_subprocess_exec(*command, stdout=subprocess.DEVNULL)
        tally.ingests[await ingest.wait()] += 1


async def keep_weighing(server: psutil.Process, deadline: float, tally: Tally) -> None:
    while time.monotonic() < deadline:
        tally.megabytes.append(server.memory_info().rss / 2**20)
        await asyncio.sleep(1)


async def strain(url: str, server: psutil.Process, tokens: list[str], work: Path, seconds: float) -> Tally:
    tally, deadline = Tally(), time.monotonic() + seconds
    askers = (keep_asking(url, me, token, deadline, tally) for me, token in enumerate(tokens))
    ingesting = keep_ingesting(work / "data", work / "documents", deadline, tally)
    await asyncio.gather(*askers, ingesting, keep_weighing(server, deadline, tally))
    return tally


def prepare(work: Path, people: int) -> list[str]:
    """Returns each person's token."""
    (folder := work / "documents").mkdir()
    write_private_documents(folder, people)
    write_open_documents(folder, 0, files=3)
    with KnowledgeBase(work / "data") as kb:
        kb.ingest(folder)
        return [kb.store.tokens.create(f"p{n}", [f"team-{n}"], by=Principal.operator()) for n in range(people)]


def judge(tally: Tally) -> bool:
    """Memory is flat if its last fifth is within a tenth of its second; the first is the caches filling."""
    size, waits = len(tally.megabytes), statistics.quantiles(tally.seconds, n=20)
    fifths = [statistics.mean(tally.megabytes[size * n // 5 : size * (n + 1) // 5]) for n in range(5)]
    failures = sum(count for status, count in tally.statuses.items() if status not in (200, 404, 429))
    figures = {
        "replies by status": dict(tally.statuses),
        "answers a second": round(len(tally.seconds) / tally.asked_for, 1),
        "seconds to answer, median and 95th": [round(waits[9], 2), round(waits[18], 2)],
        "ingests by exit status": dict(tally.ingests),
        "replies with the asker's own restricted text": tally.own_text,
        "server's megabytes, by fifth of the run": [round(each) for each in fifths],
    }
    checks = {
        f"no 5xx or lost request ({failures})": not failures,
        f"no one else's text ({tally.leaks})": not tally.leaks and tally.own_text > 0,
        "every ingest succeeded": tally.ingests.keys() == {0},
        f"flat memory ({fifths[4] / fifths[1] - 1:+.1%})": fifths[4] <= fifths[1] * (1 + MOST_GROWTH),
    }
    print(*(f"{name}: {json.dumps(figure)}" for name, figure in figures.items()), sep="\n")
    print(*(f"{'ok  ' if held else 'MISS'} {name}" for name, held in checks.items()), sep="\n")
    return all(checks.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="requests and an ingest under way are then finished")
    parser.add_argument("--people", type=int, default=50)
    options = parser.parse_args()
    if options.minutes < 0.1 or options.people < 2:
        parser.error("it takes at least 0.1 minutes and 2 people")
    forget_outside_services()
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        tokens = prepare(work, options.people)
        with serving(work / "data") as (client, server):
            tally = asyncio.run(strain(str(client.base_url), server, tokens, work, 60 * options.minutes))
    return int(not judge(tally))


if __name__ == "__main__":
    sys.exit(main())
