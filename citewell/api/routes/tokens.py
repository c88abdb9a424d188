"""Tokens and users, for an admin; and people's names, for those who work on their tickets and records."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from citewell.api.identity import Caller, Kb
from citewell.domain import Value
from citewell.store.tokens import LONGEST_LIFE, LONGEST_NAME, Token
from citewell.store.users import User

router = APIRouter(prefix="/v1", tags=["signing in"])


class Wanted(Value):
    name: str = Field(min_length=1, max_length=LONGEST_NAME, description="The admin's own, or one never used before.")
    roles: tuple[str, ...] = Field((), max_length=1_000, description="Only roles that the admin holds.")
    days: int | None = Field(None, ge=1, le=LONGEST_LIFE)


class NewToken(Value):
    token: str


class TokenList(Value):
    tokens: list[Token]


class Revoked(Value):
    revoked: int


class UserList(Value):
    users: list[User]


class Identities(Value):
    identities: frozenset[Annotated[str, Field(max_length=1_000)]] = Field(max_length=500)


class Names(Value):
    names: dict[str, str]


@router.get("/tokens")
def tokens(kb: Kb, caller: Caller) -> TokenList:
    """The tokens that have not expired or been revoked, without their secrets."""
    caller.require("admin")
    return TokenList(tokens=kb.store.tokens.all())


@router.post("/tokens", status_code=201)
def create_token(wanted: Wanted, kb: Kb, caller: Caller) -> NewToken:
    """The secret is shown this once."""
    caller.require("admin")
    return NewToken(token=kb.store.tokens.create(wanted.name, wanted.roles, by=caller, days=wanted.days))


@router.delete("/tokens/{token_id}")
def revoke_token(token_id: str, kb: Kb, caller: Caller) -> Revoked:
    """Ends the token of this id, or every token of this name, with the sessions that they opened."""
    caller.require("admin")
    return Revoked(revoked=kb.store.tokens.revoke(token_id, by=caller))


@router.get("/users")
def users(kb: Kb, caller: Caller) -> UserList:
    """Everyone who has held a token or signed in."""
    caller.require("admin")
    return UserList(users=kb.store.users.all())


@router.post("/names")
def names(asked: Identities, kb: Kb, caller: Caller) -> Names:
    """For `support`, an `auditor` or an `admin`: what the company's provider calls each of these people."""
    if caller.roles.isdisjoint({"auditor", "admin"}):
        caller.require("support")
    return Names(names={user.name: user.known_as for user in kb.store.users.named(asked.identities)})
