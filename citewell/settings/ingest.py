"""Settings of the folder sync."""

from pydantic import Field

from citewell.settings.base import SettingsGroup


class IngestSettings(SettingsGroup):
    parse_seconds: float = Field(900, gt=0, description="The time that reading one file may take.")
    parse_megabytes: int = Field(4_096, gt=0, description="The memory that reading one file may take.")
    parse_workers: int | None = Field(
        None, ge=1, description="Files read at once. Absent: one for every two usable cores, and at most 8."
    )
    watch_poll_seconds: float = Field(
        15, gt=0, description="How often `ingest --watch` lists the folder, for shares that send no events."
    )
    watch_settle_seconds: float = Field(
        2, gt=0, description="How long a file must stay as it is before `ingest --watch` reads it."
    )
    upload_megabytes: int = Field(100, gt=0, description="The largest file that may be uploaded.")
