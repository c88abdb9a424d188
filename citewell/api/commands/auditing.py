"""`audit verify|list|show|export|told`."""

import sys
from collections import Counter
from datetime import date
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from citewell.api.commands import Roles, open_store, parse_day
from citewell.api.console import say, show, wants_json

if TYPE_CHECKING:
    from citewell.audit.citations import RecheckedEvent, Told
    from citewell.audit.events import Event, Page, Place
    from citewell.audit.verify import ChangedCitation, Verification
    from citewell.domain import Passage, Principal
    from citewell.store.store import Store

app = typer.Typer()
audit = typer.Typer(help="Read and recheck the record of who was told what.", no_args_is_help=True)
app.add_typer(audit, name="audit")

Person = Annotated[str | None, typer.Option(help="A token's name, or a login or identity.")]
Document = Annotated[str | None, typer.Option(help="A path, relative to the ingested folder.")]
Clause = Annotated[str | None, typer.Option(help="A label or heading as citations give it, or a passage's id.")]
Since = Annotated[date | None, typer.Option(parser=parse_day, metavar="DATE", help="The first day, in UTC.")]
Until = Annotated[date | None, typer.Option(parser=parse_day, metavar="DATE", help="The last day, in UTC.")]
Kind = Annotated[str | None, typer.Option(help="Such as answer, search, fetch, download, ingest or token.")]
AllRoles = Annotated[bool, typer.Option("--all-roles", help="Read with every role that a rule or a tool names.")]

_HOW_TO_SEE = "Part of this is withheld. Add --role, or --all-roles."
_LONGEST_GIST = 80


class Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"


@audit.command()
def verify(
    head: Annotated[str | None, typer.Option(help="An earlier head, which the trail must still pass through.")] = None,
) -> None:
    """Recheck the chain, the stored passages and every quote. Exit 1 on a mismatch."""
    from citewell.audit.verify import verify as check

    store, reader = _auditor(None, all_roles=True)
    found = check(store, reader=reader, head=head)
    show(found, _print_verification)
    raise typer.Exit(int(bool(found.problems)))


@audit.command("list")
def list_events(
    person: Person = None,
    document: Document = None,
    clause: Clause = None,
    since: Since = None,
    until: Until = None,
    kind: Kind = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000)] = 50,
    before: Annotated[int | None, typer.Option(min=1, max=10**18, help="Only events below this number.")] = None,
    roles: Roles = None,
    all_roles: AllRoles = False,
) -> None:
    """List events, the latest first."""
    from citewell.audit.events import Events, Filters

    filters = Filters(person=person, document=document, clause=clause, since=since, until=until, kind=kind)
    show(Events(*_auditor(roles, all_roles=all_roles)).page(filters, before=before, limit=limit), _print_page)


@audit.command("show")
def show_event(
    event: Annotated[str, typer.Argument(help="An event's number or an answer's id.")],
    roles: Roles = None,
    all_roles: AllRoles = False,
) -> None:
    """Show one event. An answer's citations are rechecked, and set beside today's wording."""
    from citewell.audit.citations import rechecked_event

    store, reader = _auditor(roles, all_roles=all_roles)
    show(rechecked_event(store, event, reader=reader), _print_event)


@audit.command()
def export(
    form: Annotated[Format, typer.Option("--format")] = Format.JSONL,
    person: Person = None,
    document: Document = None,
    clause: Clause = None,
    since: Since = None,
    until: Until = None,
    kind: Kind = None,
    roles: Roles = None,
    all_roles: AllRoles = False,
) -> None:
    """Write events to standard output, the oldest first."""
    from citewell.audit.events import Events, Filters
    from citewell.audit.export import as_csv, as_jsonl

    filters = Filters(person=person, document=document, clause=clause, since=since, until=until, kind=kind)
    events = Events(*_auditor(roles, all_roles=all_roles)).export(filters)
    if wants_json():
        show({"events": list(events)}, print)
    else:
        sys.stdout.buffer.writelines(line.encode() for line in (as_csv if form is Format.CSV else as_jsonl)(events))


@audit.command()
def told(
    document: Annotated[str, typer.Argument(help="The path of the old or the new edition.")],
    clause: Annotated[str | None, typer.Argument(help="Its label or heading. Absent: every changed clause.")] = None,
    roles: Roles = None,
    all_roles: AllRoles = False,
) -> None:
    """List who was shown a clause before it changed."""
    from citewell.audit.citations import who_was_told

    store, reader = _auditor(roles, all_roles=all_roles)
    show(who_was_told(store, document, clause, reader=reader), _print_told)


def _auditor(roles: list[str] | None, *, all_roles: bool) -> "tuple[Store, Principal]":
    from citewell.audit.events import operator_as_auditor

    store = open_store()
    return store, operator_as_auditor(store, roles or (), all_roles=all_roles)


def _print_verification(found: "Verification") -> None:
    say(f"{found.events:,} events ({found.erased:,} erased), {found.answers:,} answers, {found.citations:,} citations.")
    if found.changed:
        say(f"Citations whose clause has since changed: {found.changed_count:,}.", "yellow")
        for clause, count in Counter(f"{_place(each)} ({each.standing})" for each in found.changed).items():
            say(f"  {count:>5}  {clause}")
    for problem in found.problems:
        say(problem.message, "red")
    say(f"Problems: {found.problem_count:,}." if found.problems else "No problems.", "bold")
    say(f"Head: {found.head or 'none yet'}")


def _print_page(page: "Page") -> None:
    for event in page.events:
        places = ", ".join(dict.fromkeys(place.document for place in event.passages))
        gist = " ".join((event.question or places or _pairs(event.details)).split())[:_LONGEST_GIST]
        say(f"{_heading(event)}  {gist}", "dim" if event.erased else None)
    if not page.events:
        say("No event matches. Restricted documents need --role, or --all-roles.")
    if any(event.withheld for event in page.events):
        say(_HOW_TO_SEE, "yellow")
    if page.next:
        say(f"For earlier events, add --before {page.next}.", "dim")


def _print_event(event: "RecheckedEvent") -> None:
    say(_heading(event), "bold")
    answer = event.answer and event.answer.text
    fields = {"roles": ", ".join(event.roles), "id": event.ref, "question": event.question, "answer": answer}
    for name, value in (fields | event.details).items():
        if value:
            say(f"{name}: {_pairs(value) if isinstance(value, dict) else value}")
    for place in () if event.recheck else event.passages:
        say(f"{_place(place)}  revision {(place.revision or '')[:12]}", "cyan")
    for each in event.recheck.citations if event.recheck else ():
        cited = each.citation
        where = f"revision {(each.revision or '')[:12]}, characters {cited.start}-{cited.start + len(cited.quote)}"
        verdict = f"{'quote holds' if each.sound else 'QUOTE DOES NOT HOLD'}, clause {each.standing}"
        say(f"[{cited.n}] {_place(each.then)}, {where}: {verdict}", "cyan" if each.sound else "red")
        say(f"  quoted: {cited.quote}")
        if each.now:
            say(f"  now: {each.now.text}")
    if event.withheld:
        say(_HOW_TO_SEE, "yellow")


def _print_told(found: "Told") -> None:
    for wording in found.wordings:
        say(f"{_place(wording.then)} ({wording.standing})", "bold")
        say(f"- {wording.then.text}", "red")
        if wording.now:
            say(f"+ {wording.now.text}", "green")
        for each in wording.told:
            say(f"  {each.event:>6}  {each.at:%Y-%m-%d %H:%M}  {each.kind:<8}  {each.person}  {each.question or ''}")
    say(f"Told: {', '.join(found.people)}." if found.people else "Nobody was shown a wording that has since changed.")


def _heading(event: "Event") -> str:
    marks = [f"({mark})" for mark in ("withheld", "erased", "altered") if getattr(event, mark)]
    who = " ".join(filter(None, (event.person, *marks)))
    return f"{event.id:>6}  {event.at:%Y-%m-%d %H:%M}  {event.kind:<8}  {who}"


def _place(where: "Passage | Place | ChangedCitation") -> str:
    from citewell.domain import place_name

    return place_name(where.document, where.section)


def _pairs(details: dict[str, object]) -> str:
    return ", ".join(f"{name}={value}" for name, value in details.items())
