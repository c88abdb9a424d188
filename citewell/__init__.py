"""Cited, role-gated answers from a folder of Chinese and English documents."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from citewell.domain import Answer, Citation, Passage, Principal, Query, Question, Turn
    from citewell.knowledge_base import KnowledgeBase
    from citewell.settings import Settings

__all__ = ["Answer", "Citation", "KnowledgeBase", "Passage", "Principal", "Query", "Question", "Settings", "Turn"]

# These libraries call home unless told otherwise before they are imported.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1", DO_NOT_TRACK="1")


def __getattr__(name: str) -> object:
    """Exports are imported on first use, so that `citewell --help` does not wait for the whole service."""
    if name not in __all__:
        raise AttributeError(name)
    module = {"KnowledgeBase": "knowledge_base", "Settings": "settings"}.get(name, "domain")
    return getattr(import_module(f"citewell.{module}"), name)
