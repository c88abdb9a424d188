"""The parts of the weekly review, opened together."""

from datetime import UTC, datetime, timedelta

from citewell.agents.desk.webhook import Webhook
from citewell.agents.review.faq import Faq
from citewell.agents.review.intake import Intake
from citewell.agents.review.queue import Item, Queue
from citewell.agents.review.report import Reports
from citewell.agents.review.rises import Rise, Rises
from citewell.agents.review.topics import Topics
from citewell.domain import Principal, Value
from citewell.retrieval.retriever import Retriever
from citewell.settings import Settings
from citewell.store.store import Store


class Topic(Value):
    title: str
    items: list[Item]


class Agenda(Value):
    rises: list[Rise]
    topics: list[Topic]


class Review:
    def __init__(self, settings: Settings, store: Store, retriever: Retriever) -> None:
        webhook = Webhook(settings, store.database)
        self._topics = Topics(retriever, store.catalogue)
        self.intake = Intake(settings, store)
        self.queue = Queue(store)
        self.faq = Faq(store)
        self.rises = Rises(settings, store, self._topics, webhook)
        self.reports = Reports(settings, store, self.intake, self._topics, webhook)

    def agenda(self, reader: Principal) -> Agenda:
        reader.require("support")
        self.intake.catch_up()
        items = self.queue.open(reader)
        groups = self._topics.group([item.question for item in items])
        topics = [Topic(title=items[group[0]].question, items=[items[place] for place in group]) for group in groups]
        return Agenda(rises=self.rises.open(reader), topics=topics)

    def dismiss(self, item_id: str, *, by: Principal) -> None:
        """An answer or a rise."""
        (self.rises if item_id.startswith("rise-") else self.queue).dismiss(item_id, by=by)

    def check_for_rises(self) -> None:
        """Today so far, and yesterday, whose last hour no earlier check saw."""
        self.intake.catch_up()
        today = datetime.now(UTC).date()
        for day in (today - timedelta(1), today):
            self.rises.check(day)
