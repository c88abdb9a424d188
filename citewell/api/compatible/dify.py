"""Dify's external knowledge API."""

from dataclasses import replace
from datetime import date
from typing import Annotated

from pydantic import Field, StringConstraints

from citewell.api.compatible.conditions import Conditions, Metadata
from citewell.domain import LONGEST_QUESTION, Passage, Principal, Query, Value
from citewell.errors import NotFoundError
from citewell.knowledge_base import KnowledgeBase
from citewell.store.editions import Edition
from citewell.store.snapshot import Scope

EVERYTHING = "default"

_MOST_RECORDS = 50
_OF_A_PASSAGE = ("passage_id", "section", "page", "url")
_ERROR_CODES = {401: 1002, 403: 1002, 404: 2001}


class Setting(Value):
    top_k: int = Field(10, ge=1, description=f"No more than {_MOST_RECORDS} are given.")
    score_threshold: float | None = Field(None, ge=0, le=1, description="Absent: the server's. 0 turns it off.")


class Retrieval(Value):
    knowledge_id: str = Field(EVERYTHING, description=f"`{EVERYTHING}`, or the name of one source.")
    query: Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_QUESTION)] = ""
    retrieval_setting: Setting = Setting()
    metadata_condition: Conditions | None = None
    as_of: date | None = Field(None, description="Ours, beside Dify's fields: use what was in force that day.")


class Record(Value):
    content: str
    score: float
    title: str
    metadata: Metadata


def retrieve(kb: KnowledgeBase, asked: Retrieval, *, reader: Principal, site: str) -> list[Record]:
    """Conditions on a document narrow the search itself; those on a passage sift its results."""
    conditions, setting = asked.metadata_condition or Conditions(), asked.retrieval_setting
    limit = _MOST_RECORDS if conditions.conditions else min(setting.top_k, _MOST_RECORDS)
    query = Query(query=asked.query, limit=limit, min_score=setting.score_threshold, as_of=asked.as_of)
    scope = _narrowed(kb.retriever.scope(query, reader=reader), asked.knowledge_id, conditions, reader)
    found = kb.retriever.search(query, scope) if scope.only_editions != frozenset() else []
    records = {hit.clause.key: _record(hit.passage(), hit.clause.edition, site) for hit in found}
    kept = [key for key, record in records.items() if conditions.hold(record.metadata)][: setting.top_k]
    kb.record_search(query, kept, reader=reader)
    return [records[key] for key in kept]


def error_fields(status: int, code: str, message: str) -> dict[str, object]:
    return {"error_code": _ERROR_CODES.get(status, status), "error_msg": message}


def _narrowed(scope: Scope, source: str, conditions: Conditions, reader: Principal) -> Scope:
    if source == EVERYTHING and not conditions.conditions:
        return scope
    known = {EVERYTHING} | {edition.source for edition in scope.snapshot.scope_of_all_editions(reader).editions()}
    if source not in known:
        raise NotFoundError("There is no such knowledge.", f"Use one of these ids: {', '.join(sorted(known))}.")
    chosen = (
        edition.id
        for edition in scope.editions()
        if source in (EVERYTHING, edition.source) and conditions.hold(_describe(edition), undecided=_OF_A_PASSAGE)
    )
    return replace(scope, only_editions=frozenset(chosen))


def _describe(edition: Edition) -> Metadata:
    return {
        "source": edition.source,
        "document": edition.document,
        "title": edition.title,
        "kind": edition.kind,
        "owner": edition.owner,
        "effective": str(edition.effective) if edition.effective else None,
        "updated": str(edition.updated),
    }


def _record(passage: Passage, edition: Edition, site: str) -> Record:
    place = (passage.id, passage.section, passage.page, f"{site}/#/passages/{passage.id}")
    return Record(
        content=passage.text,
        score=passage.score or 0,
        title=" · ".join(dict.fromkeys(filter(None, (passage.title, passage.section)))),
        metadata={**_describe(edition), **dict(zip(_OF_A_PASSAGE, place, strict=True))},
    )
