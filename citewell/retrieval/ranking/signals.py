"""What speaks for or against each passage, in order of cost. All of it comes from text that the reader may see."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import log1p

import numpy as np

from citewell.retrieval.models import Floats
from citewell.retrieval.ranking.weights import Row, Signals, shares, spread
from citewell.retrieval.reading import Reading
from citewell.retrieval.recall import Pool
from citewell.retrieval.references import number_of
from citewell.retrieval.terms import terms
from citewell.retrieval.wording import CAUSE, REMEDY, SYMPTOM, Sought, wording
from citewell.store.catalogue import Clause
from citewell.store.records import in_context
from citewell.text.folding import chinese_characters, clip, has_chinese

Rerank = Callable[[Sequence[tuple[str, str]]], Floats]

_USUAL_LENGTH = log1p(60)
_LOGIT_SPREAD = 5
_TIE = 1e-4
_WINDOW = 110  # units of a passage that the reranker reads
_NAMES = 24
_LAST_TURN = 24


def index_signals(pool: Pool, follows: float) -> Signals:
    """`follows` is how surely the question leans on the turns before it."""
    reading, signals = pool.reading, _searches(pool, follows)
    documents = np.unique([clause.edition.id for clause in pool.clauses], return_inverse=True)[1]
    for name in ("meaning", "words", "earlier_meaning", "earlier_words"):
        signals[f"document_{name}"] = _best_in_each(documents, signals[name])
    for name in ("meaning", "words"):
        signals[f"{name}_rank"] = -np.log1p((signals[name][:, None] < signals[name] - _TIE).sum(axis=1))
        signals[f"follow_up_{name}"] = signals[name] * follows
    foreign = np.array([has_chinese(clause.text) != reading.in_chinese for clause in pool.clauses], float)
    numbers = {reference.number for reference in reading.references}
    rough = 2 * (signals["meaning"] + signals["earlier_meaning"]) + signals["words"] + signals["earlier_words"]
    return {
        **signals,
        # A story describes a situation, which a document as a whole matches better than its remedy does.
        "story_document": reading.story * (signals["document_meaning"] + signals["document_words"]),
        "story_passage": reading.story * (signals["meaning"] + signals["words"]),
        # A passage in the other language shares no words, so its meaning must count for both.
        "foreign": foreign,
        "foreign_meaning": foreign * signals["meaning"],
        "named": np.array([bool(numbers) and number_of(clause.section) in numbers for clause in pool.clauses], float),
        **_neighbours(pool, shares(2 * rough)),
    }


def wording_signals(pool: Pool, places: Sequence[int], follows: float) -> Signals:
    reading, wordings = pool.reading, [wording(pool.clauses[place]) for place in places]
    rivals, own = [found.terms for found in wordings], frozenset(reading.words)
    asked, gist, subjects = (Sought(words, rivals) for words in (own, reading.gist_words, reading.subjects))
    phrases = Sought(pairwise(reading.words), (found.pairs() for found in wordings))
    in_gist = chinese_characters(reading.gist)
    characters = Sought(in_gist, (found.characters if in_gist else () for found in wordings))
    said = reading.answered_pairs
    openers = {(c.edition.id, c.headings): c for c in sorted(pool.clauses, key=lambda clause: -clause.position)}
    rows = {}
    for n, (place, found) in enumerate(zip(places, wordings, strict=True)):
        clause, length = pool.clauses[place], log1p(sum(found.sizes)) - _USUAL_LENGTH
        is_remedy = bool(REMEDY.search(found.heading))
        rows[place] = {
            "read": 1,
            "covers": asked.shares[n],
            "covers_gist": gist.shares[n],
            "covers_subjects": subjects.shares[n],
            "covers_characters": characters.shares[n],
            "echoes": len(found.terms & own) / max(len(found.terms), 1),
            "opens_section": openers[clause.edition.id, clause.headings] is clause,
            "sentence_covers": max(map(asked.share_in, found.sentences), default=0),
            "phrases": phrases.shares[n],
            "title": len(found.title & own) / max(len(found.title), 1),
            "headings": len(found.headings & own) / max(len(found.headings), 1),
            "codes": len(reading.codes & found.codes) / len(reading.codes) if reading.codes else 0,
            "already_said": follows * len(said.intersection(found.pairs())) / len(said) if said else 0,
            "length": length,
            "length_squared": length**2,
            "remedy": is_remedy,
            "remedy_for_story": reading.story * is_remedy,
            "symptom": bool(SYMPTOM.search(found.heading)),
            "cause": bool(CAUSE.search(found.heading)),
            "unheaded": not (found.heading or clause.section),
        }
    signals = spread(rows, len(pool.clauses))
    return signals | {"meaning_when_words_match": _behind_best(pool.scores["meaning"]) * signals["covers_gist"].max()}


def reranker_signals(pool: Pool, places: Sequence[int], follows: float, rerank: Rerank) -> Signals:
    reading = pool.reading
    question = _for_reranker(reading, follows)
    sought = Sought(terms(question), [found for place in places for found in wording(pool.clauses[place]).sentences])
    relevance = rerank([(question, _window(pool.clauses[place], sought)) for place in places]) / _LOGIT_SPREAD
    rows = {
        place: {
            "reranked": 1,
            "relevance": float(own),
            "relevance_behind": float(own - relevance.max()),
            "follow_up_relevance_behind": follows * float(own - relevance.max()),
            "story_relevance_behind": reading.story * float(own - relevance.max()),
        }
        for place, own in zip(places, relevance, strict=True)
    }
    return spread(rows, len(pool.clauses))


def _searches(pool: Pool, follows: float) -> Signals:
    """Each search's scores, measured from its best."""
    scores, nothing = pool.scores, np.zeros(len(pool.clauses))
    return {
        "meaning": _behind_best(scores["meaning"]),
        "words": _of_best(scores.get("words", nothing)),
        "earlier_meaning": _behind_best(scores.get("earlier_meaning", nothing)) * follows,
        "earlier_words": _of_best(scores.get("earlier_words", nothing)) * follows,
    }


def _for_reranker(reading: Reading, follows: float) -> str:
    return f"{clip(reading.last_said('user'), _LAST_TURN)} {reading.gist}".strip() if follows > 0.5 else reading.gist


def _window(clause: Clause, sought: Sought) -> str:
    """The reranker's time goes with the length, so it reads on from shortly before the sentence most like the query."""
    found, text = wording(clause), clause.text
    if sum(found.sizes) > _WINDOW:
        first = max(range(len(found.spans)), key=lambda n: sought.share_in(found.sentences[n]))
        reach = max(_WINDOW - sum(found.sizes[first:]), (_WINDOW - found.sizes[first]) // 2)
        while first and (reach := reach - found.sizes[first - 1]) >= 0:
            first -= 1
        text = clip(text[found.spans[first].start :], _WINDOW)
    return in_context(clip(clause.edition.title, _NAMES), [clip(name, _NAMES) for name in clause.headings[-1:]], text)


def _behind_best(scores: Row) -> Row:
    return scores - float(scores.max())


def _of_best(scores: Row) -> Row:
    return scores / (float(scores.max()) or 1.0)


def _best_in_each(groups: np.ndarray, scores: Row) -> Row:
    highest = np.full(groups.max() + 1, -np.inf)
    np.maximum.at(highest, groups, scores)
    best_of_its_group: Row = highest[groups]
    return best_of_its_group


def _neighbours(pool: Pool, strengths: Row) -> Signals:
    """A remedy follows its symptom, and an exception its rule."""
    signals: Signals = {side: np.zeros(len(pool.clauses)) for side in ("before_a_match", "after_a_match")}
    for seed, run in pool.runs.items():
        for distance, place in enumerate(run, -run.index(seed)):
            if distance:
                signals["after_a_match" if distance > 0 else "before_a_match"][place] += strengths[seed] / abs(distance)
    return signals
