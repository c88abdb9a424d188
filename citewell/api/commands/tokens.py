"""`token create|list|revoke` and `user list|disable|enable`."""

from typing import TYPE_CHECKING, Annotated

import typer

import citewell
from citewell.api.commands import Roles, open_store
from citewell.api.console import say, show

if TYPE_CHECKING:
    from citewell.store.tokens import Token
    from citewell.store.users import User

app = typer.Typer()
token = typer.Typer(help="Make, list and revoke bearer tokens.", no_args_is_help=True)
user = typer.Typer(help="See who can call, and shut leavers out.", no_args_is_help=True)
app.add_typer(token, name="token")
app.add_typer(user, name="user")

Who = Annotated[str, typer.Argument(help="A token's name, or the login or identity that `user list` shows.")]


@token.command()
def create(
    name: str,
    roles: Roles = None,
    days: Annotated[int | None, typer.Option(help="How long it lasts; 90 unless set.")] = None,
) -> None:
    """Print a new token, once."""
    secret = open_store().tokens.create(name, roles or (), by=citewell.Principal.operator(), days=days)
    show({"token": secret}, lambda _: print(secret))


@token.command("list")
def list_tokens() -> None:
    """List the tokens that have not expired or been revoked."""
    tokens = open_store().tokens.all()
    show({"tokens": tokens}, lambda _: say("\n".join(map(_describe_token, tokens)) or "There are no tokens."))


@token.command()
def revoke(name: str) -> None:
    """End every token of this name, or the one token of this id."""
    count = open_store().tokens.revoke(name, by=citewell.Principal.operator())
    show({"revoked": count}, lambda _: say(f"Revoked {count}."))


@user.command("list")
def list_users() -> None:
    """List everyone who has held a token or signed in."""
    users = open_store().users.all()
    show({"users": users}, lambda _: say("\n".join(map(_describe_user, users)) or "Nobody is known yet."))


@user.command()
def disable(name: Who) -> None:
    """Shut out someone's sign-ins and tokens at once, with the tokens that they made."""
    names = open_store().users.disable(name, by=citewell.Principal.operator())
    show({"disabled": names}, lambda _: say(f"Disabled {', '.join(names)}."))


@user.command()
def enable(name: Who) -> None:
    """Let someone in again."""
    names = open_store().users.enable(name, by=citewell.Principal.operator())
    show({"enabled": names}, lambda _: say(f"Enabled {', '.join(names)}."))


def _describe_token(token: "Token") -> str:
    state = "disabled" if token.disabled else f"until {token.expires_at:%Y-%m-%d}"
    return " · ".join((token.id, token.name, ", ".join(token.roles) or "no roles", state))


def _describe_user(user: "User") -> str:
    state = "disabled" if user.disabled else None
    return " · ".join(filter(None, (user.login, user.name, ", ".join(user.roles) or "no roles", state)))
