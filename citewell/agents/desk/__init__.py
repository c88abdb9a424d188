"""The help desk: it drafts tickets, proposes writes, and carries one out only when its proposer confirms it."""

from datetime import timedelta

from citewell.agents.desk.actions import Actions
from citewell.agents.desk.drafts import Drafts
from citewell.agents.desk.tickets import Tickets
from citewell.agents.desk.webhook import Webhook
from citewell.agents.tools import Registry
from citewell.settings import Settings
from citewell.store.store import Store


class HelpDesk:
    """It keeps nothing in memory but its tools' breakers, so any process can go on with any conversation."""

    def __init__(self, settings: Settings, store: Store, registry: Registry) -> None:
        lifetime = timedelta(minutes=settings.proposal_minutes)
        self.store = store
        self.registry = registry
        self.webhook = Webhook(settings, store.database)
        self.tickets = Tickets(store, self.webhook)
        self.actions = Actions(store, self.tickets, registry, lifetime=lifetime)
        self.drafts = Drafts(store.database, lifetime=lifetime)
