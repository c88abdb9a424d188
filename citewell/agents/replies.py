"""Words an answer from quotes alone, in the language of the question."""

from collections.abc import Sequence

from citewell.domain import Citation
from citewell.retrieval.retriever import Quote
from citewell.store.catalogue import public_id
from citewell.text.folding import has_chinese


def cite(quotes: Sequence[Quote]) -> tuple[Citation, ...]:
    return tuple(
        Citation(
            n=n,
            passage_id=public_id(quote.clause.key),
            document=quote.clause.edition.document,
            title=quote.clause.edition.title,
            section=quote.clause.section,
            page=quote.clause.page,
            effective=quote.clause.edition.effective,
            quote=quote.text,
            start=quote.span.start,
        )
        for n, quote in enumerate(quotes, 1)
    )


def quoted(citations: Sequence[Citation]) -> str:
    return "\n\n".join(f"{citation.quote} [{citation.n}]" for citation in citations)


def not_found(question: str, contact: str | None) -> str:
    if has_chinese(question):
        return "在您可以查阅的文件中没有找到答案。" + (f"请联系：{contact}" if contact else "")
    return "I found no answer in the documents that you can read." + (f" Please contact: {contact}" if contact else "")
