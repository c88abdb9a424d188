"""Reads an answer's trace back, and replays its question. Both follow the rule by which answers are withheld."""

from datetime import datetime
from typing import TYPE_CHECKING, Any

from citewell.agents.trace import Step, TracedAnswer
from citewell.domain import Answer, Principal, Question, Status, Value, place_name
from citewell.store.answers import WITHHELD
from citewell.store.catalogue import passage_key, public_id
from citewell.store.store import Store

if TYPE_CHECKING:
    from citewell.agents.assistant import Assistant


class AnswerTrace(Value):
    """`places` says where each passage of the steps stands, if it is still served."""

    id: str
    at: datetime
    question: str | None
    agent: str
    status: Status
    withheld: bool
    made_with: dict[str, Any]
    steps: list[Step]
    places: dict[str, str]


class Difference(Value):
    field: str
    before: object
    after: object


class Replay(Value):
    """`changed` is about the answer. `settings` may tell why. Where a side is withheld, its wording is not compared."""

    changed: bool
    differences: list[Difference]
    settings: list[Difference]
    before: Answer
    after: Answer


class Traces:
    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, answer_id: str, *, reader: Principal) -> AnswerTrace:
        """For the asker or an auditor. Passages that they may not read today are left out."""
        event = self._store.answers.event(answer_id, reader=reader)
        shown, details = event.shown, event.payload["details"]
        steps = TracedAnswer(**details["answer"]).steps
        keys = {passage_key(passage_id) for step in steps for passage_id in step.passages}
        readable = set(map(public_id, self._store.catalogue.readable(keys, reader=reader)))
        served = self._store.catalogue.clauses(keys, self._store.catalogue.snapshot().scope_of_all_editions(reader))
        return AnswerTrace(
            id=answer_id,
            at=event.at,
            question=shown.question,
            agent=shown.agent,
            status=shown.status,
            withheld=shown.withheld,
            made_with=details["made_with"],
            steps=[_as_shown(step, readable, withheld=shown.withheld) for step in steps],
            places={public_id(c.key): place_name(c.edition.document, c.section) for c in served},
        )

    def replay(self, answer_id: str, assistant: "Assistant", *, reader: Principal) -> Replay:
        """Asks again with the roles that the asker had then, and shows as much as `reader` may see."""
        event = self._store.answers.event(answer_id, reader=reader)
        before, details = event.shown, event.payload["details"]
        asker = Principal(name=event.payload["actor"], roles=event.payload["roles"])
        question = Question(**details["question"], history=TracedAnswer(**details["answer"]).asked_before)
        rehearsal = assistant.rehearse(question, reader=asker, before=event.seq)
        after = rehearsal.answer.plain()
        readable = self._store.catalogue.readable(rehearsal.drew_on, reader=reader)
        if not readable.issuperset(rehearsal.drew_on) or any(map(reader.roles.isdisjoint, rehearsal.answer.tool_roles)):
            after = after.model_copy(
                update={"withheld": True, "text": WITHHELD, "citations": (), "related": (), "action": None}
            )
        differences = _differences(_gist(before), _gist(after))
        then, now = ({**each, "usage": None} for each in (details["made_with"], rehearsal.made_with))
        return Replay(
            changed=bool(differences),
            differences=differences,
            settings=_differences(then, now),
            before=before,
            after=after,
        )


def _as_shown(step: Step, readable: set[str], *, withheld: bool) -> Step:
    passages = {passage_id: score for passage_id, score in step.passages.items() if passage_id in readable}
    return step.model_copy(update={"passages": passages} | ({"input": None, "outcome": None} if withheld else {}))


def _gist(answer: Answer) -> dict[str, object]:
    gist: dict[str, object] = {"agent": answer.agent, "status": answer.status}
    if not answer.withheld:
        gist["clauses"] = list(dict.fromkeys(place_name(c.document, c.section) for c in answer.citations))
        gist["text"] = answer.text
    return gist


def _differences(before: dict[str, Any], after: dict[str, Any]) -> list[Difference]:
    differing = (field for field in before if field in after and before[field] != after[field])
    return [Difference(field=field, before=before[field], after=after[field]) for field in differing]
