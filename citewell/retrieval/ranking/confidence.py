"""Whether the documents answer a question at all."""

from math import log1p

import numpy as np

from citewell.retrieval.codes import has_sibling
from citewell.retrieval.ranking.weights import Row, Signals, best, shares
from citewell.retrieval.recall import Pool
from citewell.retrieval.references import number_of
from citewell.retrieval.wording import Sought, wording

_LEADERS = 3


def confidence_signals(pool: Pool, signals: Signals, logits: Row, follows: float) -> dict[str, float]:
    """The reranker judges a plain question well. A story is better judged by whether one document stands out."""
    reading, meaning, chances = pool.reading, pool.scores["meaning"], shares(logits)
    leaders = best(logits, _LEADERS)
    leader, story = leaders[0], reading.story
    in_its_document = np.array([clause.edition is pool.clauses[leader].edition for clause in pool.clauses])
    read = {place: wording(pool.clauses[place]) for place in np.flatnonzero(signals["read"])}
    its_own = [found for place, found in read.items() if in_its_document[place]]
    asked = Sought(reading.words, [found.terms for found in read.values()])
    its_codes = frozenset().union(*(found.codes for found in its_own if reading.codes))
    its_terms = frozenset().union(*(found.terms for found in its_own))
    covers, foreign = asked.share_in(its_terms), signals["foreign"][leader]
    rows = {
        "always": 1,
        "length": log1p(len(set(reading.words))),
        "story": story,
        "meaning": meaning[leaders].max(),
        "document_covers": covers,
        "document_chance": (1 - follows) * chances[in_its_document].sum(),
        "title": signals["title"][leader],
        "other_code": any(has_sibling(code, its_codes) for code in reading.codes - its_codes),
        # People ask about a numbered rule in their own words, and about an article or a note in its words.
        "numbered": number_of(pool.clauses[leader].section) is not None,
        "foreign": foreign,
        "foreign_meaning": foreign * meaning[leaders].max(),
        "follows": follows,
        "follow_up_covers": follows * covers,
        "follow_up_meaning": follows * meaning[leaders].max(),
        "earlier_meaning": follows * pool.scores.get("earlier_meaning", meaning)[in_its_document].max(),
    }
    if "reranked" in signals:
        relevance = (1 - story) * (1 - follows) * signals["relevance"][signals["reranked"] > 0].max()
        rows |= {"relevance": relevance, "foreign_relevance": foreign * relevance}
    return {name: float(value) for name, value in rows.items()}
