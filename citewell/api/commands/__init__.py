"""What commands share. `cli` gives each of them `--data` and `--json`.

Names such as `citewell.KnowledgeBase` load on first use, so `--help` waits for none of them.
"""

from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

import citewell
from citewell.errors import InvalidRequestError

if TYPE_CHECKING:
    from citewell.store.store import Store


def open_store() -> "Store":
    """For a command that needs neither the models nor the index."""
    from citewell.store.store import Store

    return Store(citewell.Settings())


def parse_day(written: str) -> date:
    from citewell.text.dates import find_dates

    found = find_dates(written)
    if len(found) != 1 or found[0].period.first != found[0].period.last:
        raise InvalidRequestError(f"'{written}' is not one certain day.", "Write it as 2026-01-31.")
    return found[0].period.first


Roles = Annotated[list[str] | None, typer.Option("--role", help="A role; repeat it for several.")]
AsOf = Annotated[date | None, typer.Option(parser=parse_day, metavar="DATE", help="Use what was in force that day.")]
