"""Settings of the folder sync."""

from pydantic import Field

from citewell.settings.base import SettingsGroup


class IngestSettings(SettingsGroup):
    parse_seconds: float = Field(900, gt=0, description="The time that reading one file may take.")
