"""`mcp`."""

import os

import typer

from citewell.api.commands import Data, Json
from citewell.errors import SettingsError

app = typer.Typer()


@app.command()
def mcp(data: Data = None, as_json: Json = False) -> None:
    """Serve MCP on standard input and output, with the rights of CITEWELL_TOKEN."""
    token = os.environ.get("CITEWELL_TOKEN", "").strip()
    if not token:
        raise SettingsError("CITEWELL_TOKEN is not set.", "Set it to a token from `citewell token create NAME`.")

    from citewell import KnowledgeBase

    with KnowledgeBase() as kb:
        kb.store.tokens.holder(token)  # A bad token stops us here, where whoever set it will see why.
        from citewell.api.mcp_tools import create_server

        create_server(kb, lambda _: kb.store.tokens.holder(token)).run("stdio")
