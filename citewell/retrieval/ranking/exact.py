"""A short question that names a code or a clause wants that very one, whatever the models think."""

from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np

from citewell.retrieval.codes import has_sibling, introduced_codes, spellings_in
from citewell.retrieval.ranking.weights import Row, best
from citewell.retrieval.recall import Pool
from citewell.retrieval.references import number_of
from citewell.retrieval.terms import terms
from citewell.retrieval.wording import wording
from citewell.store.editions import Edition
from citewell.text.folding import units

_SHORT = 30  # units
_LOOKUP = 16
_CODE_LOOKUP = 10
_LEADERS = 3
_KINDS_OF_DOCUMENT = frozenset(terms("policy rules manual handbook")) | {"制度", "办法", "规定", "管理", "手册", "细则"}


class Exact(NamedTuple):
    """`holds` marks the passages with what was named. None may, and then nothing answers."""

    holds: Row
    is_lookup: bool


def exact_matches(pool: Pool, logits: Row) -> Exact | None:
    """None when the question names nothing that must match."""
    length = len(units(pool.reading.question))
    if pool.reading.references and length <= _LOOKUP:
        return _by_label(pool)
    return _by_code(pool, logits, length) if pool.reading.codes and length <= _SHORT else None


def _by_code(pool: Pool, logits: Row, length: int) -> Exact | None:
    codes, spellings = pool.reading.codes, [wording(clause).codes for clause in pool.clauses]
    unknown = codes.difference(*spellings)
    nearby = frozenset().union(*(spellings[place] for place in best(logits, _LEADERS)))
    if unknown & introduced_codes(pool.reading.question) or any(has_sibling(code, nearby) for code in unknown):
        return Exact(np.zeros(len(spellings)), is_lookup=False)
    counts = np.array([len(codes & found) for found in spellings], float)
    if not counts.any() or length > _LOOKUP:  # In a longer question a code may only name the product.
        return None
    holds = (counts == counts.max()).astype(float)
    leader = pool.clauses[best(np.where(holds, logits, -np.inf), 1)[0]]
    # A model number in a title says which manual, not which passage.
    is_an_entry = codes <= spellings_in(leader.text) and codes.isdisjoint(spellings_in(leader.edition.title))
    return Exact(holds, is_lookup=is_an_entry and length <= _CODE_LOOKUP)


def _by_label(pool: Pool) -> Exact | None:
    numbers, words = {reference.number for reference in pool.reading.references}, set(pool.reading.words)
    fits = {edition: _fit(edition, words) for edition in {clause.edition for clause in pool.clauses}}
    closest = max(fits.values())
    labels = [number_of(clause.section) if fits[clause.edition] == closest else None for clause in pool.clauses]
    # Where no clause has a number, 第二条 counts something else.
    return Exact(np.array([label in numbers for label in labels], float), is_lookup=True) if any(labels) else None


def _fit(edition: Edition, words: set[str]) -> int:
    """How much of the document's name the question has. Words that any document's name may have count least."""
    shared = words.intersection(terms(f"{edition.title} {PurePosixPath(edition.document).stem}"))
    return sum(1 if word.replace(" ", "") in _KINDS_OF_DOCUMENT else 3 for word in shared)
