"""`doctor`, `backup`, `restore`, `move`, `reindex` and `fetch-models`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import citewell
from citewell.api.console import say, show
from citewell.api.progress import showing_progress

if TYPE_CHECKING:
    from citewell.operations.backup import Copied
    from citewell.operations.doctor import Check

app = typer.Typer()


@app.command()
def doctor() -> None:
    """Check the settings, the models, the stores and their agreement, and name each fix."""
    from citewell.operations.doctor import examine

    checks = examine(citewell.Settings())
    show({"checks": checks}, lambda _: _print_checks(checks))
    raise typer.Exit(int(not all(check.ok for check in checks)))


@app.command()
def backup(file: Path) -> None:
    """Write the whole record to one private file. Servers go on answering."""
    from citewell.operations.backup import back_up

    with citewell.KnowledgeBase() as kb:
        _show_copied(back_up(kb, file, by=citewell.Principal.operator()), f"Wrote {file}.")


@app.command()
def restore(file: Path) -> None:
    """Fill a new data folder or an empty PostgreSQL database from a backup."""
    from citewell.operations.backup import restore

    with citewell.KnowledgeBase() as kb:
        copied = restore(kb, file, by=citewell.Principal.operator())
    _show_copied(copied, "Restored. Before serving, ingest again and repeat any later revocation or purge.")


@app.command()
def move() -> None:
    """Move this data folder to the PostgreSQL and Qdrant that the settings name, without embedding again."""
    from citewell.operations.backup import MOVED_FILE, move_to_servers

    with citewell.KnowledgeBase() as kb:
        copied = move_to_servers(kb, by=citewell.Principal.operator())
    left = f" Once all is well, delete the old record, {kb.settings.data / MOVED_FILE}."
    _show_copied(copied, "Moved." + (left if kb.settings.database_url else ""))


@app.command()
def reindex() -> None:
    """Build a new index with the embedder that the settings name, while the old one answers."""
    from citewell.operations.reindex import reindex

    with citewell.KnowledgeBase() as kb, showing_progress("Embedding") as progress:
        done = reindex(kb, by=citewell.Principal.operator(), progress=progress)
    show(done, lambda _: say(f"The new index is in use. {done.embedder} embedded {done.embedded:,} passages."))


@app.command()
def fetch_models(
    bundle: Annotated[Path | None, typer.Argument(help="Copy them here, for a machine with no internet.")] = None,
) -> None:
    """Download the models now, and make them ready for this machine or for another."""
    from citewell.operations.model_bundle import fetch_models

    names = fetch_models(citewell.Settings(), bundle)
    where = f"Carry {bundle} over, and there set HF_HUB_CACHE to it." if bundle else "They are ready."
    show({"models": names}, lambda _: say(f"Fetched {' and '.join(names)}. {where}"))


def _show_copied(copied: "Copied", done: str) -> None:
    show(copied, lambda _: say(f"{done}\nThe audit trail has {copied.events:,} events and ends at {copied.head}."))


def _print_checks(checks: "list[Check]") -> None:
    for check in checks:
        say(f"{'ok   ' if check.ok else 'FAULT'} {check.name}: {check.message}", None if check.ok else "red")
        if check.fix:
            say(f"      {check.fix}")
