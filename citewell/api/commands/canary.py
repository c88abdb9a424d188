"""`canary start`, `canary status` and `canary stop`."""

from typing import TYPE_CHECKING, Annotated

import typer

import citewell
from citewell.api.commands import open_store
from citewell.api.console import say, show
from citewell.errors import InvalidRequestError

if TYPE_CHECKING:
    from citewell.operations.canary import Canary, Comparison

app = typer.Typer()
canary = typer.Typer(help="Try other settings on a share of people.", no_args_is_help=True)
app.add_typer(canary, name="canary")


@canary.command()
def start(
    changes: Annotated[list[str], typer.Argument(metavar="SETTING=VALUE...", help="For example min_score=0.4.")],
    percent: Annotated[int, typer.Option(min=1, max=50, help="The share of people who get them.")] = 10,
) -> None:
    """Running servers take it up within seconds, and roll it back if its figures are worse."""
    trial = _open().start(dict(map(_change, changes)), percent=percent, by=citewell.Principal.operator())
    show(trial, lambda _: say(f"{percent}% of people now get {', '.join(changes)}."))


@canary.command()
def status() -> None:
    """Compare the canary's answers with the others'."""
    show(_open().compare(), _print_comparison)


@canary.command()
def stop() -> None:
    """Give everyone the usual settings again."""
    _open().stop(by=citewell.Principal.operator())
    show({"running": False}, lambda _: say("No canary is running now."))


def _open() -> "Canary":
    from citewell.operations.canary import Canary

    return Canary(citewell.Settings(), open_store())


def _change(written: str) -> tuple[str, str]:
    name, equals, value = written.partition("=")
    if not equals:
        raise InvalidRequestError(f"'{written}' gives no value.", "Write it as min_score=0.4.")
    return name.lower().removeprefix("citewell_"), value


def _print_comparison(comparison: "Comparison") -> None:
    changes = ", ".join(f"{name}={value}" for name, value in comparison.trial.changes.items())
    say(f"{comparison.trial.percent}% of people get {changes}.", "bold")
    say(f"{'':12}{'canary':>8}{'others':>8}")
    for (name, ours), (_, theirs) in zip(comparison.canary, comparison.others, strict=True):
        say(f"{name:12}{ours:>8}{theirs:>8}", "red" if name in comparison.worse else None)
