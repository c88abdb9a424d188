"""The lasting facts that a person gave about themselves."""

from fastapi import APIRouter

from citewell.agents.memory.facts import Fact
from citewell.api.identity import Caller, Kb
from citewell.domain import Value

router = APIRouter(prefix="/v1/memory", tags=["conversations"])


class Remembered(Value):
    facts: list[Fact]


class Forgotten(Value):
    forgotten: int


@router.get("")
def remembered(kb: Kb, caller: Caller) -> Remembered:
    """The caller's office, grade and device, as far as they gave them. They never grant access."""
    return Remembered(facts=kb.assistant.facts.of(caller))


@router.delete("")
def forget_all(kb: Kb, caller: Caller) -> Forgotten:
    return Forgotten(forgotten=kb.assistant.facts.forget(None, reader=caller))


@router.delete("/{kind}")
def forget(kind: str, kb: Kb, caller: Caller) -> Forgotten:
    return Forgotten(forgotten=kb.assistant.facts.forget(kind, reader=caller))
