"""Whether the documents answer a question at all."""

from math import log1p

import numpy as np

from citewell.retrieval.codes import has_sibling
from citewell.retrieval.ranking.weights import Row, Signals, best, shares
from citewell.retrieval.recall import Pool
from citewell.retrieval.wording import Sought, wording

_LEADERS = 3
_RIVALS = 20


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
    elsewhere = meaning[~in_its_document].max() if not in_its_document.all() else meaning.mean()
    rows = {
        "always": 1,
        "meaning": meaning[leaders].max(),
        "others_meaning": meaning[best(meaning, _RIVALS)].mean(),
        "chance": chances[leader],
        "sentence_covers": signals["sentence_covers"][leaders].max(),
        "document_covers": asked.share_in(frozenset().union(*(found.terms for found in its_own))),
        "other_code": any(has_sibling(code, its_codes) for code in reading.codes - its_codes),
        "foreign": signals["foreign"][leader],
        "length": log1p(len(set(reading.words))),
        "story": story,
        "story_document_chance": story * chances[in_its_document].sum(),
        "story_document_lead": story * (meaning[in_its_document].max() - elsewhere),
        "follows": follows,
        "earlier_meaning": follows * pool.scores.get("earlier_meaning", meaning)[in_its_document].max(),
        "x_chinese": reading.in_chinese,
        "x_characters": signals["covers_characters"][leaders].max(),
        "x_document_chance": chances[in_its_document].sum(),
        "x_document_lead": meaning[in_its_document].max() - elsewhere,
        "x_phrases": signals["phrases"][in_its_document].max(),
        "x_title": signals["title"][leader],
        "x_story_title": story * signals["title"][leader],
        "x_story_meaning": story * meaning[in_its_document].max(),
        "x_known": asked.share_in(frozenset().union(*(found.terms for found in read.values()))),
        "x_entropy": -(chances * np.log(chances + 1e-9)).sum(),
        "x_gist": pool.scores.get("gist_meaning", meaning)[in_its_document].max(),
        "x_foreign_meaning": signals["foreign"][leader] * meaning[leaders].max(),
    }
    if "reranked" in signals:
        relevance = signals["relevance"][signals["reranked"] > 0].max()
        rows |= {"relevance": relevance, "plain_relevance": (1 - story) * (1 - follows) * relevance}
    return {name: float(value) for name, value in rows.items()}
