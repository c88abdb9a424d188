"""Reads `citewell.yaml`. Of a faulty file it keeps each rule that can be read, since a tighter rule never waits."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from citewell.errors import CitewellError
from citewell.ingest.access.rules import AccessRule, Declaration, Rules
from citewell.ingest.readers.decoding import decode

RULES_FILE = "citewell.yaml"

_MOST_VALUES = 500_000  # Anchors can make a short file expand without end.
_KEYS: dict[str, type[BaseModel]] = {"access": AccessRule, "documents": Declaration}

Place = tuple[str | int, ...]


@dataclass
class RulesFile:
    rules: Rules = field(default_factory=Rules)
    exists: bool = False
    faults: list[str] = field(default_factory=list)
    lines: dict[Place, int] = field(default_factory=dict)

    def fault(self, place: Place, message: str) -> None:
        while place and place not in self.lines:
            place = place[:-1]
        self.faults.append(f"{RULES_FILE}, line {self.lines.get(place, 1)}: {message}.")


def is_rules_name(name: str) -> bool:
    """Near misses count, so that a misnamed file stops the sync rather than leaving everything open."""
    return name.casefold().removesuffix(".txt") in (RULES_FILE, "citewell.yml")


def read_rules(path: Path) -> RulesFile:
    result = RulesFile(exists=True)
    try:
        # BaseLoader leaves every value a string, so section 4.10 is not 4.1 and the role `no` is not False.
        root = yaml.compose(decode(path.read_bytes()), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        if root is None:
            return RulesFile()
        _validate(_plain_values(root, (), result, count()), result)
    except FileNotFoundError:
        return RulesFile()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        result.faults.append(f"{RULES_FILE}, line {line}: this is not valid YAML ({error.problem}).")
    except (OSError, yaml.YAMLError, RecursionError, CitewellError) as error:
        result.fault((), f"it cannot be read ({error})")
    return result


def _plain_values(node: yaml.Node, place: Place, result: RulesFile, seen: "count[int]") -> Any:
    if next(seen) > _MOST_VALUES:
        raise yaml.YAMLError(f"it holds more than {_MOST_VALUES:,} values")
    result.lines.setdefault(place, node.start_mark.line + 1)
    if isinstance(node, yaml.SequenceNode):
        return [_plain_values(item, (*place, index), result, seen) for index, item in enumerate(node.value)]
    if not isinstance(node, yaml.MappingNode):
        return node.value
    values = {}
    for key, value in node.value:
        name = str(key.value)
        result.lines[(*place, name)] = key.start_mark.line + 1
        if name in values:
            result.fault((*place, name), f"`{name}` is given twice")
        values[name] = _plain_values(value, (*place, name), result, seen)
    return values


def _validate(values: Any, result: RulesFile) -> None:
    if not isinstance(values, dict):
        result.fault((), f"it must be a mapping with keys among {', '.join(Rules.model_fields)}")
        return
    values = {
        key: value for key, value in values.items() if value != "" or key not in ("access", "documents", "glossary")
    }
    try:
        result.rules = Rules.model_validate(values)
    except ValidationError as error:
        for problem in error.errors():
            place = problem["loc"]
            if problem["type"] == "extra_forbidden":
                known = _KEYS[str(place[0])] if len(place) > 1 else Rules
                result.fault(place, f"unknown key `{place[-1]}`; the keys here are {', '.join(known.model_fields)}")
            else:
                key = next(part for part in reversed(place) if isinstance(part, str))
                result.fault(place, f"`{key}`: {problem['msg'].removeprefix('Value error, ')}")
        result.rules = _readable_part(values)


def _readable_part(values: dict[str, Any]) -> Rules:
    access, default_roles = [], None
    for entry in values["access"] if isinstance(values.get("access"), list) else ():
        with suppress(ValidationError, AttributeError):
            access.append(AccessRule(**{key: value for key, value in entry.items() if key in AccessRule.model_fields}))
    with suppress(ValidationError):
        default_roles = Rules(default_roles=values.get("default_roles")).default_roles
    return Rules(access=tuple(access), default_roles=default_roles)
