"""A server's side of a canary: who is answered with which settings, and when to roll back."""

import logging
import time
from contextlib import suppress
from copy import copy
from typing import NamedTuple

from citewell.agents.assistant import Assistant
from citewell.domain import Passage, Principal, Query
from citewell.errors import NotFoundError, SettingsError
from citewell.knowledge_base import KnowledgeBase
from citewell.operations.canary import Canary, Trial
from citewell.retrieval.models import Models
from citewell.retrieval.retriever import Retriever
from citewell.settings import Settings

logger = logging.getLogger(__name__)

_ITSELF = Principal(name="canary")
_GRACE_SECONDS = 120  # For answers under way when a trial ends.


class _Variant(NamedTuple):
    trial: Trial
    kb: KnowledgeBase


class KnowledgeBaseWithCanary(KnowledgeBase):
    """What `serve` runs. It calls `follow_canary` every few seconds, and `judge_canary` once a minute."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._canary = Canary(settings, self.store)
        self._variant: _Variant | None = None
        self._ended: dict[float, KnowledgeBase] = {}

    def search(self, query: Query | str, *, reader: Principal) -> list[Passage]:
        return KnowledgeBase.search(self._side_of(reader), query, reader=reader)

    def assistant_for(self, reader: Principal) -> Assistant:
        return self._side_of(reader).assistant

    def follow_canary(self) -> None:
        """Takes up a trial that has started, and lets go of one that has ended."""
        trial = self._canary.trial()
        if self._variant and self._variant.trial != trial:
            self._ended[time.monotonic()], self._variant = self._variant.kb, None
        if trial and not self._variant:
            try:
                self._variant = _Variant(trial, self._variant_for(trial))
            except SettingsError as error:
                self._roll_back(trial, error.message.rstrip("."))
        for ended_at in [moment for moment in self._ended if time.monotonic() - moment > _GRACE_SECONDS]:
            self._close_variant(self._ended.pop(ended_at))

    def judge_canary(self) -> None:
        with suppress(NotFoundError):
            comparison = self._canary.compare()
            if comparison.worse:
                self._roll_back(comparison.trial, f"more of its answers were {' and '.join(comparison.worse)}")

    def close(self) -> None:
        for variant in (*self._ended.values(), *([self._variant.kb] if self._variant else [])):
            self._close_variant(variant)
        super().close()

    def _side_of(self, reader: Principal) -> KnowledgeBase:
        variant = self._variant
        return variant.kb if variant and variant.trial.includes(reader.name) else self

    def _variant_for(self, trial: Trial) -> KnowledgeBase:
        """It shares the store and the index, and the models too unless it tries another."""
        variant = copy(self)
        vars(variant).pop("assistant", None)
        variant.settings = trial.applied_to(self.settings)
        if "reranker" in trial.changes:
            variant.models = Models(variant.settings)
        variant.retriever = Retriever(variant.settings, self.store.catalogue, self.follower, variant.models)
        variant.warm()
        return variant

    def _close_variant(self, variant: KnowledgeBase) -> None:
        variant.assistant.close()
        if variant.models is not self.models:
            variant.models.close()

    def _roll_back(self, trial: Trial, reason: str) -> None:
        logger.warning("The canary is rolled back: %s.", reason)
        self._canary.stop(by=_ITSELF, rolled_back=reason, only=trial)
