"""`purge document|person|older|leftovers`."""

from typing import TYPE_CHECKING, Annotated

import typer

import citewell
from citewell.api.console import plain, say, show
from citewell.errors import InvalidRequestError

if TYPE_CHECKING:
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
) -> None:
    """Erase every revision of a file, and each record that drew on it. No sync reads it in again."""
    from citewell.audit.purge import purge_document

    with _confirmed(f"Erase {path} and every record that drew on it?", yes=yes) as kb:
        show(purge_document(kb, path, source=source, by=citewell.Principal.operator()), _print)


@purge.command()
def person(
    name: Annotated[str, typer.Argument(help="A token's name, or the login or identity that `user list` shows.")],
    yes: Yes = False,
) -> None:
    """Erase what someone asked and wrote, with their tokens and sessions."""
    from citewell.audit.purge import purge_person

    with _confirmed(f"Erase everything that is stored of {name}?", yes=yes) as kb:
        show(purge_person(kb, name, by=citewell.Principal.operator()), _print)


@purge.command()
def older(
    days: Annotated[int | None, typer.Option(min=1, max=36_500, help="Absent: CITEWELL_RETENTION_DAYS.")] = None,
    yes: Yes = False,
) -> None:
    """Erase records of people that are older than a number of days."""
    from citewell.audit.purge import days_ago, purge_older

    if not (days := days or citewell.Settings().retention_days):
        raise InvalidRequestError("No age is given.", "Pass --days, or set CITEWELL_RETENTION_DAYS.")
    cutoff = days_ago(days)
    with _confirmed(f"Erase the records from before {cutoff:%Y-%m-%d}?", yes=yes) as kb:
        show(purge_older(kb, cutoff, by=citewell.Principal.operator()), _print)


@purge.command()
def leftovers() -> None:
    """Finish a purge that was cut short: clear free pages, the log and old index copies."""
    from citewell.audit.leftovers import clear_leftovers

    with citewell.KnowledgeBase() as kb:
        clear_leftovers(kb)
    show({"cleared": True}, lambda _: say("Cleared."))


def _confirmed(question: str, *, yes: bool) -> "citewell.KnowledgeBase":
    try:
        is_sure = yes or typer.confirm(f"{plain(question)} It cannot be undone.", err=True)
    except typer.Abort:
        is_sure = False
    if not is_sure:
        raise InvalidRequestError("Nothing was erased.", "Answer y, or pass --yes.")
    return citewell.KnowledgeBase()


def _print(purged: "Purged") -> None:
    counts = ", ".join(f"{table} {count:,}" for table, count in purged.rows.items())
    say(f"Rows erased: {counts or 'none'}. Backups are not touched.")
    if purged.alike:
        say(f"These hold much the same text, and stay: {', '.join(purged.alike)}.", "yellow")
    if purged.old_record:
        say(f"The record from before the move still holds it all. Delete {purged.old_record}.", "yellow")
