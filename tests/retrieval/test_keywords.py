"""Our BM25, half in our vectors and half in Qdrant, against rank-bm25."""

import math
import random

import pytest
from rank_bm25 import BM25Okapi

from citewell import Query
from citewell.retrieval.terms import K1, TYPICAL_LENGTH, B, sparse, terms
from citewell.store.records import in_context
from tests.support import person


class Oracle(BM25Okapi):
    """With Qdrant's IDF, which is never negative, and our constant for the average length."""

    def _calc_idf(self, holders):
        self.idf = {word: math.log(1 + (self.corpus_size - n + 0.5) / (n + 0.5)) for word, n in holders.items()}
        self.avgdl = TYPICAL_LENGTH


def test_scores_are_bm25_over_the_visible_passages(company):
    scope = company.retriever.scope(Query(query="all"), reader=person())
    clauses = [clause for edition in scope.editions() for clause in company.store.catalogue.clauses_of(edition, scope)]
    corpus = [terms(in_context(clause.edition.title, clause.headings, clause.text)) for clause in clauses]
    oracle, chance = Oracle(corpus, k1=K1, b=B), random.Random(0)
    for _ in range(20):
        words = list({chance.choice(chance.choice(corpus)) for _ in range(4)})
        with company.follower.index(scope.snapshot) as index:
            ours = index.matching(sparse(dict.fromkeys(words, 1.0)), scope, limit=len(clauses))
        assert [ours.get(clause.key, 0) for clause in clauses] == pytest.approx(oracle.get_scores(words), rel=1e-4)


@pytest.mark.parametrize(
    ("typed", "plain"), [("ＱＸ－２２１０", "qx-2210"), ("報銷發票", "报销发票"), ("Printers", "printer")]
)
def test_width_script_case_and_inflection_never_decide_a_match(typed, plain):
    assert terms(typed) == terms(plain) != []
