"""Tells a follow-up from a change of topic."""

import re
from math import log1p

from citewell.retrieval.ranking.weights import best
from citewell.retrieval.recall import Pool
from citewell.retrieval.terms import terms
from citewell.text.folding import fold, has_chinese

_CONTINUES = re.compile(
    r"^\W*(?:and|but|so|also|then|ok(?:ay)?|yes|no|(?:what|how) about|what if)\b|^(?:那|还有|另外|如果|要是)|呢\W*$"
)
_POINTS_BACK = re.compile(r"\b(?:it|its|that|this|these|those|they|them|there|else|one)\b|[这那它该此]|上述|刚才")


def dialogue_signals(pool: Pool) -> dict[str, float]:
    reading, question, earlier = pool.reading, pool.scores["meaning"], pool.scores["earlier_meaning"]
    own, folded = set(terms(reading.question)), fold(reading.question)
    return {
        "always": 1,
        "length": log1p(len(own) / (2.5 if has_chinese(folded) else 1)),  # A Chinese word brings its pairs too.
        "continues": bool(_CONTINUES.search(folded)),
        "points_back": bool(_POINTS_BACK.search(folded)),
        "shares_words": len(own.intersection(terms(reading.earlier))) / max(len(own), 1),
        "stands_alone": float(question.max()),
        "its_best_fit_earlier": float(earlier[best(question, 3)].max() - earlier.max()),
        "earlier_best_fit_it": float(question[best(earlier, 5)].max() - question.max()),
    }
