"""`purge document|person|older|leftovers`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from citewell.api.commands import Data, Json
from citewell.api.console import plain, say, show
from citewell.errors import InvalidRequestError

if TYPE_CHECKING:
    from citewell import KnowledgeBase
    from citewell.audit.purge import Purged

app = typer.Typer()
purge = typer.Typer(help="Erase a document, a person or old records for good.", no_args_is_help=True)
app.add_typer(purge, name="purge")

Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]


@purge.command()
def document(
    path: Annotated[str, typer.Argument(help="Relative to the ingested folder.")],
    source: Annotated[str | None, typer.Option(help="Needed if several sources hold that path.")] = None,
    yes: Yes = False,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Erase every revision of a file, and each record that drew on it. No sync reads it in again."""
    from citewell import Principal
    from citewell.audit.purge import purge_document

    with _confirmed(f"Erase {path} and every record that drew on it?", yes=yes) as kb:
        show(purge_document(kb, path, source=source, by=Principal.operator()), _print)


@purge.command()
def person(
    name: Annotated[str, typer.Argument(help="A token's name, or the login or identity that `user list` shows.")],
    yes: Yes = False,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Erase what someone asked and wrote, with their tokens and sessions."""
    from citewell import Principal
    from citewell.audit.purge import purge_person

    with _confirmed(f"Erase everything that is stored of {name}?", yes=yes) as kb:
        show(purge_person(kb, name, by=Principal.operator()), _print)


@purge.command()
def older(
    days: Annotated[int | None, typer.Option(min=1, max=36_500, help="Absent: CITEWELL_RETENTION_DAYS.")] = None,
    yes: Yes = False,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Erase records of people that are older than a number of days."""
    from citewell import Principal, Settings
    from citewell.audit.leftovers import clear_leftovers
    from citewell.audit.purge import days_ago, purge_older

    if not (days := days or Settings().retention_days):
        raise InvalidRequestError("No age is given.", "Pass --days, or set CITEWELL_RETENTION_DAYS.")
    cutoff = days_ago(days)
    with _confirmed(f"Erase the records from before {cutoff:%Y-%m-%d}?", yes=yes) as kb:
        purged = purge_older(kb, cutoff, by=Principal.operator())
        clear_leftovers(kb)
        show(purged, _print)


@purge.command()
def leftovers(data: Data = None, as_json: Json = False) -> None:
    """Finish a purge that was cut short: clear free pages, the log and old index copies."""
    from citewell import KnowledgeBase
    from citewell.audit.leftovers import clear_leftovers

    with KnowledgeBase() as kb:
        clear_leftovers(kb)
    show({"cleared": True}, lambda _: say("Cleared."))


@contextmanager
def _confirmed(question: str, *, yes: bool) -> "Iterator[KnowledgeBase]":
    from citewell import KnowledgeBase
    from citewell.operations.backup import MOVED_FILE

    try:
        is_sure = yes or typer.confirm(f"{plain(question)} It cannot be undone.", err=True)
    except typer.Abort:
        is_sure = False
    if not is_sure:
        raise InvalidRequestError("Nothing was erased.", "Answer y, or pass --yes.")
    with KnowledgeBase() as kb:
        yield kb
        if (old_record := kb.settings.data / MOVED_FILE).exists():
            say(f"The record from before the move still holds it all. Delete {old_record}.", "yellow", stderr=True)


def _print(purged: "Purged") -> None:
    counts = ", ".join(f"{table} {count:,}" for table, count in purged.rows.items())
    say(f"Rows erased: {counts or 'none'}. Backups are not touched.")
    if purged.alike:
        say(f"These hold much the same text, and stay: {', '.join(purged.alike)}.", "yellow")
