"""`documents` and `diff`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

import citewell
from citewell.api.commands import AsOf, Roles, open_store
from citewell.api.console import plain, say, show, terminal

if TYPE_CHECKING:
    from citewell.domain import Passage
    from citewell.library.shelf import Document
    from citewell.retrieval.diff import Change
    from citewell.text.sentences import Span

app = typer.Typer()


@app.command()
def documents(roles: Roles = None, as_of: AsOf = None) -> None:
    """List the editions that someone with these roles sees: series, dates, owners and where each date came from."""
    from citewell.library import Library

    found = Library(open_store()).documents(reader=citewell.Principal.operator(roles or ()), as_of=as_of)
    show({"documents": found}, lambda _: _print_documents(found))


@app.command()
def diff(old_file: Path, new_file: Path) -> None:
    """Show what changed between two files, clause by clause. Nothing is stored."""
    from citewell.ingest.preview import preview_file
    from citewell.retrieval.diff import compare

    changes = compare(preview_file(old_file).passages, preview_file(new_file).passages)
    show({"changes": changes}, lambda _: _print_changes(changes))


def _print_documents(found: Sequence["Document"]) -> None:
    from rich.table import Column, Table

    if not found:
        say("No document is open to these roles. Ingest a folder, or pass --role.")
        return
    headers = ("document", "series", "effective", "date from", "owner", "standing")
    table = Table(*(Column(header, overflow="fold") for header in headers), box=None, pad_edge=False)
    editions = Counter((each.source, each.series) for each in found)
    for each in found:
        series = each.series if editions[each.source, each.series] > 1 or each.series != each.document else None
        cells = (each.document, series, each.effective, each.effective_from, each.owner)
        standing = each.standing.replace("_", " ")
        table.add_row(*(plain(str(cell or "")) for cell in cells), standing, style=None if each.in_force else "dim")
    terminal().print(table)


def _print_changes(changes: Sequence["Change"]) -> None:
    for change in changes:
        places = dict.fromkeys(side.section for side in (change.old, change.new) if side and side.section)
        say(f"{change.kind} {' → '.join(filter(None, places))}", "bold cyan")
        if change.figures:
            say("  " + ", ".join(map(str, change.figures)), "bold yellow")
        if change.kind != "renumbered":
            _print_side("-", change.old, change.old_marks, "red", whole=change.new is None)
            _print_side("+", change.new, change.new_marks, "green", whole=change.old is None)
        say()
    counts = Counter(change.kind for change in changes)
    say(", ".join(f"{count} {kind}" for kind, count in counts.items()) or "No clause changed.")


def _print_side(sign: str, passage: "Passage | None", marks: Sequence["Span"], colour: str, *, whole: bool) -> None:
    """Where there is no colour, brackets mark the changed words, as in a word diff of git's."""
    from rich.text import Text

    if passage is None:
        return
    has_colour = terminal().color_system and not terminal().no_color
    opening, closing = ("", "") if has_colour else {"-": ("[-", "-]"), "+": ("{+", "+}")}[sign]
    line, done = Text.assemble((f"{sign} ", colour), style=colour if whole else ""), 0
    for mark in marks:
        line.append(plain(passage.text[done : mark.start]))
        line.append(opening + plain(mark.of(passage.text)) + closing, f"bold reverse {colour}")
        done = mark.end
    terminal().print(line.append(plain(passage.text[done:])), soft_wrap=True)
