"""Weighs the words of a sentence that its passage lacks: are they other words for the same thing, or a new fact?"""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from citewell.agents.llm.words import lexicon
from citewell.retrieval.models import Floats, Models
from citewell.text.folding import fold, has_chinese

_SMOOTHING = 0.2
# These three are in the reranker's logits.
_WEIGHT_OF_PARTICULARITY = 1.5
_MOST_DOUBT = 2
_HIGHEST_BAR = 2


class Strays:
    def __init__(self, models: Models, embedder: str) -> None:
        self._models = models
        self._embedder = embedder
        self._vector = lru_cache(20_000)(lambda word: models.embed_queries([word], embedder)[0] - self._fitted[0])

    def likeness(self, one: str, other: str) -> float:
        """Near 0 for unrelated words, whatever the embedder's own range of cosines."""
        first, second = self._vector(one), self._vector(other)
        return float(first @ second / np.linalg.norm(first) / np.linalg.norm(second))

    def add_a_fact(self, words: Sequence[str], sentence: str, passage: str) -> bool:
        """The reranker reads the sentence beside the passage, and again without each stray.

        A synonym makes the two fit better, and a word that only links others changes little. A new fact makes them fit
        worse. The more strays there are, the better the whole sentence must fit.
        """
        sentence = fold(sentence)
        readings = [sentence, *(_without(word, sentence) for word in words)]
        fit, *fits_without = self._models.rerank([(reading, passage) for reading in readings])
        doubts = (
            without - fit + _WEIGHT_OF_PARTICULARITY * self.particularity(word)
            for word, without in zip(words, fits_without, strict=True)
        )
        return bool(fit < min(len(words) - 2, _HIGHEST_BAR)) or any(doubt > _MOST_DOUBT for doubt in doubts)

    def particularity(self, word: str) -> float:
        """Near 1 for "passport", near -1 for "entire"."""
        return float(self._vector(word) @ self._fitted[1])

    @cached_property
    def _fitted(self) -> tuple[Floats, Floats]:
        """The centre of all words, and by ridge regression the direction from the general ones to the particular."""
        particular, general = lexicon().particular, lexicon().general
        vectors = self._models.embed_queries([*particular, *general], self._embedder)
        centre, labels = vectors.mean(axis=0), np.repeat([1, -1], [len(particular), len(general)])
        spread = vectors - centre
        return centre, np.linalg.solve(spread.T @ spread + _SMOOTHING * np.eye(len(centre)), spread.T @ labels)


def _without(word: str, sentence: str) -> str:
    return sentence.replace(word, "") if has_chinese(word) else re.sub(rf"\b{re.escape(word)}\b ?", "", sentence)
