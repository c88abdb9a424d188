"""The words that carry a sentence's meaning."""

from citewell.retrieval.terms import terms


def content_words(text: str) -> set[str]:
    return {term for term in terms(text) if " " not in term}
