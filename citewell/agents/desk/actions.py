"""Proposed writes. Only the proposer's confirmation carries one out, and only once, however often it arrives."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, select, update

from citewell.agents.desk import wording
from citewell.agents.desk.records import ActionState, Decision, Details, Proposal, Ticket
from citewell.agents.desk.tables import actions
from citewell.agents.desk.tickets import Tickets
from citewell.agents.tools import Call, Registry
from citewell.domain import Action, Principal, fold_role
from citewell.errors import CitewellError, ConflictError, NotFoundError, UnavailableError
from citewell.store.store import Store

AGENT = "ticket"
_GRACE_SECONDS = 60


class Actions:
    def __init__(self, store: Store, tickets: Tickets, registry: Registry, *, lifetime: timedelta) -> None:
        self._store = store
        self._tickets = tickets
        self._registry = registry
        self._lifetime = lifetime

    def propose(
        self, action: Action, arguments: Mapping[str, object], *, conversation_id: str, reader: Principal, chinese: bool
    ) -> Action:
        """A message that is sent again gets the proposal that already waits."""
        last = self.latest(conversation_id, reader)
        if last and (last.state, last.tool, last.arguments) == ("proposed", action.tool, arguments):
            action = action.model_copy(update={"id": last.id})
        proposal = {"person": reader.name, "conversation_id": conversation_id, "arguments": arguments}
        now = {"created_at": datetime.now(UTC)}
        new = self._store.database.insert(actions).values(
            **action.model_dump(), **proposal, **now, state="proposed", chinese=chinese
        )
        with self._store.database.write() as connection:
            connection.execute(new.on_conflict_do_update(index_elements=["id"], set_=now))
        return action

    def latest(self, conversation_id: str, reader: Principal) -> Row[Any] | None:
        """This person's last proposal in the conversation, whatever became of it, unless it is too old to mean."""
        query = select(actions).where(
            actions.c.person == reader.name,
            actions.c.conversation_id == conversation_id,
            actions.c.created_at > datetime.now(UTC) - self._lifetime,
        )
        with self._store.database.read() as connection:
            return connection.execute(query.order_by(actions.c.created_at.desc()).limit(1)).first()

    def get(self, action_id: str, *, reader: Principal) -> Proposal:
        action = self._get(action_id, reader)
        decision = None if action.state == "proposed" else self._read_back(action_id, reader)
        expired = decision is None and self._has_expired(action)
        return Proposal(id=action.id, tool=action.tool, summary=action.summary, expired=expired, decision=decision)

    def confirm(self, action_id: str, *, reader: Principal) -> Decision:
        action = self._get(action_id, reader)
        if action.state == "proposed":
            if self._has_expired(action):
                raise ConflictError("That proposal has expired.", "Ask for it again.")
            carry_out = self._change_ticket if action.tool in wording.DONE else self._call_outside
            carry_out(action, reader)
        elif action.state == "running":
            self._give_up_if_lost(action, reader)
        decision = self._read_back(action_id, reader)
        if decision.status == "cancelled":
            raise ConflictError("That proposal was cancelled or replaced.", "Ask for it again.")
        return decision

    def cancel(self, action_id: str, *, reader: Principal) -> Decision:
        action = self._get(action_id, reader)
        with self._store.database.write() as connection:
            self._move(connection, action, "proposed", "cancelled", reader)
        decision = self._read_back(action_id, reader)
        if decision.status != "cancelled":
            raise ConflictError("That action was confirmed, so it cannot be cancelled.", "Close its ticket instead.")
        return decision

    def _has_expired(self, action: Row[Any]) -> bool:
        return bool(action.created_at < datetime.now(UTC) - self._lifetime)

    def _change_ticket(self, action: Row[Any], reader: Principal) -> None:
        """The claim and the write are one transaction, so a crash leaves both or neither."""
        with self._store.database.write() as connection:
            if not self._move(connection, action, "proposed", "done", reader):
                return
            if action.tool == "open_ticket":
                ticket = self._tickets.create(connection, Details(**action.arguments), by=reader)
            else:
                change = self._tickets.chase if action.tool == "chase_ticket" else self._tickets.close
                ticket = change(action.arguments["ticket"], by=reader, connection=connection)
            _note(connection, action, ticket_id=ticket.id)

    def _call_outside(self, action: Row[Any], reader: Principal) -> None:
        """The claim commits before the call, so a crash can lose the write but never repeat it."""
        call = self._bind(action, reader)
        with self._store.database.write() as connection:
            if not self._move(connection, action, "proposed", "running", reader):
                return
        try:
            self._finish(action, "done", self._registry.write(call, action_id=action.id), reader)
        except UnavailableError:
            self._hand_off(action, reader)
        except CitewellError as refusal:
            self._finish(action, "failed", str(refusal), reader)

    def _give_up_if_lost(self, action: Row[Any], reader: Principal) -> None:
        longest = timedelta(seconds=2 * self._bind(action, reader).tool.seconds + _GRACE_SECONDS)
        if action.decided_at < datetime.now(UTC) - longest:
            self._hand_off(action, reader)

    def _bind(self, action: Row[Any], reader: Principal) -> Call:
        """The whitelist is asked again, with the roles that the person has now."""
        return self._registry.bind(action.tool, action.arguments, agent=AGENT, reader=reader)

    def _finish(self, action: Row[Any], state: ActionState, result: str, reader: Principal) -> None:
        with self._store.database.write() as connection:
            if self._move(connection, action, "running", state, reader):
                _note(connection, action, result=result)

    def _hand_off(self, action: Row[Any], reader: Principal) -> None:
        # The arguments stay out: support may lack the role that the tool needs.
        doubt = Details(summary=f"Check whether action {action.id} ({action.tool}) went through.", urgency="high")
        with self._store.database.write() as connection:
            if self._move(connection, action, "running", "failed", reader):
                ticket = self._tickets.create(connection, doubt, by=reader, kind="handoff")
                _note(connection, action, ticket_id=ticket.id, result=wording.UNSURE(action.chinese, id=ticket.id))

    def _move(
        self, connection: Connection, action: Row[Any], old: ActionState, new: ActionState, reader: Principal
    ) -> bool:
        """Of all who try at once, in any process, one is told yes."""
        moving = update(actions).where(actions.c.id == action.id, actions.c.state == old)
        if not connection.execute(moving.values(state=new, decided_at=datetime.now(UTC))).rowcount:
            return False
        details = {"tool": action.tool, "state": new}
        self._store.trail.record("action", reader, details, ref=action.id, connection=connection)
        return True

    def _read_back(self, action_id: str, reader: Principal) -> Decision:
        """What is reported is what the database holds after the commit."""
        action = self._get(action_id, reader)
        ticket = self._tickets.get(action.ticket_id, reader=reader) if action.ticket_id else None
        return Decision(id=action.id, tool=action.tool, status=action.state, text=_told(action, ticket), ticket=ticket)

    def _get(self, action_id: str, reader: Principal) -> Row[Any]:
        """It is gone for a proposer who has lost the tool's role, because it holds the tool's result."""
        query = select(actions).where(actions.c.id == action_id, actions.c.person == reader.name)
        with self._store.database.read() as connection:
            action = connection.execute(query).first()
        needed = set(map(fold_role, self._registry.roles_of(action.tool))) if action else set()
        if action is None or (needed and needed.isdisjoint(reader.roles)):
            raise NotFoundError("There is no such action.", "Check its id.")
        return action


def _note(connection: Connection, action: Row[Any], **outcome: str) -> None:
    connection.execute(update(actions).where(actions.c.id == action.id).values(**outcome))


def _told(action: Row[Any], ticket: Ticket | None) -> str:
    if action.result is not None:
        return str(action.result)
    if ticket:
        status = wording.named(ticket.status, action.chinese)
        return wording.DONE[action.tool](action.chinese, id=ticket.id, status=status)
    return (wording.DROPPED if action.state == "cancelled" else wording.RUNNING)(action.chinese)
