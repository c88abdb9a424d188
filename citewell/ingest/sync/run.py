"""One sync of one folder. It is worked out in memory and written at once, so a kill leaves the last good state."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from citewell.ingest.access.coverage import idle_rules, rules_over
from citewell.ingest.access.placement import Placement, tighten
from citewell.ingest.access.rules import Rules
from citewell.ingest.access.rules_file import RULES_FILE, read_rules
from citewell.ingest.sync.folder import File, is_at_or_under, list_folder
from citewell.ingest.sync.purged import leave_out_purged
from citewell.ingest.sync.reading import PICTURES_UNREAD, Contents, Failure, Job, Outcome, is_partly_read
from citewell.ingest.sync.report import Notice, SyncReport
from citewell.ingest.sync.revising import is_declared, mark_unreadable, revise, serve_latest_revisions, withdraw
from citewell.ingest.sync.series import Series
from citewell.store.database import Database
from citewell.store.ledger import Ledger
from citewell.store.records import DocumentRecord, SourceRecord

_UNKNOWN_SENDER = "(unknown)"  # A note names nobody, so that purging a person need not reach into the folder.
_SUDDENLY_EMPTY = (
    "The folder is empty, as an unmounted share would be, so nothing was removed. If it is meant, pass --release ."
)


@dataclass(frozen=True)
class Plan:
    """What would be written. `rules_changed`: the sound rules differ from the last."""

    ledger: Ledger
    report: SyncReport
    rules_changed: bool = False


class Sync:
    def __init__(self, database: Database, source: SourceRecord, *, release: Sequence[str]) -> None:
        self._database = database
        self._source = source
        self._release = release
        self._ledger = Ledger(database, source)
        self._listing = list_folder(Path(source.folder))
        self._rules_file = read_rules(Path(source.folder, RULES_FILE))
        self._previous = Rules.model_validate(source.rules or {})
        let_go = self._is_released(RULES_FILE)
        self._missing = not self._rules_file.exists and self._previous.closes_anything and not let_go
        self._rules = self._previous if self._missing else self._rules_file.rules
        for stray in self._listing.stray_rules:
            self._rules_file.faults.append(
                f"{stray}, line 1: the only rules file is {RULES_FILE} at the top of the ingested folder. "
                "Move these rules there, or ingest the folder that holds them."
            )
        self._purged = leave_out_purged(self._listing, self._ledger.documents, release)
        known = [document for document in self._ledger.documents.values() if not document.removed]
        self._gone = [document.path for document in known if self._is_gone(document)]

    def jobs(self) -> list[Job]:
        """The files that may have changed."""
        jobs = map(self._job, self._listing.files.values())
        return [job for job in jobs if not (self._is_untouched(job.file) and job.is_read_alike)]

    def plan(self, jobs: list[Job], read: Callable[[list[Job]], dict[str, Outcome]]) -> Plan:
        outcomes = read(jobs)
        plan = self._plan(outcomes)
        if not (plan.report.rules_are_sound and any(rule.series and rule.sections for rule in self._rules.access)):
            return plan
        # A file that has just been put in a series was read without that series' rules.
        if again := [job for job in self.jobs() if self._is_untouched(job.file)]:
            self._ledger = Ledger(self._database, self._source)
            return self._plan(outcomes | read(again))
        return plan

    def _job(self, file: File) -> Job:
        known = self._ledger.documents.get(file.path) or DocumentRecord(file.path)
        rules = self._previous if self._rules_file.faults else self._rules  # Part of a faulty file would split anew.
        section_rules = rules.section_rules(file.path, known.latest.series if known.editions else "")
        return Job(file, rules.declaration(file.path).kind, section_rules, known.digest)

    def _is_untouched(self, file: File) -> bool:
        known = self._ledger.documents.get(file.path)
        return known is not None and known.stamp == file.stamp

    def _plan(self, outcomes: Mapping[str, Outcome]) -> Plan:
        if self._gone and not self._listing.files and not self._is_released("."):
            held = Notice(document=".", reason=_SUDDENLY_EMPTY)
            return Plan(self._ledger, SyncReport(source=self._source.name, held=(held,)))
        contents = {path: outcome for path, outcome in outcomes.items() if isinstance(outcome, Contents)}
        failures = {path: outcome.reason for path, outcome in outcomes.items() if isinstance(outcome, Failure)}
        added = len(contents.keys() - {path for path, known in self._ledger.documents.items() if known.digest})
        rules_changed = self._rules != self._previous
        changed = self._take_in(outcomes) | self._take_in_upload_roles()
        revised = sum(self._ledger.documents[path].latest.revised for path in contents)
        if rules_changed or self._release or self._missing or not self._source.settled:
            changed = set(self._ledger.documents.values())
            self._ledger.open(changed)
        series = Series(self._ledger, self._rules)
        changed |= series.assign(changed)
        Placement(self._ledger, self._rules, self._previous, self._missing, failures, self._is_released).place(changed)
        for document in changed:
            serve_latest_revisions(document)
        if (changed or rules_changed) and not self._missing:
            self._check_rules(failures)
        partly_read = (d.path for d in self._ledger.documents.values() if is_partly_read(d.digest) and not d.purged)
        report = SyncReport(
            source=self._source.name,
            added=added,
            updated=revised - added,
            unchanged=len(self._listing.files) - revised - len(failures),
            removed=len(self._gone),
            failed=_notices(failures | self._listing.blocked),
            held=_notices({path: document.hold for path, document in self._ledger.documents.items() if document.hold}),
            skipped=_notices(self._listing.skipped | dict.fromkeys(partly_read, PICTURES_UNREAD)),
            doubts=tuple(series.doubts()),
        )
        if self._rules_file.faults:
            return self._fail_closed(contents, report)
        self._ledger.source.rules = self._rules.model_dump(mode="json")
        self._ledger.source.settled = not self._missing
        return Plan(self._ledger, report, rules_changed)

    def _take_in(self, outcomes: Mapping[str, Outcome]) -> set[DocumentRecord]:
        documents = self._ledger.documents
        ended = [*self._gone, *(path for path, document in documents.items() if self._stops_standing_in(document))]
        unread = [path for path in (*self._listing.skipped, *self._listing.blocked) if self._stands_in(path)]
        paths = [*ended, *unread, *(path for path, outcome in outcomes.items() if outcome)]
        changed = {documents.setdefault(path, DocumentRecord(path)) for path in paths}
        self._ledger.open(changed)
        for path in ended:
            withdraw(documents[path])
        for path in unread:
            mark_unreadable(documents[path], self._rules.declaration(path))
        for path, outcome in outcomes.items():
            document, file = documents[path], self._listing.files[path]
            if isinstance(outcome, Failure):
                mark_unreadable(document, self._rules.declaration(path))
                continue
            document.stamp = file.stamp
            if outcome:
                revise(document, file, outcome, self._rules.declaration(path), source=self._source.name)
        return changed

    def _take_in_upload_roles(self) -> set[DocumentRecord]:
        """The folder's notes outrank the record, which may be new or come from a backup."""
        changed = set()
        for path, roles in self._listing.upload_roles.items():
            document = self._ledger.documents.get(path)
            if document and not (document.uploaded_by and roles == (document.upload_roles or [])):
                document.uploaded_by, document.upload_roles = _UNKNOWN_SENDER, roles or None
                changed.add(document)
        self._ledger.open(changed)
        return changed

    def _stands_in(self, path: str) -> bool:
        """Whether a file that is not read at all is declared as an edition, and so ends the one before it."""
        declared = self._rules.declaration(path)
        return bool(declared.series and declared.effective) and path not in self._purged

    def _is_gone(self, document: DocumentRecord) -> bool:
        is_stand_in = not document.digest and document.path in self._listing.skipped and self._stands_in(document.path)
        return self._listing.has_lost(document.path) and not is_stand_in

    def _stops_standing_in(self, document: DocumentRecord) -> bool:
        """A purged edition ends the one before it for as long as its file is there and declared."""
        if not document.purged or document.latest.retired:
            return False
        return document.path not in self._purged or not is_declared(self._rules.declaration(document.path))

    def _check_rules(self, failures: Mapping[str, str]) -> None:
        if self._rules_file.faults:
            return
        unread = [DocumentRecord(path) for path in (*self._listing.skipped, *self._listing.blocked)]
        present = [
            document
            for path, document in self._ledger.documents.items()
            if path in self._listing.skipped or not self._listing.has_lost(path)
        ]
        self._ledger.open(each for each in present if any(rule.sections for rule in rules_over(each, self._rules)))
        unreadable = {*failures, *self._listing.blocked, *self._purged}
        for place, message in idle_rules(self._rules, present + unread, unreadable):
            self._rules_file.fault(place, message)

    def _fail_closed(self, contents: Mapping[str, Contents], report: SyncReport) -> Plan:
        """Starts again from the stored state, and keeps only what takes text away from readers."""
        ledger = Ledger(self._database, self._source)
        ledger.source.settled = False
        ledger.open(ledger.documents.values())
        for path, document in ledger.documents.items():
            tighten(document, self._rules)
            if path in self._gone:
                withdraw(document)
            elif path in contents and document.editions:
                kept = {passage.text for passage in contents[path].parsed.passages}
                for passage in document.latest.passages:
                    passage.live &= passage.text in kept
        faults = [Notice(document=RULES_FILE, reason=fault) for fault in self._rules_file.faults]
        withheld = {"added": 0, "updated": 0, "failed": (*faults, *report.failed), "rules_are_sound": False}
        return Plan(ledger, report.model_copy(update=withheld))

    def _is_released(self, path: str) -> bool:
        return any(is_at_or_under(path, place) or place == RULES_FILE for place in self._release)


def _notices(reasons: Mapping[str, str]) -> tuple[Notice, ...]:
    return tuple(Notice(document=path, reason=reason) for path, reason in sorted(reasons.items()))
