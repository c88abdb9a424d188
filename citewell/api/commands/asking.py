"""`search` and `ask`."""

from typing import Annotated, Any

import typer

import citewell
from citewell.api import running
from citewell.api.commands import AsOf, Roles
from citewell.api.console import say, show
from citewell.places import data_folder

app = typer.Typer()


@app.command()
def search(
    query: str,
    roles: Roles = None,
    as_of: AsOf = None,
    limit: Annotated[int, typer.Option(help="How many passages, at most.")] = 10,
    min_score: Annotated[float | None, typer.Option(help="0 turns the threshold off.")] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show why each passage ranked where it did.")] = False,
) -> None:
    """Rank passages, as someone with these roles sees them."""
    body = {"query": query, "as_of": as_of and str(as_of), "limit": limit, "min_score": min_score, "explain": explain}
    reply = running.post(data_folder(), "/v1/search", body, roles=roles or [])
    if reply is None:
        checked = citewell.Query.model_validate(body)
        with citewell.KnowledgeBase() as kb:
            passages = kb.search(checked, reader=citewell.Principal.operator(roles or ()))
        reply = {"passages": [passage.model_dump(mode="json") for passage in passages]}
    show(reply, _print_passages)


@app.command()
def ask(
    question: str,
    roles: Roles = None,
    as_of: AsOf = None,
    conversation: Annotated[str | None, typer.Option(help="Go on with the conversation of this id.")] = None,
) -> None:
    """Give a cited answer, as someone with these roles would get it."""
    body = {"question": question, "as_of": as_of and str(as_of), "conversation_id": conversation}
    reply = running.post(data_folder(), "/v1/ask", body, roles=roles or [])
    if reply is None:
        checked = citewell.Question.model_validate(body)
        with citewell.KnowledgeBase() as kb:
            reply = kb.ask(checked, reader=citewell.Principal.operator(roles or ())).model_dump(mode="json")
    show(reply, _print_answer)


def _print_passages(reply: dict[str, Any]) -> None:
    if not reply["passages"]:
        say("Nothing reached the threshold. Try --min-score 0.")
    for passage in reply["passages"]:
        say(f"{passage['score']:.2f}  {_place(passage)}", "bold cyan")
        if parts := passage["explanation"]:
            say("  ".join(f"{name} {value:+.2f}" for name, value in parts.items()), "dim")
        say(passage["text"] + "\n")


def _print_answer(answer: dict[str, Any]) -> None:
    say(answer["text"] + "\n")
    for citation in answer["citations"]:
        say(f"[{citation['n']}] {_place(citation)}", "cyan")
    for passage in answer["related"]:
        say(f"Related: {_place(passage)}", "dim")
    if answer["status"] in ("needs_input", "needs_confirmation"):
        say(f"Reply with --conversation {answer['conversation_id']}", "dim")


def _place(item: dict[str, Any]) -> str:
    page = item["page"] and f"p. {item['page']}"
    effective = item["effective"] and f"effective {item['effective']}"
    return " · ".join(filter(None, (item["document"], item["section"], page, effective)))
