"""What the ranker learns from: labelled questions, and others made from them that nothing answers."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

import numpy as np
import yaml

from citewell import KnowledgeBase, Principal, Query
from citewell.retrieval.ranking.ranker import Ranker
from citewell.retrieval.ranking.weights import Row
from citewell.retrieval.reading import Reading
from citewell.retrieval.recall import Pool
from citewell.retrieval.retriever import Retriever
from citewell.store.catalogue import Clause
from citewell.store.snapshot import Scope
from citewell.text.folding import has_chinese

COMPANY = Path(__file__).parents[1] / "corpora"
READER = Principal.operator(["hr", "finance", "executive"])
MADE_PER_SET = 24
_ANSWERED_TWICE = ("service/fault", "service/qx")  # The printer's manual and its fault codes overlap.

Case = dict[str, Any]
Kind = Literal["asked", "topic change", "other subject", "other dialogue", "document hidden"]


@dataclass(frozen=True)
class Example:
    """`alone` is the pool without the history. `follows`: the question leans on that history."""

    set: str
    number: int
    kind: Kind
    query: Query
    evidence: list[dict[str, str]]
    follows: bool
    pool: Pool
    alone: Pool
    scorer: ModuleType

    def half(self, split: int) -> int:
        """The first split alternates. The others are random, and keep a question with those made from it."""
        question = self.query.query.removeprefix("那").removeprefix("And ")
        return random.Random(f"{split}{question}").randrange(2) if split else self.number % 2

    def gold(self, pool: Pool) -> Row:
        return np.array([self._is_gold(clause) for clause in pool.clauses], float)

    def is_within_gold(self, sentence: str) -> bool:
        own, gold = _runs(self.scorer, sentence), set().union(*(_runs(self.scorer, e["text"]) for e in self.evidence))
        return len(own & gold) >= 0.5 * min(len(own), len(gold))

    def _is_gold(self, clause: Clause) -> bool:
        """It holds most of a labelled passage, or is a good part of a long one."""
        for labelled in (each["text"] for each in self.evidence if each["doc"] == clause.edition.document):
            own, gold = _runs(self.scorer, clause.text), _runs(self.scorer, labelled)
            shared = len(own & gold)
            if shared >= min(0.6 * len(gold), max(25, 0.3 * len(own)), max(8, 0.8 * len(own))):
                return True
        return False


class Library:
    """A knowledge base for each set."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._opened: dict[str, KnowledgeBase] = {}

    def open(self, name: str, documents: Path) -> KnowledgeBase:
        kb = self._opened[name] = KnowledgeBase(self._folder / name)
        kb.ingest(documents)
        return kb

    def pool(self, name: str, query: Query) -> Pool:
        scope = self._opened[name].retriever.scope(query, reader=READER)
        return self._opened[name].retriever.recall.pool(Reading.of(query, scope), scope)

    def retriever(self, example: Example, ranker: Ranker) -> tuple[Retriever, Query, Scope]:
        retriever = self._opened[example.set].retriever
        retriever.ranker = ranker
        return retriever, example.query, retriever.scope(example.query, reader=READER)


def load_examples(sets: list[Path], library: Library, scorer: ModuleType) -> list[Example]:
    cases = {path.name: scorer.load(path / "questions.jsonl") for path in sets}
    for path in sets:
        library.open(path.name, path / "docs")
    cases["company"] = list(_company_cases(library.open("company", COMPANY)))

    def example(name: str, n: int, kind: Kind, case: Case) -> Example:
        query = Query(query=case["question"], history=case.get("history", ()), documents=case.get("documents", ()))
        pool = library.pool(name, query)
        alone = library.pool(name, Query(query=query.query)) if query.history else pool
        return Example(name, n, kind, query, case["evidence"], case.get("follows", True), pool, alone, scorer)

    examples, chance = [], random.Random(0)
    for name, own in cases.items():
        examples += [example(name, n, "asked", case) for n, case in enumerate(own)]
        strangers = [other for other_name, other in cases.items() if other_name not in (name, "company")]
        for n in range(MADE_PER_SET):
            stranger = chance.choice(strangers[n // 2 % len(strangers)])
            examples.append(example(name, n, "other subject", {**stranger, "evidence": []}))
        dialogues = [case for other in strangers for case in other if case.get("history")]
        for n, stranger in enumerate(random.Random(name).sample(dialogues, min(MADE_PER_SET, len(dialogues)))):
            examples.append(example(name, n, "other dialogue", {**stranger, "evidence": []}))
        plain = [(n, case) for n, case in enumerate(own) if not case.get("history")]
        # Short questions are the ones that pass for follow-ups, and the company's are short.
        for n, case in 2 * plain if name == "company" else plain[:MADE_PER_SET]:
            documents = {evidence["doc"] for evidence in case["evidence"]}
            before = [c for _, c in plain if c["evidence"] and c["evidence"][0]["doc"] not in documents]
            examples.append(example(name, n, "topic change", _after(chance.choice(before), case, chance)))
    # As for a reader without the role: what is left is often close to the subject.
    everything = {evidence["doc"] for case in cases["company"] for evidence in case["evidence"]}
    for n, case in enumerate(cases["company"]):
        if case["evidence"] and not case["history"] and not case["evidence"][0]["doc"].startswith(_ANSWERED_TWICE):
            others = sorted(everything - {evidence["doc"] for evidence in case["evidence"]})
            examples.append(example("company", n, "document hidden", {**case, "evidence": [], "documents": others}))
    return examples


def _after(earlier: Case, case: Case, chance: random.Random) -> Case:
    """People say "and" whether or not they go on with the subject. If nothing else answers, it reads as if they do."""
    is_linked = chance.random() < (0.25 if case["evidence"] else 0.5)
    link = ("那" if has_chinese(case["question"]) else "And ") * is_linked
    answer = {"role": "assistant", "content": earlier["evidence"][0]["text"]}
    history = [{"role": "user", "content": earlier["question"]}, answer][: chance.choice([1, 2, 2])]
    return {
        **case,
        "question": link + case["question"],
        "history": history,
        "follows": is_linked and not case["evidence"],
    }


def _company_cases(kb: KnowledgeBase) -> Iterator[Case]:
    scope = kb.store.catalogue.snapshot().scope(READER)
    clauses = [clause for edition in scope.editions() for clause in kb.store.catalogue.clauses_of(edition, scope)]
    for dialogue, words in yaml.safe_load(Path(__file__).with_name("company.yaml").read_bytes()).items():
        *earlier, question = dialogue.replace(" // ", " || ").split(" || ")
        yield {
            "question": question,
            "history": [{"role": "user", "content": turn} for turn in earlier],
            "follows": " || " in dialogue,
            "evidence": [{"doc": c.edition.document, "text": c.text} for c in clauses if words and words in c.text],
        }


@cache
def _runs(scorer: ModuleType, text: str) -> frozenset[tuple[str, ...]]:
    return frozenset(scorer.shingles(scorer.units(text)))
