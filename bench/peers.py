"""Runs citewell and the peers on question sets, one after the other, and prints their figures side by side."""

import argparse
import json
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import psutil

from bench.server import COMMAND, forget_outside_services
from bench.sets import print_table, scorer_beside
from citewell import KnowledgeBase, Principal

PEOPLE = 50

Case = dict[str, Any]
Figures = dict[str, float]

# figure, the peer that it is held against, how many times better it should be, whether more is better
TARGETS = [
    ("ask_ms", "tuned", 5, False),
    ("ask_p95_ms", "tuned", 3, False),
    ("asks_a_second", "tuned", 5, True),
    ("ingest_s", "tuned", 2.5, False),
    ("memory_mb", "tuned", 2, False),
    ("search_ms", "stock", 2, False),
    ("search_recall", "stock", 1, True),
]


class Trial:
    """One product on one set. Each measurement has a new server, so none meets a warm cache of answers."""

    def __init__(self, command: list[str], question_set: Path, data: Path) -> None:
        self._scorer = scorer_beside(question_set)
        self._docs = question_set / "docs"
        self._product = self._scorer.Product(command, data)

    def ingest(self) -> Figures:
        started = time.perf_counter()
        self._product.json("ingest", self._docs)
        return {"ingest_s": time.perf_counter() - started}

    def ask(self, cases: list[Case]) -> Figures:
        token = self._product.token("one")
        with self._product.serving() as url:
            rows = [self._scorer.judge(self._scorer.Client(url, token), self._docs, case) for case in cases]
            memory = sum(server.memory_info().rss for server in psutil.Process().children(recursive=True))
        # The peers work on one request at a time, so this is their rate under any load.
        rate = 1000 / statistics.mean(row["ms"] for row in rows)
        return {**self._scorer.summarise(rows), "memory_mb": memory / 2**20, "asks_a_second": rate}

    def crowd(self, cases: list[Case]) -> Figures:
        with KnowledgeBase(self._product.data) as kb:
            tokens = [kb.store.tokens.create(f"person-{n}", (), by=Principal.operator()) for n in range(PEOPLE)]
        with self._product.serving() as url, ThreadPoolExecutor(PEOPLE) as people:

            def ask(n: int) -> None:
                body = {"question": cases[n]["question"], "history": cases[n].get("history", [])}
                self._scorer.Client(url, tokens[n % PEOPLE]).ok("/v1/ask", body)

            started = time.perf_counter()
            list(people.map(ask, range(len(cases))))
            return {"asks_a_second": len(cases) / (time.perf_counter() - started)}

    def search(self, cases: list[Case]) -> Figures:
        token, times, recalls = self._product.token("two"), [], []
        with self._product.serving() as url:
            client = self._scorer.Client(url, token)
            for case in (case for case in cases if case["answerable"]):
                body = {"query": case["question"], "history": case.get("history", []), "min_score": 0, "limit": 20}
                found = client.ok("/v1/search", {**body, "rerank": False})["passages"]
                times.append(1000 * client.last_seconds)
                recalls.append(self._scorer.recall(((p["document"], p["text"]) for p in found), case["evidence"]))
        return {"search_ms": statistics.median(times), "search_recall": 100 * statistics.mean(recalls)}


def measure(who: str, question_set: Path, options: argparse.Namespace) -> Figures:
    cases = scorer_beside(question_set).load(question_set / "questions.jsonl")
    command = [str(COMMAND)] if who == "citewell" else [options.peer, str(question_set.parent / "peer.py"), who]
    with tempfile.TemporaryDirectory() as scratch:
        trial = Trial(command, question_set, Path(scratch, "data"))
        figures = trial.ingest() | trial.ask(cases[: options.limit])
        if who != "tuned":
            figures |= trial.search(cases)
        if who == "citewell":
            figures |= trial.crowd(cases[: 2 * PEOPLE])
    print(json.dumps({"set": question_set.name, "who": who, **figures}), file=sys.stderr, flush=True)
    return figures


def compared(of: dict[str, Figures], figure: str, peer: str, target: float, more_is_better: bool) -> str:
    ours = of["citewell"][figure]
    if peer not in of:
        return f"{ours:.1f}"
    ratio = ours / of[peer][figure] if more_is_better else of[peer][figure] / ours
    return f"{ours:.1f} / {of[peer][figure]:.1f} = **{ratio:.2f}×**{'' if ratio >= target else ' (missed)'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path)
    parser.add_argument("--peer", help="The Python of an environment that runs the peer.py beside the sets.")
    parser.add_argument("--modes", nargs="+", default=["tuned", "stock"], help="Which peers to run.")
    parser.add_argument("--limit", type=int, help="Ask only each set's first questions, one at a time.")
    options = parser.parse_args()
    if not options.sets:
        return print("No question set was named, so there is nothing to compare with the peers.")
    forget_outside_services()
    everyone = ["citewell", *(options.modes if options.peer else ())]
    results = {s.name: {who: measure(who, s.resolve(), options) for who in everyone} for s in options.sets}
    quality = ("recall", "right", "refused", "verbatim")
    print_table(
        ["set", "who", *quality],
        ([name, who, *(f.get(key, "") for key in quality)] for name, of in results.items() for who, f in of.items()),
    )
    return print_table(
        ["citewell / peer", "peer", "target", *results],
        ([row[0], row[1], f"{row[2]}×", *(compared(of, *row) for of in results.values())] for row in TARGETS),
    )


if __name__ == "__main__":
    main()
