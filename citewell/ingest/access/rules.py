"""What `citewell.yaml` may say, and what each rule covers."""

import re
import unicodedata
from datetime import date
from functools import lru_cache
from typing import Annotated, Any, Self
from zoneinfo import available_timezones

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator
from wcmatch import glob

from citewell.domain import Kind, fold_role
from citewell.text.dates import find_dates
from citewell.text.folding import fold

_GLOB_FLAGS = glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB | glob.FORCEUNIX
_NUMERALS = r"[\d零〇一二两三四五六七八九十百千]+"
_LABEL = re.compile(
    rf"第\s*{_NUMERALS}\s*(?:部分|[编篇章节条款项])(?:之{_NUMERALS})?"
    r"|(?:article|section|chapter|part|clause|appendix|annex|schedule|§)\s*(?:\d+(?:\.\d+)*|[ivxlc]+\b|[a-z]\b)"
    rf"|\({_NUMERALS}\)|{_NUMERALS}、|(?:[a-z]\.)?\d+(?:\.\d+)*|[ivx]+\.|[a-z]\."
)
_TRIMMED = " .、:-–—"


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
        return matches_path(self.path, path) if self.path else self.series == series

    def covers_place(self, section: str | None, headings: tuple[str, ...]) -> bool:
        return self.sections is None or any(is_beneath(name, section, headings) for name in self.sections)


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

    def declaration(self, path: str) -> Declaration:
        """All that is declared of one file; where entries differ, the later wins."""
        said: dict[str, Any] = {}
        for entry in self.documents:
            if matches_path(entry.path, path):
                said |= entry.model_dump(exclude_none=True)
        return Declaration.model_validate(said | {"path": path})


def matches_path(pattern: str, path: str) -> bool:
    """A pattern that names a folder covers all beneath it. Letter case never decides, as on the share it may not."""
    literal, matcher = _compiled(pattern)
    path = _plain(path)
    return path == literal or path.startswith(f"{literal}/") or matcher.match(path)


def is_beneath(name: str, section: str | None, headings: tuple[str, ...]) -> bool:
    """`name` is a label, a caption or both; "4.2" also covers "4.2.1"."""
    label, caption = label_and_caption(name)
    for its_label, its_caption in map(label_and_caption, (section or "", *headings)):
        same_label = its_label == label or (not caption and its_label.startswith(f"{label}."))
        if (label or caption) and (same_label or not label) and caption in ("", its_caption):
            return True
    return False


@lru_cache(16_384)
def label_and_caption(name: str) -> tuple[str, str]:
    name = fold(name).strip()
    label = found[0] if (found := _LABEL.match(name)) else ""
    return label.replace(" ", "").strip(_TRIMMED), "".join(name[len(label) :].split()).strip(_TRIMMED)


@lru_cache(4_096)
def _compiled(pattern: str) -> tuple[str, "glob.WcMatcher[str]"]:
    literal = _plain(pattern.replace("\\", "/")).removeprefix("./").strip("/")
    return literal, glob.compile([literal, f"{literal}/**"], flags=_GLOB_FLAGS)


def _plain(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()
