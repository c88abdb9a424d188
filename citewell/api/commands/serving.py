"""`serve` and `mcp`."""

import os
from typing import Annotated

import typer

import citewell
from citewell.errors import SettingsError

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65_535)] = 8000,
) -> None:
    """Serve the HTTP API and the web page."""
    from citewell.api.server import run

    run(host, port)


@app.command()
def mcp() -> None:
    """Serve MCP on standard input and output, with the rights of CITEWELL_TOKEN."""
    token = os.environ.get("CITEWELL_TOKEN", "").strip()
    if not token:
        raise SettingsError("CITEWELL_TOKEN is not set.", "Set it to a token from `citewell token create NAME`.")

    with citewell.KnowledgeBase() as kb:
        kb.store.tokens.holder(token)  # A bad token stops us here, where whoever set it will see why.
        from citewell.api.mcp_tools import create_server

        create_server(kb, lambda _: kb.store.tokens.holder(token)).run("stdio")
