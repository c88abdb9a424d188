"""Recognises the editions of a document and when each took effect, from nothing but its name and its words."""

from citewell.ingest.editions.candidate import Candidate
from citewell.ingest.editions.drafts import is_draft
from citewell.ingest.editions.effective import Effective, stated_effective
from citewell.ingest.editions.grouping import group_editions
from citewell.ingest.editions.names import family_key

__all__ = ["Candidate", "Effective", "family_key", "group_editions", "is_draft", "stated_effective"]
