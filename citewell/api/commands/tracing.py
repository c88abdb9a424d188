"""`trace` and `replay`."""

from typing import TYPE_CHECKING

import typer

import citewell
from citewell.api.commands import Roles, open_store
from citewell.api.console import say, show

if TYPE_CHECKING:
    from citewell.agents.review.traces import AnswerTrace, Replay

app = typer.Typer()

_HOW_TO_SEE = "Part of this is withheld. Add --role for a role that may read the passages."


@app.command()
def trace(answer_id: str, roles: Roles = None) -> None:
    """Show each step behind an answer, with its input, scores and time."""
    from citewell.agents.review.traces import Traces

    show(Traces(open_store()).get(answer_id, reader=_auditor(roles)), _print_trace)


@app.command()
def replay(answer_id: str, roles: Roles = None) -> None:
    """Ask an answer's question again on today's documents and settings, keep no answer, and show the difference."""
    from citewell.agents.review.traces import Traces

    with citewell.KnowledgeBase() as kb:
        show(Traces(kb.store).replay(answer_id, kb.assistant, reader=_auditor(roles)), _print_replay)


def _auditor(roles: list[str] | None) -> "citewell.Principal":
    return citewell.Principal.operator(["auditor", *(roles or ())])


def _print_trace(trace: "AnswerTrace") -> None:
    say(f"{trace.at:%Y-%m-%d %H:%M:%S} UTC  {trace.agent}  {trace.status}", "bold")
    for step in trace.steps:
        say(f"{step.ms:8.1f} ms  {step.name}  {' → '.join(filter(None, (step.input, step.outcome)))}", "cyan")
        scores = [*step.scores.items(), *((trace.places.get(key, key), score) for key, score in step.passages.items())]
        for name, score in scores:
            say(f"{score:17.2f}  {name}")
        if step.stages:
            say(" " * 13 + ", ".join(f"{name} {ms:.1f} ms" for name, ms in step.stages.items()), "dim")
    say(", ".join(f"{name}={value}" for name, value in trace.made_with.items()), "dim")
    if trace.withheld:
        say(_HOW_TO_SEE, "yellow")


def _print_replay(replay: "Replay") -> None:
    is_partial = replay.before.withheld or replay.after.withheld
    say("The answer has changed." if replay.changed else f"No {'visible ' if is_partial else ''}change.", "bold")
    for difference in (*replay.differences, *replay.settings):
        say(difference.field, "cyan")
        say(f"- {difference.before}", "red")
        say(f"+ {difference.after}", "green")
    if is_partial:
        say(_HOW_TO_SEE, "yellow")
