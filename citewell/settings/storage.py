"""Where the record and the index are kept."""

from pathlib import Path
from typing import Literal

from pydantic import Field, HttpUrl, SecretStr

from citewell.places import data_folder
from citewell.settings.base import SettingsGroup


class StorageSettings(SettingsGroup):
    data: Path = Field(
        default_factory=data_folder,
        description="The data folder. Absent: the user's own, on Linux `~/.local/share/citewell`.",
    )
    database_url: SecretStr | None = Field(
        None,
        description="PostgreSQL, as `postgresql://user:password@host/database`. Absent: SQLite in the data folder.",
    )
    exact_search: bool = Field(False, description="Compare every vector in place of searching the graph index.")
    qdrant_url: HttpUrl | None = Field(
        None, description="A Qdrant server or cluster, as `http://host:6333`. Absent: an index in the data folder."
    )
    qdrant_api_key: SecretStr | None = Field(None, description="The Qdrant server's API key.")
    qdrant_collection: str = Field(
        "citewell",
        pattern=r"^[A-Za-z0-9_-]{1,100}$",
        description="How the names of this installation's collections begin.",
    )
    qdrant_shards: int = Field(1, ge=1, description="Shards of a new collection. `reindex` applies a change.")
    qdrant_replicas: int = Field(1, ge=1, description="Copies of each shard. `reindex` applies a change.")
    qdrant_quantisation: Literal["none", "int8", "binary"] = Field(
        "none",
        description="Search smaller vectors first, then rescore with the whole ones. `reindex` applies a change.",
    )
    qdrant_payload_indexes: Literal["memory", "disk"] = Field(
        "memory", description="Where the indexes of the access filter are kept. `reindex` applies a change."
    )
