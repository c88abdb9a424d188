"""Writes settings.md from the settings' own descriptions: `python docs/settings.py`."""

from pathlib import Path
from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from citewell.settings import Settings

PAGE = Path(__file__).with_suffix(".md")

_OPENING = """# Settings

Each is an environment variable, and `citewell doctor` checks them. Clients also use `CITEWELL_URL` and
`CITEWELL_TOKEN`; see [Integrating](integrating.md)."""


def page() -> str:
    lines = [_OPENING]
    for group in Settings.__bases__:
        heading = group.__module__.rpartition(".")[2].capitalize().replace("Signin", "Sign-in")
        lines += ["", f"## {heading}", "", "| name | default | meaning |", "|---|---|---|"]
        lines += [_row(name, field) for name, field in group.model_fields.items()]
    return "\n".join([*lines, ""])


def _row(name: str, field: FieldInfo) -> str:
    default = "" if field.default_factory or field.default in (None, "", (), {}) else f"`{field.default}`"
    choices = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
    one_of = f" One of {', '.join(f'`{choice}`' for choice in choices)}." if choices else ""
    return f"| `CITEWELL_{name.upper()}` | {default} | {field.description}{one_of} |"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
