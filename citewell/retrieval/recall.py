"""Gathers the passages worth ranking, each with what the index makes of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from citewell.retrieval.index.follower import Follower
from citewell.retrieval.meaning import Meaning
from citewell.retrieval.models import Floats
from citewell.retrieval.reading import Reading
from citewell.retrieval.references import labelled
from citewell.retrieval.terms import sparse
from citewell.stages import stage
from citewell.store.catalogue import Catalogue, Clause
from citewell.store.snapshot import Scope
from citewell.store.vectors import unpack_vector
from citewell.text.folding import units

Scores = dict[int, float]

_DEPTHS = {"meaning": 51, "words": 25}  # One more than a caller may ask for: the last only shows where ties begin.
_OTHER_DEPTH = 16
_WORDS_SCORED = 300  # A keyword search costs the same at any depth, so one deep search saves a second.
_BRIEF_HISTORY = 24  # units
_DISCUSSED = 7
_SEEDS = 3
_BEFORE, _AFTER = 2, 4
_EDITIONS_LOOKED_UP = 5
_TIE = 1e-5


@dataclass(frozen=True, slots=True)
class Pool:
    """`scores` has a row for each search. `runs` list the passages around the strongest ones, by place in `clauses`."""

    reading: Reading
    clauses: list[Clause]
    scores: dict[str, Floats]
    runs: dict[int, list[int]]


class Recall:
    def __init__(self, catalogue: Catalogue, follower: Follower, meaning: Meaning) -> None:
        self._catalogue = catalogue
        self._follower = follower
        self._meaning = meaning

    def pool(self, reading: Reading, scope: Scope, *, quick: bool = False) -> Pool:
        needs_stand_in = quick and len(units(reading.earlier)) > _BRIEF_HISTORY
        with stage("embed"):
            vectors = {"meaning": self._meaning.vector(reading.question, scope.snapshot)}
            if reading.turns and not needs_stand_in:
                vectors["earlier_meaning"] = self._meaning.vector(reading.earlier, scope.snapshot)
            scale = self._meaning.scale(scope.snapshot)
        with stage("recall"):
            by_words = self._by_words(reading, scope)
            if needs_stand_in:
                vectors["earlier_meaning"] = self._under_discussion(reading, by_words.get("earlier_words", {}), scope)
            found = self._by_meaning(vectors, scope) | by_words
            leading = [_untied(scores, _depth(name)) for name, scores in found.items()]
            leading[0] = leading[0] or found["meaning"]  # The nearest are all copies of one text.
            clauses = {clause.key: clause for clause in self._catalogue.clauses(set().union(*leading), scope)}
            strongest = sorted(clauses.values(), key=_by_rough_score(leading))
            runs = {s.key: self._catalogue.around(s, scope, before=_BEFORE, after=_AFTER) for s in strongest[:_SEEDS]}
            for run in (*runs.values(), self._referred_to(reading, strongest, scope)):
                clauses |= {clause.key: clause for clause in run}
            self._score_the_rest(found, clauses.keys(), vectors, scope)
        place = {key: n for n, key in enumerate(sorted(clauses))}
        rows = {name: np.array([scores.get(key, 0) for key in place], np.float32) for name, scores in found.items()}
        places = {place[seed]: [place[clause.key] for clause in run] for seed, run in runs.items()}
        return Pool(reading, [clauses[key] for key in place], rows | {n: scale(rows[n]) for n in vectors}, places)

    def _by_words(self, reading: Reading, scope: Scope) -> dict[str, Scores]:
        found = {}
        with self._follower.index(scope.snapshot) as index:
            for name, words in (("words", reading.keywords), ("earlier_words", reading.earlier_words)):
                if words:
                    matches = index.matching(sparse(dict.fromkeys(words, 1.0)), scope, limit=_WORDS_SCORED)
                    found[name] = _untied(matches, _WORDS_SCORED)
        return found

    def _by_meaning(self, vectors: dict[str, Floats], scope: Scope) -> dict[str, Scores]:
        with self._follower.index(scope.snapshot) as index:
            return {name: index.nearest(vector, scope, limit=_depth(name)) for name, vector in vectors.items()}

    def _under_discussion(self, reading: Reading, matches: Scores, scope: Scope) -> Floats:
        """The passages that share the history's words stand in for its own vector, which is slow to make."""
        stored = self._catalogue.vectors(_untied(matches, _DISCUSSED), scope)
        if not stored:
            return self._meaning.vector(reading.earlier, scope.snapshot)
        weights = np.array([matches[key] ** 3 for key in stored], np.float32)
        blend: Floats = weights @ np.array(list(map(unpack_vector, stored.values())))
        return blend / np.linalg.norm(blend)

    def _score_the_rest(
        self, found: dict[str, Scores], keys: Iterable[int], vectors: dict[str, Floats], scope: Scope
    ) -> None:
        with self._follower.index(scope.snapshot) as index:
            for name, vector in vectors.items():
                if unscored := [key for key in keys if key not in found[name]]:
                    found[name] |= index.nearest(vector, scope, limit=len(unscored), among=unscored)

    def _referred_to(self, reading: Reading, strongest: list[Clause], scope: Scope) -> list[Clause]:
        numbers = {reference.number for reference in reading.references}
        editions = list(dict.fromkeys(clause.edition for clause in strongest))[:_EDITIONS_LOOKED_UP] if numbers else []
        return [c for edition in editions for c in labelled(numbers, edition, self._catalogue, scope)[:_OTHER_DEPTH]]


def _depth(name: str) -> int:
    return _DEPTHS.get(name, _OTHER_DEPTH)


def _untied(best_first: Scores, depth: int) -> Scores:
    """Which of equals the index returns depends on what else it holds, hidden text included. So none is taken."""
    leading = dict(islice(best_first.items(), depth))
    if len(leading) < depth:
        return leading
    cut = min(leading.values()) + _TIE
    return {key: score for key, score in leading.items() if score > cut}


def _by_rough_score(searches: list[Scores]) -> Callable[[Clause], tuple[float, int]]:
    totals: Scores = {}
    for scores in filter(None, searches):
        low, high = min(scores.values()), max(scores.values())
        for key, score in scores.items():
            totals[key] = totals.get(key, 0) + (score - low + _TIE) / (high - low + _TIE)
    return lambda clause: (-round(totals[clause.key], 4), clause.key)
