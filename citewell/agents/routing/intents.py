"""Scores a message against each intent, by its likeness to the examples in `examples.yaml`."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from itertools import pairwise
from pathlib import Path

import numpy as np
import yaml
from filelock import FileLock

from citewell.retrieval.models import Floats
from citewell.text.folding import fold, units

EXAMPLES = Path(__file__).with_name("examples.yaml")

_SHARPNESS = 2.5
_WEIGHT_OF_WORDING = 0.5
_SMOOTHING = 0.1


class Intent(StrEnum):
    POLICY = auto()
    FAULT = auto()
    COMPARE = auto()
    TICKET = auto()
    GREETING = auto()
    THANKS = auto()
    FAREWELL = auto()
    ABOUT = auto()
    ASSENT = auto()
    REPLY = auto()
    UNHELPED = auto()
    UNCLEAR = auto()


def examples() -> list[tuple[str, Intent]]:
    listed = yaml.load(EXAMPLES.read_bytes(), yaml.CSafeLoader)
    return [(text, Intent(name)) for name, texts in listed.items() for text in texts]


class Classifier:
    """Kernel ridge regression: a score is near 1 for a message like an intent's examples, and near 0 for others.

    An embedder hears mostly the topic, which a fault and a ticket about it share, so the wording counts too.
    """

    def __init__(self, embed: Callable[[Sequence[str]], Floats], *, embedder: str, cache: Path) -> None:
        texts, intents = zip(*examples(), strict=True)
        vectors = _cached_vectors(texts, embed, embedder, cache)
        self._centre = vectors.mean(axis=0)
        self._directions = self._direction(vectors)
        phrasings = [_phrases(text) for text in texts]
        self._sizes = np.array([len(phrases) or 1 for phrases in phrasings])
        self._examples_with: defaultdict[str, list[int]] = defaultdict(list)
        for number, phrases in enumerate(phrasings):
            for phrase in phrases:
                self._examples_with[phrase].append(number)
        likeness = np.array([self._likeness(text, vector) for text, vector in zip(texts, vectors, strict=True)])
        labels = np.array([[intent is each for each in Intent] for intent in intents], float)
        self._weights = np.linalg.solve(likeness + _SMOOTHING * np.eye(len(texts)), labels)

    def scores(self, text: str, vector: Floats) -> dict[Intent, float]:
        return dict(zip(Intent, (self._likeness(text, vector) @ self._weights).tolist(), strict=True))

    def closeness(self, one: Floats, other: Floats) -> float:
        """Near 0 for unrelated messages, whatever the embedder's own range of cosines."""
        return float(self._direction(one) @ self._direction(other))

    def _likeness(self, text: str, vector: Floats) -> Floats:
        phrases = _phrases(text)
        sharers = [number for phrase in phrases for number in self._examples_with.get(phrase, ())]
        wording = np.bincount(sharers, minlength=len(self._sizes)) / np.sqrt(self._sizes * (len(phrases) or 1))
        meaning = np.exp(_SHARPNESS * (self._directions @ self._direction(vector) - 1))
        likeness: Floats = meaning + _WEIGHT_OF_WORDING * wording
        return likeness

    def _direction(self, vectors: Floats) -> Floats:
        centred = vectors - self._centre
        direction: Floats = centred / np.linalg.norm(centred, axis=-1, keepdims=True)
        return direction


def _phrases(text: str) -> set[str]:
    words = units(fold(text))
    return {*words, *map(" ".join, pairwise(words))}


def _cached_vectors(
    texts: Sequence[str], embed: Callable[[Sequence[str]], Floats], embedder: str, cache: Path
) -> Floats:
    identity = hashlib.sha256("\n".join([embedder, *texts]).encode()).hexdigest()[:16]
    file = cache / "routing" / f"{identity}.npy"
    if not file.exists():
        with FileLock(file.with_suffix(".lock")):
            if not file.exists():
                unfinished = file.with_suffix(".unfinished.npy")
                np.save(unfinished, embed(texts))
                unfinished.replace(file)
    vectors: Floats = np.load(file)
    return vectors
