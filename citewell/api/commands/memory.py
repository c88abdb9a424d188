"""`memory list` and `memory forget`."""

from typing import TYPE_CHECKING, Annotated

import typer

import citewell
from citewell.api.commands import open_store
from citewell.api.console import say, show

if TYPE_CHECKING:
    from citewell.agents.memory.facts import Facts

app = typer.Typer()
memory = typer.Typer(help="List and delete the facts that people gave about themselves.", no_args_is_help=True)
app.add_typer(memory, name="memory")

Person = Annotated[str, typer.Option(help="The name on their token; `operator` is the command line's own.")]


@memory.command("list")
def list_facts(person: Person = "operator") -> None:
    """Show a person's office, grade and device."""
    facts = _facts().of(citewell.Principal(name=person))
    lines = [f"{fact.kind}: {fact.value}" for fact in facts] or ["Nothing is remembered."]
    show({"facts": facts}, lambda _: say("\n".join(lines)))


@memory.command()
def forget(
    kind: Annotated[str | None, typer.Argument(help="office, grade or device. Absent: all.")] = None,
    person: Person = "operator",
) -> None:
    """Delete one of a person's facts, or all."""
    count = _facts().forget(kind, reader=citewell.Principal(name=person))
    show({"forgotten": count}, lambda _: say(f"Forgot {count}."))


def _facts() -> "Facts":
    from citewell.agents.memory.facts import Facts

    return Facts(open_store().database)
