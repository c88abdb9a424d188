"""Times the commands, and a server's start, answers and memory, on 100,000 passages under 1,000 rules.

The passages are made of the company's own words and their vectors are synthetic, which spares an hour of embedding.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from unittest.mock import patch

import numpy as np

from bench.examples import COMPANY
from bench.scale import AUDIENCES, PER_DOCUMENT, synthetic_vectors
from bench.server import citewell, serving
from bench.sets import print_table
from citewell import KnowledgeBase
from citewell.retrieval.models import Models

RUNS = 9
WORDS = [word for path in sorted(COMPANY.glob("hr/*.md")) for word in path.read_text("utf-8").split() if word.isalpha()]


def words(chance: random.Random, many: int) -> str:
    return " ".join([*chance.choices(WORDS, k=many), f"item{chance.randrange(50_000)}"]).capitalize()


def build(work: Path, passages: int) -> Path:
    folder, data, chance = work / f"documents-{passages}", work / f"data-{passages}", random.Random(0)
    if not folder.exists():
        for number in range(passages // PER_DOCUMENT):
            clauses = (f"Article {n}. {words(chance, 15)}. {words(chance, 15)}." for n in range(1, PER_DOCUMENT + 1))
            path = folder / f"team-{number % (2 * AUDIENCES)}" / f"{words(chance, 2)}.md"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n\n".join([f"# {path.stem}", *clauses]), encoding="utf-8")
        closed = range(min(AUDIENCES, passages // PER_DOCUMENT // 2))
        (folder / "citewell.yaml").write_text(
            "access:\n" + "".join(f"- {{path: team-{n}, roles: r{n}}}\n" for n in closed)
        )
    vectors = np.random.default_rng(0)
    synthetic = patch.object(Models, "embed_passages", lambda _, texts, __: synthetic_vectors(vectors, len(texts)))
    with synthetic, KnowledgeBase(data) as kb:
        kb.ingest(folder)
    return data


def median_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def measure(data: Path) -> dict[str, float]:
    chance, names = random.Random(), (f"person-{time.time_ns()}-{n}" for n in count())
    figures = {
        "`--help`, s": median_seconds(lambda: citewell(data, "--help")),
        "`token create`, s": median_seconds(lambda: citewell(data, "token", "create", next(names))),
        "`ask` with no server, s": median_seconds(lambda: citewell(data, "ask", f"What about {words(chance, 5)}?")),
    }
    started = time.perf_counter()
    with serving(data) as (client, server):
        figures["`serve` until the first answer, s"] = time.perf_counter() - started - figures["`token create`, s"]

        def post(route: str, field: str, **more: object) -> None:
            client.post(route, json={field: f"What about {words(chance, 5)}?", **more}).raise_for_status()

        figures["`POST /v1/ask`, s"] = median_seconds(lambda: post("/v1/ask", "question"))
        figures["`POST /v1/search`, no reranking, s"] = median_seconds(
            lambda: post("/v1/search", "query", rerank=False)
        )
        # The same question each time, so that the server's share is a look into its cache.
        figures["`ask` through the server, own share, s"] = median_seconds(lambda: citewell(data, "ask", "Who signs?"))
        figures["the server's memory, GB"] = server.memory_info().rss / 2**30
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("passages", nargs="*", type=int, default=[1_000, 100_000])
    parser.add_argument("--work", type=Path, default=Path(".bench"), help="Keeps the data for the next run.")
    options = parser.parse_args()
    results = [measure(build(options.work, passages)) for passages in options.passages]
    header = ["", *(f"{passages:,} passages" for passages in options.passages)]
    print_table(header, ([name, *(f"{figures[name]:.3f}" for figures in results)] for name in results[0]))


if __name__ == "__main__":
    main()
