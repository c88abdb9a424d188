"""Where the record and the index are kept."""

from pathlib import Path

from pydantic import Field, SecretStr

from citewell.places import data_folder
from citewell.settings.base import SettingsGroup


class StorageSettings(SettingsGroup):
    data: Path = Field(default_factory=data_folder, description="The data folder.")
    database_url: SecretStr | None = Field(None, description="PostgreSQL. Absent: SQLite in the data folder.")
    exact_search: bool = Field(False, description="Compare every vector in place of searching the graph index.")
