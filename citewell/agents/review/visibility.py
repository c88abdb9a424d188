"""The access check on recorded answers, as SQL, so that what is hidden is neither listed nor counted."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Select, Table, exists, select

from citewell.agents.review.tables import answers, echoed
from citewell.store import tables


def visible_answers(audience_ids: Collection[int], *columns: Any) -> Select[*tuple[Any, ...]]:
    """Those that are not erased and that drew on nothing outside these audiences. It may select from `events` too."""
    hidden = [_draws_on_hidden(links, audience_ids) for links in (tables.event_passages, echoed)]
    return kept_answers(*columns).where(*(~each for each in hidden))


def kept_answers(*columns: Any) -> Select[*tuple[Any, ...]]:
    """Unchecked, so nothing that it reads may be shown."""
    joined = answers.join(tables.events, tables.events.c.seq == answers.c.seq)
    return select(*columns).select_from(joined).where(tables.events.c.payload.is_not(None))


def _draws_on_hidden(links: Table, audience_ids: Collection[int]) -> ColumnElement[bool]:
    link, passage = links.alias(), tables.passages.alias()
    readable = exists().where(passage.c.id == link.c.passage_id, passage.c.audience_id.in_(audience_ids))
    return exists().where(link.c.seq == answers.c.seq, ~readable.correlate(link)).correlate(answers)
