"""Who may read a passage."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from sqlalchemy import Connection, insert, select

from citewell.store import tables


@dataclass(frozen=True)
class Audience:
    """A reader needs one role from each set in `requires`. `restricted`: an access rule, not the default, set it."""

    requires: frozenset[frozenset[str]] = frozenset()
    restricted: bool = False

    @classmethod
    def of(cls, role_sets: Iterable[Iterable[str]], *, restricted: bool) -> Self:
        return cls(frozenset(map(frozenset, role_sets)), restricted)

    def admits(self, roles: frozenset[str]) -> bool:
        return not any(map(roles.isdisjoint, self.requires))

    def is_within(self, other: "Audience") -> bool:
        """Whether everyone whom this admits is admitted by `other`."""
        return all(any(ours <= theirs for ours in self.requires) for theirs in other.requires)

    def __and__(self, other: "Audience") -> "Audience":
        return Audience(self.requires | other.requires, self.restricted or other.restricted)

    def narrowed_by(self, other: "Audience") -> "Audience":
        """Access rules add up, and any of them takes the place of the default."""
        if not other.restricted:
            return self
        return self & other if self.restricted else other

    def as_lists(self) -> list[list[str]]:
        return sorted(map(sorted, self.requires))

    def __str__(self) -> str:
        return ", and ".join(" or ".join(roles) for roles in self.as_lists()) or "everyone signed in"


def load_audiences(connection: Connection) -> dict[int, Audience]:
    rows = connection.execute(select(tables.audiences))
    return {row.id: Audience.of(row.requires, restricted=row.restricted) for row in rows}


def store_audiences(connection: Connection, wanted: Iterable[Audience]) -> dict[Audience, int]:
    """One id for each distinct set of rules."""
    ids = {audience: audience_id for audience_id, audience in load_audiences(connection).items()}
    for audience in set(wanted) - ids.keys():
        row = insert(tables.audiences).values(requires=audience.as_lists(), restricted=audience.restricted)
        ids[audience] = connection.execute(row.returning(tables.audiences.c.id)).scalar_one()
    return ids
