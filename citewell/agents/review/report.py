"""The report: gathered in parallel, drawn as one page, and sent only when a person approves that very page.

None is stored, so none outlives a purge or a tighter rule. Its id names its period and holds a digest of its figures:
sending gathers them again, as the approver, and refuses if they differ.
"""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pydantic_core import to_json
from sqlalchemy import select

from citewell.agents.desk.webhook import Webhook
from citewell.agents.review.figures import Figures, Tally, TicketTrends, Usage
from citewell.agents.review.intake import Intake
from citewell.agents.review.topics import Topics
from citewell.domain import Principal, Value
from citewell.errors import ConflictError, InvalidRequestError, NotFoundError, UnavailableError
from citewell.settings import Settings
from citewell.store import tables
from citewell.store.store import Store
from citewell.store.trail import digest_of

MOST_DAYS = 366

_SECTIONS = ("usage", "gaps", "most_cited", "stale", "tickets")
_MOMENT = "%Y%m%d%H%M%S%f"
_ID = re.compile(r"(2[0-9]{19})-([0-9]{1,3})-[0-9a-f]{16}")
_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined)


class Report(Value):
    """One that covers restricted text has no `id`, and so cannot be sent."""

    id: str | None
    since: datetime
    until: datetime
    usage: Usage
    gaps: list[Tally]
    most_cited: list[Tally]
    stale: list[Tally]
    tickets: TicketTrends

    def page(self) -> str:
        return _TEMPLATES.get_template("report.html").render(dict(self))


class Reports:
    def __init__(self, settings: Settings, store: Store, intake: Intake, topics: Topics, webhook: Webhook) -> None:
        self._settings = settings
        self._store = store
        self._intake = intake
        self._topics = topics
        self._webhook = webhook

    def gather(
        self, reader: Principal, *, days: int, restricted: bool = False, until: datetime | None = None
    ) -> Report:
        """The last `days` (UTC), today among them. What an access rule covers is left out unless `restricted`."""
        reader.require("support")
        if not 1 <= days <= MOST_DAYS:
            raise InvalidRequestError(f"A report covers 1 to {MOST_DAYS} days.", "Ask for another period.")
        until = until or datetime.now(UTC)
        since = datetime.combine(until.date() - timedelta(days - 1), time(), UTC)
        self._intake.catch_up()
        snapshot = self._store.catalogue.snapshot()
        scope = snapshot.scope(reader)
        covered = frozenset(key for key in scope.audience_ids if restricted or not snapshot.audiences[key].restricted)
        stale_before = until.date() - timedelta(self._settings.stale_days)
        figures = Figures(self._store, self._topics, replace(scope, audience_ids=covered), since, until, stale_before)
        with ThreadPoolExecutor(len(_SECTIONS), thread_name_prefix="report") as workers:
            sections = dict(zip(_SECTIONS, workers.map(lambda name: getattr(figures, name)(), _SECTIONS), strict=True))
        report_id = f"{until:{_MOMENT}}-{days}-{digest_of(to_json(sections).decode())[:16]}"
        return Report(id=None if restricted else report_id, since=since, until=until, **sections)

    def approve(self, report_id: str, *, by: Principal) -> None:
        """Posts it to the webhook, once however often it is approved."""
        by.require("support")
        until, days = _period_of(report_id)
        if not self._settings.webhook_url:
            raise ConflictError("There is nowhere to send it.", "Set CITEWELL_WEBHOOK_URL and CITEWELL_WEBHOOK_SECRET.")
        report = self.gather(by, days=days, until=until)
        if report.id != report_id:
            raise ConflictError(
                "What you may see of that period is not what the report showed.", "Make it again, and approve that one."
            )
        told = {"id": report_id, "approved_by": by.name, "html": report.page()}
        with self._store.database.exclusive("report"):
            if self._was_sent(report_id):
                return
            if not self._webhook.post(report_id, json.dumps({"event": "report", "report": told}, ensure_ascii=False)):
                raise UnavailableError("The webhook did not take the report.", "Approve it again later.")
            self._store.trail.record("report", by, {"days": days}, ref=report_id)

    def _was_sent(self, report_id: str) -> bool:
        events = tables.events.c
        with self._store.database.read() as connection:
            return bool(connection.scalar(select(events.seq).where(events.ref == report_id, events.kind == "report")))


def _period_of(report_id: str) -> tuple[datetime, int]:
    moment, days = found.groups() if (found := _ID.fullmatch(report_id)) else ("", "")
    try:
        return datetime.strptime(moment, _MOMENT).replace(tzinfo=UTC), int(days)
    except ValueError as error:
        raise NotFoundError("There is no such report.", "Its id is at the foot of its page.") from error
