"""Works out where each old clause went: first whole clauses, then the sentences that moved between clauses."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from citewell.retrieval.diff.clauses import Clause, Piece, Wording
from citewell.retrieval.diff.pairing import Item, likeness, pair_equal, pair_similar

_ALIKE = 0.5
_ALIKE_IN_PLACE = 0.35  # Enough for two clauses that also stand between the same neighbours.
_ALIKE_PIECES = 0.7
_FAR = 30  # Clauses.
_SHORTEST_MOVE = 5  # Words. Shorter pieces match by chance.


@dataclass(slots=True)
class Link:
    """The pieces of an old clause that became pieces of a new one. A split or merged clause has several links."""

    old: Clause
    new: Clause
    old_pieces: list[Piece] = field(default_factory=list)
    new_pieces: list[Piece] = field(default_factory=list)


def align(old: Sequence[Clause], new: Sequence[Clause]) -> list[Link]:
    """A clause in no link was added or removed."""
    pairs = _pair_clauses(old, new)
    owner = {piece: clause for clause in (*old, *new) for piece in clause.pieces}
    links = {(before, after): Link(before, after) for before, after in pairs.items()}
    placed: dict[Piece, Link] = {}
    for piece, match in _pair_pieces(old, new, pairs, owner).items():
        ends = owner[piece], owner[match]
        placed[piece] = placed[match] = links.setdefault(ends, Link(*ends))
    links_of: defaultdict[Clause, list[Link]] = defaultdict(list)
    for link in links.values():
        links_of[link.old].append(link)
        links_of[link.new].append(link)
    for clause, own_links in links_of.items():
        _share_out(clause, own_links, placed, links_of)
    return [link for link in links.values() if link.old_pieces or link.new_pieces or not link.old.pieces]


def _pair_clauses(old: Sequence[Clause], new: Sequence[Clause]) -> dict[Clause, Clause]:
    pairs = pair_equal(old, new, key=lambda clause: (clause.wording, clause.topic, clause.label))
    pairs |= pair_equal(*_unpaired(old, new, pairs), key=lambda clause: (clause.wording, clause.topic))
    expected = _expected_places(old, pairs)

    def bonus(before: Clause, after: Clause) -> float:
        return 0.3 * _share_topic(before, after) + _nearness(expected[before], after)

    pairs |= pair_similar(*_unpaired(old, new, pairs), least=_ALIKE, bonus=bonus)
    return pairs | _pair_in_place(old, new, pairs)


def _pair_in_place(old: Sequence[Clause], new: Sequence[Clause], pairs: dict[Clause, Clause]) -> dict[Clause, Clause]:
    """A clause that was rewritten outright is known by its heading, or by its place and a passing likeness."""
    left, free = _unpaired(old, new, pairs)
    topics = Counter(clause.topic for clause in (*old, *new))
    found = pair_equal([c for c in left if c.topic and topics[c.topic] == 2], free, key=lambda clause: clause.topic)
    vacant = {clause.place: clause for clause in _unpaired(old, new, pairs | found)[1]}
    expected = _expected_places(old, pairs | found)
    for clause in left:
        heir = vacant.get(expected[clause])
        if heir and clause not in found and likeness(clause, heir) >= _ALIKE_IN_PLACE:
            found[clause] = vacant.pop(heir.place)
    return found


def _unpaired(old: Sequence[Item], new: Sequence[Item], pairs: dict[Item, Item]) -> tuple[list[Item], list[Item]]:
    taken = set(pairs.values())
    return [item for item in old if item not in pairs], [item for item in new if item not in taken]


def _expected_places(old: Sequence[Clause], pairs: dict[Clause, Clause]) -> dict[Clause, int]:
    """Where each old clause would stand if it had moved as far as the last paired one before it."""
    places, shift = {}, 0
    for clause in old:
        if clause in pairs:
            shift = pairs[clause].place - clause.place
        places[clause] = clause.place + shift
    return places


def _nearness(expected: int, clause: Clause) -> float:
    """Rules repeat their formulas, so a match far from its expected place has to be the more alike."""
    distance = abs(expected - clause.place)
    return 0.1 / (1 + distance) - 0.2 * min(distance / _FAR, 1) ** 2


def _share_topic(before: Clause, after: Clause) -> bool:
    return bool(before.topic) and before.topic == after.topic


def _pair_pieces(
    old: Sequence[Clause], new: Sequence[Clause], pairs: dict[Clause, Clause], owner: dict[Piece, Clause]
) -> dict[Piece, Piece]:
    old_pieces, new_pieces = ([piece for clause in side for piece in clause.pieces] for side in (old, new))
    movable = _distinctive(old_pieces), _distinctive(new_pieces)
    equal = pair_equal(*movable, key=lambda piece: piece.wording)
    found = {p: match for p, match in equal.items() if not _was_reworded(p, pairs.get(owner[p]), owner[match])}
    found |= _followers(old_pieces, new_pieces, found, owner)
    found |= _followers(old_pieces[::-1], new_pieces[::-1], found, owner)
    taken = set(found.values())
    for before, after in pairs.items():
        left, free = [p for p in before.pieces if p not in found], [p for p in after.pieces if p not in taken]
        found |= pair_equal(left, free, key=lambda piece: piece.wording)
    expected = _expected_places(old, pairs)

    def bonus(piece: Piece, match: Piece) -> float:
        before, after = owner[piece], owner[match]
        return 0.3 * (pairs.get(before) is after) + _nearness(expected[before], after)

    return found | pair_similar(*_unpaired(*movable, found), least=_ALIKE_PIECES, bonus=bonus)


def _was_reworded(piece: Piece, heir: Clause | None, holder: Clause) -> bool:
    """When two clauses swap a figure, each one's sentence turns up whole in the other, yet neither has moved."""
    if heir is None or (heir.label, heir.topic) == (holder.label, holder.topic):
        return False
    return any(likeness(piece, other) >= _ALIKE_PIECES for other in heir.pieces)


def _distinctive(pieces: list[Piece]) -> list[Piece]:
    """A sentence that many clauses repeat says nothing about where one of them went."""
    counts = Counter(piece.wording for piece in pieces)
    return [piece for piece in pieces if counts[piece.wording] == 1 and len(piece.wording) >= _SHORTEST_MOVE]


def _followers(
    old: list[Piece], new: list[Piece], found: dict[Piece, Piece], owner: dict[Piece, Clause]
) -> dict[Piece, Piece]:
    """Short and repeated pieces move with the piece that they follow, unless both sides start a new clause there."""
    followers: dict[Piece, Piece] = {}
    next_in_new, taken = dict(pairwise(new)), set(found.values())
    for leader, piece in pairwise(old):
        led = found.get(leader) or followers.get(leader)
        match = next_in_new.get(led) if led else None
        if not led or not match or piece in found or match in taken or piece.wording != match.wording:
            continue
        if owner[leader] is owner[piece] or owner[led] is owner[match]:
            followers[piece] = match
    return followers


def _share_out(
    clause: Clause, links: list[Link], placed: dict[Piece, Link], links_of: dict[Clause, list[Link]]
) -> None:
    """Each piece of a clause goes to one of its links: an unmatched piece stays with the piece before it."""
    is_old = links[0].old is clause
    partners = [link.new if is_old else link.old for link in links]
    carried = _carried(partners) if len(links) > 1 or len(links_of[partners[0]]) > 1 else set()
    link = next((placed[piece] for piece in clause.pieces if piece in placed), links[0])
    for piece in clause.pieces:
        link = placed.get(piece, link)
        if piece in placed or piece.wording not in carried:
            (link.old_pieces if is_old else link.new_pieces).append(piece)


def _carried(partners: list[Clause]) -> set[Wording]:
    """Splitting repeats a table's header or a list's lead-in in each part; the repeat is not new text."""
    return {piece.wording for partner in partners for piece in partner.pieces}
