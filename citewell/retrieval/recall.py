"""Gathers the passages worth ranking, each with what the index makes of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import numpy as np

from citewell.retrieval.index import Index
from citewell.retrieval.index.follower import Follower
from citewell.retrieval.meaning import Meaning
from citewell.retrieval.models import Floats
from citewell.retrieval.reading import Reading
from citewell.retrieval.references import labelled
from citewell.retrieval.terms import sparse, terms
from citewell.stages import stage
from citewell.store.catalogue import Catalogue, Clause
from citewell.store.snapshot import Scope

_DEPTHS = {"meaning": 51, "words": 25}  # One more than a caller may ask for: the last only shows where ties begin.
_OTHER_DEPTH = 16
_SEEDS = 3
_BEFORE, _AFTER = 2, 4
_EDITIONS_LOOKED_UP = 5
_TIE = 1e-5


class _Probe(Protocol):
    def __call__(self, index: Index, *, limit: int, among: tuple[int, ...] = ()) -> dict[int, float]: ...


@dataclass(frozen=True, slots=True)
class Pool:
    """`scores` has a row for each probe. `runs` list the passages around the strongest ones, by place in `clauses`."""

    reading: Reading
    clauses: list[Clause]
    scores: dict[str, Floats]
    runs: dict[int, list[int]]


class Recall:
    def __init__(self, catalogue: Catalogue, follower: Follower, meaning: Meaning) -> None:
        self._catalogue = catalogue
        self._follower = follower
        self._meaning = meaning

    def pool(self, reading: Reading, scope: Scope) -> Pool:
        with stage("embed"):
            probes, scale = self._probes(reading, scope), self._meaning.scale(scope.snapshot)
        with stage("recall"):
            with self._follower.index(scope.snapshot) as index:
                found = {name: _untied(probe, index, _DEPTHS.get(name, _OTHER_DEPTH)) for name, probe in probes.items()}
            clauses = {clause.key: clause for clause in self._catalogue.clauses(set().union(*found.values()), scope)}
            strongest = sorted(clauses.values(), key=_by_rough_score(found))
            runs = {s.key: self._catalogue.around(s, scope, before=_BEFORE, after=_AFTER) for s in strongest[:_SEEDS]}
            for run in (*runs.values(), self._referred_to(reading, strongest, scope)):
                clauses |= {clause.key: clause for clause in run}
            with self._follower.index(scope.snapshot) as index:
                for name, probe in probes.items():
                    if unscored := tuple(clauses.keys() - found[name].keys()):
                        found[name] |= probe(index, limit=len(unscored), among=unscored)
        place = {key: n for n, key in enumerate(sorted(clauses))}
        scores = {name: np.array([of.get(key, 0) for key in place], np.float32) for name, of in found.items()}
        scores |= {name: scale(row) for name, row in scores.items() if name.endswith("meaning")}
        places = {place[seed]: [place[clause.key] for clause in run] for seed, run in runs.items()}
        return Pool(reading, [clauses[key] for key in place], scores, places)

    def _probes(self, reading: Reading, scope: Scope) -> dict[str, _Probe]:
        texts = {"meaning": reading.question, "gist_meaning": reading.gist, "earlier_meaning": reading.earlier}
        texts = {name: text for name, text in texts.items() if text and (name == "meaning" or text != reading.question)}
        words = {"words": reading.words, "earlier_words": terms(reading.earlier)}
        vectors = self._meaning.vectors(list(texts.values()), scope.snapshot)
        probes: dict[str, _Probe] = {name: partial(_nearest, v, scope) for name, v in zip(texts, vectors, strict=True)}
        return probes | {name: partial(_matching, tuple(found), scope) for name, found in words.items() if found}

    def _referred_to(self, reading: Reading, strongest: list[Clause], scope: Scope) -> list[Clause]:
        numbers = {reference.number for reference in reading.references}
        editions = list(dict.fromkeys(clause.edition for clause in strongest))[:_EDITIONS_LOOKED_UP] if numbers else []
        return [c for edition in editions for c in labelled(numbers, edition, self._catalogue, scope)[:_OTHER_DEPTH]]


def _nearest(
    vector: Floats, scope: Scope, index: Index, *, limit: int, among: tuple[int, ...] = ()
) -> dict[int, float]:
    return index.nearest(vector, scope, limit=limit, among=among)


def _matching(
    words: tuple[str, ...], scope: Scope, index: Index, *, limit: int, among: tuple[int, ...] = ()
) -> dict[int, float]:
    return index.matching(sparse(dict.fromkeys(words, 1.0)), scope, limit=limit, among=among)


def _untied(probe: _Probe, index: Index, depth: int) -> dict[int, float]:
    """Which of equals the index returns depends on what else it holds, hidden text included. So none is taken."""
    found = probe(index, limit=depth)
    if len(found) < depth:
        return found
    cut = min(found.values()) + _TIE
    return {key: score for key, score in found.items() if score > cut} or found


def _by_rough_score(found: Mapping[str, Mapping[int, float]]) -> Callable[[Clause], tuple[float, int]]:
    totals: dict[int, float] = {}
    for scores in filter(None, found.values()):
        low, high = min(scores.values()), max(scores.values())
        for key, score in scores.items():
            totals[key] = totals.get(key, 0) + (score - low + _TIE) / (high - low + _TIE)
    return lambda clause: (-round(totals[clause.key], 4), clause.key)
