"""What speaks for each sentence of a passage being the one that answers."""

import re
from itertools import pairwise
from math import log1p

import numpy as np

from citewell.retrieval.ranking.weights import Signals, spread
from citewell.retrieval.reading import Reading
from citewell.retrieval.wording import REMEDY, Sought, wording
from citewell.store.catalogue import Clause
from citewell.text.folding import fold

_WANTS_A_FIGURE = re.compile(
    r"\bhow (?:many|much|long|old|often)\b|\bwhen\b|多[少久大长高]|几|哪一?年|何时|什么时[候间]"
)
_FIGURE = re.compile(r"\d|[一二两三四五六七八九十百千万][年月日天个元次倍岁]")
_LABEL = 24  # characters


def sentence_signals(reading: Reading, clause: Clause, follows: float) -> Signals:
    found = wording(clause)
    asked = Sought(set(reading.words) - found.title, found.sentences)
    pairs = [frozenset(pairwise(words)) for words in found.sentences]
    phrases = Sought(pairwise(reading.words), pairs)
    earlier = Sought(reading.earlier_words, found.sentences)
    wants_a_figure = bool(_WANTS_A_FIGURE.search(fold(reading.gist)))
    rows = {}
    for n, span in enumerate(found.spans):
        text = fold(span.of(clause.text))
        rows[n] = {
            "covers": asked.shares[n],
            "phrases": phrases.shares[n],
            "covers_earlier": follows * earlier.shares[n],
            "already_said": follows * len(reading.answered_pairs & pairs[n]) / max(len(pairs[n]), 1),
            "length": log1p(found.sizes[n]),
            "place": 1 / (n + 1),
            "heading": bool(found.heading) and text.strip("# ") == found.heading,
            "asks": text.endswith("?"),
            "remedy": bool(REMEDY.search(text[:_LABEL])),
            "figure": wants_a_figure and bool(_FIGURE.search(text)),
        }
    signals = spread(rows, len(rows))
    signals["covers_most"] = signals["covers"] / (signals["covers"].max() + 0.05)
    for name in ("covers_most", "already_said"):
        signals[f"after_{name}"] = np.concatenate([[0], signals[name][:-1]])
    # The sentence most like a story tends to retell it, and the remedy begins at the top.
    return signals | {f"story_{name}": reading.story * signals[name] for name in ("covers_most", "place")}
