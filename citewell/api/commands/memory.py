"""`memory list` and `memory forget`."""

from typing import TYPE_CHECKING, Annotated

import typer

from citewell.api.commands import Data, Json
from citewell.api.console import say, show

if TYPE_CHECKING:
    from citewell.agents.memory.facts import Facts

app = typer.Typer()
memory = typer.Typer(help="List and delete the facts that people gave about themselves.", no_args_is_help=True)
app.add_typer(memory, name="memory")

Person = Annotated[str, typer.Option(help="The name on their token; `operator` is the command line's own.")]


@memory.command("list")
def list_facts(person: Person = "operator", data: Data = None, as_json: Json = False) -> None:
    """Show a person's office, grade and device."""
    from citewell import Principal

    facts = _facts().of(Principal(name=person))
    lines = [f"{fact.kind}: {fact.value}" for fact in facts] or ["Nothing is remembered."]
    show({"facts": facts}, lambda _: say("\n".join(lines)))


@memory.command()
def forget(
    kind: Annotated[str | None, typer.Argument(help="office, grade or device. Absent: all.")] = None,
    person: Person = "operator",
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Delete one of a person's facts, or all."""
    from citewell import Principal

    count = _facts().forget(kind, reader=Principal(name=person))
    show({"forgotten": count}, lambda _: say(f"Forgot {count}."))


def _facts() -> "Facts":
    from citewell import Settings
    from citewell.agents.memory.facts import Facts
    from citewell.store.database import Database

    return Facts(Database(Settings()))
