"""Lasting facts that a person gave about themselves. They sharpen answers; access never looks at them."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import Column, Table, Text, delete, select

from citewell.agents.phrasing import asks, clauses
from citewell.domain import Principal, Value
from citewell.errors import NotFoundError
from citewell.store import tables
from citewell.store.database import Database
from citewell.text.folding import HAN, fold, units

FactKind = Literal["office", "grade", "device"]

facts = Table(
    "facts",
    tables.metadata,
    Column("person", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("value", Text, nullable=False),
    Column("noted_at", tables.Moment, nullable=False),
)

_I_AM = r"\bI(?:['’]m| am)"
_NAME = r"(?-i:[A-Z][\w-]*(?: [A-Z0-9][\w-]*){0,3})"
_GRADE = r"[a-z]\d{1,2}(?![a-z\d-])"
_PLACE = rf"(?:(?![家哪这那])[{HAN}]){{2,6}}?"
_MODEL = rf"[{HAN}]{{0,4}}[a-z][a-z\d -]{{1,30}}[a-z\d]"
_DEVICES, _DEVICES_ZH = "device|laptop|computer|phone|printer", "设备|設備|笔记本|电脑|電腦|手机|打印机"
_STATEMENTS: dict[FactKind, str] = {
    "grade": rf"(?:{_I_AM}(?: an?| at| in)?(?: grade| level)?|\bmy (?:grade|level) is"
    rf"|我的?(?:[职職][级級]|级别)[是为]|我是) ?({_GRADE})"
    rf"|(?:{_I_AM}(?: at| in)? grade|\bmy grade is) (\d{{1,2}})\b",
    "office": rf"(?:\bmy office is(?: in)?|{_I_AM} based (?:in|at))(?: the)? ({_NAME})"
    rf"|(?:\bI work|{_I_AM}) (?:in|at|from) (?:the|our) ({_NAME}) (?:office|branch)"
    rf"|我在({_PLACE})(?:办公室|分公司|总部)?(?:办公|上班)\W*$|我的?(?:办公室|办公地点)[在是]({_PLACE})\W*$",
    "device": rf"\bmy (?:{_DEVICES}) is an? ((?-i:i?[A-Z])[\w-]*(?: (?-i:[A-Z0-9])[\w-]*){{0,3}})"
    rf"|我(?:的|用的)(?:{_DEVICES_ZH})(?:型号)?是 ?({_MODEL})",
}
_MENTIONS: dict[FactKind, str] = {
    "grade": r"\bmy (?:grade|level)\b|我(?:的|这个?)(?:职级|级别)",
    "office": r"\bmy (?:office|site|city)\b|我(?:的|所在的?)(?:办公室|办公地点|城市)",
    "device": r"\bmy (?:device|model)\b|我的(?:设备|型号)",
}
_LONGEST_STATEMENT = 14
_BIDS_REMEMBER = re.compile(r"(?:please )?remember(?: this)?\W*|请?记住\W*", re.IGNORECASE)
_KIND_NAMES: dict[FactKind, str] = {
    "office": "office|site|city|办公室|办公地点|城市",
    "grade": "grade|level|职级|级别",
    "device": f"{_DEVICES}|{_DEVICES_ZH}",
}
_ANY_KIND = "|".join(_KIND_NAMES.values())
_BIDS_FORGET = re.compile(
    rf"(?:please )?forget (?:my (?:{_ANY_KIND})|(?:everything|all|what you know) about me)(?:,? please)?\W*"
    rf"|请?(?:忘[掉记]|别记|不要记住?)(?:我的(?:{_ANY_KIND})|(?:关于我的|我的)(?:一切|(?:所有|全部)?信息))吧?\W*"
)
_ASKS_WHAT_IS_KNOWN = re.compile(
    r"what do you (?:know|remember) about me\W*"
    r"|你都?(?:记[得住]了?|知道)(?:我的?|关于我的)(?:什么|哪些)(?:信息|事)?\W*"
)
_SUPPOSES = re.compile(r"\b(?:if|suppose|when|not)\b|如果|假如|假设|要是")


class Fact(Value):
    kind: FactKind
    value: str


def facts_in(message: str) -> list[Fact]:
    """Only what is plainly stated: nothing from a question or a supposition."""
    found = []
    for clause in clauses(unicodedata.normalize("NFKC", message)):
        matches = [(kind, match) for kind, form in _STATEMENTS.items() if (match := re.search(form, clause, re.I))]
        if matches and not asks(clause) and not _SUPPOSES.search(fold(clause)):
            found += [Fact(kind=kind, value="".join(filter(None, match.groups()))) for kind, match in matches]
    return found


def is_only_facts(message: str) -> bool:
    said = [clause for clause in clauses(message) if not _BIDS_REMEMBER.fullmatch(clause)]
    return bool(said) and all(facts_in(clause) and len(units(clause)) <= _LONGEST_STATEMENT for clause in said)


def is_about_memory(message: str) -> bool:
    """Whether the whole message asks what is remembered, or that it be forgotten."""
    return any(form.fullmatch(fold(message)) for form in (_ASKS_WHAT_IS_KNOWN, _BIDS_FORGET))


def kinds_to_forget(message: str) -> list[FactKind]:
    """Empty unless the whole message bids us forget."""
    if not _BIDS_FORGET.fullmatch(said := fold(message)):
        return []
    return [kind for kind, names in _KIND_NAMES.items() if re.search(names, said)] or list(_KIND_NAMES)


def spelled_out(message: str, known: Sequence[Fact]) -> str:
    """Turns "my grade" into "my grade G3", which a search can match."""
    for fact in known:
        if fact.value not in message and (found := re.search(_MENTIONS[fact.kind], message, re.IGNORECASE)):
            message = f"{message[: found.end()]} {fact.value} {message[found.end() :].lstrip()}"
    return message


class Facts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, reader: Principal) -> list[Fact]:
        query = select(facts.c.kind, facts.c.value).where(facts.c.person == reader.name).order_by(facts.c.kind)
        with self._database.read() as connection:
            return [Fact(kind=kind, value=value) for kind, value in connection.execute(query)]

    def with_those_in(self, message: str, *, reader: Principal) -> tuple[Fact, ...]:
        """What will be known once the message is heeded, unless it bids us forget."""
        return tuple({fact.kind: fact for fact in (*self.of(reader), *facts_in(message))}.values())

    def heed(self, message: str, *, reader: Principal) -> None:
        """A fact that it states replaces the earlier one of its kind."""
        for fact in facts_in(message):
            noted = {"value": fact.value, "noted_at": datetime.now(UTC)}
            new = self._database.insert(facts).values(person=reader.name, kind=fact.kind, **noted)
            with self._database.write() as connection:
                connection.execute(new.on_conflict_do_update(index_elements=["person", "kind"], set_=noted))
        if kinds := kinds_to_forget(message):
            self._delete(kinds, reader)

    def forget(self, kind: str | None, *, reader: Principal) -> int:
        """Without a kind, all of them. Returns how many there were."""
        count = self._delete([kind] if kind else list(_KIND_NAMES), reader)
        if kind and not count:
            raise NotFoundError("No such fact is remembered.", "The kinds are office, grade and device.")
        return count

    def _delete(self, kinds: Sequence[str], reader: Principal) -> int:
        deleting = delete(facts).where(facts.c.person == reader.name, facts.c.kind.in_(kinds))
        with self._database.write() as connection:
            return connection.execute(deleting).rowcount
