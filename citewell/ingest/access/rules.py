"""What `citewell.yaml` may say, and what each rule covers."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Annotated, Any, Generic, Self, TypeVar
from zoneinfo import available_timezones

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator
from wcmatch import glob

from citewell.domain import Kind, fold_role
from citewell.ingest.access.sections import SectionRules
from citewell.text.dates import find_dates
from citewell.text.folding import fold

_GLOB_FLAGS = glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB | glob.FORCEUNIX
_WILDCARD = re.compile(r"[*?\[{]|^\.*$")


def _as_list(value: object) -> object:
    """`roles: hr, finance` means what `roles: [hr, finance]` does, as does a full-width comma."""
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list):
        return value
    return [part for item in items for part in (re.split("[,，、]", item) if isinstance(item, str) else [item])]


Name = Annotated[str, Field(min_length=1)]
Names = Annotated[tuple[Name, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v), Field(min_length=1)]
Roles = Annotated[
    tuple[Annotated[Name, AfterValidator(fold_role)], ...], BeforeValidator(_as_list), Field(min_length=1)
]
SeriesName = Annotated[Name, AfterValidator(str.casefold)]


_Entry = TypeVar("_Entry", "AccessRule", "Declaration")


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)


class AccessRule(_Strict):
    roles: Roles
    path: Name | None = None
    series: SeriesName | None = None
    sections: Names | None = None

    @model_validator(mode="after")
    def _names_its_files(self) -> Self:
        if (self.path is None) == (self.series is None):
            raise ValueError("give either `path` or `series`")
        return self

    def covers_file(self, path: str, series: str) -> bool:
        return _matches_path(self.path, path) if self.path else self.series == series


class Declaration(_Strict):
    path: Name
    series: SeriesName | None = None
    effective: date | None = None
    kind: Annotated[Kind, BeforeValidator(lambda kind: str(kind).casefold())] | None = None
    owner: str | None = None

    @field_validator("effective", mode="before")
    @classmethod
    def _as_people_write_it(cls, written: object) -> object:
        if not isinstance(written, str):
            return written
        days = [found.period.first for found in find_dates(fold(written)) if found.period.first == found.period.last]
        if len(days) != 1:
            raise ValueError(f"'{written}' is not one certain day; write it as 2026-01-31")
        return days[0]


class Rules(_Strict):
    access: tuple[AccessRule, ...] = ()
    default_roles: Roles | None = None
    documents: tuple[Declaration, ...] = ()
    contact: str | None = None
    time_zone: str | None = None
    glossary: dict[Name, Names] = {}

    @field_validator("time_zone")
    @classmethod
    def _is_a_zone(cls, name: str | None) -> str | None:
        zone = name and next((known for known in available_timezones() if known.casefold() == name.casefold()), None)
        if name and not zone:
            raise ValueError(f"'{name}' is no time zone; write one such as Asia/Shanghai")
        return zone

    @property
    def closes_anything(self) -> bool:
        return bool(self.access or self.default_roles)

    def covering(self, path: str, series: str) -> list[AccessRule]:
        return [rule for rule in self._access_index.near(path) if rule.covers_file(path, series)]

    def section_rules(self, path: str, series: str = "") -> SectionRules:
        """`series` is the one that the file was last put in; a declared one wins."""
        return [rule.sections for rule in self.covering(path, self.declaration(path).series or series) if rule.sections]

    def declaration(self, path: str) -> Declaration:
        """All that is declared of one file; where entries differ, the later wins."""
        said: dict[str, Any] = {}
        for entry in self._documents_index.near(path):
            if _matches_path(entry.path, path):
                said |= entry.model_dump(exclude_none=True)
        return Declaration.model_validate(said | {"path": path})

    @cached_property
    def _access_index(self) -> "_PathIndex[AccessRule]":
        return _PathIndex(self.access)

    @cached_property
    def _documents_index(self) -> "_PathIndex[Declaration]":
        return _PathIndex(self.documents)


class _PathIndex(Generic[_Entry]):
    """Files entries under the folders that their pattern starts with, so that no file is tried against them all."""

    def __init__(self, entries: Sequence[_Entry]) -> None:
        self._entries: Sequence[_Entry] = entries
        self._by_start: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        for number, entry in enumerate(entries):
            parts = _literal(entry.path or "").split("/")
            self._by_start[tuple(takewhile(lambda part: not _WILDCARD.search(part), parts))].append(number)

    def near(self, path: str) -> list[_Entry]:
        """Those that may match, in the order of the rules file."""
        parts = tuple(_plain(path).split("/"))
        numbers = (number for depth in range(len(parts) + 1) for number in self._by_start.get(parts[:depth], ()))
        return [self._entries[number] for number in sorted(numbers)]


def _matches_path(pattern: str, path: str) -> bool:
    """A pattern that names a folder covers all beneath it. Letter case never decides, as on the share it may not."""
    literal, matcher = _compiled(pattern)
    path = _plain(path)
    return path == literal or path.startswith(f"{literal}/") or matcher.match(path)


@lru_cache(4_096)
def _compiled(pattern: str) -> tuple[str, "glob.WcMatcher[str]"]:
    literal = _literal(pattern)
    return literal, glob.compile([literal, f"{literal}/**"], flags=_GLOB_FLAGS)


def _literal(pattern: str) -> str:
    return _plain(pattern.replace("\\", "/")).removeprefix("./").strip("/")


def _plain(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()
