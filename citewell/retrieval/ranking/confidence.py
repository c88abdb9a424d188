"""Whether the documents answer a question at all."""

from math import log1p

import numpy as np

from citewell.retrieval.codes import has_sibling
from citewell.retrieval.ranking.weights import Row, Signals, best, shares
from citewell.retrieval.recall import Pool
from citewell.retrieval.wording import Sought, wording

_LEADERS = 3


def confidence_signals(pool: Pool, signals: Signals, logits: Row, follows: float) -> dict[str, float]:
    """The same evidence counts differently in three cases.

    People ask about a policy in their own words. They ask about an article or a support note in its words, and there
    a near twin is the danger, so one document must stand out. A follow-up is judged by the turns before it.
    """
    reading, meaning, leaders = pool.reading, pool.scores["meaning"], best(logits, _LEADERS)
    leader, fresh = leaders[0], 1 - follows
    edition, foreign, nearest = pool.clauses[leader].edition, signals["foreign"][leader], meaning[leaders].max()
    # In a comparison the editions of one document share the evidence; they are not rivals.
    series = edition.source, edition.series
    in_document = np.array([(clause.edition.source, clause.edition.series) == series for clause in pool.clauses])
    read = {place: wording(pool.clauses[place]) for place in np.flatnonzero(signals["read"])}
    rivals = [found.terms for found in read.values()]
    its_own = [found for place, found in read.items() if in_document[place]]
    its_terms = frozenset().union(*(found.terms for found in its_own))
    its_codes = frozenset().union(*(found.codes for found in its_own if reading.codes))
    length = log1p(sum(" " not in word for word in set(reading.words)))
    stands_out = shares(logits)[in_document].sum()
    note, is_long = fresh * (1 - foreign) * (edition.kind != "policy"), min(5 * reading.story, 1)
    rows = {
        "always": 1,
        "length": length,
        "story": reading.story,
        "meaning": nearest,
        "document_covers": fresh * Sought(reading.words, rivals).share_in(its_terms),
        "document_stands_out": fresh * stands_out,
        "title": signals["title"][leader],
        "other_code": any(has_sibling(code, its_codes) for code in reading.codes - its_codes),
        "foreign": foreign,
        "foreign_meaning": foreign * nearest,
        "foreign_stands_out": foreign * stands_out,
        "note": note,
        "note_length": note * length,
        "note_stands_out": note * stands_out,
        "note_long": note * is_long,
        "note_long_length": note * is_long * length,
        "follows": follows,
        "follow_up_meaning": follows * nearest,
        "follow_up_adds_words": follows * log1p(len(reading.subjects - its_terms)),
        "document_covers_earlier": follows * Sought(reading.earlier_words, rivals).share_in(its_terms),
    }
    if "reranked" in signals:  # It judges only a plain question well.
        relevance = fresh * (1 - reading.story) * signals["relevance"][signals["reranked"] > 0].max()
        rows |= {"relevance": relevance, "foreign_relevance": foreign * relevance}
        # A search that skips the reranker has only a stand-in for the history's vector, which always fits something.
        rows["earlier_meaning"] = follows * pool.scores.get("earlier_meaning", meaning)[in_document].max()
    return {name: float(value) for name, value in rows.items()}
