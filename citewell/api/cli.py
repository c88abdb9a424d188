"""The `citewell` command. Each module in `commands` adds its own commands, and imports what they need when run."""

import gc
import pkgutil
import sys
from importlib import import_module

import typer

from citewell.api import commands
from citewell.api.console import explain


def build() -> typer.Typer:
    app = typer.Typer(
        help="Cited, role-gated answers from a folder of Chinese and English documents.",
        no_args_is_help=True,
        pretty_exceptions_enable=False,  # Rich tracebacks print locals, and locals hold documents' text.
    )
    app.callback()(commands.common_options)
    for module in pkgutil.iter_modules(commands.__path__):
        app.add_typer(import_module(f"{commands.__name__}.{module.name}").app)
    return app


def main() -> None:
    gc.set_threshold(20_000)  # Imports make many objects and little garbage.
    try:
        build()()
    except Exception as error:
        sys.exit(explain(error))
    finally:
        gc.freeze()  # Or the exit would look through all of them once more.
