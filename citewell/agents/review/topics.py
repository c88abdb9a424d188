"""Groups questions by what they are about, across languages."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from citewell.retrieval.models import Floats
from citewell.retrieval.retriever import Retriever
from citewell.store.catalogue import Catalogue

_LONGEST_EMBEDDED = 300
_VECTORS_KEPT = 8_192
_SAME_TOPIC = 0.45
# Embedders differ in how alike they make any two questions, so likeness is measured from that of these.
_UNRELATED = (
    "Where can I park my bicycle?",
    "How do I reset my password?",
    "Who approves a new supplier?",
    "What is the dress code?",
    "打印机卡纸了怎么办？",
    "产假有多少天？",
    "食堂几点开门？",
    "合同由谁盖章？",
)


class Topics:
    def __init__(self, retriever: Retriever, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._embed = lru_cache(_VECTORS_KEPT)(lambda text, _embedder: retriever.embed(text))

    def group(self, questions: Sequence[str]) -> list[list[int]]:
        """Places in `questions`, the largest group first. Each group begins with the question at its centre."""
        if not questions:
            return []
        near = self._likeness(questions) >= _SAME_TOPIC
        left, neighbours, groups = np.ones(len(questions), bool), near.sum(axis=1), []
        while left.any():
            centre = int(np.where(left, neighbours, -1).argmax())
            group = [centre, *(int(place) for place in np.flatnonzero(near[centre] & left) if place != centre)]
            left[group] = False
            neighbours -= near[:, group].sum(axis=1)
            groups.append(group)
        return groups

    def _likeness(self, questions: Sequence[str]) -> Floats:
        """Of each pair: 1 for the same question, about 0 for unrelated ones."""
        unrelated, vectors = self._vectors(_UNRELATED), self._vectors(questions)
        floor = (unrelated @ unrelated.T)[np.triu_indices(len(unrelated), 1)].mean()
        scaled: Floats = (vectors @ vectors.T - floor) / (1 - floor)
        return scaled

    def _vectors(self, texts: Sequence[str]) -> Floats:
        embedder = self._catalogue.snapshot().embedder
        return np.stack([self._embed(text[:_LONGEST_EMBEDDED], embedder) for text in texts])
