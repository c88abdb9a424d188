"""`token create` and `token revoke`."""

from typing import Annotated

import typer

from citewell.api.commands import Data, Json, Roles
from citewell.api.console import say, show

app = typer.Typer()
token = typer.Typer(help="Make and revoke bearer tokens.", no_args_is_help=True)
app.add_typer(token, name="token")


@token.command()
def create(
    name: str,
    roles: Roles = None,
    days: Annotated[int | None, typer.Option(help="How long it lasts; 90 unless set.")] = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Print a new token, once."""
    from citewell import Principal, Settings
    from citewell.store.store import Store

    secret = Store(Settings()).tokens.create(name, roles or (), by=Principal.operator(), days=days)
    show({"token": secret}, lambda _: print(secret))


@token.command()
def revoke(name: str, data: Data = None, as_json: Json = False) -> None:
    """End every token of this name."""
    from citewell import Principal, Settings
    from citewell.store.store import Store

    count = Store(Settings()).tokens.revoke(name, by=Principal.operator())
    show({"revoked": count}, lambda _: say(f"Revoked {count}."))
