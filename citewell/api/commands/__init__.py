"""Options that commands share. `--data` and `--json` may stand before or after the command's name."""

import os
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from citewell.api import console
from citewell.errors import InvalidRequestError


def _use_data_folder(folder: Path | None) -> None:
    if folder:
        os.environ["CITEWELL_DATA"] = str(folder.expanduser())


def parse_day(written: str) -> date:
    from citewell.text.dates import find_dates

    found = find_dates(written)
    if len(found) != 1 or found[0].period.first != found[0].period.last:
        raise InvalidRequestError(f"'{written}' is not one certain day.", "Write it as 2026-01-31.")
    return found[0].period.first


Data = Annotated[
    Path | None,
    typer.Option("--data", callback=_use_data_folder, help="The data folder; else CITEWELL_DATA, else the user's own."),
]
Json = Annotated[bool, typer.Option("--json", callback=console.use_json, help="Print one JSON value and nothing else.")]
Roles = Annotated[list[str] | None, typer.Option("--role", help="A role; repeat it for several.")]
AsOf = Annotated[date | None, typer.Option(parser=parse_day, metavar="DATE", help="Use what was in force that day.")]


def common_options(data: Data = None, as_json: Json = False) -> None:
    pass
