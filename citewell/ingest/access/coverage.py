"""Works out which audience the rules give a passage, and which rules cover nothing."""

from collections.abc import Collection, Iterator, Sequence

from citewell.ingest.access.rules import AccessRule, Rules, is_beneath
from citewell.ingest.access.rules_file import Place
from citewell.store.audience import Audience
from citewell.store.records import DocumentRecord, PassageRecord


class Coverage:
    """The rules as they bear on one document."""

    def __init__(self, rules: Rules, document: DocumentRecord, *, unreadable: bool = False) -> None:
        self._rules = [rule for rule in rules.access if covers(rule, document)]
        if unreadable:
            # Its last good text is still served, and the named sections may be anywhere in that.
            self._rules = [_widened(rule, document) for rule in self._rules]
        self._default = Audience.of(filter(None, [rules.default_roles]), restricted=False)
        self._upload = Audience.of([document.upload_roles], restricted=True) if document.upload_roles else Audience()

    def rules_for(self, passage: PassageRecord) -> list[AccessRule]:
        return [rule for rule in self._rules if rule.covers_place(passage.section, passage.headings)]

    def audience(self, passage: PassageRecord) -> Audience:
        ruled = Audience.of((rule.roles for rule in self.rules_for(passage)), restricted=True)
        return (ruled if ruled.requires else self._default).narrowed_by(self._upload)


def covers(rule: AccessRule, document: DocumentRecord) -> bool:
    return rule.covers_file(document.path, document.latest.series if document.editions else "")


def idle_rules(
    rules: Rules, documents: Sequence[DocumentRecord], unreadable: Collection[str]
) -> Iterator[tuple[Place, str]]:
    """A rule that covers nothing is most likely mistyped, and what it was meant for would lie open."""
    for index, rule in enumerate(rules.access):
        covered = [document for document in documents if covers(rule, document)]
        if not covered:
            yield ("access", index), f"the rule for '{rule.path or rule.series}' matches no file"
        elif not any(document.path in unreadable for document in covered):
            for position, name in enumerate(rule.sections or ()):
                if not any(_has_section(document, name) for document in covered):
                    yield (
                        ("access", index, "sections", position),
                        f"'{rule.path or rule.series}' has no section '{name}'",
                    )


def _has_section(document: DocumentRecord, name: str) -> bool:
    current = (passage for edition in document.editions[-1:] for passage in edition.passages if passage.current)
    return any(is_beneath(name, passage.section, passage.headings) for passage in current)


def _widened(rule: AccessRule, document: DocumentRecord) -> AccessRule:
    all_found = all(_has_section(document, name) for name in rule.sections or ())
    return rule if all_found else rule.model_copy(update={"sections": None})
