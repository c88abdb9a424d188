"""`sources`, and beneath it `move`, `remove` and `identify`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import citewell
from citewell.api.commands.ingesting import counts, print_notices
from citewell.api.console import say, show
from citewell.errors import NotFoundError

app = typer.Typer()
sources = typer.Typer()
app.add_typer(sources, name="sources")


@sources.callback(invoke_without_command=True)
def list_sources(context: typer.Context) -> None:
    """List the ingested folders, each with its last report."""
    if context.invoked_subcommand:
        return
    listed = []
    with citewell.KnowledgeBase() as kb:
        for source in kb.sources.known():
            synced_at, report = kb.sources.last_sync(source)
            place = {"name": source.name, "folder": source.folder, "missing": not Path(source.folder).is_dir()}
            listed.append(place | {"synced_at": synced_at, "report": report.model_dump()})
    show({"sources": listed}, lambda _: _print_sources(listed))


@sources.command()
def move(name: str, folder: Path) -> None:
    """Say where a source's folder has moved to. Ids, history and rules stay."""
    with citewell.KnowledgeBase() as kb:
        kb.sources.move(name, folder, by=citewell.Principal.operator())
    show({"moved": name}, lambda _: say(f"Moved {name}. Now run: citewell ingest {folder}"))


@sources.command()
def remove(name: str) -> None:
    """Stop serving a source. Its files are left alone, and past answers stay checkable."""
    with citewell.KnowledgeBase() as kb:
        removed = kb.sources.remove(name, by=citewell.Principal.operator())
    show({"removed": removed}, lambda _: say(f"Removed {name}. Files no longer served: {removed}."))


@sources.command()
def identify(opaque_id: Annotated[str, typer.Argument(metavar="ID")]) -> None:
    """Name the file behind an opaque id that an admin was shown."""
    from citewell.ingest.admin.veil import Veil

    with citewell.KnowledgeBase() as kb:
        for source in kb.sources.known():
            veil = Veil(kb.store.database, source, citewell.Principal.operator())
            if path := veil.path_behind(opaque_id, kb.sources.last_sync(source)[1]):
                return show({"source": source.name, "document": path}, lambda found: say(": ".join(found.values())))
    raise NotFoundError(f"No file has the id '{opaque_id}'.", "Copy it whole, as in hidden-0123456789ab.")


def _print_sources(listed: list[dict[str, Any]]) -> None:
    if not listed:
        say("There are no sources yet. Add one with: citewell ingest FOLDER")
    for source in listed:
        say(f"{source['name']}  {source['folder']}" + ("  (missing)" if source["missing"] else ""), "bold")
        say(f"{source['synced_at'].astimezone():%Y-%m-%d %H:%M}  {counts(source['report'])}")
        print_notices(source["report"])
