"""Times the whole `ingest` command on a folder that has not changed, and on one edited clause. Exits 1 on a miss."""

import argparse
import random
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import httpx2
import psutil

from bench.server import citewell, forget_outside_services, serving

UNCHANGED_TARGET, EDIT_TARGET = 5.0, 2.0
RUNS = 5
WORDS = "staff managers report approve travel leave notice budget records safety within before written each".split()  # noqa: SIM905


def sentence(chance: random.Random, words: int) -> str:
    return " ".join(chance.choices(WORDS, k=words)).capitalize() + "."


def measure(label: str, work: Callable[[int], object], server: psutil.Process | None = None) -> float:
    def cpu() -> float:
        commands = resource.getrusage(resource.RUSAGE_CHILDREN)
        servers = [server, *server.children()] if server else []
        return commands.ru_utime + commands.ru_stime + sum(sum(process.cpu_times()[:4]) for process in servers)

    walls, cpus = [], []
    for run in range(RUNS):
        wall, used = time.perf_counter(), cpu()
        work(run)
        walls.append(time.perf_counter() - wall)
        cpus.append(cpu() - used)
    print(f"{label}: median {statistics.median(walls):.2f} s, {statistics.median(cpus):.2f} s of CPU;", end=" ")
    print(f"first run {walls[0]:.2f} s, {cpus[0]:.2f} s of CPU")
    return statistics.median(walls)


def unchanged(scratch: Path, files: int) -> float:
    folder, data = scratch / "many", scratch / "many-data"
    for number in range(0 if folder.exists() else files):
        path = folder / f"team-{number % 100}" / f"note-n{number:05}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        # The files share 200 texts, which spares the set-up its embedding and changes nothing that is timed.
        path.write_text(f"# Note {number % 200}\n\n{sentence(random.Random(number % 200), 12)}\n", encoding="utf-8")
    (folder / "citewell.yaml").write_text("access:\n  - path: team-0\n    roles: [hr]\n")
    citewell(data, "ingest", folder, "--release", ".")
    return measure(f"nothing changed in {files:,} files", lambda _: citewell(data, "ingest", folder))


def edited(scratch: Path, count: int) -> float:
    folder, data, chance = scratch / "one", scratch / "one-data", random.Random(count)
    clauses = [f"{sentence(chance, 14)} {sentence(chance, 14)}" for _ in range(count)]

    def save_and_ingest() -> None:
        text = "\n\n".join(f"Article {number}. {clause}" for number, clause in enumerate(clauses, 1))
        (folder / "rules.md").write_text(f"# Staff rules\n\n{text}\n", encoding="utf-8")
        citewell(data, "ingest", folder)

    def edit_and_ask(client: httpx2.Client, run: int) -> None:
        clauses[count // 2] = f"The bicycle allowance is {710 + run} yuan a month."
        save_and_ingest()
        answer = client.post("/v1/ask", json={"question": "How much is the bicycle allowance?"}).json()
        if f"{710 + run} yuan" not in answer["text"]:
            sys.exit(f"The edit did not answer: {answer}")

    folder.mkdir(exist_ok=True)
    save_and_ingest()
    with serving(data) as (client, server):
        return measure(f"one clause of {count:,} edited, until it answers", partial(edit_and_ask, client), server)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=10_000)
    parser.add_argument("--clauses", type=int, default=1_000)
    parser.add_argument("--keep", type=Path, help="Set up in this folder and leave it, so that a rerun starts at once.")
    options = parser.parse_args()
    forget_outside_services()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = options.keep or Path(temporary)
        edit, rerun = edited(scratch, options.clauses), unchanged(scratch, options.files)
    sys.exit(rerun >= UNCHANGED_TARGET or edit >= EDIT_TARGET)


if __name__ == "__main__":
    main()
