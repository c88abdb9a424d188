"""Works out which audience the rules give a passage, and which rules cover nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from citewell.ingest.access.rules import AccessRule, Rules
from citewell.ingest.access.rules_file import Place
from citewell.ingest.access.sections import covers, is_beneath
from citewell.store.audience import Audience
from citewell.store.records import DocumentRecord, PassageRecord


class Coverage:
    """The rules as they bear on one document."""

    def __init__(self, rules: Rules, document: DocumentRecord, *, unreadable: bool = False) -> None:
        self._rules = [_widened(rule, document, unreadable) for rule in rules_over(document, rules)]
        self._default = Audience.of(filter(None, [rules.default_roles]), restricted=False)
        self._upload = Audience.of([document.upload_roles], restricted=True) if document.upload_roles else Audience()

    def rules_for(self, passage: PassageRecord) -> list[AccessRule]:
        return [rule for rule in self._rules if not rule.sections or covers(rule.sections, passage)]

    def audience(self, passage: PassageRecord) -> Audience:
        ruled = Audience.of((rule.roles for rule in self.rules_for(passage)), restricted=True)
        return (ruled if ruled.requires else self._default).narrowed_by(self._upload)


def rules_over(document: DocumentRecord, rules: Rules) -> list[AccessRule]:
    return rules.covering(document.path, document.latest.series if document.editions else "")


def idle_rules(
    rules: Rules, documents: Sequence[DocumentRecord], unreadable: Collection[str]
) -> Iterator[tuple[Place, str]]:
    """A rule that covers nothing is most likely mistyped, and what it was meant for would lie open."""
    covered_by = defaultdict(list)
    for document in documents:
        for rule in rules_over(document, rules):
            covered_by[rule].append(document)
    for index, rule in enumerate(rules.access):
        if not (covered := covered_by[rule]):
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
    return any(covers([name], passage) for passage in current)


def _widened(rule: AccessRule, document: DocumentRecord, unreadable: bool) -> AccessRule:
    """A section that is not found covers the whole file if it may be there after all.

    It may be the heading that was taken for the title, or anywhere in the last good text of an unreadable file.
    """
    title = document.latest.title if document.editions else None
    suspect = (name for name in rule.sections or () if unreadable or is_beneath(name, title, ()))
    all_found = all(_has_section(document, name) for name in suspect)
    return rule if all_found else rule.model_copy(update={"sections": None})
