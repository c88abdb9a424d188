"""Finds the conversation in which we wait for someone's reply. A chat front end sends no id, only what we said."""

import json

from sqlalchemy import select

from citewell.api.compatible import markdown
from citewell.domain import Answer, Principal
from citewell.store.store import Store
from citewell.store.tables import events

_ANSWERS_SEARCHED = 50
_WAITS = ("needs_input", "needs_confirmation")


def conversation_after(said: str, store: Store, *, reader: Principal, site: str) -> str | None:
    """Only a conversation's last answer counts, so that a "yes" can never confirm a later proposal unseen."""
    own = select(events.c.payload).where(events.c.actor == reader.name, events.c.kind == "answer")
    with store.database.read() as connection:
        payloads = connection.scalars(own.order_by(events.c.seq.desc()).limit(_ANSWERS_SEARCHED)).all()
    last: dict[str, Answer] = {}
    for payload in filter(None, payloads):
        answer = Answer.model_validate(json.loads(payload)["details"]["answer"])
        last.setdefault(answer.conversation_id, answer)
    waiting = (answer for answer in last.values() if answer.status in _WAITS)
    return next((each.conversation_id for each in waiting if markdown.render(each, site).split() == said.split()), None)
