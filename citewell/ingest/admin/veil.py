"""Puts opaque ids in place of what one reader may not know of a source."""

import hmac
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from pydantic import Field
from sqlalchemy import Connection, select

from citewell.domain import Principal
from citewell.ingest.access.rules import Rules
from citewell.ingest.access.rules_file import RULES_FILE
from citewell.ingest.sync.report import Notice, SyncReport
from citewell.store import tables
from citewell.store.audience import Audience, load_audiences
from citewell.store.database import Database
from citewell.store.records import SourceRecord

Group = Literal["failed", "held", "skipped", "doubts"]

_GENERAL_REASONS: dict[Group, str] = {
    "failed": "It cannot be read.",
    "held": "Text in it stays closed until a rule is mended or the file is released.",
    "skipped": "It is a link, or it or some of its pages are of a type that is not read.",
    "doubts": "It seems to be an edition of another file, but their order is not clear.",
}
_ASK_THE_OPERATOR = "`citewell sources` on the server says more."
_RULES_LINE = re.compile(rf"{re.escape(RULES_FILE)}, line \d+")


class VeiledNotice(Notice):
    hidden: bool = Field(description="`document` is an opaque id.")


class VeiledReport(SyncReport):
    failed: tuple[VeiledNotice, ...] = ()
    held: tuple[VeiledNotice, ...] = ()
    skipped: tuple[VeiledNotice, ...] = ()
    doubts: tuple[VeiledNotice, ...] = ()


@dataclass(slots=True)
class DocumentAccess:
    """One document, less its text. `ever` has the audiences of earlier wordings too."""

    stamp: str
    held: bool
    uploaded_by: str | None
    upload_roles: list[str] | None
    served: set[Audience]
    ever: set[Audience]


class Veil:
    def __init__(self, database: Database, source: SourceRecord, reader: Principal) -> None:
        self._source = source
        self._roles = reader.roles
        self._rules = Rules.model_validate(source.rules or {})
        self._series_rules = [rule for rule in self._rules.access if rule.series]
        with database.read() as connection:
            self._secret: str = connection.execute(select(tables.installation.c.secret)).scalar_one()
            self.documents = _documents_of(connection, source)

    def opaque(self, path: str) -> str:
        digest = hmac.new(self._secret.encode(), f"document\n{self._source.id}\n{path}".encode(), "sha256")
        return f"hidden-{digest.hexdigest()[:12]}"

    def path_behind(self, opaque_id: str, report: SyncReport) -> str | None:
        """For the operator, who may know every name."""
        reported = (notice.document for group in _GENERAL_REASONS for notice in getattr(report, group))
        return next((path for path in (".", *self.documents, *reported) if self.opaque(path) == opaque_id), None)

    def source_name(self) -> str:
        """A folder's name can tell as much as a file's."""
        known = any(map(self.may_name, self.documents)) if self.documents else self.rules_admit(".")
        return self._source.name if known else self.opaque(".")

    def may_name(self, path: str) -> bool:
        document = self.documents.get(path)
        if document and document.served:
            return any(audience.admits(self._roles) for audience in document.served)
        return self.may_read_all(path)

    def may_read_all(self, path: str) -> bool:
        """Of a file that has no text yet, only the rules can tell."""
        document = self.documents.get(path)
        if not document:
            return self.rules_admit(path, unread=True)
        uploaded_for_them = not document.upload_roles or not self._roles.isdisjoint(document.upload_roles)
        reads_text = all(audience.admits(self._roles) for audience in document.ever)
        return reads_text and (bool(document.served) or (uploaded_for_them and self.rules_admit(path, unread=True)))

    def rules_admit(self, path: str, *, unread: bool = False, by_default: bool = True) -> bool:
        """Whether the reader satisfies every rule that may bear on `path`, or on what lies beneath it.

        An `unread` file may be an edition of any series. Without `by_default`, `default_roles` does not count.
        """
        series = self._rules.declaration(path).series or ""
        covering = self._rules.covering(path, series)
        possible = self._rules.covering(f"{path}/-", series) + (self._series_rules if unread else [])
        needed = [rule.roles for rule in covering + possible]
        if by_default and self._rules.default_roles and all(rule.sections for rule in covering):
            needed.append(self._rules.default_roles)
        return self._source.settled and Audience.of(needed, restricted=True).admits(self._roles)

    def report(self, report: SyncReport) -> VeiledReport:
        groups = {
            group: sorted((self._notice(group, each) for each in getattr(report, group)), key=_named_first)
            for group in _GENERAL_REASONS
        }
        return VeiledReport.model_validate(dict(report) | groups | {"source": self.source_name()})

    def _notice(self, group: Group, notice: Notice) -> VeiledNotice:
        path, reason = notice.document, notice.reason
        if path == RULES_FILE:
            line = _RULES_LINE.match(reason)
            fault = f"{line[0]} has a fault." if line else "There is a second rules file."
            return VeiledNotice(document=path, reason=f"{fault} {_ASK_THE_OPERATOR}", hidden=False)
        # A reason may quote the file, and that of a doubt names another.
        if path != "." and (group == "doubts" or not self.may_read_all(path)):
            reason = f"{_GENERAL_REASONS[group]} {_ASK_THE_OPERATOR}"
        named = path == "." or self.may_name(path)
        return VeiledNotice(document=path if named else self.opaque(path), reason=reason, hidden=not named)


def _named_first(notice: VeiledNotice) -> tuple[bool, str]:
    """A hidden file's place among the others would hint at its name."""
    return notice.hidden, notice.document


def _documents_of(connection: Connection, source: SourceRecord) -> dict[str, DocumentAccess]:
    documents, passages = tables.documents, tables.passages
    ours = documents.c.source_id == source.id
    audiences = load_audiences(connection)
    placed = (
        select(documents.c.id, passages.c.audience_id, passages.c.live)
        .select_from(documents.join(tables.editions).join(passages))
        .where(ours)
        .distinct()
    )
    served, ever = defaultdict[int, set[Audience]](set), defaultdict[int, set[Audience]](set)
    for document_id, audience_id, live in connection.execute(placed):
        ever[document_id].add(audiences[audience_id])
        if live:
            served[document_id].add(audiences[audience_id])
    return {
        row.path: DocumentAccess(
            row.stamp, bool(row.hold), row.uploaded_by, row.upload_roles, served[row.id], ever[row.id]
        )
        for row in connection.execute(select(documents).where(ours))
    }
