"""`review` and `report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import citewell
from citewell.api.commands import Roles
from citewell.api.console import say, show

if TYPE_CHECKING:
    from citewell.agents.review.weekly import Agenda

app = typer.Typer()


@app.command()
def review(
    role: Roles = None,
    cases: Annotated[bool, typer.Option("--cases", help="Print the kept cases, as a file for `eval`.")] = False,
) -> None:
    """List sudden rises and the answers that wait for review, as a reviewer with those roles sees them."""
    from citewell.agents.review.queue import as_yaml

    with citewell.KnowledgeBase() as kb:
        if cases:
            kept = kb.review.queue.cases(_reviewer(role))
            show({"cases": kept}, lambda _: typer.echo(as_yaml(kept), nl=False))
        else:
            kb.review.check_for_rises()
            show(kb.review.agenda(_reviewer(role)), _print_agenda)


@app.command()
def report(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="Where the page is written.")] = Path("report.html"),
    days: Annotated[int, typer.Option(help="The days to cover, today among them.")] = 7,
    role: Roles = None,
    restricted: Annotated[
        bool, typer.Option("--restricted", help="Cover the restricted text that the roles open. It cannot be sent.")
    ] = False,
    approve: Annotated[str | None, typer.Option(metavar="ID", help="Send the report that you have read.")] = None,
) -> None:
    """Write usage, gaps, most-cited and stale clauses and ticket trends as one HTML page. Nothing is sent."""
    with citewell.KnowledgeBase() as kb:
        if approve:
            kb.review.reports.approve(approve, by=_reviewer(role))
            return show({"id": approve}, lambda _: say("The report is sent."))
        made = kb.review.reports.gather(_reviewer(role), days=days, restricted=restricted)
    file.touch(mode=0o600)
    file.write_text(made.page(), encoding="utf-8")
    next_step = f" Read it, and to send it run this again with --approve {made.id}" if made.id else ""
    return show(made, lambda _: say(f"Wrote {file}.{next_step}"))


def _reviewer(roles: list[str] | None) -> "citewell.Principal":
    return citewell.Principal.operator(["support", *(roles or ())])


def _print_agenda(agenda: "Agenda") -> None:
    for rise in agenda.rises:
        say(f"Rise on {rise.day}: {rise.title} ({rise.kind}), {rise.people} people; usually {rise.usual}", "red")
    for topic in agenda.topics:
        say(f"{topic.title} ({len(topic.items)})", "bold")
        for item in topic.items:
            say(f"  {item.id} {', '.join(item.reasons)}: {item.question}")
    if not (agenda.rises or agenda.topics):
        say("Nothing waits for review.")
