"""Filtered recall in the embedded index, with 1,000 audiences. The vectors and the words are synthetic."""

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from bench.sets import print_table
from citewell.retrieval.index import Mark, Point
from citewell.retrieval.index.embedded import EmbeddedIndex
from citewell.retrieval.terms import Sparse

AUDIENCES, PER_DOCUMENT, WIDTH, DEPTH, QUERIES = 1_000, 50, 384, 50, 30
SIZES, AUDIENCES_SEEN = (100_000, 1_000_000), (10, 30, 100, 200, 300, 400, 700, 1_000)
_BATCH = 5_000
_MIXING = np.random.default_rng(0).normal(size=(32, WIDTH)).astype(np.float32)


class Recall(NamedTuple):
    """One vector search and one keyword search. `found` is the share of the exact nearest."""

    ms: float
    found: float

    def __str__(self) -> str:
        return f"{self.ms:.0f} ms, {self.found:.0%}"


def synthetic_vectors(chance: np.random.Generator, count: int) -> np.ndarray:
    """As with real text, most of the variation lies in a few dozen directions, and a document's passages are alike."""
    topics = chance.normal(size=(count // PER_DOCUMENT + 1, len(_MIXING))).repeat(PER_DOCUMENT, axis=0)[:count]
    vectors = (topics + chance.normal(size=topics.shape)) @ _MIXING + 3 * chance.normal(size=(count, WIDTH))
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


def synthetic_words(chance: np.random.Generator, count: int) -> Sparse:
    """By Zipf's law, without the 50 commonest, which would be stop words."""
    words = np.unique(np.exp(chance.uniform(np.log(50), np.log(200_000), count)).astype(int))
    return Sparse(words.tolist(), chance.uniform(0.8, 1.6, len(words)).tolist())


def build(folder: Path, passages: int) -> None:
    chance, started = np.random.default_rng(1), time.perf_counter()
    with closing(EmbeddedIndex(folder, exact=False)) as index:
        if index.mark():
            return
        index.reset()
        for start in range(0, passages, _BATCH):
            rows = enumerate(synthetic_vectors(chance, _BATCH), start)
            documents = ((key, key // PER_DOCUMENT, vector) for key, vector in rows)
            index.upsert(
                [Point(k, d % AUDIENCES, d, vector, synthetic_words(chance, 40)) for k, d, vector in documents]
            )
        index.commit(Mark("bench", 1))
    print(f"{passages:,} passages were indexed in {time.perf_counter() - started:.0f} s")


def timed(work: Callable[[], dict[int, float]]) -> tuple[float, dict[int, float]]:
    started = time.perf_counter()
    found = work()
    return 1000 * (time.perf_counter() - started), found


def measure(folder: Path, audiences: int) -> Recall:
    chance = np.random.default_rng(audiences)
    visible = frozenset(chance.choice(AUDIENCES, audiences, replace=False).tolist())
    scope = SimpleNamespace(audience_ids=visible, only_editions=None, excluded_editions=frozenset(range(0, 2_000, 20)))
    vectors = synthetic_vectors(chance, QUERIES * PER_DOCUMENT)[::PER_DOCUMENT]
    with closing(EmbeddedIndex(folder, exact=True)) as index:
        exact = [index.nearest(vector, scope, limit=DEPTH) for vector in vectors]
    with closing(EmbeddedIndex(folder, exact=False)) as index:
        dense = [timed(partial(index.nearest, vector, scope, limit=DEPTH)) for vector in vectors]
        words = [timed(partial(index.matching, synthetic_words(chance, 8), scope, limit=DEPTH // 2)) for _ in vectors]
    found = statistics.mean(
        len(ours.keys() & all_.keys()) / len(all_) for (_, ours), all_ in zip(dense, exact, strict=True)
    )
    return Recall(sum(statistics.median(ms for ms, _ in runs) for runs in (dense, words)), found)


def report(work: Path, sizes: Sequence[int]) -> list[list[Recall]]:
    results = []
    for passages in sizes:
        build(folder := work / f"index-{passages}", passages)
        results.append([measure(folder, seen) for seen in AUDIENCES_SEEN])
    print_table(
        ["audiences that the reader is in", *map(str, AUDIENCES_SEEN)],
        ([f"{n:,} passages", *map(str, row)] for n, row in zip(sizes, results, strict=True)),
    )
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("passages", nargs="*", type=int, default=SIZES)
    parser.add_argument("--work", type=Path, default=Path(".bench"), help="Keeps the indexes for the next run.")
    options = parser.parse_args()
    report(options.work, options.passages)


if __name__ == "__main__":
    main()
