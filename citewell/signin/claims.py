"""Reads who someone is, and which roles they hold, from the provider's claims."""

from collections.abc import Mapping
from typing import Any

from citewell.domain import fold_role
from citewell.settings import Settings
from citewell.store.users import User

EVERYONE = "*"


def name_of(subject: str, settings: Settings) -> str:
    """An issuer has no fragment, so no two pairs share a name; and no token's name may hold a URL."""
    return f"{settings.oidc_issuer}#{subject}"


def user_in(claims: Mapping[str, Any], settings: Settings) -> User:
    groups = [EVERYONE, *(groups_in(claims, settings.oidc_groups_claim) or ())]
    roles = {fold_role(role) for group in groups for role in _listed(settings.oidc_roles.get(group, []))}
    return User(
        name=name_of(claims["sub"], settings),
        login=claims.get("email") or claims.get("preferred_username"),
        display_name=claims.get("name"),
        roles=tuple(sorted(roles)),
    )


def groups_in(claims: Mapping[str, Any], claim: str) -> list[str] | None:
    """A claim's own name may hold dots, as a URL does; otherwise a dot steps into an object."""
    if claim in claims:
        return _listed(claims[claim])
    outer, _, inner = claim.partition(".")
    return groups_in(claims[outer], inner) if isinstance(claims.get(outer), Mapping) else None


def _listed(names: object) -> list[str]:
    return [name for name in (names if isinstance(names, list) else [names]) if isinstance(name, str)]
