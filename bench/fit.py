"""Fits the ranker's weights, and reports how they do on questions that they were not fitted on.

Every figure is the scorer's own, taken on the retriever without the agents above it.
"""

import argparse
import json
import shelve
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter
from pathlib import Path
from statistics import mean
from types import ModuleType

import numpy as np

from bench.examples import Example, Library, load_examples
from bench.regression import Choice, fit_choices, yes_or_no
from bench.sets import print_table, scorer_beside
from citewell.retrieval.models import Floats, Models
from citewell.retrieval.ranking import weights
from citewell.retrieval.ranking.confidence import confidence_signals
from citewell.retrieval.ranking.dialogue import dialogue_signals
from citewell.retrieval.ranking.ranker import CHANGE_OF_TOPIC, Ranker, Ranking
from citewell.retrieval.ranking.sentences import sentence_signals
from citewell.retrieval.ranking.signals import Rerank
from citewell.retrieval.wording import wording
from citewell.settings import Settings

SHRINK = 0.3
SPLITS = 3  # One split's figures move by a point or two with the smallest change.
QUESTIONS_PER_SET = 180  # Each set counts for this many, whatever its size.
WRONG_ANYWAY = 0.5  # Refusing costs less where the answer would have been wrong.

Trial = tuple[Ranker, Example]


def remembered(rerank: Rerank, memory: shelve.Shelf[float]) -> Rerank:
    def from_memory(pairs: Sequence[tuple[str, str]]) -> Floats:
        if new := [pair for pair in pairs if repr(pair) not in memory]:
            memory.update(zip(map(repr, new), rerank(new).tolist(), strict=True))
        return np.array([memory[repr(pair)] for pair in pairs], np.float32)

    return from_memory


def first_step(ranker: Ranker, example: Example) -> Ranking:
    follows = ranker.follows(example.pool) if example.pool.reading.turns else 0
    return ranker.by_index(*((example.pool, follows) if follows >= CHANGE_OF_TOPIC else (example.alone, 0)))


def fit(examples: list[Example], rerank: Rerank) -> Ranker:
    """Step by step, each on the passages that the fitted steps before it pass on."""
    fitted: dict[weights.Judgement, dict[str, float]] = defaultdict(dict)
    ranker = Ranker(fitted, rerank)
    dialogues = [yes_or_no(dialogue_signals(e.pool), e.follows, 1) for e in examples if e.pool.reading.turns]
    fitted["follows"] = fit_choices(dialogues, shrink=SHRINK / 6)
    # A change of topic that is seen as one only repeats its question. The others teach what to do in doubt.
    examples = [e for e in examples if e.kind != "topic change" or ranker.follows(e.pool) >= CHANGE_OF_TOPIC]
    sizes = Counter(example.set for example in examples if example.evidence)
    importance = [QUESTIONS_PER_SET / sizes[example.set] for example in examples]
    rankings = [first_step(ranker, example) for example in examples]
    golds = [example.gold(ranking.pool) for example, ranking in zip(examples, rankings, strict=True)]
    fitted["sentence"] = fit_choices(
        [c for each in zip(examples, rankings, golds, importance, strict=True) for c in sentence_choices(*each)],
        shrink=SHRINK,
    )
    for advance, gate in ((None, None), (ranker.by_wording, "answers_unreranked"), (ranker.by_reranker, "answers")):
        rankings = list(map(advance, rankings)) if advance else rankings
        choices = [Choice(r.signals, gold, w) for r, gold, w in zip(rankings, golds, importance, strict=True)]
        step = fitted[rankings[0].step] = fit_choices(choices, shrink=SHRINK)
        rankings = [replace(ranking, logits=weights.logits(ranking.signals, step)) for ranking in rankings]
        if gate:
            fitted[gate] = fit_choices(list(map(gate_choice, examples, rankings, golds)), shrink=SHRINK / 10)
    return ranker


def held_out(examples: list[Example], group: Callable[[Example], object], rerank: Rerank) -> list[Trial]:
    """Each example with a ranker that was fitted without its group."""
    rankers = {name: fit([e for e in examples if group(e) != name], rerank) for name in set(map(group, examples))}
    return [(rankers[group(example)], example) for example in examples]


def sentence_choices(example: Example, ranking: Ranking, gold: weights.Row, importance: float) -> Iterator[Choice]:
    for clause in (ranking.pool.clauses[place] for place in np.flatnonzero(gold)[:2]):
        right = np.array([example.is_within_gold(span.of(clause.text)) for span in wording(clause).spans], float)
        yield Choice(sentence_signals(ranking.pool.reading, clause, ranking.follows), right, importance)


def gate_choice(example: Example, ranking: Ranking, gold: weights.Row) -> Choice:
    signals = confidence_signals(ranking.pool, ranking.signals, ranking.logits, ranking.follows)
    would_be_wrong = example.evidence and not gold[weights.best(ranking.logits, 3)].any()
    return yes_or_no(signals, bool(example.evidence), WRONG_ANYWAY if would_be_wrong else 1)


def outcomes(ranker: Ranker, example: Example, library: Library, scorer: ModuleType) -> dict[str, float]:
    retriever, query, scope = library.retriever(example, ranker)
    found = retriever.find(query, scope).quotes
    quotes = [(quote.clause.edition.document, quote.text) for quote in found]
    of_kind = "" if example.kind == "asked" else f", {example.kind}"
    if not example.evidence:
        return {f"refused{of_kind}": not quotes}
    if of_kind:
        return {f"right{of_kind}": scorer.is_right(quotes, example.evidence)}
    hits = retriever.search(query.model_copy(update={"limit": 50, "min_score": 0}), scope)
    return {
        "recall": scorer.recall(((hit.clause.edition.document, hit.clause.text) for hit in hits), example.evidence),
        "right": scorer.is_right(quotes, example.evidence),
        "cites one clause": len({quote.clause.key for quote in found}) == 1,
    }


def stages(ranker: Ranker, example: Example, scorer: ModuleType) -> dict[str, float]:
    """The recall that the order after each stage would give."""
    by_index = first_step(ranker, example)
    by_wording = ranker.by_wording(by_index)
    alone = example.alone
    orders = {
        "meaning alone": (alone, alone.scores["meaning"]),
        "words alone": (alone, alone.scores.get("words", alone.scores["meaning"])),
        "fused": (by_index.pool, by_index.logits),
        "+ wording": (by_index.pool, by_wording.logits),
        "+ reranker": (by_index.pool, ranker.by_reranker(by_wording).logits),
    }
    shown = {name: [pool.clauses[n] for n in weights.best(row, 50)] for name, (pool, row) in orders.items()}
    return {n: scorer.recall(((c.edition.document, c.text) for c in of), example.evidence) for n, of in shown.items()}


def report(title: str, trials: list[Trial], measure: Callable[[Ranker, Example], dict[str, float]]) -> None:
    figures: defaultdict[str, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for ranker, example in trials:
        for name, value in measure(ranker, example).items():
            figures[name][example.set].append(value)
    sets = list(dict.fromkeys(example.set for _, example in trials))
    rows = ([name, *(f"{100 * mean(of[s]):.1f}" if s in of else "" for s in sets)] for name, of in figures.items())
    print_table([title, *sets], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--work", type=Path, default=Path(".bench"), help="Keeps indexes and the reranker's scores.")
    parser.add_argument("--write", action="store_true", help="Fit on every question and replace the shipped weights.")
    options = parser.parse_args()
    scorer, library = scorer_beside(options.sets[0]), Library(options.work)
    examples = load_examples(options.sets, library, scorer)
    with shelve.open(options.work / "reranked") as memory:
        rerank = remembered(Models(Settings()).rerank, memory)
        halved = [t for n in range(SPLITS) for t in held_out(examples, partial(Example.half, split=n), rerank)]
        score = partial(outcomes, library=library, scorer=scorer)
        report("fitted on the other half", halved, score)
        report(
            "recall after",
            [(r, e) for r, e in halved if e.kind == "asked" and e.evidence],
            partial(stages, scorer=scorer),
        )
        by_set = held_out(examples, attrgetter("set"), rerank)
        report("fitted on the other sets", [(ranker, e) for ranker, e in by_set if e.kind == "asked"], score)
        if options.write:
            weights.FILE.write_text(json.dumps(fit(examples, rerank).weights, indent=1) + "\n")


if __name__ == "__main__":
    main()
