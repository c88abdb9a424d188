"""Queries' vectors, and one scale for their similarities whichever embedder made them."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from citewell.retrieval.models import Floats, Models
from citewell.store.snapshot import Snapshot

_YARDSTICK = {
    "When does the office open?": "The building is open from eight until six on weekdays.",
    "Why is the pump leaking?": "A worn seal lets water escape from the pump.",
    "押金可以退吗？": "租期届满后，押金全额退还。",
}


class Meaning:
    def __init__(self, models: Models, default_embedder: str) -> None:
        self._models = models
        self._default = default_embedder
        self._remembered = lru_cache(512)(lambda text, embedder: models.embed_queries([text], embedder)[0])
        self._ends = lru_cache(4)(self._measure_ends)

    def vector(self, text: str, snapshot: Snapshot) -> Floats:
        vector: Floats = self._remembered(text, snapshot.embedder or self._default)
        return vector

    def scale(self, snapshot: Snapshot) -> Callable[[Floats], Floats]:
        """Maps a cosine so that 0 is like an unrelated sentence and 1 like an answer."""
        unrelated, related = self._ends(snapshot.embedder or self._default)
        return lambda cosines: (cosines - unrelated) / (related - unrelated)

    def _measure_ends(self, embedder: str) -> tuple[np.float32, np.float32]:
        questions = self._models.embed_queries(list(_YARDSTICK), embedder)
        cosines = questions @ self._models.embed_passages(list(_YARDSTICK.values()), embedder).T
        is_pair = np.eye(len(_YARDSTICK), dtype=bool)
        return cosines[~is_pair].mean(), cosines[is_pair].mean()
