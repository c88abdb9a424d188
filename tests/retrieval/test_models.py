"""The compiled 8-bit models, against what sentence-transformers gave in float32."""

import numpy as np
import pytest

from citewell.retrieval.models.trimming import trimmed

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


def test_a_text_longer_than_the_attention_window_agrees_with_its_reference(kb):
    text = " ".join(f"Step {n} of the service takes {n * 7} minutes and needs tool {chr(65 + n)}." for n in range(16))
    vector = kb.models.embed_passages([text], kb.settings.embedder)[0]
    assert vector[:8] == pytest.approx([-0.046, -0.023, 0.005, -0.039, 0.022, -0.022, 0.041, -0.032], abs=0.01)


@pytest.mark.parametrize(
    ("passage", "read"),
    [
        ("第三章 休假\n第十二条 年假为五天：\n（一）满一年的", "休假\n年假为五天：\n满一年的"),
        ("8. CUSTOMER CHECKS\n8.1.1.(4) Staff must\n(a) ask", "Customer Checks\nStaff must\nask"),
        ("See https://example.com/a/very/long/path/to/the/form now", "See  now"),
        ("3.5 days are due\nE-042 SSL\n第十二条规定的情形", "3.5 days are due\nE-042 SSL\n第十二条规定的情形"),
        ("4.2 ", "4.2 "),
    ],
)
def test_the_models_skip_labels_and_addresses_but_no_figure(passage, read):
    assert trimmed(passage) == read
