"""The cascade: each step looks harder at fewer passages, and keeps all the evidence of the steps before."""

import logging
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from citewell.retrieval.ranking.confidence import confidence_signals
from citewell.retrieval.ranking.dialogue import dialogue_signals
from citewell.retrieval.ranking.exact import exact_matches
from citewell.retrieval.ranking.sentences import sentence_signals
from citewell.retrieval.ranking.signals import Rerank, index_signals, reranker_signals, wording_signals
from citewell.retrieval.ranking.weights import (
    Judgement,
    Row,
    Signals,
    Weights,
    best,
    logit,
    logits,
    probability,
    shares,
)
from citewell.retrieval.recall import Pool
from citewell.stages import stage
from citewell.store.catalogue import Clause

CHANGE_OF_TOPIC = 0.45
"""A question less likely than this to follow up takes nothing from its history."""

_CERTAIN = 3.4  # log-odds
_NEAR_MISS = -2.0
_FALL = 0.7  # Several passages may answer, so scores fall more gently than the odds of being the best.


class Depth(NamedTuple):
    """A step looks at the `least` leading passages, and up to `most` while their chance is `worth` it."""

    least: int
    most: int
    worth: float

    def places(self, logits: Row) -> list[int]:
        in_doubt = int((shares(logits) >= self.worth).sum())
        return best(logits, min(max(in_doubt, self.least), self.most))


_READ = Depth(8, 16, 0.004)
_RERANKED = Depth(1, 12, 0.008)  # The leader always, to learn whether it answers.

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Ranking:
    """`logits` are the pool's, by the weights of `step`."""

    pool: Pool
    follows: float
    step: Judgement
    signals: Signals
    logits: Row


@dataclass(frozen=True, slots=True)
class Verdict:
    """The final order. The leader's score is the probability that the question is answered; the others trail it."""

    ranking: Ranking
    logits: Row
    chances: Row
    scores: Row


class Ranker:
    def __init__(self, weights: Weights, rerank: Rerank) -> None:
        self.weights = weights
        self._rerank = rerank

    def follows(self, pool: Pool) -> float:
        """How surely the question leans on the turns before it."""
        return float(probability(logit(dialogue_signals(pool), self.weights["follows"])))

    def judge(self, pool: Pool, follows: float, *, rerank: bool) -> Verdict:
        ranking = self.rank(pool, follows, rerank=rerank)
        final, confidence = ranking.logits, min(self.confidence(ranking), _CERTAIN)
        if exact := exact_matches(pool, final):
            final = final + exact.holds * (np.ptp(final) + _CERTAIN)
            if not exact.holds.any():
                confidence = min(confidence, _NEAR_MISS)
            elif exact.is_lookup:
                confidence = _CERTAIN
        return Verdict(ranking, final, shares(final), probability(confidence + _FALL * (final - final.max())))

    def sentences(self, verdict: Verdict, clause: Clause) -> Row:
        """How likely each sentence is the one that answers, if the clause does."""
        signals = sentence_signals(verdict.ranking.pool.reading, clause, verdict.ranking.follows)
        return shares(logits(signals, self.weights["sentence"]))

    def rank(self, pool: Pool, follows: float, *, rerank: bool) -> Ranking:
        with stage("rank"):
            ranking = self.by_wording(self.by_index(pool, follows))
        if not rerank:
            return ranking
        try:
            with stage("rerank"):
                return self.by_reranker(ranking)
        except Exception as error:  # The earlier steps have a confidence of their own, so the threshold still holds.
            with stage("rerank_failed"):
                log.warning("The reranker failed (%s); ranking without it.", type(error).__name__)
            return ranking

    def by_index(self, pool: Pool, follows: float) -> Ranking:
        signals = index_signals(pool, follows)
        return Ranking(pool, follows, "index", signals, logits(signals, self.weights["index"]))

    def by_wording(self, ranking: Ranking) -> Ranking:
        places = _READ.places(ranking.logits)
        return self._with(ranking, "wording", wording_signals(ranking.pool, places, ranking.follows))

    def by_reranker(self, ranking: Ranking) -> Ranking:
        places = _RERANKED.places(ranking.logits)
        return self._with(ranking, "reranker", reranker_signals(ranking.pool, places, ranking.follows, self._rerank))

    def confidence(self, ranking: Ranking) -> float:
        """The log-odds that the leading passages answer."""
        signals = confidence_signals(ranking.pool, ranking.signals, ranking.logits, ranking.follows)
        return logit(signals, self.weights["answers" if ranking.step == "reranker" else "answers_unreranked"])

    def explanation(self, verdict: Verdict, place: int) -> dict[str, float]:
        """What each signal adds to this passage, beyond what it adds to the pool's median passage."""
        ranking, weights = verdict.ranking, self.weights[verdict.ranking.step]
        parts = {n: weights.get(n, 0) * float(row[place] - np.median(row)) for n, row in ranking.signals.items()}
        parts["exact"] = float(verdict.logits[place] - ranking.logits[place])
        return {
            name: round(part, 2) for name, part in sorted(parts.items(), key=lambda p: -abs(p[1])) if abs(part) > 0.05
        }

    def _with(self, ranking: Ranking, step: Judgement, more: Signals) -> Ranking:
        signals = ranking.signals | more
        return replace(ranking, step=step, signals=signals, logits=logits(signals, self.weights[step]))
