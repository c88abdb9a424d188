"""Compares two editions clause by clause, going by what the clauses say and not by how they are numbered."""

from citewell.retrieval.diff.changes import Change, Figure, compare

__all__ = ["Change", "Figure", "compare"]
