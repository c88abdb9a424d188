"""`ingest` and `preview`."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import citewell
from citewell.api.console import say, show, wants_json
from citewell.api.handover import sync_on_server
from citewell.api.progress import showing_progress
from citewell.errors import CitewellError, InvalidRequestError

if TYPE_CHECKING:
    from citewell.ingest.preview import Preview

app = typer.Typer()

_NOTICE_STYLES = {"failed": "red", "held": "yellow", "doubts": "yellow", "skipped": "dim"}
_MOST_MINOR_NOTICES = 10


@app.command()
def ingest(
    folder: Path,
    release: Annotated[list[str] | None, typer.Option(metavar="PATH", help="Open the held text of this path.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would change, and change nothing.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Keep running, and sync after each change.")] = False,
) -> None:
    """Sync a folder: add, update and remove documents."""
    if watch:
        if release or dry_run or wants_json():
            raise InvalidRequestError("--watch goes with none of --release, --dry-run and --json.", "Run them apart.")
        return _watch(folder)
    handed_over = None if release or dry_run else sync_on_server(folder)
    report = handed_over or _sync(folder, release or [], dry_run)
    print_notices(report)
    show(report, lambda _: say(counts(report) + (" (dry run: nothing was stored)" if dry_run else "")))
    raise typer.Exit(2 if not report["rules_are_sound"] else int(bool(report["failed"] or report["held"])))


@app.command()
def preview(file: Path) -> None:
    """Show how a file would be cleaned and split, and who could read it. Nothing is stored."""
    from citewell.ingest.preview import preview_file

    show(preview_file(file), _print_preview)


def _sync(folder: Path, release: list[str], dry_run: bool) -> dict[str, Any]:
    operator, work = citewell.Principal.operator(), "Reading" if dry_run else "Reading and embedding"
    with citewell.KnowledgeBase() as kb, showing_progress(work) as progress:
        report = kb.sources.sync(folder, by=operator, release=release, dry_run=dry_run, progress=progress)
    return report.model_dump(mode="json")


def _watch(folder: Path) -> None:
    from citewell.ingest.sync.watching import Watch

    with citewell.KnowledgeBase() as kb, suppress(KeyboardInterrupt):
        kb.sources.source_at(folder)
        say(f"Watching {folder}. Ctrl-C stops it.", stderr=True)
        for result in Watch(kb.settings, kb.sources, folder, showing=lambda: showing_progress("Syncing")):
            if isinstance(result, CitewellError):
                say(str(result), "red", stderr=True)
                continue
            report = result.model_dump()
            print_notices(report)
            say(counts(report))


def print_notices(report: dict[str, Any]) -> None:
    for group, style in _NOTICE_STYLES.items():
        shown = report[group] if group in ("failed", "held") else report[group][:_MOST_MINOR_NOTICES]
        for notice in shown:
            say(f"{group}: {notice['document']}: {notice['reason']}", style, stderr=True)
        if more := len(report[group]) - len(shown):
            say(f"{group}: {more:,} more, which --json lists.", style, stderr=True)
    if not report["rules_are_sound"]:
        say("Until the rules are mended, removals and tighter rules apply and nothing new is served.", stderr=True)


def counts(report: dict[str, Any]) -> str:
    changes = ", ".join(f"{report[change]} {change}" for change in ("added", "updated", "unchanged", "removed"))
    return f"{report['source']}: {changes}"


def _print_preview(preview: "Preview") -> None:
    effective = preview.passages[0].effective
    facts = (preview.kind, f"{len(preview.passages)} passages", effective and f"effective {effective}")
    say(f"{preview.title} ({', '.join(str(fact) for fact in facts if fact)})", "bold")
    _print_outline(preview)
    say("\nPassages", "bold underline")
    for passage in preview.passages:
        place = (passage.section, passage.page and f"p. {passage.page}", f"for {passage.readers}")
        say(f"[{passage.id}] {' · '.join(str(part) for part in place if part)}", "cyan")
        say(passage.text + "\n")
    _print_removals(preview)
    for fault in preview.rule_faults:
        say(f"`ingest` would stop at {fault}", "red", stderr=True)


def _print_outline(preview: "Preview") -> None:
    lines = []
    previous: tuple[str, ...] = ()
    for passage in preview.passages:
        for depth, heading in enumerate(passage.headings, 1):
            if passage.headings[:depth] != previous[:depth]:
                lines.append(f"{'  ' * depth}{heading}  [{passage.id}]")
        previous = passage.headings
    if lines:
        say("\nOutline", "bold underline")
        say("\n".join(lines))


def _print_removals(preview: "Preview") -> None:
    by_reason = defaultdict[str, list[str]](list)
    for removal in preview.removed:
        by_reason[removal.reason].append(" ".join(removal.text.split()))
    say("Removed" if by_reason else "Nothing was removed.", "bold underline")
    for reason, texts in by_reason.items():
        say(f"{reason} ({len(texts)})", "yellow")
        say("\n".join(f"  {text}" for text in dict.fromkeys(texts)), "dim")
