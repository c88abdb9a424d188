"""Writes settings.md from the settings' own descriptions: `python docs/settings.py`."""

import sys
from pathlib import Path

from pydantic.fields import FieldInfo

from citewell.settings import Settings

PAGE = Path(__file__).with_suffix(".md")


def page() -> str:
    lines = ["# Settings", "", "Each is an environment variable. `citewell doctor` checks them."]
    for group in Settings.__bases__:
        lines += ["", f"## {sys.modules[group.__module__].__name__.rpartition('.')[2].capitalize()}", ""]
        lines += ["| name | default | meaning |", "|---|---|---|"]
        lines += [
            f"| `CITEWELL_{n.upper()}` | {_default(f)} | {f.description} |" for n, f in group.model_fields.items()
        ]
    return "\n".join([*lines, ""])


def _default(field: FieldInfo) -> str:
    if field.default_factory:
        return "the user's own" if field.annotation is Path else ""
    return "" if field.default in (None, (), {}) else f"`{field.default}`"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
