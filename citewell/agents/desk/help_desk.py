"""The desk as the assistant and the routes see it."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from citewell.agents.desk import wording
from citewell.agents.desk.actions import Actions
from citewell.agents.desk.details import details_in
from citewell.agents.desk.dialogue import Dialogue, Parts
from citewell.agents.desk.drafts import Drafts
from citewell.agents.desk.tickets import Tickets
from citewell.agents.desk.webhook import Webhook
from citewell.agents.desk.wording import Reply
from citewell.agents.tools import Registry
from citewell.agents.tools.loop import Picker
from citewell.domain import Principal, Turn
from citewell.retrieval.retriever import Finding
from citewell.settings import Settings
from citewell.store.store import Store
from citewell.text.folding import has_chinese


class HelpDesk:
    """It keeps nothing in memory but its tools' breakers, so any process can go on with any conversation."""

    def __init__(self, settings: Settings, store: Store, registry: Registry | None = None) -> None:
        lifetime = timedelta(minutes=settings.proposal_minutes)
        self.registry = registry or Registry.installed()
        self.webhook = Webhook(settings, store.database)
        self.tickets = Tickets(store, self.webhook)
        self.actions = Actions(store, self.tickets, self.registry, lifetime=lifetime)
        self._parts = Parts(store, self.registry, self.tickets, self.actions, Drafts(store.database, lifetime=lifetime))

    def takes(self, message: str, conversation_id: str, reader: Principal, history: Sequence[Turn]) -> bool:
        """Whether this very message is for the desk, whatever the router thinks. Ask it first; it writes nothing.

        It is so for a yes, a no or a detail that the desk waits for, for "chase it" after the desk spoke of a ticket,
        and for a tool's phrase. An unrelated question in between is not, and leaves the draft or the proposal open.
        """
        return Dialogue(self._parts, message, conversation_id, reader, history).is_for_the_desk()

    def handle(
        self,
        message: str,
        conversation_id: str,
        reader: Principal,
        consult: Callable[[str], Finding],
        *,
        history: Sequence[Turn] = (),
        model: Picker | None = None,
        rehearsal: bool = False,
    ) -> Reply:
        """Parse, knowledge base (`consult`), act, check.

        `history` tells what "open a ticket for that" means; only the person's own turns are read. `model` picks among
        the operator's tools. A `rehearsal` takes the message as the first of its conversation, and writes nothing.
        """
        return Dialogue(self._parts, message, conversation_id, reader, history, rehearsal).reply(consult, model)

    def offer(self, problem: str, conversation_id: str, reader: Principal, *, rehearsal: bool = False) -> str:
        """A sentence that offers a ticket about `problem`, which is in the person's own words. A yes then drafts it."""
        if not rehearsal:
            self._parts.drafts.keep("offered", details_in(problem), conversation_id, reader)
        return wording.OFFER(has_chinese(problem))
