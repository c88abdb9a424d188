"""Reading documents: their editions, their passages, what changed, and the originals."""

from datetime import date
from typing import Annotated
from urllib.parse import quote as percent_encode

from fastapi import APIRouter, Query, Response
from pydantic import Field

from citewell.api.identity import Caller, Kb
from citewell.domain import LONGEST_QUESTION, Value
from citewell.library import Comparison, Contents, Context, QuoteCheck
from citewell.library.shelf import Document

router = APIRouter(prefix="/v1", tags=["documents"])

_BYTES = "application/octet-stream"  # Never the file's own type: a browser would run an HTML document's scripts.


class Documents(Value):
    documents: list[Document]


class Quotation(Value):
    quote: str = Field(min_length=1, max_length=LONGEST_QUESTION)


@router.get("/documents")
def documents(kb: Kb, caller: Caller, as_of: date | None = None) -> Documents:
    """Every edition that the caller may read some of, series by series and oldest first."""
    return Documents(documents=kb.library.documents(reader=caller, as_of=as_of))


@router.get("/documents/{document_id}/passages")
def document_passages(
    document_id: str,
    kb: Kb,
    caller: Caller,
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=2_000)] = 500,
) -> Contents:
    """One edition's passages that the caller may read, in reading order."""
    return kb.library.contents(document_id, reader=caller, offset=offset, limit=limit)


@router.get("/documents/{document_id}/file", response_class=Response, responses={200: {"content": {_BYTES: {}}}})
def document_file(document_id: str, kb: Kb, caller: Caller) -> Response:
    """The original file, if it is unchanged on disk and the caller may read all of it."""
    original = kb.library.original(document_id, reader=caller)
    disposition = f"attachment; filename*=UTF-8''{percent_encode(original.name, safe='')}"
    return Response(original.content, media_type=_BYTES, headers={"Content-Disposition": disposition})


@router.get("/diff")
def diff(
    new: Annotated[str, Query(description="An id from /v1/documents.")],
    kb: Kb,
    caller: Caller,
    old: Annotated[str | None, Query(description="Absent: the edition before `new`.")] = None,
) -> Comparison:
    """Clause-by-clause changes, in what the caller may read on each side."""
    return kb.library.compare(old, new, reader=caller)


@router.get("/passages/{passage_id}/context")
def passage_context(passage_id: str, kb: Kb, caller: Caller, radius: Annotated[int, Query(ge=0, le=50)] = 2) -> Context:
    """A passage, its edition, and up to `radius` readable passages on either side."""
    return kb.library.context(passage_id, reader=caller, radius=radius)


@router.post("/passages/{passage_id}/check")
def check_quote(passage_id: str, quotation: Quotation, kb: Kb, caller: Caller) -> QuoteCheck:
    """Whether a quote stands word for word in the passage, and whether that is in force today."""
    return kb.library.check_quote(passage_id, quotation.quote, reader=caller)


@router.get("/passages/{passage_id}/page", response_class=Response, responses={200: {"content": {"image/png": {}}}})
def passage_page(
    passage_id: str,
    kb: Kb,
    caller: Caller,
    start: Annotated[int, Query(ge=0, description="A citation's `start`.")] = 0,
    end: Annotated[int | None, Query(ge=0, description="`start` plus the quote's length. Absent: to the end.")] = None,
) -> Response:
    """The PDF page with that text boxed, if the caller may read all of the page. `X-Page` is its number."""
    image = kb.library.page(passage_id, reader=caller, start=start, end=end)
    return Response(image.png, media_type="image/png", headers={"X-Page": str(image.number)})
