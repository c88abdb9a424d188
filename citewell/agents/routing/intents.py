"""Scores a message against each intent, by its likeness to the examples in `examples.yaml`."""

import hashlib
import re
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
_LETTERS_OF_A_STEM = 6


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
        phrasings = [sorted(_phrases(text)) for text in texts]
        self._sizes = np.array([len(phrases) for phrases in phrasings])
        sharing: defaultdict[str, list[int]] = defaultdict(list)
        for number, phrases in enumerate(phrasings):
            for phrase in phrases:
                sharing[phrase].append(number)
        self._examples_with = {phrase: np.array(numbers) for phrase, numbers in sharing.items()}

        vectors = _kept(cache, (embedder, texts), lambda: embed(texts))
        self._centre = vectors.mean(axis=0)
        self._directions = self._direction(vectors)

        def fitted() -> Floats:
            likeness = np.array([self._likeness(text, vector) for text, vector in zip(texts, vectors, strict=True)])
            labels = np.array([[intent is each for each in Intent] for intent in intents], float)
            return np.linalg.solve(likeness + _SMOOTHING * np.eye(len(texts)), labels).astype(np.float32)

        recipe = embedder, texts, intents, phrasings, list(Intent), _SHARPNESS, _WEIGHT_OF_WORDING, _SMOOTHING
        self._weights = _kept(cache, recipe, fitted)

    def scores(self, text: str, vector: Floats) -> dict[Intent, float]:
        scores = np.einsum("e,ei->i", self._likeness(text, vector), self._weights)
        return dict(zip(Intent, scores.tolist(), strict=True))

    def closeness(self, one: Floats, other: Floats) -> float:
        """Near 0 for unrelated messages, whatever the embedder's own range of cosines."""
        return float(self._direction(one) @ self._direction(other))

    def _likeness(self, text: str, vector: Floats) -> Floats:
        phrases = _phrases(text)
        shared = np.zeros(len(self._sizes))
        for phrase in phrases & self._examples_with.keys():
            shared[self._examples_with[phrase]] += 1
        wording = shared / np.sqrt(self._sizes * len(phrases))
        # Unlike `@`, einsum wakes no BLAS threads, which would go on spinning while the reranker needs the cores.
        meaning = np.exp(_SHARPNESS * (np.einsum("ed,d->e", self._directions, self._direction(vector)) - 1))
        likeness: Floats = meaning + _WEIGHT_OF_WORDING * wording
        return likeness

    def _direction(self, vectors: Floats) -> Floats:
        centred = vectors - self._centre
        direction: Floats = centred / np.linalg.norm(centred, axis=-1, keepdims=True)
        return direction


def _phrases(text: str) -> set[str]:
    """Words and pairs of words, with how the text opens and ends. All numbers are alike."""
    words = [word[:_LETTERS_OF_A_STEM] for word in units(re.sub(r"\d+", "0", fold(text)))]
    return {*words, *map(" ".join, pairwise(["^", *words, "$"]))}


def _kept(cache: Path, made_of: object, make: Callable[[], Floats]) -> Floats:
    """Made once on a machine, and known by the repr of what it is made of."""
    file = cache / "routing" / f"{hashlib.sha256(repr(made_of).encode()).hexdigest()[:16]}.npy"
    if not file.exists():
        with FileLock(file.with_suffix(".lock")):
            if not file.exists():
                unfinished = file.with_suffix(".unfinished.npy")
                np.save(unfinished, make())
                unfinished.replace(file)
    array: Floats = np.load(file)
    return array
