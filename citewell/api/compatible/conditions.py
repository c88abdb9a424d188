"""Dify's metadata conditions. Text is compared with case, width and script folded away."""

import operator
from collections.abc import Callable, Collection, Mapping
from datetime import date
from typing import Literal, Self

from pydantic import Field, model_validator

from citewell.domain import Value
from citewell.text.dates import find_dates
from citewell.text.folding import fold

Metadata = Mapping[str, str | int | None]
Comparison = Literal[
    "contains", "not contains", "start with", "end with", "is", "is not", "in", "not in", "empty", "not empty",
    "=", "≠", ">", "<", "≥", "≤", "before", "after",
]  # fmt: skip

_OPPOSITES = {"not contains": "contains", "is not": "is", "not in": "in", "not empty": "empty", "≠": "="}
_OF_TEXT: dict[str, Callable[[str, str], bool]] = {
    "contains": operator.contains,
    "start with": str.startswith,
    "end with": str.endswith,
    "is": operator.eq,
    "in": operator.eq,
}
_OF_ORDER: dict[str, Callable[[float, float], bool]] = {
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
    "≥": operator.ge,
    "≤": operator.le,
    "before": operator.lt,
    "after": operator.gt,
}
_EPOCH = date(1970, 1, 1)
_SECONDS_A_DAY = 86_400


class Condition(Value):
    name: str | list[str] = Field(max_length=200, description="A field of a record's `metadata`, or any of several.")
    comparison_operator: Comparison
    value: str | int | float | list[str] | None = None

    @model_validator(mode="after")
    def _has_a_value_to_compare(self) -> Self:
        if self._positive in _OF_ORDER and _magnitude(str(self.value)) is None:
            raise ValueError(f"'{self.comparison_operator}' needs a number, or a date such as 2026-01-31")
        return self

    @property
    def names(self) -> list[str]:
        return [self.name] if isinstance(self.name, str) else self.name

    def holds(self, metadata: Metadata) -> bool:
        """A field that we do not have is empty."""
        found = any(self._matches(metadata.get(name)) for name in self.names)
        return found != (self.comparison_operator in _OPPOSITES)

    @property
    def _positive(self) -> str:
        return _OPPOSITES.get(self.comparison_operator, self.comparison_operator)

    def _matches(self, field: str | int | None) -> bool:
        if self._positive == "empty" or field is None:
            return self._positive == "empty" and field is None
        if self._positive in _OF_TEXT:
            return any(_OF_TEXT[self._positive](fold(str(field)), fold(wanted)) for wanted in self._texts())
        ours, theirs = _magnitude(str(field)), _magnitude(str(self.value))
        return ours is not None and theirs is not None and _OF_ORDER[self._positive](ours, theirs)

    def _texts(self) -> list[str]:
        if isinstance(self.value, list):
            return self.value
        text = "" if self.value is None else str(self.value)
        return [text, *map(str.strip, text.split(","))] if self._positive == "in" else [text]


class Conditions(Value):
    logical_operator: Literal["and", "or"] | None = None
    conditions: list[Condition] | None = Field(None, max_length=50)

    def hold(self, metadata: Metadata, *, undecided: Collection[str] = ()) -> bool:
        """A condition on an `undecided` field is given the benefit of the doubt."""
        verdicts = [
            any(name in undecided for name in condition.names) or condition.holds(metadata)
            for condition in self.conditions or ()
        ]
        return any(verdicts) if verdicts and self.logical_operator == "or" else all(verdicts)


def _magnitude(text: str) -> float | None:
    """A date counts as its Unix time, which is how Dify itself writes dates."""
    if dates := find_dates(text):
        return (dates[0].period.first - _EPOCH).days * _SECONDS_A_DAY
    try:
        return float(text)
    except ValueError:
        return None
