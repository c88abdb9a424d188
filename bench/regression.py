"""The two regressions behind the ranker's weights, by Newton's method."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from citewell.retrieval.ranking.weights import Row, Signals

_ROUNDS = 25
_LONGEST_STEP = 4  # logits; a full step overshoots while the chances are still even


class Choice(NamedTuple):
    """Options with their signals. Picking any that is `right` counts as success."""

    signals: Signals
    right: Row
    weight: float


def fit_choices(choices: Sequence[Choice], *, shrink: float) -> dict[str, float]:
    """Softmax regression. `shrink` pulls the weights of signals with little evidence towards 0."""
    choices = [choice for choice in choices if choice.right.any()]
    names = list(choices[0].signals)
    table = np.concatenate([np.array([choice.signals[name] for name in names], float).T for choice in choices])
    right = np.concatenate([choice.right for choice in choices])
    sizes = [len(choice.right) for choice in choices]
    starts, owner = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
    importance = np.array([choice.weight for choice in choices])
    weights, penalty = np.zeros(len(names)), shrink * np.eye(len(names))
    for _ in range(_ROUNDS):
        scores = table @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owner]) + 1e-300
        chances, wanted = (part / np.add.reduceat(part, starts)[owner] for part in (odds, odds * right))
        centred = table - np.add.reduceat(table * chances[:, None], starts)[owner]
        curvature = centred.T @ (centred * (chances * importance[owner])[:, None]) + penalty
        step = np.linalg.solve(curvature, table.T @ ((wanted - chances) * importance[owner]) - shrink * weights)
        weights += step / max(1, np.abs(centred @ step).max() / _LONGEST_STEP)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def yes_or_no(signals: Mapping[str, float], is_yes: bool, weight: float) -> Choice:
    """Logistic regression is a choice between these signals and none."""
    options: Signals = {name: np.array([value, 0.0]) for name, value in signals.items()}
    return Choice(options, np.array([is_yes, not is_yes], float), weight)
