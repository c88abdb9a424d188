"""Tells a follow-up from a change of topic."""

import re
from math import log1p

import numpy as np

from citewell.retrieval.ranking.weights import best
from citewell.retrieval.recall import Pool
from citewell.retrieval.wording import wording
from citewell.text.folding import fold

_CONTINUES = re.compile(
    r"^\W*(?:and|but|so|also|then|ok(?:ay)?|yes|no|(?:what|how) about|what if)\b|^(?:那|还有|另外|如果|要是)|呢\W*$"
)
_POINTS_BACK = re.compile(r"\b(?:it|its|that|this|these|those|they|them|else)\b|[这它该此]|那[个些种样]|上述|刚才")
_LEADERS = 5


def dialogue_signals(pool: Pool) -> dict[str, float]:
    reading, meaning, earlier = pool.reading, pool.scores["meaning"], pool.scores["earlier_meaning"]
    words, folded = pool.scores.get("words", np.zeros_like(meaning)), fold(reading.question)
    under_discussion = {pool.clauses[place].edition.id for place in best(earlier, 2)}
    is_discussed = np.array([clause.edition.id in under_discussion for clause in pool.clauses])
    discussed = [wording(pool.clauses[n]).terms for n in best(words * is_discussed, _LEADERS) if is_discussed[n]]
    subjects = reading.subjects
    return {
        "always": 1,
        "length": log1p(len(subjects)),
        "continues": bool(_CONTINUES.search(folded)),
        "points_back": bool(_POINTS_BACK.search(folded)),
        "shares_words": len(subjects.intersection(reading.earlier_words)) / max(len(subjects), 1),
        "new_words": log1p(len(subjects.difference(*discussed))),
        "no_new_words": not subjects.difference(*discussed),
        "stands_alone": float(meaning.max()),
        "meaning_stays": float(meaning[is_discussed].max() - meaning.max()),
        "words_stay": float(words[is_discussed].max() / words.max()) if words.any() else 0,
        "its_best_fit_earlier": float(earlier[best(meaning, 3)].max() - earlier.max()),
        "earlier_best_fit_it": float(meaning[best(earlier, _LEADERS)].max() - meaning.max()),
    }
