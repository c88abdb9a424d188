"""Times the commands, and a server's start and memory, on 100,000 passages under 1,000 rules.

The passages are made of the company's own words and their vectors are synthetic, which spares an hour of embedding.
"""

import argparse
import random
import statistics
import time
import timeit
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from unittest.mock import patch

import numpy as np

from bench.examples import COMPANY
from bench.scale import AUDIENCES, PER_DOCUMENT, synthetic_vectors
from bench.server import citewell, forget_outside_services, serving
from bench.sets import print_table
from citewell import KnowledgeBase
from citewell.retrieval.models import Models

SIZES = (1_000, 100_000)
TARGETS = {
    "`--help`": (0.5, "s"),
    "`token create`": (0.5, "s"),
    "`ask` through a server, its own share": (0.5, "s"),
    "`serve` until the first answer": (5, "s"),
    "the server's memory": (1.5, "GB"),
}
WORDS = [word for path in sorted(COMPANY.glob("hr/*.md")) for word in path.read_text("utf-8").split() if word.isalpha()]


def words(chance: random.Random, many: int) -> str:
    return " ".join([*chance.choices(WORDS, k=many), f"item{chance.randrange(50_000)}"]).capitalize()


def question(chance: random.Random) -> str:
    return f"What about {words(chance, 5)}?"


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


def median_seconds(work: Callable[[], object], *, runs: int = 9) -> float:
    return statistics.median(timeit.repeat(work, number=1, repeat=runs))


def measure(data: Path) -> dict[str, float]:
    chance, names = random.Random(), (f"person-{time.time_ns()}-{n}" for n in count())
    figures = {
        "`--help`": median_seconds(lambda: citewell(data, "--help")),
        "`token create`": median_seconds(lambda: citewell(data, "token", "create", next(names))),
        "`ask` with no server": median_seconds(lambda: citewell(data, "ask", question(chance))),
    }
    started = time.perf_counter()
    with serving(data) as (client, server):
        figures["`serve` until the first answer"] = time.perf_counter() - started - figures["`token create`"]
        # The same question each time, so that the server's share is a look into its cache.
        figures["`ask` through a server, its own share"] = median_seconds(lambda: citewell(data, "ask", "Who signs?"))
        for _ in range(100):
            client.post("/v1/ask", json={"question": question(chance)}).raise_for_status()
        figures["the server's memory"] = server.memory_info().rss / 2**30
    return figures


def report(work: Path, sizes: Sequence[int]) -> list[dict[str, float]]:
    results = [measure(build(work, passages)) for passages in sizes]
    header = ["seconds, or GB", *(f"{passages:,} passages" for passages in sizes)]
    print_table(header, ([name, *(f"{figures[name]:.2f}" for figures in results)] for name in results[0]))
    return results


def read_options(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("passages", nargs="*", type=int, default=SIZES)
    parser.add_argument("--work", type=Path, default=Path(".bench"), help="Keeps the data for the next run.")
    return parser.parse_args()


def main() -> None:
    options = read_options(__doc__)
    forget_outside_services()
    report(options.work, options.passages)


if __name__ == "__main__":
    main()
