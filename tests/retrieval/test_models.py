"""The compiled 8-bit models, against what sentence-transformers gave in float32."""

import numpy as np
import pytest

TEXTS = [
    "How many days of annual leave do I get?",
    "员工每年享有十天带薪年假。",
    "The print head overheats; let it cool for 10 minutes.",
    "打印头过热怎么办？",
]


def test_the_embedder_agrees_with_its_reference(kb):
    vectors = kb.models.embed_passages(TEXTS, kb.settings.embedder)
    cosines = (vectors @ vectors.T)[np.triu_indices(len(TEXTS), 1)]
    assert cosines == pytest.approx([0.881, 0.719, 0.707, 0.713, 0.702, 0.901], abs=0.015)
    assert vectors[0, :6] == pytest.approx([-0.026, -0.032, 0.007, 0.014, 0.019, -0.012], abs=0.01)


def test_the_reranker_agrees_with_its_reference(kb):
    pairs = [(TEXTS[question], TEXTS[passage]) for question, passage in ((0, 1), (0, 2), (3, 2), (3, 1))]
    assert kb.models.rerank(pairs) == pytest.approx([2.81, -8.87, 2.67, -5.44], abs=1.3)


def test_a_vector_does_not_depend_on_what_is_embedded_beside_it(kb):
    together = kb.models.embed_passages(TEXTS, kb.settings.embedder)
    assert kb.models.embed_passages(TEXTS[:1], kb.settings.embedder)[0] == pytest.approx(together[0], abs=1e-6)
