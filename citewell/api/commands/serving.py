"""`serve`."""

from typing import Annotated

import typer

from citewell.api.commands import Data, Json

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65_535)] = 8000,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Serve the HTTP API and the web page."""
    from citewell.api.server import run

    run(host, port)
