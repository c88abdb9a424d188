"""Groups the editions of one document. A wrong merge silences a rule that is in force, so doubt keeps them apart."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date

from citewell.ingest.editions import variants
from citewell.ingest.editions.candidate import Candidate, Identity

Group = list[Candidate]

_LEAST_OVERLAP = 0.35
_LEAST_OVERLAP_UNDER_ANOTHER_NAME = 0.5
_RECENT_GROUPS = 8  # How far back a document looks among its namesakes; keeps the work linear.


def group_editions(documents: Iterable[Candidate]) -> list[Group]:
    """Each group holds two or more editions of one document, drafts included, ordered by path."""
    families: defaultdict[str, Group] = defaultdict(list)
    for document in sorted(documents, key=lambda document: document.path):
        if not document.is_record:
            families[document.family].append(document)
    groups = _join_successors({name: _editions_in(family) for name, family in families.items()})
    return [sorted(group, key=lambda document: document.path) for group in groups if len(group) > 1]


def _editions_in(family: Group) -> list[Group]:
    if len(family) == 1:
        return [family]
    namesakes: defaultdict[Identity, Group] = defaultdict(list)
    for document in family:
        namesakes[document.identity].append(document)
    shelves = (shelf for alike in namesakes.values() for shelf in _by_folder(alike))
    return _join_renamed([group for shelf in shelves for group in _by_overlap(shelf)])


def _by_folder(documents: Group) -> list[Group]:
    """`beijing/` and `shanghai/` hold different documents; `2025/` and `archive/` hold editions."""
    shelves: defaultdict[tuple[str, ...], Group] = defaultdict(list)
    for document in documents:
        shelves[document.shelf].append(document)
    is_shared_archive = () in shelves and all(old.is_archived for old in shelves[()])
    return [documents] if is_shared_archive and len(shelves) == 2 else list(shelves.values())


def _by_overlap(documents: Group) -> list[Group]:
    groups: list[Group] = []
    for document in documents:
        alike = (group for group in groups[-_RECENT_GROUPS:] if document.overlap(group[-1]) >= _LEAST_OVERLAP)
        if home := next(alike, None):
            home.append(document)
        else:
            groups.append([document])
    return groups


def _join_renamed(groups: list[Group]) -> list[Group]:
    """Joins rules of one title whose file names have nothing to do with each other, such as `scan0042.pdf`."""
    joined: list[Group] = []
    for group in sorted(groups, key=lambda group: _day(_newest(group))):
        homes = [earlier for earlier in joined[-_RECENT_GROUPS:] if _is_renamed(earlier, group)]
        if len(homes) == 1:
            homes[0] += group
        else:
            joined.append(group)
    return joined


def _is_renamed(earlier: Group, later: Group) -> bool:
    old, new = _newest(earlier), min(later, key=_day)
    return (
        old.is_body_of_rules
        and old.has_telling_title
        and old.identity._replace(name=frozenset()) == new.identity._replace(name=frozenset())
        and not (old.effective and new.effective and old.effective >= new.effective)
        and not any(variants.names_are_related(each.path, new.path) for each in earlier)
        and _may_be_one(old, new)
        and variants.have_one_scope(old.body, new.body)
        and old.overlap(new) >= _LEAST_OVERLAP_UNDER_ANOTHER_NAME
    )


def _join_successors(families: dict[str, list[Group]]) -> list[Group]:
    """A series is one line of editions, so rules that were split in two, or merged into one, stay apart."""
    groups = [group for family in families.values() for group in family]
    claims = [(heir, old) for heir in groups for old in _replaced_by(heir, families)]
    heirs, olds = Counter(id(heir) for heir, _ in claims), Counter(id(old) for _, old in claims)
    for heir, old in sorted(claims, key=lambda claim: _day(_newest(claim[0]))):
        if heirs[id(heir)] == olds[id(old)] == 1:
            heir += old
            old.clear()
    return groups


def _replaced_by(heir: Group, families: dict[str, list[Group]]) -> list[Group]:
    replaced = []
    for family in {family for member in heir for family in member.replaces}:
        claimant = min((member for member in heir if family in member.replaces), key=_day)
        fitting = [old for old in families.get(family, ()) if old is not heir and _precedes(_newest(old), heir)]
        is_meant_elsewhere = any(member.family == family and _day(member) < _day(claimant) for member in heir)
        if len(fitting) == 1 and not is_meant_elsewhere:
            replaced += fitting
    return replaced


def _precedes(old: Candidate, heir: Group) -> bool:
    new = min(heir, key=_day)
    if not (old.has_telling_title and _day(old) < _day(new)):
        return False
    if old.family != new.family:
        return old.shelf == new.shelf
    is_variant = old.identity != new.identity and variants.names_are_related(old.path, new.path)
    same_subject = old.identity.products == new.identity.products
    return same_subject and not is_variant and _may_be_one(old, new) and variants.have_one_scope(old.body, new.body)


def _may_be_one(old: Candidate, new: Candidate) -> bool:
    return old.shelf == new.shelf and not variants.names_say_they_differ(old.path, old.body, new.path, new.body)


def _newest(group: Group) -> Candidate:
    return max(group, key=_day)


def _day(document: Candidate) -> date:
    return document.effective or date.min
