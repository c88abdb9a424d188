"""Feedback on answers, and the queue in which `support` reviews them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI, Response
from pydantic import Field

from citewell.agents.review.cases import Case
from citewell.agents.review.faq import Draft, Entry
from citewell.agents.review.intake import Feedback
from citewell.agents.review.queue import Expectation, as_yaml
from citewell.agents.review.report import MOST_DAYS, Report
from citewell.agents.review.weekly import Agenda
from citewell.api.background import every
from citewell.api.identity import Caller, Kb
from citewell.domain import Value


@asynccontextmanager
async def _chores(app: FastAPI) -> AsyncIterator[None]:
    sorting = every(5, lambda kb: kb.review.intake.catch_up())
    checking = every(3_600, lambda kb: kb.review.check_for_rises())
    async with sorting(app), checking(app):
        yield


router = APIRouter(prefix="/v1", tags=["review"], lifespan=_chores)


class MadeCase(Value):
    case: Case
    yaml: str


class Entries(Value):
    entries: list[Entry]


class Period(Value):
    days: int = Field(7, ge=1, le=MOST_DAYS)
    restricted: bool = Field(False, description="Cover the restricted text that the caller may read.")


class Made(Value):
    report: Report
    html: str


class Done(Value):
    id: str


@router.post("/answers/{answer_id}/feedback")
def give_feedback(answer_id: str, feedback: Feedback, kb: Kb, caller: Caller) -> Feedback:
    """From the asker alone. An answer that did not help goes to the review queue."""
    kb.review.intake.take_feedback(answer_id, feedback, reader=caller)
    return feedback


@router.get("/review")
def review_queue(kb: Kb, caller: Caller) -> Agenda:
    """For `support`: sudden rises, and the open items by topic, less all that drew on text the caller may not read."""
    return kb.review.agenda(caller)


@router.post("/review/{item_id}/dismiss")
def dismiss_item(item_id: str, kb: Kb, caller: Caller) -> Done:
    """An item or a rise."""
    kb.review.dismiss(item_id, by=caller)
    return Done(id=item_id)


@router.post("/review/{item_id}/case")
def make_case(item_id: str, kb: Kb, caller: Caller, expectation: Expectation | None = None) -> MadeCase:
    """Closes the item, and keeps it as a case for `citewell eval`."""
    case = kb.review.queue.make_case(item_id, expectation or Expectation(), by=caller)
    return MadeCase(case=case, yaml=as_yaml([case]))


@router.post("/review/{item_id}/faq")
def approve_faq_entry(item_id: str, draft: Draft, kb: Kb, caller: Caller) -> Entry:
    """Closes the item. From now on the entry answers its question, for those who may read all that it cites."""
    return kb.review.faq.approve(item_id, draft, by=caller)


@router.get("/review/cases", response_class=Response, responses={200: {"content": {"application/yaml": {}}}})
def review_cases(kb: Kb, caller: Caller) -> Response:
    """Every case that was kept, as a file for `citewell eval`."""
    return Response(as_yaml(kb.review.queue.cases(caller)), media_type="application/yaml")


@router.get("/review/faq")
def faq_entries(kb: Kb, caller: Caller) -> Entries:
    return Entries(entries=kb.review.faq.entries(caller))


@router.delete("/review/faq/{entry_id}", status_code=204)
def withdraw_faq_entry(entry_id: str, kb: Kb, caller: Caller) -> None:
    kb.review.faq.withdraw(entry_id, by=caller)


@router.post("/reports")
def make_report(kb: Kb, caller: Caller, period: Period) -> Made:
    """For `support`: the figures, and the page that shows them. Nothing is sent or kept."""
    report = kb.review.reports.gather(caller, days=period.days, restricted=period.restricted)
    return Made(report=report, html=report.page())


@router.post("/reports/{report_id}/approve")
def approve_report(report_id: str, kb: Kb, caller: Caller) -> Done:
    """Sends it to the webhook, once. 409 if its figures are not what the caller would get now."""
    kb.review.reports.approve(report_id, by=caller)
    return Done(id=report_id)
