"""Searching, asking, and looking again at a passage or an answer."""

from fastapi import APIRouter

from citewell.api.identity import Caller, Kb
from citewell.domain import Answer, Passage, Query, Question, Value
from citewell.store.answers import RecordedAnswer

router = APIRouter(prefix="/v1", tags=["asking"])


class Results(Value):
    passages: list[Passage]


@router.post("/search")
def search(query: Query, kb: Kb, caller: Caller) -> Results:
    """The passages that the caller may read, best first."""
    return Results(passages=kb.search(query, reader=caller))


@router.post("/ask")
def ask(question: Question, kb: Kb, caller: Caller) -> Answer:
    """A cited answer, or an honest `not_found`."""
    return kb.ask(question, reader=caller)


@router.get("/passages/{passage_id}")
def passage(passage_id: str, kb: Kb, caller: Caller) -> Passage:
    return kb.library.passage(passage_id, reader=caller)


@router.get("/answers/{answer_id}")
def answer(answer_id: str, kb: Kb, caller: Caller) -> RecordedAnswer:
    """The answer as it was given, for its asker or an auditor, less what the caller may not read today."""
    return kb.store.answers.get(answer_id, reader=caller)
