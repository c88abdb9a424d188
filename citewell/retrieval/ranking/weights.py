"""Each judgement is a weighted sum of named signals, so that it can be fitted and explained."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

FILE = Path(__file__).with_name("weights.json")

Row = NDArray[np.floating]
Signals = dict[str, Row]
Judgement = Literal["follows", "index", "wording", "reranker", "answers", "answers_unreranked", "sentence"]
Weights = Mapping[Judgement, Mapping[str, float]]


def fitted() -> Weights:
    weights: Weights = json.loads(FILE.read_bytes())
    return weights


def logits(signals: Signals, weights: Mapping[str, float]) -> Row:
    """Rounded, so that the order of a sum never decides a tie."""
    total: Row = np.array([weights.get(name, 0.0) for name in signals]) @ np.array(list(signals.values()))
    return total.round(4)


def logit(signals: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in signals.items())


def shares(scores: Row) -> Row:
    odds: Row = np.exp(scores - scores.max())
    return odds / float(odds.sum())


def probability(score: Row | float) -> Row:
    return np.asarray(0.5 + 0.5 * np.tanh(np.asarray(score) / 2))


def best(scores: Row, count: int) -> list[int]:
    return [int(place) for place in np.argsort(-scores, kind="stable")[:count]]


def spread(rows: Mapping[int, Mapping[str, float]], size: int) -> Signals:
    """Signals measured on some of the passages. The others get 0."""
    names = list(next(iter(rows.values()), ()))
    table = np.zeros((len(names), size))
    table[:, list(rows)] = np.array([list(row.values()) for row in rows.values()]).T
    return dict(zip(names, table, strict=True))
