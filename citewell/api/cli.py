"""The `citewell` command. Each module in `commands` adds its own commands, and imports what they need when run."""

import gc
import os
import pkgutil
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, cast

import typer
from typer.core import TyperCommand, TyperGroup

from citewell.api import commands, console

_HELP_PANELS = {
    "Documents": ("ingest", "preview", "sources", "documents", "diff"),
    "Asking": ("ask", "search", "memory"),
    "Serving": ("serve", "mcp", "token", "user"),
    "Checking answers": ("audit", "trace", "replay", "review", "report", "eval", "canary"),
    "Operating": ("doctor", "backup", "restore", "move", "reindex", "fetch-models", "purge"),
}


def _use_data_folder(folder: Path | None) -> None:
    if folder:
        os.environ["CITEWELL_DATA"] = str(folder.expanduser())


_DATA = typer.Option("--data", callback=_use_data_folder, expose_value=False, help="The data folder (CITEWELL_DATA).")
_JSON = typer.Option("--json", callback=console.use_json, expose_value=False, help="Print only one JSON value.")


def _shared_options(data: Annotated[Path | None, _DATA] = None, as_json: Annotated[bool, _JSON] = False) -> None:
    """Cited, role-gated answers from a folder of Chinese and English documents."""


class _Citewell(TyperGroup):
    """Sorts the help into panels, and gives its options to every command, so that they may stand anywhere."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        for panel, names in _HELP_PANELS.items():
            for name in names:
                self.commands[name] = command = cast(TyperCommand, self.commands.pop(name))
                command.rich_help_panel = panel
        for each in _beneath(self):
            each.params += self.params


def _beneath(group: TyperGroup) -> Iterator[TyperCommand]:
    for command in group.commands.values():
        yield cast(TyperCommand, command)
        if isinstance(command, TyperGroup):
            yield from _beneath(command)


def build() -> typer.Typer:
    # Rich tracebacks print locals, and locals hold documents' text.
    app = typer.Typer(cls=_Citewell, callback=_shared_options, no_args_is_help=True, pretty_exceptions_enable=False)
    for module in pkgutil.iter_modules(commands.__path__):
        app.add_typer(import_module(f"{commands.__name__}.{module.name}").app)
    return app


def main() -> None:
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"  # A plugin would see all text, and the search for one is slow.
    gc.set_threshold(20_000)  # Imports make many objects and little garbage.
    try:
        build()()
    except Exception as error:
        sys.exit(console.explain(error))
    finally:
        gc.freeze()  # Or the exit would look through all of them once more.
