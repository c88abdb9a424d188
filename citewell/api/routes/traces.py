"""How an answer came about."""

from fastapi import APIRouter

from citewell.agents.review.traces import AnswerTrace, Traces
from citewell.api.identity import Caller, Kb

router = APIRouter(prefix="/v1", tags=["asking"])


@router.get("/answers/{answer_id}/trace")
def answer_trace(answer_id: str, kb: Kb, caller: Caller) -> AnswerTrace:
    """Each step with its input, scores and time, for the asker or an auditor, less what they may not read today."""
    return Traces(kb.store).get(answer_id, reader=caller)
