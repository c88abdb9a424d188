"""`ingest` and `preview`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from citewell.api.commands import Data, Json
from citewell.api.console import say, show, terminal

if TYPE_CHECKING:
    from citewell.ingest.preview import Preview
    from citewell.ingest.sync.report import SyncReport

app = typer.Typer()


@app.command()
def ingest(
    folder: Path,
    release: Annotated[list[str] | None, typer.Option(metavar="PATH", help="Open the held text of this path.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would change, and change nothing.")] = False,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Sync a folder: add, update and remove documents."""
    from rich.progress import Progress

    from citewell import KnowledgeBase, Principal

    errors = terminal(stderr=True)
    with KnowledgeBase() as kb, Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Reading and embedding", total=None)
        report = kb.sources.sync(
            folder,
            by=Principal.operator(),
            release=release or (),
            dry_run=dry_run,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
    _print_notices(report)
    show(report, _print_counts)
    raise typer.Exit(2 if not report.rules_are_sound else int(bool(report.failed or report.held)))


@app.command()
def preview(file: Path, data: Data = None, as_json: Json = False) -> None:
    """Show how a file would be cleaned and split. Nothing is stored."""
    from citewell.ingest.preview import preview_file

    show(preview_file(file), _print_preview)


def _print_notices(report: "SyncReport") -> None:
    groups = {"failed": "red", "held": "yellow", "doubts": "yellow", "skipped": "dim"}
    for group, style in groups.items():
        for notice in getattr(report, group):
            say(f"{group}: {notice.document}: {notice.reason}", style, stderr=True)
    if not report.rules_are_sound:
        say("Until the rules are mended, removals and tighter rules apply and nothing new is served.", stderr=True)


def _print_counts(report: "SyncReport") -> None:
    counts = f"{report.added} added, {report.updated} updated, {report.unchanged} unchanged, {report.removed} removed"
    say(f"{report.source}: {counts}")


def _print_preview(preview: "Preview") -> None:
    say(f"{preview.title} ({preview.kind})", "bold")
    for passage in preview.passages:
        say(" > ".join(dict.fromkeys(filter(None, (*passage.headings, passage.section)))), "cyan")
        say(passage.text + "\n")
    for removal in preview.removed:
        say(f"removed ({removal.reason}): {removal.text}", "dim")
